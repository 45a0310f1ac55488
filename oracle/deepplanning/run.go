package deepplanning

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/shop"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/tour"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// Run is one model's answers.
type Run struct {
	// folders has that of each cart by its case's id, and that of each language's plans.
	folders map[string]string
	// groups has the levels and languages that it has answers for.
	groups map[string]bool
}

var languageName = regexp.MustCompile(`(?:^|[_-])(en|zh)(?:[_-]|$)`)

// FindRun looks for carts in case_N/cart.json, and for plans in converted_plans/ and reports/. The level or language of
// those is in the name of a folder above or, failing that, the only one that the cases have.
func FindRun(folder string, cases []*Entry) (*Run, error) {
	r := &Run{map[string]string{}, map[string]bool{}}
	var fault error
	note := func(kind model.Kind, group, name, path string) {
		var groups []string
		for _, e := range cases {
			if e.Kind == kind && !slices.Contains(groups, e.group) {
				groups = append(groups, e.group)
			}
		}
		switch {
		case len(groups) == 0:
			return
		case group == "" && len(groups) > 1:
			fault = fmt.Errorf("%s: its name does not say which of %q it answers; rename it like model_en or database_level1", path, groups)
		case group == "":
			group = groups[0]
		}
		key := string(kind) + "-" + group + name
		if other, twice := r.folders[key]; twice {
			fault = fmt.Errorf("%s holds several runs: %s and %s answer the same; name one of them", folder, other, path)
		}
		r.folders[key] = path
		r.groups[group] = true
	}
	err := walk(folder, deepest, func(path string, entries []fs.DirEntry) bool {
		if level, name := shoppingCase(path); name != "" {
			note(model.Shopping, level, "-"+name, path)
			return true
		}
		if slices.ContainsFunc(runFolders, func(name string) bool { return holds(entries, name) }) {
			whole, _ := filepath.Abs(path)
			parts := append(languageName.FindStringSubmatch(filepath.Base(whole)), "", "")
			note(model.Travel, parts[1], "", path)
		}
		return false
	})
	err = errors.Join(err, fault)
	if err == nil && !slices.ContainsFunc(cases, r.Covers) {
		err = fmt.Errorf("%s: there is no answer to these cases in it: no case_N/cart.json of their level, and no converted_plans or reports of their language", folder)
	}
	return r, err
}

// Covers reports whether the run has any answer of the case's level or language. It is then meant to answer this one.
func (r *Run) Covers(e *Entry) bool { return r.groups[e.group] }

// submission is a run's answer to one case. Where it cannot be read, the answer has a Fault.
type submission struct {
	answer model.Answer
	cart   *shop.Cart
	plan   *tour.Plan
	// reading is nil for a plan that is no answer.
	reading *tour.Reading
	log     string
}

// Answer reads the run's answer to a case. One that is missing or cannot be read has a Fault.
func (c *Case) Answer(run *Run) *model.Answer { return &c.submission(run).answer }

func (c *Case) submission(run *Run) *submission {
	s := &submission{answer: model.Answer{Task: c.ID}}
	if c.order != nil {
		folder, has := run.folders[c.ID]
		if !has {
			s.answer.Fault = fmt.Errorf("the run has no folder case_%s", c.name)
			return s
		}
		s.log = filepath.Join(folder, "messages.json")
		s.cart, s.answer.Plan, s.answer.Fault = shop.ReadCart(filepath.Join(folder, "cart.json"))
		return s
	}
	folder := run.folders["travel-"+c.group]
	s.log = filepath.Join(folder, "trajectories", "id_"+c.name+".json")
	s.plan, s.answer.Fault = c.readPlan(folder) // a plan with a fault still has its official score
	if s.answer.Fault == nil && c.untranslated == nil {
		s.reading, s.answer.Fault = c.trip.Native(s.plan)
	}
	if s.reading != nil {
		s.answer.Plan = s.reading.Plan
	}
	return s
}

func (c *Case) convertedPath() string {
	return filepath.Join("converted_plans", "id_"+c.name+"_converted.json")
}
func (c *Case) reportPath() string { return filepath.Join("reports", "id_"+c.name+".txt") }

// readPlan takes the converted plan, which is what the evaluator reads, and the text only where there is none.
func (c *Case) readPlan(folder string) (*tour.Plan, error) {
	plan, err := tour.ReadConverted(filepath.Join(folder, c.convertedPath()))
	if !errors.Is(err, files.ErrMissing) {
		return plan, err
	}
	path := filepath.Join(folder, c.reportPath())
	text, err := files.Text(path)
	if err != nil {
		return nil, err
	}
	plan, err = c.trip.Parse(string(text))
	if fault, ok := errors.AsType[*model.Error](err); ok {
		fault.File = path
	}
	return plan, err
}

// Log counts what a model did in one case.
type Log struct {
	// Turns are the model's messages.
	Turns     int `json:"turns"`
	ToolCalls int `json:"tool_calls"`
	// ParallelCalls are those made in a turn that has several.
	ParallelCalls int `json:"parallel_calls"`
	// Incomplete is set if the log ends in a tool's call or result.
	Incomplete bool `json:"incomplete"`
}

// readLog is nil where there is none.
func readLog(path string) (*Log, error) {
	chat, err := files.One[struct {
		Messages []struct {
			Role  string     `json:"role"`
			Calls []struct{} `json:"tool_calls"`
		} `json:"messages"`
	}](path)
	if errors.Is(err, files.ErrMissing) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	log := &Log{Incomplete: true}
	for _, m := range chat.Messages {
		log.Incomplete = m.Role == "tool" || len(m.Calls) > 0
		if m.Role == "assistant" {
			log.Turns++
			log.ToolCalls += len(m.Calls)
		}
		if len(m.Calls) > 1 {
			log.ParallelCalls += len(m.Calls)
		}
	}
	return log, nil
}
