package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/planoracle/planoracle/model"
)

// input is a file that is open for reading.
type input struct {
	io.Reader
	name  string
	close func()
}

// open takes "-" for standard input.
func (a *app) open(path string) (input, error) {
	if path == "-" {
		return input{a.stdin, "stdin", func() {}}, nil
	}
	file, err := os.Open(path)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return input{}, fmt.Errorf("%s: %w", path, failed.Err)
	}
	return input{file, path, func() { _ = file.Close() }}, err
}

// entry is a record, or the failure to read on.
type entry struct {
	model.Record
	err error
}

// entries gives an error in place of nothing, as an empty file is most likely a step before that failed.
func (in input) entries(of string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		empty := true
		for record, err := range model.Records(in.name, in) {
			if empty = false; !yield(entry{record, err}) {
				return
			}
		}
		if empty {
			yield(entry{err: fmt.Errorf("%s: there is no %s in it", in.name, of)})
		}
	}
}
