package read

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// These entries have a field with two shapes, which Go keeps in two fields.

func decodeActivity(dec *jsontext.Decoder, a *spec.Activity) error {
	var fields struct {
		spec.BareActivity
		At placeOrList `json:"at"`
	}
	err := json.UnmarshalDecode(dec, &fields)
	*a = spec.Activity(fields.BareActivity)
	a.At = fields.At.place
	a.Places = fields.At.list
	return err
}

type placeOrList struct {
	place string
	list  []string
}

func decodePlaceOrList(dec *jsontext.Decoder, p *placeOrList) error {
	if dec.PeekKind() == '[' {
		return json.UnmarshalDecode(dec, &p.list)
	}
	return json.UnmarshalDecode(dec, &p.place)
}

func decodeProduct(dec *jsontext.Decoder, p *spec.Product) error {
	var fields struct {
		spec.BareProduct
		Price *spec.Fact[spec.Money] `json:"price"`
	}
	err := json.UnmarshalDecode(dec, &fields)
	*p = spec.Product(fields.BareProduct)
	if fields.Price != nil {
		p.Price = &fields.Price.Value
		p.PriceUnknown = fields.Price.Unknown
	}
	return err
}

func decodeNeed(dec *jsontext.Decoder, n *spec.Need) error {
	var fields struct {
		spec.BareNeed
		Quantity *quantity `json:"quantity"`
	}
	err := json.UnmarshalDecode(dec, &fields)
	*n = spec.Need(fields.BareNeed)
	if q := fields.Quantity; q != nil {
		n.Quantity = q.whole
		n.Range = q.span
	}
	return err
}

// quantity is a whole number, or else a range. A number with decimals is a range of just that.
type quantity struct {
	whole *int
	span  *spec.QuantityRange
}

func decodeQuantity(dec *jsontext.Decoder, q *quantity) error {
	if dec.PeekKind() == '{' {
		return json.UnmarshalDecode(dec, &q.span)
	}
	var exactly spec.Number
	if err := json.UnmarshalDecode(dec, &exactly); err != nil {
		return err
	}
	if exactly%spec.One == 0 {
		q.whole = new(int(exactly / spec.One))
	} else {
		q.span = &spec.QuantityRange{Min: exactly, Max: &exactly}
	}
	return nil
}

// decodeTestList reads a list of values, or of the choices under "any".
func decodeTestList(dec *jsontext.Decoder, t *spec.Test) error {
	if _, err := dec.ReadToken(); err != nil {
		return err
	}
	hasChoices := dec.PeekKind() == '{' && dec.StackPointer().LastToken() == spec.AnyKey
	if !hasChoices {
		t.AnyOf = []spec.Value{}
	}
	for dec.PeekKind() != ']' {
		var err error
		if hasChoices {
			t.Any, err = appendDecoded(dec, t.Any)
		} else {
			t.AnyOf, err = appendDecoded(dec, t.AnyOf)
		}
		if err != nil {
			return err
		}
	}
	_, err := dec.ReadToken()
	return err
}

func appendDecoded[T any](dec *jsontext.Decoder, list []T) ([]T, error) {
	if dec.PeekKind() == 'n' {
		return list, errors.Join(dec.SkipValue(), errors.New("a test compares with text, a number, true or false, not with null"))
	}
	var entry T
	err := json.UnmarshalDecode(dec, &entry)
	return append(list, entry), err
}
