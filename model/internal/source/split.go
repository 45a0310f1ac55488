package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Split streams the records of a file. JSON Lines are passed on as they come; other layouts are read whole.
func Split(name string, r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		in := &lineReader{in: bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 1<<16)}
		ending := strings.ToLower(filepath.Ext(name))
		isYAML := ending == ".yaml" || ending == ".yml"
		var records iter.Seq[Record] = in.lines
		if isYAML || !in.holdsLines(ending == ".jsonl" || ending == ".ndjson") {
			records = splitWhole(in.whole(), isYAML)
		}
		for record := range records {
			if !yield(record, nil) {
				return
			}
		}
		if !errors.Is(in.err, io.EOF) {
			yield(Record{}, in.err)
		}
	}
}

// Single is the one record that text holds.
func Single(text []byte) Record {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	start := Position{1, 1}
	if kind := jsontext.Value(text).Kind(); kind == '{' || kind == '"' {
		return Record{Position: start, JSON: text}
	}
	switch records := slices.Collect(splitWhole(text, false)); len(records) {
	case 0:
		return Record{Position: start, Fault: &Fault{start, "the text is empty"}}
	case 1:
		return records[0]
	default:
		return Record{Position: start, Fault: &Fault{records[1].Position, "expected one value, found several"}}
	}
}

type lineReader struct {
	in *bufio.Reader
	// ahead holds the lines that were read to tell the layout.
	ahead [][]byte
	err   error
}

func (l *lineReader) read() []byte {
	var line []byte
	if l.err == nil {
		line, l.err = l.in.ReadBytes('\n')
	}
	return line
}

// peek returns the next line that is not blank, and keeps it.
func (l *lineReader) peek() []byte {
	for l.err == nil {
		line := l.read()
		l.ahead = append(l.ahead, line)
		if line = bytes.TrimRight(line, " \t\r\n"); len(line) > 0 {
			return line
		}
	}
	return nil
}

// holdsLines tells JSON Lines from one document by the first line or, if that is broken, by the second.
func (l *lineReader) holdsLines(namedLines bool) bool {
	first := bytes.TrimSpace(l.peek())
	if string(first) == "{" || string(first) == "[" {
		return false
	}
	if namedLines || isObject(first) {
		return true
	}
	for _, opening := range []string{"[", "#", "---", "```"} {
		if bytes.HasPrefix(first, []byte(opening)) {
			return false
		}
	}
	return !bytes.HasSuffix(first, []byte("[")) && isObject(l.peek())
}

func isObject(line []byte) bool {
	return bytes.HasPrefix(line, []byte("{")) && jsontext.Value(line).IsValid(lenient...)
}

// Splitting leaves a value's inner faults to whoever reads it, so that they spoil no other value.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

func (l *lineReader) lines(yield func(Record) bool) {
	for number := 1; len(l.ahead) > 0 || l.err == nil; number++ {
		var line []byte
		if len(l.ahead) > 0 {
			line, l.ahead = l.ahead[0], l.ahead[1:]
		} else {
			line = l.read()
		}
		line = bytes.TrimPrefix(line, []byte("\ufeff")) // files that were joined keep their marks
		line = bytes.TrimRight(line, " \t\r\n")
		if len(line) > 0 && !yield(Record{Position: Position{number, 1}, JSON: line}) {
			return
		}
	}
}

func (l *lineReader) whole() []byte {
	for l.err == nil {
		l.ahead = append(l.ahead, l.read())
	}
	return bytes.Join(l.ahead, nil)
}

func splitWhole(text []byte, isYAML bool) iter.Seq[Record] {
	kind := jsontext.Value(text).Kind()
	switch {
	case isYAML:
		return splitYAML(text)
	case kind == '{' || kind == '[':
		return splitJSON(text)
	case !bytes.Contains(text, fence):
		return splitYAML(text)
	}
	// A fence is either in a string of a YAML document, or marks a model's reply.
	records := slices.Collect(splitYAML(text))
	if inner, _ := lastFence(text); len(inner) < len(text) && !isNative(records) {
		start := Position{1, 1}
		records = []Record{{Position: start, Fault: &Fault{start, "the text is neither JSON nor YAML"}, prose: text}}
	}
	return slices.Values(records)
}

// isNative reports whether the first record is YAML that names a task or a kind.
func isNative(records []Record) bool {
	return len(records) > 0 && records[0].IsYAML() &&
		(member(records[0].node, "task") != nil || member(records[0].node, "kind") != nil)
}

// splitJSON gives each value of text, and each entry of a list at the top.
// After a syntax error, all the rest is one last record.
func splitJSON(text []byte) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		dec := jsontext.NewDecoder(bytes.NewBuffer(text), lenient...)
		at, counted := Position{1, 1}, 0
		for {
			offset := nextValue(text, int(dec.InputOffset()))
			at, counted = at.after(text[counted:offset]), offset
			if kind := dec.PeekKind(); kind == '[' && dec.StackDepth() == 0 || kind == ']' && dec.StackDepth() == 1 {
				if _, err := dec.ReadToken(); err == nil {
					continue
				}
			}
			value, err := dec.ReadValue()
			if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
				where := Position{1, 1}.after(text[:min(int(broken.ByteOffset), len(text))])
				cause := strings.Replace(broken.Err.Error(), io.ErrUnexpectedEOF.Error(), "the text ends too soon", 1)
				yield(Record{Position: at, JSON: text[offset:], Fault: &Fault{where, "not valid JSON: " + cause}})
			}
			if err != nil || !yield(Record{Position: at, JSON: text[offset : offset+len(value)]}) {
				return
			}
		}
	}
}
