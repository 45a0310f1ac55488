package source

import (
	"bytes"
	"fmt"
)

// The limits on what is read. They are checked before a value is built, as it can take a hundred times its text's room.
const (
	maxBytes     = 256 << 20 // of a line of JSON Lines, or of any other file
	maxYAMLBytes = 64 << 20  // of a document
	maxAliased   = 16 << 20  // bytes that aliases add to a record; to a whole file they add maxBytes at most
	maxDepth     = 1000
	maxValues    = 20_000_000
	// MaxEntries is the most that a list or an object holds.
	MaxEntries = 2_000_000
)

var (
	tooDeep = fmt.Sprintf("lists and objects nest too deeply; the limit is %d levels", maxDepth)
	tooLong = fmt.Sprintf("this has too many entries; the limit is %d", MaxEntries)
)

func tooLarge(what string, limit int) string {
	return fmt.Sprintf("%s is too large; the limit is %d MiB", what, limit>>20)
}

func refused(at Position, cause string) Record { return Record{Position: at, Fault: &Fault{at, cause}} }

// Measured is the record with a Fault, if it nests too deeply or holds too much.
func (r Record) Measured() Record {
	switch offset, cause := excess(r.JSON); {
	case cause == "":
	case !r.IsYAML():
		r.Fault = &Fault{r.At(offset), cause}
	case r.Fault == nil:
		r.Fault = &Fault{r.Position, cause}
	}
	return r
}

// excess finds where JSON first passes a limit. It only counts marks: a decoder would double the time of reading.
func excess(text []byte) (offset int, cause string) {
	if len(text) <= MaxEntries && bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= maxDepth {
		return 0, ""
	}
	type level struct{ offset, entries int }
	open, values := make([]level, 0, 16), 1
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			open = append(open, level{i, 1})
			values++
			if len(open) > maxDepth {
				return i, tooDeep
			}
		case ']', '}':
			open = open[:max(0, len(open)-1)]
		case ',':
			values++
			if values > maxValues {
				return i, fmt.Sprintf("the record has too many values; the limit is %d", maxValues)
			}
			if len(open) > 0 {
				inner := &open[len(open)-1]
				inner.entries++
				if inner.entries > MaxEntries {
					return inner.offset, tooLong
				}
			}
		}
	}
	return 0, ""
}
