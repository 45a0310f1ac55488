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

// Add keeps a turn. One that is not valid JSON is kept as a string, which Play reads as the text in it.
func (l *Log) Add(turn []byte) {
	value := jsontext.Value(bytes.ToValidUTF8(turn, []byte("\uFFFD")))
	if value.Compact() != nil || !value.IsValid() {
		value, _ = jsontext.AppendQuote(nil, value) // the text is valid UTF-8
	}
	l.Turns = append(l.Turns, json.RawMessage(value))
}
