package read

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
)

var (
	// fromJSON reads the types that are written in another shape than their Go fields have.
	fromJSON = json.JoinUnmarshalers(
		json.UnmarshalFromFunc(decodeFact),
		json.UnmarshalFromFunc(decodeInterval),
		json.UnmarshalFromFunc(decodeWindow),
		json.UnmarshalFromFunc(decodeLink),
		json.UnmarshalFromFunc(decodeTerm),
		json.UnmarshalFromFunc(decodeTest),
		json.UnmarshalFromFunc(spec.DecodeValue),
		json.UnmarshalFromFunc(decodeDays),
		json.UnmarshalFromFunc(decodeDay),
		json.UnmarshalFromFunc(decodeRange),
		json.UnmarshalFromFunc(decodeArrival),
		json.UnmarshalFromFunc(decodeUTCOffset),
		json.UnmarshalFromFunc(decodeActivity),
		json.UnmarshalFromFunc(decodePlaceOrList),
		json.UnmarshalFromFunc(decodeProduct),
		json.UnmarshalFromFunc(decodeNeed),
		json.UnmarshalFromFunc(decodeQuantity),
		json.UnmarshalFromFunc(decodeStep),
		json.UnmarshalFromFunc(decodeClarification),
		json.UnmarshalFromFunc(decodeStatedPlace),
		json.UnmarshalFromFunc(decodeUnits),
		json.UnmarshalFromFunc(decodeFirstRepair),
		json.UnmarshalFromFunc(decodeDeclaration),
		json.UnmarshalFromFunc(decodeName),
		json.UnmarshalFunc(decodeWhole),
	)
	// YAML gives a bare word no type: 010 and no are a name in one field, and a number or false in another.
	fromYAML = json.JoinUnmarshalers(
		json.UnmarshalFunc(decodeYAMLTime),
		json.UnmarshalFunc(decodeYAMLNumber[*spec.Money]),
		json.UnmarshalFunc(decodeYAMLNumber[*spec.Duration]),
		json.UnmarshalFunc(decodeYAMLNumber[*spec.Number]),
		json.UnmarshalFunc(decodeYAMLNumber[*spec.Count]),
		json.UnmarshalFunc(decodeYAMLWhole),
		json.UnmarshalFunc(decodeYAMLFloat),
		json.UnmarshalFunc(decodeYAMLBool),
		fromJSON,
	)
)

// decodeName takes a number as the name that it spells, since many ids are digits.
func decodeName(dec *jsontext.Decoder, name *string) error {
	if dec.PeekKind() != '0' {
		return errors.ErrUnsupported
	}
	raw, err := dec.ReadValue()
	*name = string(raw)
	return err
}

func decodeWhole(raw []byte, n *int) error {
	return spec.ParseFixed(n, raw, 0, spec.MaxCount, "a whole number")
}

func decodeFact(dec *jsontext.Decoder, f spec.AnyFact) error {
	value, unknown := spec.PartsOf(f)
	if dec.PeekKind() != '"' {
		return json.UnmarshalDecode(dec, value)
	}
	raw, err := dec.ReadValue()
	if err != nil {
		return err
	}
	var word string
	if json.Unmarshal(raw, &word) == nil && word == spec.UnknownWord {
		*unknown = true
		return nil
	}
	if err := json.Unmarshal(raw, value, dec.Options()); err != nil {
		return errors.New(explain(err).Cause + spec.Suggest(word, []string{spec.UnknownWord}))
	}
	return nil
}

func decodeInterval(dec *jsontext.Decoder, i *spec.Interval) error {
	if dec.PeekKind() != '{' {
		err := json.UnmarshalDecode(dec, &i.Min)
		i.Max = i.Min
		return err
	}
	const unset = -spec.MaxPlanTime - 1
	type fields spec.Interval
	i.Min = unset
	i.Max = unset
	if err := json.UnmarshalDecode(dec, (*fields)(i)); err != nil {
		return err
	}
	if i.Min == unset || i.Max == unset {
		return errors.New(`an interval needs both "min" and "max"`)
	}
	return nil
}

func decodeWindow(dec *jsontext.Decoder, w *spec.Window) error {
	malformed := errors.New(`hours are a pair such as ["09:00", "17:00"], and windows is a list of pairs`)
	if dec.PeekKind() != '[' {
		return errors.Join(dec.SkipValue(), malformed)
	}
	var pair []spec.Time
	if err := json.UnmarshalDecode(dec, &pair); err != nil {
		return err
	}
	if len(pair) != 2 {
		return malformed
	}
	w.Open = pair[0]
	w.Close = pair[1]
	return nil
}

// decodeLink only says how to write what people most often write as a bare name.
func decodeLink(dec *jsontext.Decoder, _ *spec.Link) error {
	if dec.PeekKind() != '"' {
		return errors.ErrUnsupported
	}
	name, err := dec.ReadValue()
	if err != nil {
		return err
	}
	return fmt.Errorf(`expected an object, found text; write {"activity": %s}, or {"tag": %[1]s}`, spec.Describe(name))
}

func decodeTerm(dec *jsontext.Decoder, t *spec.Term) error {
	var fields spec.TermFields
	if err := json.UnmarshalDecode(dec, &fields); err != nil {
		return err
	}
	if (fields.Minimize == "") == (fields.Maximize == "") {
		return errors.New(`a term has either "minimize" or "maximize"; list terms one by one, in order of priority`)
	}
	*t = spec.Term{Sense: spec.Minimize, Name: fields.Minimize, Tolerance: fields.Tolerance}
	if fields.Maximize != "" {
		t.Sense = spec.Maximize
		t.Name = fields.Maximize
	}
	return nil
}

func decodeTest(dec *jsontext.Decoder, t *spec.Test) error {
	switch dec.PeekKind() {
	case '{':
		type fields spec.Test
		return json.UnmarshalDecode(dec, (*fields)(t))
	case '[':
		return decodeTestList(dec, t)
	default:
		t.AnyOf = make([]spec.Value, 1)
		return spec.DecodeValue(dec, &t.AnyOf[0])
	}
}
