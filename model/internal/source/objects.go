package source

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// object is what looks like a JSON object in prose.
type object struct {
	excerpt
	valid bool
}

var (
	// objectStart tells an object, even one in the manner of Python or JavaScript, from the braces of prose.
	objectStart = regexp.MustCompile(`^\{\s*($|\}|"\w+"|"\w*$|("([^"\\\n]|\\.)*"|'[^'\n]*'|\w+)\s*:|//|/\*)`)
	// nextMember, after a closing brace, shows that the brace came too soon.
	nextMember = regexp.MustCompile(`^\s*,\s*"\w+"\s*:`)
	answerKey  = regexp.MustCompile(`\b(plan|clarification)["']?\s*:`)
)

// meantAsAnswer holds for an object that has an answer's field, or that was cut off before it could have one.
func (o object) meantAsAnswer() bool {
	if answerKey.Match(o.text) {
		return true
	}
	_, err := jsontext.NewDecoder(bytes.NewBuffer(o.text), lenient...).ReadValue()
	return errors.Is(err, io.ErrUnexpectedEOF)
}

// lastObject passes over a broken or empty object only if that was not meant as the answer.
func lastObject(e excerpt) (last object, found bool) {
	for o := range objects(e) {
		isEmpty := len(bytes.Trim(o.text, "{} \t\r\n")) == 0 // as in TeX
		if o.valid && !isEmpty || !found || o.meantAsAnswer() {
			last, found = o, true
		}
	}
	return last, found
}

// objects gives the outermost objects of a text. A broken one is given whole, so that no part of it passes for an answer.
func objects(e excerpt) iter.Seq[object] {
	return func(yield func(object) bool) {
		text := bytes.TrimRightFunc(e.text, unicode.IsSpace)
		// Only one search for a closing brace may fail, which keeps the time linear. From then on, prose ends an object too.
		unclosed := false
		for at := 0; at < len(text); {
			if text[at] != '{' || !objectStart.Match(text[at:]) {
				at++
				continue
			}
			length, closed := objectLength(text[at:], unclosed)
			if !closed && !unclosed {
				unclosed = true
				continue
			}
			o := object{excerpt: e.slice(at, at+length)}
			o.valid = jsontext.Value(o.text).IsValid(lenient...)
			isMember := unclosed && bytes.HasSuffix(bytes.TrimRightFunc(text[:at], unicode.IsSpace), []byte(`":`))
			if !isMember && !yield(o) {
				return
			}
			at += length
		}
	}
}

// objectLength matches the brace that text begins with. That is exact for JSON, and a fair guess for what is broken.
func objectLength(text []byte, endAtProse bool) (length int, closed bool) {
	singleQuotes := bytes.HasPrefix(bytes.TrimSpace(text[1:]), []byte("'"))
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"', c == '\'' && singleQuotes:
			i += stringLength(text[i:]) - 1
		case c == '\n' && endAtProse && beginsSentence(text[i+1:]):
			return i, false
		case c == '{':
			depth++
		case c == '}' && depth > 1:
			depth--
		case c == '}' && !nextMember.Match(text[i+1:]):
			return i + 1, true
		}
	}
	return len(text), false
}

// stringLength counts from the opening quote to the closing one, or to the end of the line, which no JSON string passes.
func stringLength(text []byte) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case text[0]:
			return i + 1
		case '\n':
			return i
		case '\\':
			i++
		}
	}
	return len(text)
}

// beginsSentence leaves out small letters, which may begin a key that lacks its quotes.
func beginsSentence(line []byte) bool {
	first, _ := utf8.DecodeRune(bytes.TrimLeft(line, "#*"))
	return unicode.IsLetter(first) && !unicode.IsLower(first)
}
