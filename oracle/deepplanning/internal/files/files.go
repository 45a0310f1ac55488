// Package files reads DeepPlanning's JSON and CSV files, with errors that name the place.
package files

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/planoracle/planoracle/model"
)

// ErrMissing marks a file that is not there.
var ErrMissing = errors.New("there is no such file")

// ErrEmpty marks a table without even a header, as a failed export leaves.
var ErrEmpty = errors.New("the file is empty")

const maxBytes = 64 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text reads a whole file, with all its line ends alike.
func Text(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", path, ErrMissing)
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if len(text) > maxBytes {
		return nil, &model.Error{File: path, Cause: fmt.Sprintf("the file is too large; the limit is %d MiB", maxBytes>>20)}
	}
	return []byte(lineEnds.Replace(string(text))), err
}

// Each reads every record of a JSON or JSON Lines file, and ignores the fields that T lacks.
func Each[T any](path string, visit func(*T, model.Record) error) error {
	text, err := Text(path)
	if err != nil {
		return err
	}
	for record, err := range model.Records(path, bytes.NewReader(text)) {
		value := new(T)
		if err == nil {
			err = record.Decode(value)
		}
		if err == nil {
			err = record.Locate(visit(value, record))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// One reads a file that holds one JSON object.
func One[T any](path string) (value *T, err error) {
	count := 0
	err = Each(path, func(v *T, _ model.Record) error {
		value = v
		count++
		return nil
	})
	if err == nil && count != 1 {
		err = &model.Error{File: path, Cause: fmt.Sprintf("expected one JSON object, found %d", count)}
	}
	return value, err
}

// JSON writes a value as DeepPlanning's own files have it.
func JSON(value any) []byte {
	text, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // our own types always marshal
	}
	return append(text, '\n')
}

// Row is a line of a table. Its methods keep the table's first fault.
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
	t := &table{path: path}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	for t.fault == nil {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return &model.Error{File: path, Cause: err.Error()}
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
