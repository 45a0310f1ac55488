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

// Split streams the records of a file. JSON Lines whose first line is whole are passed on as they come. Anything else
// is read to its end first.
func Split(name string, r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		in := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 1<<16)
		var head, line []byte
		var err error
		for len(bytes.TrimSpace(line)) == 0 && err == nil {
			line, err = in.ReadBytes('\n')
			head = append(head, line...)
		}
		lines := func(yield func([]byte) bool) {
			for line := range bytes.Lines(head) {
				if !yield(line) {
					return
				}
			}
			for err == nil {
				if line, err = in.ReadBytes('\n'); !yield(line) {
					return
				}
			}
		}
		var records iter.Seq[Record]
		switch ending := strings.ToLower(filepath.Ext(name)); {
		case ending == ".yaml" || ending == ".yml":
			records = splitYAML(bytes.Join(slices.Collect(lines), nil))
		case isObject(bytes.TrimSpace(line)):
			records = splitLines(lines)
		default:
			records = slices.Values(splitWhole(bytes.Join(slices.Collect(lines), nil)))
		}
		for record := range records {
			if !yield(record, nil) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(Record{}, err)
		}
	}
}

// Single is the one record that text holds.
func Single(text []byte) Record {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	start := Position{1, 1}
	if kind := jsontext.Value(text).Kind(); (kind == '{' || kind == '"') && !isReply(text) {
		return Record{Position: start, JSON: text}
	}
	switch records := splitWhole(text); len(records) {
	case 0:
		return Record{Position: start, Fault: &Fault{start, "the text is empty"}}
	case 1:
		return records[0]
	default:
		return Record{Position: start, Fault: &Fault{records[1].Position, "expected one value, found several"}}
	}
}

func isObject(line []byte) bool {
	return bytes.HasPrefix(line, []byte("{")) && jsontext.Value(line).IsValid(lenient...)
}

// Splitting leaves a value's inner faults to whoever reads it, so that they spoil no other value.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// isReply reports whether text is no JSON itself, and has some in a code fence.
func isReply(text []byte) bool {
	inner, _ := lastFence(text)
	return len(inner) < len(text) && !jsontext.Value(text).IsValid(lenient...)
}

func splitLines(lines iter.Seq[[]byte]) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		number := 0
		for line := range lines {
			line = bytes.TrimPrefix(line, []byte("\ufeff")) // files that were joined keep their marks
			line = bytes.TrimRight(line, " \t\r\n")
			if number++; len(line) > 0 && !yield(Record{Position: Position{number, 1}, JSON: line}) {
				return
			}
		}
	}
}

// splitWhole reads text as JSON or YAML if it is sound as that. Otherwise it is a model's reply, or JSON Lines whose
// first line is broken, or else what it began as.
func splitWhole(text []byte) []Record {
	var records []Record
	var sound bool
	if kind := jsontext.Value(text).Kind(); kind == '{' || kind == '[' || kind == '"' {
		records = slices.Collect(splitJSON(text))
		sound = !slices.ContainsFunc(records, func(r Record) bool { return r.Fault != nil })
	} else {
		records = slices.Collect(splitYAML(text))
		sound = len(records) == 0 || records[0].IsYAML() && member(records[0].node, "task", "kind", "plan", "clarification") != nil
	}
	if sound {
		return records
	}
	lines := slices.Collect(bytes.Lines(text))
	hasLines := slices.ContainsFunc(lines, isObject)
	switch start := (Position{1, 1}); {
	case isReply(text) && (!hasLines || slices.ContainsFunc(lines, func(l []byte) bool { return bytes.HasPrefix(l, fence) })): // no line of JSON begins with a fence
		return []Record{{Position: start, Fault: &Fault{start, "expected JSON or YAML, without a code fence around it"}, prose: text}}
	case hasLines:
		return slices.Collect(splitLines(slices.Values(lines)))
	}
	return records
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
