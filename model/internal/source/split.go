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
		in := newReader(r)
		for record := range in.records(name) {
			record.inFile = true
			if !yield(record, nil) {
				return
			}
		}
		if in.err != nil && !errors.Is(in.err, io.EOF) {
			yield(Record{}, in.err)
		}
	}
}

// reader keeps its first error, and holds little more than maxBytes of any text.
type reader struct {
	*bufio.Reader
	err error
}

// newReader decodes text that may begin with a byte-order mark. Any other is read as it is, since the decoder takes
// only a few kilobytes at a time.
func newReader(r io.Reader) *reader {
	const bufferSize = 1 << 16
	const leastOfMark = 0xEF // the marks of UTF-8 and UTF-16 begin with this byte or a higher one
	in := &reader{Reader: bufio.NewReaderSize(r, bufferSize)}
	var first []byte
	first, in.err = in.Peek(1)
	if in.err == nil && first[0] >= leastOfMark {
		in.Reader = bufio.NewReaderSize(transform.NewReader(in.Reader, unicode.BOMOverride(transform.Nop)), bufferSize)
	}
	return in
}

func (in *reader) records(name string) iter.Seq[Record] {
	var blank []byte
	line := in.line()
	for len(bytes.TrimSpace(line)) == 0 && len(blank)+len(line) <= maxBytes && in.err == nil {
		blank = append(blank, line...)
		line = in.line()
	}
	ending := strings.ToLower(filepath.Ext(name))
	isYAML := ending == ".yaml" || ending == ".yml"
	if !isYAML && (len(line) > maxBytes || isObject(bytes.TrimSpace(line)) && !in.proseFollows(ending)) {
		return splitLines(bytes.Count(blank, []byte("\n")), in.linesFrom(line))
	}
	var rest []byte
	if in.err == nil {
		rest, in.err = io.ReadAll(io.LimitReader(in, int64(maxBytes+1-len(blank)-len(line))))
	}
	switch {
	case len(blank)+len(line)+len(rest) > maxBytes:
		return slices.Values([]Record{refused(Position{1, 1}, tooLarge("the file", maxBytes)+", unless it is JSON Lines with a sound first line")})
	case isYAML:
		return splitYAML(slices.Concat(blank, line, rest))
	}
	return splitWhole(slices.Concat(blank, line, rest), ending == ".jsonl" || ending == ".ndjson")
}

// proseFollows finds a reply that begins with an object. It looks only in a file named as text, since looking ahead
// would hold up a stream.
func (in *reader) proseFollows(ending string) bool {
	if in.err != nil || ending != ".txt" && ending != ".md" {
		return false
	}
	next, _ := in.Peek(in.Size()) // the next read meets the same error
	return len(bytes.TrimSpace(next)) > 0 && !recordStart.Match(next)
}

// line reads to the end of a line, or until that is too long.
func (in *reader) line() []byte {
	var pieces [][]byte
	for size := 0; size <= maxBytes && in.err == nil; {
		piece, err := in.ReadSlice('\n')
		if !errors.Is(err, bufio.ErrBufferFull) {
			pieces = append(pieces, piece)
			in.err = err
			break
		}
		pieces = append(pieces, bytes.Clone(piece))
		size += len(piece)
	}
	return bytes.Join(pieces, nil)
}

// linesFrom gives a line and those after it. The rest of one that is too long is passed over.
func (in *reader) linesFrom(line []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for ; yield(line) && in.err == nil; line = in.line() {
			for cut := line[len(line)-1] != '\n'; cut; cut = errors.Is(in.err, bufio.ErrBufferFull) {
				_, in.err = in.ReadSlice('\n')
			}
			if in.err != nil {
				return
			}
		}
	}
}

// Single is the one record that text holds.
func Single(text []byte) Record {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	start := Position{1, 1}
	if len(text) > maxBytes {
		return oversized(start, "the text", text)
	}
	if kind := jsontext.Value(text).Kind(); kind == '{' || kind == '"' {
		return Record{Position: start, JSON: text, text: text}
	}
	only, count := refused(start, "the text is empty"), 0
	for record := range splitWhole(text, false) {
		count++
		if count > 1 {
			only = Record{Position: start, Fault: &Fault{record.Position, "expected one value, found several"}}
			break
		}
		only = record
	}
	only.text = text
	return only
}

// oversized keeps the head of the text, which may say what it belongs to.
func oversized(at Position, what string, text []byte) Record {
	record := refused(at, tooLarge(what, maxBytes))
	record.JSON = bytes.Clone(text[:maxDepth]) // too short to pass another limit
	return record
}

func isObject(line []byte) bool {
	return bytes.HasPrefix(line, []byte("{")) && jsontext.Value(line).IsValid(lenient...)
}

// Splitting leaves a value's inner faults to whoever reads it, so that they spoil no other value.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

func splitLines(before int, lines iter.Seq[[]byte]) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		at := Position{before, 1}
		for line := range lines {
			at.Line++
			// Files that were joined keep their byte-order marks.
			record := Record{Position: at, JSON: bytes.TrimRight(bytes.TrimPrefix(line, []byte("\ufeff")), " \t\r\n")}
			if len(line) > maxBytes {
				record = oversized(at, "the line", line)
			}
			if len(record.JSON) > 0 && !yield(record) {
				return
			}
		}
	}
}

// splitJSON gives each value of text, and each entry of a list at the top.
// After a syntax error, all the rest is one last record.
func splitJSON(text []byte) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		dec := jsontext.NewDecoder(bytes.NewBuffer(text), lenient...)
		at, counted := Position{1, 1}, 0
		for {
			offset := nextValue(text, int(dec.InputOffset()))
			at = at.after(text[counted:offset])
			counted = offset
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
