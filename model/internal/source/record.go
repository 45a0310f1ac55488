// Package source splits JSON, JSON Lines and YAML into records of JSON, and finds places in them again. It also finds
// the answer in a model's reply.
package source

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
)

// Position is a line and a column, both from 1. A column of 0 is not known.
type Position struct {
	Line, Column int
}

// Fault is text that could not be parsed.
type Fault struct {
	Position
	Cause string
}

// Record is one value of a file.
type Record struct {
	Position
	// JSON is the value. It may be malformed.
	JSON  []byte
	Fault *Fault
	// node is the YAML that JSON was made from.
	node *yaml.Node
	// text is all that the record was read from, where that may be a model's reply.
	text []byte
	// inFile is set for a record of a file, and pinned for one that is inside a string there.
	inFile, pinned bool
}

// IsYAML reports whether the record was written in YAML.
func (r Record) IsYAML() bool { return r.node != nil }

// At is the position of a byte of a record written in JSON.
func (r Record) At(offset int) Position {
	if r.pinned {
		return r.Position
	}
	return r.after(r.JSON[:min(offset, len(r.JSON))])
}

// after is the position that follows text, which begins at p.
func (p Position) after(text []byte) Position {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p = Position{p.Line + bytes.Count(text, []byte{'\n'}), 1}
		text = text[last+1:]
	}
	p.Column += utf8.RuneCount(text)
	return p
}

// Find is the position of the value at path, or of the nearest one above it.
func (r Record) Find(path []string) Position {
	if r.pinned {
		return r.Position
	}
	if r.IsYAML() {
		return findInYAML(r.node, path)
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(r.JSON))
	found := nextValue(r.JSON, 0)
	for _, step := range path {
		offset, ok := enter(dec, r.JSON, step)
		if !ok {
			break
		}
		found = offset
	}
	return r.At(found)
}

// enter moves the decoder to the member or entry called step, and gives its offset.
func enter(dec *jsontext.Decoder, text []byte, step string) (offset int, ok bool) {
	open, err := dec.ReadToken()
	kind := open.Kind()
	if err != nil || kind != '{' && kind != '[' {
		return 0, false
	}
	for i := 0; dec.PeekKind() != '}' && dec.PeekKind() != ']'; i++ {
		offset := nextValue(text, int(dec.InputOffset()))
		name := strconv.Itoa(i)
		if kind == '{' {
			key, err := dec.ReadToken()
			if err != nil {
				break
			}
			name = key.String()
		}
		if name == step {
			return offset, true
		}
		if dec.SkipValue() != nil {
			break
		}
	}
	return 0, false
}

// nextValue skips what stands between two values.
func nextValue(text []byte, offset int) int {
	return len(text) - len(bytes.TrimLeft(text[offset:], ",: \t\r\n"))
}
