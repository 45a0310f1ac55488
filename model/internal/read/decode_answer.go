package read

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// answerFields is what is read of an answer or a result.
type answerFields struct {
	spec.Answer
	Conflict []spec.ConditionID `json:"conflict"`
	Missing  []spec.UnknownID   `json:"missing"`
}

// answer takes a result's conflict or missing facts as its clarification.
func (f *answerFields) answer() *spec.Answer {
	if f.Plan == nil && f.Clarification == nil && (f.Conflict != nil || f.Missing != nil) {
		f.Clarification = &spec.Clarification{Conditions: f.Conflict, Missing: f.Missing}
	}
	return &f.Answer
}

func decodeStep(dec *jsontext.Decoder, s *spec.Step) error {
	type fields spec.Step
	s.Start, s.End = -1, -1
	null := dec.PeekKind() == 'n'
	if err := json.UnmarshalDecode(dec, (*fields)(s)); err != nil {
		return err
	}
	if null || s.Start < 0 || s.End < 0 {
		return errors.New(`a step needs "start" and "end"`)
	}
	return nil
}
