package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
)

// The names of the two runs, and of their difference.
const (
	nameOfA          = "A"
	nameOfB          = "B"
	nameOfDifference = "B - A"
)

// Text writes the tasks that differ, and then the figures, where a terminal leaves them in sight.
func (c *Comparison) Text() []byte {
	var out []byte
	if len(c.Differing) > 0 {
		rows := [][]string{{"task", "cause", nameOfA, nameOfB}}
		for _, d := range c.Differing {
			rows = append(rows, []string{d.Task, string(d.Cause), d.match.a.words(), d.match.b.words()})
		}
		out = text.Section("tasks that differ", rows)
	}
	out = append(out, c.summary().Text()...)
	return out[1:] // each section begins with an empty line
}

// words says how a task was answered.
func (s score) words() string {
	switch {
	case s.answers() == 0:
		return noAnswer
	case s.answers() == 1 && s.passed == 1:
		return "pass"
	case s.answers() == 1 && s.failed == 1:
		return fmt.Sprint("fail at ", layers[slices.Index(s.failedAt[:], 1)])
	}
	words := fmt.Sprintf("%d of %d pass", s.passed, s.decided())
	if s.failed > 0 {
		words += fmt.Sprintf(" (%s)", list("%d at %s", s.failures()))
	}
	if s.undecided > 0 {
		words += fmt.Sprintf(", %d undecided", s.undecided)
	}
	return words
}

func (c *Comparison) summary() *Summary {
	fileA, fileB := shortNames(c.A.File, c.B.File)
	sections := []*section{c.A.section(nameOfA, fileA, c.a.firstStray), c.B.section(nameOfB, fileB, c.b.firstStray), c.passRateSection()}
	if c.Twins != nil || c.PairsLeftOut > 0 {
		sections = append(sections, c.twinsSection())
	}
	if len(c.ByKind) > 1 {
		sections = append(sections, tableSection("pass rate by kind", "kind", c.ByKind, moreIsBetter))
	}
	if len(c.ByCause) > 0 {
		sections = append(sections, tableSection("pass rate by cause", "cause", c.ByCause, moreIsBetter))
	}
	failing := slices.DeleteFunc(slices.Clone(c.ByLayer), func(row contrast) bool { return row.A.Value == 0 && row.B.Value == 0 })
	if len(failing) > 0 {
		sections = append(sections, tableSection("failures by layer", "layer", failing, lessIsBetter))
	}
	return &Summary{sections: sections, partial: c.Partial}
}

// shortNames keeps a file's folder only where that tells the two apart. A page is passed on, and a whole path says too much.
func shortNames(a, b string) (string, string) {
	if filepath.Base(a) != filepath.Base(b) {
		return filepath.Base(a), filepath.Base(b)
	}
	inFolder := func(path string) string { return filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path)) }
	return inFolder(a), inFolder(b)
}

func (f fileCounts) section(name, file, firstStray string) *section {
	all := score{passed: f.Answers.Pass, failed: f.Answers.Fail, undecided: f.Answers.Undecided}
	s := &section{Title: fmt.Sprintf("%s is %s", name, file)}
	s.figure("graded", "%s", verdictWords(all, f.tasks))
	s.absences(f.Strays, f.Unanswered)
	if firstStray != "" {
		s.figure("first with no task", "%s", firstStray)
	}
	if f.Errors > 0 {
		s.figure("not graded", "%s, for bad input", text.Several(f.Errors, "record"))
	}
	return s
}

func (c *Comparison) passRateSection() *section {
	s := &section{Title: "pass rate: none, as no task is decided in both"}
	if c.PassRate != nil {
		s = c.PassRate.section("pass rate", "task")
		better := []part{{label: nameOfA}, {label: nameOfB}}
		for _, d := range c.Differing {
			if d.match.isBetterInA() {
				better[0].count++
			} else {
				better[1].count++
			}
		}
		s.figure("differ", "%s", strings.TrimSuffix(text.Several(sum(better), "task")+": "+list("%d better in %s", better), ": "))
	}
	if len(c.Undecided) > 0 {
		s.figure("left out", "%s, undecided in A or B", text.Several(len(c.Undecided), "task"))
	}
	return s
}

func (c *Comparison) twinsSection() *section {
	s := &section{Title: "both twins right: none, as no pair is whole"}
	if c.Twins != nil {
		s = c.Twins.section("both twins right", "pair")
	}
	s.brokenPairs(c.PairsLeftOut)
	return s
}

func (c contrast) section(title, unit string) *section {
	s := &section{Title: fmt.Sprintf("%s, over %s", title, text.Several(c.Count, unit))}
	s.figure(nameOfA, "%s (%s)", percent(c.A.Value), c.A.intervalWords(percent))
	s.figure(nameOfB, "%s (%s)", percent(c.B.Value), c.B.intervalWords(percent))
	s.figure(nameOfDifference, "%s points (%s)", points(c.Difference.Value), c.Difference.intervalWords(points))
	s.Plots = []plot{{"Each rate, with its 95% interval", []bar{c.A.bar(nameOfA), c.B.bar(nameOfB)}}}
	return s
}

// direction is the sign of a difference that is good for B.
type direction float64

const (
	moreIsBetter direction = 1
	lessIsBetter direction = -1
)

func tableSection(title, named string, rows []contrast, better direction) *section {
	t := &table{Head: []string{named, "tasks", nameOfA, nameOfB, nameOfDifference, "95% interval"}}
	for _, c := range rows {
		d := c.Difference
		cells := []string{c.Name, strconv.Itoa(c.Count), percent(c.A.Value), percent(c.B.Value), points(d.Value), points(d.Low) + " to " + points(d.High)}
		t.Rows = append(t.Rows, tableRow{cells, d, toneOfDifference(d, better)})
	}
	return &section{Title: title, Table: t}
}

// toneOfDifference is neutral unless the interval leaves 0 out.
func toneOfDifference(d estimate, better direction) tone {
	switch {
	case d.Low <= 0 && 0 <= d.High:
		return neutral
	case d.Value*float64(better) > 0:
		return good
	default:
		return bad
	}
}

// points writes a difference of two shares in percentage points, with a sign unless it rounds to 0.
func points(difference float64) string {
	words := fmt.Sprintf("%+.1f", 100*difference)
	if size := words[1:]; size == "0.0" {
		return size
	}
	return words
}
