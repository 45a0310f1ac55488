package data

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// decodeLiteral reads JSON, or a Python literal as the data set's cells have it.
func decodeLiteral(text string, into any) error {
	value := jsontext.Value(text)
	if !value.IsValid() {
		converted, err := pythonToJSON(text)
		if err != nil {
			return err
		}
		value = converted
	}
	err := json.Unmarshal(value, into)
	if _, broken := errors.AsType[*jsontext.SyntacticError](err); broken {
		return errors.New("this is neither JSON nor a Python literal")
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("the value at %q has the wrong shape", "/"+strings.TrimPrefix(string(wrong.JSONPointer), "/"))
	}
	return err
}

var pythonWords = map[string]string{"None": "null", "nan": "null", "True": "true", "False": "false"}

var pythonBrackets = map[byte]byte{'(': '[', ')': ']'}

// pythonToJSON rewrites strings, constants and tuples. It leaves the grammar to the reader of JSON.
func pythonToJSON(text string) (out []byte, err error) {
	for text != "" {
		switch c := text[0]; {
		case c == '\'' || c == '"':
			var content string
			content, text, err = cutString(text)
			if err != nil {
				return nil, err
			}
			out, _ = jsontext.AppendQuote(out, content) // it replaces what is not UTF-8
		case unicode.IsLetter(rune(c)):
			length := len(text) - len(strings.TrimLeftFunc(text, unicode.IsLetter))
			word := text[:max(1, length)]
			if constant, known := pythonWords[word]; known {
				out = append(out, constant...)
			} else {
				out = append(out, word...)
			}
			text = text[len(word):]
		default:
			out = append(out, cmp.Or(pythonBrackets[c], c))
			text = text[1:]
		}
	}
	return out, nil
}

// cutString reads the quoted string that a text begins with.
func cutString(text string) (content, rest string, err error) {
	quote := text[0]
	var out strings.Builder
	for rest = text[1:]; rest != ""; {
		if rest[0] == quote {
			return out.String(), rest[1:], nil
		}
		r, _, after, err := strconv.UnquoteChar(rest, quote)
		if err != nil { // Python keeps the backslash of an escape that it does not know
			r, after = '\\', rest[1:]
		}
		out.WriteRune(r)
		rest = after
	}
	return "", "", errors.New("a string has no closing quote")
}
