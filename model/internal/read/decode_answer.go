package read

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// answerFields is what is read of an answer or a result.
type answerFields struct {
	spec.Answer
	Conflict []spec.ConditionID `json:"conflict"`
	Missing  []spec.UnknownID   `json:"missing"`
	Repair   firstRepair        `json:"repairs"`
}

// answer takes a result's conflict, repair or missing facts as its clarification.
func (f *answerFields) answer() *spec.Answer {
	if f.Plan == nil && f.Clarification == nil && (f.Conflict != nil || f.Missing != nil || f.Repair != nil) {
		f.Clarification = &spec.Clarification{Conditions: f.Conflict, Repair: f.Repair, Missing: f.Missing}
	}
	return &f.Answer
}

// decodeClarification passes over "changes" of another shape beside conditions or missing facts, as an answer may have a
// field of that name for its own ends.
func decodeClarification(dec *jsontext.Decoder, c *spec.Clarification) error {
	type bareClarification spec.Clarification
	var fields struct {
		bareClarification
		Changes jsontext.Value `json:"changes"`
	}
	err := json.UnmarshalDecode(dec, &fields)
	*c = spec.Clarification(fields.bareClarification)
	if err != nil || fields.Changes == nil {
		return err
	}
	err = json.Unmarshal(fields.Changes, &c.Changes, dec.Options())
	namesOthers := c.Conditions != nil || c.Missing != nil
	switch {
	case namesOthers && (err != nil || spec.MalformedChange(c) != nil):
		c.Changes = nil
	case err != nil:
		fault := explain(err)
		fault.Path = slices.Insert(fault.Path, 0, "changes")
		return errors.New(fault.Error())
	}
	return nil
}

// firstRepair has the changes of the first of a result's repairs that is not rough.
type firstRepair []spec.Change

// decodeFirstRepair finds no fault in any shape, as an answer may have a field of that name for its own ends.
func decodeFirstRepair(dec *jsontext.Decoder, first *firstRepair) error {
	raw, err := dec.ReadValue()
	if err != nil {
		return err
	}
	var repairs []struct {
		Changes []spec.Change `json:"changes"`
		Rough   bool          `json:"rough"`
	}
	isReadable := json.Unmarshal(raw, &repairs, dec.Options()) == nil
	for _, repair := range repairs {
		if isReadable && !repair.Rough {
			*first = repair.Changes
			break
		}
	}
	return nil
}

func decodeStep(dec *jsontext.Decoder, s *spec.Step) error {
	type bareStep spec.Step
	var fields struct {
		bareStep
		At statedPlace `json:"at"`
	}
	fields.Start, fields.End = -1, -1
	null := dec.PeekKind() == 'n'
	if err := json.UnmarshalDecode(dec, &fields); err != nil {
		return err
	}
	*s = spec.Step(fields.bareStep)
	s.At = string(fields.At)
	if null || s.Start < 0 || s.End < 0 {
		return errors.New(`a step needs "start" and "end"`)
	}
	return nil
}

// An answer may hold fields of its own, and most tasks read neither a step's "at" nor a bundle's "items". So those two
// are no fault in any shape. Where a task needs one that cannot be read, its checker finds it missing.

// statedPlace is the "at" of a step or an action.
type statedPlace string

func decodeStatedPlace(dec *jsontext.Decoder, place *statedPlace) error {
	if kind := dec.PeekKind(); kind != '"' && kind != '0' {
		return dec.SkipValue()
	}
	return json.UnmarshalDecode(dec, (*string)(place))
}

// decodeUnits takes {PRODUCT: units}, a list of a cart's items, or a list of ids.
func decodeUnits(dec *jsontext.Decoder, units *spec.Units) error {
	raw, err := dec.ReadValue()
	if err != nil {
		return err
	}
	reads := func(into any) bool { return json.Unmarshal(raw, into, dec.Options()) == nil }
	var counts map[string]spec.Count
	var items []spec.Item
	var ids []string
	*units = spec.Units{}
	switch {
	case reads(&counts):
		*units = counts
	case reads(&items):
		for _, item := range items {
			(*units)[item.Product] = min((*units)[item.Product]+spec.Count(item.Quantity.OrOne()), spec.Count(spec.MaxTotal))
		}
	case reads(&ids):
		for _, id := range ids {
			(*units)[id]++
		}
	}
	return nil
}
