package spec

import (
	"strconv"
	"strings"
)

// ProductField looks up a product's field. Dots go into objects.
func ProductField(p *Product, path string) Value {
	switch path {
	case "id":
		return Scalar(TextValue, p.ID)
	case "price":
		switch {
		case p.PriceUnknown:
			return Value{kind: unknownValue}
		case p.Price == nil: // the product is not valid
			return Value{}
		case *p.Price == 0 && p.HasPriceAtBest():
			return Value{kind: bestCaseValue}
		}
		return p.Price.Number().Value()
	case "brand":
		return optionalText(p.Brand)
	case "store":
		return optionalText(p.Store)
	case "stock":
		switch {
		case p.Stock.IsUnknown():
			return Value{kind: unknownValue}
		case p.Stock != nil:
			return Scalar(NumberValue, strconv.Itoa(p.Stock.Value))
		}
	}
	return lookUp(p.Attributes, path)
}

func optionalText(s string) Value {
	if s == "" {
		return Value{}
	}
	return Scalar(TextValue, s)
}

func lookUp(fields map[string]Value, path string) Value {
	if v, ok := fields[path]; ok {
		return v
	}
	head, rest, _ := strings.Cut(path, ".")
	switch v := fields[head]; {
	case v.kind == ObjectValue:
		return lookUp(v.nested.fields, rest)
	case InDoubt(v):
		return v
	}
	return Value{}
}

// Measure reads a numeric field for a term. A product without the field counts 0.
// It is not ok if the field is unknown: a plan that holds the product could not be measured.
func (p *Product) Measure(path string) (n Number, ok bool) {
	v := ProductField(p, path)
	return v.number(), v.kind != unknownValue
}

// number is 0 for a value that is none.
func (v Value) number() (n Number) {
	if v.numeric {
		_ = n.UnmarshalJSON([]byte(v.folded)) // Validate has refused what does not fit
	}
	return n
}
