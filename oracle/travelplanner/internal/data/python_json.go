package data

import (
	"bytes"
	"encoding/json"
	"regexp"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

var stringOrConstant = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)

// asPythonReads rewrites each line that the evaluator's json.loads takes and the standard does not: one with NaN, with a key
// twice, or with half a surrogate pair.
func asPythonReads(text []byte) (strict []byte) {
	for line := range bytes.Lines(text) {
		if !bytes.HasPrefix(line, []byte("{")) || jsontext.Value(line).IsValid() {
			strict = append(strict, line...)
			continue
		}
		finite := stringOrConstant.ReplaceAllFunc(line, func(token []byte) []byte {
			if token[0] == '"' {
				return token
			}
			return []byte("1") // a number that is true, as they are
		})
		var value any
		if utf8.Valid(line) && json.Unmarshal(finite, &value) == nil {
			line, _ = json.Marshal(value) // it has just been read
			line = append(line, '\n')
		}
		strict = append(strict, line...)
	}
	return strict
}
