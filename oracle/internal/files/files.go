// Package files reads a benchmark's JSON and CSV files, with errors that name the place.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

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

// open gives a file's text, and what to close after reading it.
func open(path string) (io.Reader, io.Closer, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("%s: %w", path, ErrMissing)
	} else if err != nil {
		return nil, nil, err
	}
	return transform.NewReader(file, transform.Chain(unicode.BOMOverride(transform.Nop), &lineEnds{})), file, nil
}

// lineEnds writes each line end as a line feed.
type lineEnds struct{ afterReturn bool }

func (l *lineEnds) Reset() { l.afterReturn = false }

func (l *lineEnds) Transform(to, from []byte, _ bool) (written, read int, err error) {
	for read < len(from) {
		if l.afterReturn && from[read] == '\n' {
			read++
		}
		l.afterReturn = false
		line, _, hasReturn := bytes.Cut(from[read:], []byte("\r"))
		copied := copy(to[written:], line)
		written += copied
		read += copied
		if copied < len(line) || hasReturn && written == len(to) {
			return written, read, transform.ErrShortDst
		}
		if hasReturn {
			to[written] = '\n'
			written++
			read++
			l.afterReturn = true
		}
	}
	return written, read, nil
}

// Text reads a whole file, with all its line ends alike.
func Text(path string) ([]byte, error) {
	reader, file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(reader, maxBytes+1))
	if len(text) > maxBytes {
		return nil, &model.Error{File: path, Cause: fmt.Sprintf("the file is too large; the limit is %d MiB", maxBytes>>20)}
	}
	return text, err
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
