package spec

import (
	"fmt"
	"strings"
)

// Error is a fault in a task or an answer: where it is, and its cause.
type Error struct {
	// File, Line and Column are zero where they are not known.
	File         string
	Line, Column int
	// Path leads to the faulty value.
	Path  Path
	Cause string
}

// Error gives "file:line:column: path: cause".
func (e *Error) Error() string {
	place := e.File
	switch {
	case e.Line > 0 && e.File == "":
		place = fmt.Sprintf("line %d", e.Line)
	case e.Line > 0 && e.Column > 0:
		place = fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column)
	case e.Line > 0:
		place = fmt.Sprintf("%s:%d", e.File, e.Line)
	}
	var parts []string
	for _, part := range []string{place, e.Path.String(), e.Cause} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ": ")
}

// Path is the fields and list indexes that lead to a value.
type Path []string

// String gives a path such as activities[2].finish_by.
func (p Path) String() string {
	var out strings.Builder
	for i, step := range p {
		switch {
		case step != "" && strings.Trim(step, "0123456789") == "":
			out.WriteString("[" + step + "]")
		case i > 0:
			out.WriteString("." + step)
		default:
			out.WriteString(step)
		}
	}
	return out.String()
}
