// Package convert turns public benchmarks' files into native tasks and answers. docs/importing.md gives their rules.
//
// Each reader takes the file's name, for ids and messages. A fault in a file is a *model.Error.
package convert

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/planoracle/planoracle/model"
)

// word is one number of a plain text file, with its line.
type word struct {
	text string
	line int
}

// table is a file of numbers, split by white space, without its empty lines and # comments.
type table struct {
	name  string
	rows  [][]word
	fault error
}

// The limits on a table. A matrix of that many numbers gives as many legs as a task may have.
const (
	maxBytes   = 64 << 20
	maxNumbers = 2_000_000
)

func readTable(name string, r io.Reader) *table {
	t := &table{name: name}
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	whole, err := io.ReadAll(io.LimitReader(decoded, maxBytes+1))
	if err != nil {
		t.failf(0, "%v", err)
		return t
	}
	if len(whole) > maxBytes {
		t.failf(0, "the file is too large; the limit is %d MiB", maxBytes>>20)
		return t
	}
	t.split(string(whole))
	if t.rows == nil {
		t.failf(0, "the file is empty")
	}
	return t
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (t *table) split(text string) {
	lineNumber, words := 0, 0
	for line := range strings.Lines(lineEnds.Replace(text)) {
		lineNumber++
		var row []word
		beforeComment, _, _ := strings.Cut(line, "#")
		for field := range strings.FieldsSeq(beforeComment) {
			words++
			if words > maxNumbers {
				t.failf(lineNumber, "the file has too many numbers; the limit is %d", maxNumbers)
				return
			}
			row = append(row, word{text: field, line: lineNumber})
		}
		if row != nil {
			t.rows = append(t.rows, row)
		}
	}
}

// failf keeps the first fault.
func (t *table) failf(line int, format string, args ...any) {
	if t.fault == nil {
		t.fault = &model.Error{File: t.name, Line: line, Cause: fmt.Sprintf(format, args...)}
	}
}

// read parses a word as one of the model's exact numbers.
func (t *table) read(w word, what string, into interface{ UnmarshalJSON([]byte) error }) {
	if err := into.UnmarshalJSON([]byte(w.text)); err != nil {
		t.failf(w.line, "%s: %v", what, err)
	}
}

func (t *table) minutes(w word, what string) (d model.Duration) {
	t.read(w, what, &d)
	if d < 0 {
		t.failf(w.line, "%s: %s is negative", what, w.text)
	}
	return d
}

// window reads two words as the span in which service may start.
func (t *table) window(open, last word, service model.Duration) model.Window {
	firstStart := model.Time(t.minutes(open, "the opening time"))
	lastStart := model.Time(t.minutes(last, "the closing time"))
	if lastStart < firstStart {
		t.failf(last.line, "the window closes at %s, before it opens at %s", last.text, open.text)
	}
	return model.Window{Open: firstStart, Close: lastStart.Add(service)}
}

// tour is a task that leaves the depot at 0, and is back by its closing time.
func (t *table) tour(depot model.Window, term model.Term) *model.Task {
	task := &model.Task{Version: model.Version, ID: filepath.Base(t.name), Kind: model.Travel, Objective: []model.Term{term}}
	task.Start = model.Start{At: placeName(depotNode)}
	task.End = model.End{At: placeName(depotNode), By: &depot.Close}
	return task
}

const depotNode = 0

func placeName(node int) string { return strconv.Itoa(node) }

// validated names the file in a fault of the task that was made from it.
func (t *table) validated(task *model.Task) (*model.Task, error) {
	if t.fault == nil {
		if err := task.Validate(); err != nil {
			t.failf(0, "it gives no valid task: %v", err)
		}
	}
	if t.fault != nil {
		return nil, t.fault
	}
	return task, nil
}
