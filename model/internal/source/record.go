// Package source splits JSON, JSON Lines and YAML into records of JSON, and finds places in them again.
package source

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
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
	// prose is the whole text, where that is no JSON but has a code fence.
	prose []byte
}

// IsYAML reports whether the record was written in YAML.
func (r Record) IsYAML() bool { return r.node != nil }

// At is the position of a byte of a record written in JSON.
func (r Record) At(offset int) Position { return r.after(r.JSON[:min(offset, len(r.JSON))]) }

// after is the position that follows text, which begins at p.
func (p Position) after(text []byte) Position {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p, text = Position{p.Line + bytes.Count(text, []byte{'\n'}), 1}, text[last+1:]
	}
	p.Column += utf8.RuneCount(text)
	return p
}

// Find is the position of the value at path, or of the nearest one above it.
func (r Record) Find(path []string) Position {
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
		offset, name := nextValue(text, int(dec.InputOffset())), strconv.Itoa(i)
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

// Unwrapped is the JSON inside a model's reply, where the record is such a reply: prose with a code fence, or
// one JSON string.
func (r Record) Unwrapped() Record {
	reply := r.prose
	if jsontext.Value(r.JSON).Kind() == '"' {
		var text string
		if json.Unmarshal(r.JSON, &text) == nil {
			reply = []byte(text)
		}
	}
	if reply == nil {
		return r
	}
	inner, offset := lastFence(reply)
	if r.prose != nil {
		return Record{Position: Position{1, 1}.after(reply[:offset]), JSON: inner}
	}
	return Record{Position: r.Position, JSON: inner}
}

var fence = []byte("```")

// lastFence finds the last code fence that begins with a JSON object. Without one, it gives the whole text.
func lastFence(text []byte) (inner []byte, offset int) {
	inner = text
	for at := 0; ; {
		open := bytes.Index(text[at:], fence)
		if open < 0 {
			return inner, offset
		}
		rest := bytes.TrimLeft(text[at+open:], "`")
		rest = bytes.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyzJSON5 \t\r\n") // the language's name
		at = len(text) - len(rest)
		// A fence inside one of the object's strings does not end the block.
		dec := jsontext.NewDecoder(bytes.NewBuffer(rest), jsontext.AllowDuplicateNames(true))
		_, _ = dec.ReadValue()
		length := len(rest)
		if end := bytes.Index(rest[dec.InputOffset():], fence); end >= 0 {
			length = int(dec.InputOffset()) + end
		}
		if bytes.HasPrefix(rest, []byte("{")) {
			inner, offset = rest[:length], at
		}
		at = len(text) - len(bytes.TrimLeft(rest[length:], "`"))
	}
}
