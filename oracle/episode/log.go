package episode

import (
	"bytes"
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"
)

// Log is what an agent did in an episode. To play its turns again gives the same replies and the same grade.
type Log struct {
	Task string `json:"task"`
	ID   string `json:"id,omitzero"`
	// MaxCalls is set where it replaced the task's.
	MaxCalls int               `json:"max_calls,omitzero"`
	Turns    []json.RawMessage `json:"turns"`
}

// Add keeps a turn. One that is not valid JSON, or is too deep for a file, is kept as a string, which Play reads as the text in it.
func (l *Log) Add(turn []byte) {
	value := jsontext.Value(bytes.ToValidUTF8(turn, []byte("\uFFFD")))
	if !value.IsValid() || isDeep(value) || value.Compact() != nil {
		value, _ = jsontext.AppendQuote(nil, value) // the text is valid UTF-8
	}
	l.Turns = append(l.Turns, json.RawMessage(value))
}

func isDeep(value jsontext.Value) bool {
	const deepest = 100
	dec := jsontext.NewDecoder(bytes.NewReader(value))
	for dec.StackDepth() <= deepest {
		if _, err := dec.ReadToken(); err != nil {
			return false
		}
	}
	return true
}
