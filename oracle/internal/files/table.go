package files

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/planoracle/planoracle/model"
)

// Row is a line of a table, for as long as it is visited. Its methods keep the table's first fault.
type Row struct {
	table *table
	cells []string
	line  int
}

type table struct {
	path    string
	columns map[string]int
	// fault ends the reading, and refusal does not.
	fault, refusal error
}

// RefusedError is the first fault of a table that was read to its end all the same.
type RefusedError struct{ error }

func (e RefusedError) Unwrap() error { return e.error }

// Table visits the rows of a CSV file that are not empty. Columns go by their header, and those named must be there.
func Table(path string, required []string, visit func(Row)) error {
	text, err := Text(path)
	if err != nil {
		return err
	}
	return readTable(context.Background(), path, bytes.NewReader(text), required, visit)
}

// Stream is Table for a file of any size. It holds one row at a time.
func Stream(ctx context.Context, path string, required []string, visit func(Row)) error {
	text, file, err := open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return readTable(ctx, path, text, required, visit)
}

func readTable(ctx context.Context, path string, text io.Reader, required []string, visit func(Row)) error {
	t := &table{path: path}
	reader := csv.NewReader(text)
	reader.ReuseRecord = true
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	for t.fault == nil {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return &model.Error{File: path, Cause: err.Error()}
		}
		if ctx.Err() != nil {
			return fmt.Errorf("%s: not read to its end", path)
		}
		line, _ := reader.FieldPos(0)
		switch row := (Row{t, cells, line}); {
		case !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }):
		case t.columns == nil:
			row.asHeader(required)
		case strings.TrimSpace(strings.Join(cells[min(len(cells), len(t.columns)):], "")) != "" && len(t.columns) == t.width():
			row.Refusef("", "the row has %d cells, and the header %d; is a comma not quoted?", len(cells), len(t.columns))
			visit(row)
		default:
			visit(row)
		}
	}
	if t.columns == nil {
		return fmt.Errorf("%s: %w", path, ErrEmpty)
	}
	if t.fault == nil && t.refusal != nil {
		return RefusedError{t.refusal}
	}
	return t.fault
}

func (t *table) width() (width int) {
	for _, column := range t.columns {
		width = max(width, column+1)
	}
	return width
}

func (r Row) asHeader(required []string) {
	r.table.columns = map[string]int{}
	for i, name := range r.cells {
		if _, twice := r.table.columns[model.Fold(name)]; twice {
			r.Failf(name, "two columns have this name")
		} else if model.Fold(name) != "" {
			r.table.columns[model.Fold(name)] = i
		}
	}
	for _, name := range required {
		if _, has := r.table.columns[name]; !has {
			r.Failf("", "there is no column %q; the header, split at commas, is %q", name, r.cells)
		}
	}
}

// Failf records a fault in a column of the row, which ends the reading.
func (r Row) Failf(column, format string, args ...any) {
	if r.table.fault == nil {
		r.table.fault = &model.Error{File: r.table.path, Line: r.line, Path: model.Path{column}, Cause: fmt.Sprintf(format, args...)}
	}
}

// Refusef records a fault in a column of the row, and lets the reading go on.
func (r Row) Refusef(column, format string, args ...any) {
	if r.table.refusal == nil {
		r.table.refusal = &model.Error{File: r.table.path, Line: r.line, Path: model.Path{column}, Cause: fmt.Sprintf(format, args...)}
	}
}

// Text is a cell without outer spaces. It is empty where the column is missing.
func (r Row) Text(column string) string {
	i, has := r.table.columns[column]
	if !has || i >= len(r.cells) {
		return ""
	}
	if !utf8.ValidString(r.cells[i]) {
		r.Failf(column, "the text is not UTF-8; save the table as CSV UTF-8")
	}
	return strings.TrimSpace(r.cells[i])
}

// IsShort holds for a row with fewer cells than the header, as the last of a file that was cut off has.
func (r Row) IsShort() bool { return len(r.cells) < r.table.width() }

// Line is where the row begins, from 1.
func (r Row) Line() int { return r.line }

// List splits a cell at semicolons.
func (r Row) List(column string) (entries []string) {
	for entry := range strings.FieldsFuncSeq(r.Text(column), func(c rune) bool { return c == ';' || c == '；' }) {
		entry = strings.TrimSpace(entry)
		if entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Read parses a cell as one of the model's exact numbers. It is nil for an empty one, which pandas writes as nan.
// Any other is refused, and gives the nearest hundredth if it is a number at all.
func Read[T any, P interface {
	*T
	UnmarshalJSON([]byte) error
}](r Row, column string) *T {
	text := r.Text(column)
	if text == "" || strings.EqualFold(text, "nan") {
		return nil
	}
	value := new(T)
	err := P(value).UnmarshalJSON([]byte(text))
	if err == nil {
		return value
	}
	r.Refusef(column, "%v", err)
	inexact, err := strconv.ParseFloat(text, 64)
	if err != nil || P(value).UnmarshalJSON(fmt.Appendf(nil, "%.2f", inexact)) != nil {
		return nil
	}
	return value
}
