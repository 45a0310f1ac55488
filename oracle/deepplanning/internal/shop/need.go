package shop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// need is an entry of meta_info.
type need struct {
	Sentence string    `json:"sub_query"`
	Features []feature `json:"features"`
	// storedName is that of the need's reference product.
	storedName string
	// inferred are the numeric fields whose comparison the sentence does not spell out.
	inferred []string
}

// operator is a comparison, under the benchmark's name for it.
type operator string

const (
	equals   operator = "equals"
	contains operator = "contains"
	above    operator = "greater_than"
	atLeast  operator = "greater_than_or_equal"
	below    operator = "less_than"
	atMost   operator = "less_than_or_equal"
)

// feature is a tested field. Value is only a sample that passes, but for text other than a name.
type feature struct {
	Field    string      `json:"field"`
	Value    model.Value `json:"value"`
	Operator operator    `json:"operator"`
	Operand  model.Value `json:"operator_value"`
}

// where reads a need from its operators or, if one is missing, from its sentence.
func (n *need) where() (model.Where, error) {
	where := model.Where{}
	if len(n.Features) == 0 {
		return nil, fmt.Errorf("the need %q has no features", n.Sentence)
	}
	if slices.ContainsFunc(n.Features, func(f feature) bool { return f.Operator == "" }) {
		if err := n.readSentence(where); err != nil {
			return nil, fmt.Errorf("cannot read %q: %w", n.Sentence, err)
		}
		return where, nil
	}
	for _, f := range n.Features {
		if err := compare(where, f.Field, f.Operator, f.Operand); err != nil {
			return nil, err
		}
	}
	return where, nil
}

var nativeFields = map[string]string{"product_id": "id", "transport_time": "delivery_days", "stock_quantity": "stock"}

func nativeField(field string) string {
	if native, differs := nativeFields[field]; differs {
		return native
	}
	return field
}

// partsOf gives where a test keeps the operand of each operator but equals.
func partsOf(test *model.Test) map[operator]*model.Value {
	return map[operator]*model.Value{above: &test.Gt, atLeast: &test.Gte, below: &test.Lt, atMost: &test.Lte, contains: &test.Contains}
}

// compare adds one comparison to a field's test.
func compare(where model.Where, field string, o operator, operand model.Value) error {
	field = nativeField(field)
	test := where[field]
	part := partsOf(&test)[o]
	switch {
	case strings.HasPrefix(field, "material_composition"):
		return fmt.Errorf("%s cannot be tested, as a condition does not reach into a list of objects", field)
	case operand == model.Value{}:
		return fmt.Errorf("the test of %s has no value", field)
	case o == equals && test.AnyOf == nil:
		test.AnyOf = []model.Value{operand}
	case part != nil && *part == model.Value{}:
		*part = operand
	case part != nil || o == equals:
		return fmt.Errorf("%s is tested twice by %s", field, o)
	default:
		return fmt.Errorf("the operator %q is not known", o)
	}
	where[field] = test
	return nil
}

const (
	digits = `\d+(?:,\d{3})*(?:\.\d+)?`
	number = `(` + digits + `)`
)

var budgetRange = lazy.MustCompile(`(?i)(?:no less than|budget of|range of|between) ¥?` + number + `(?: yuan)? (?:and no more than|to|and) ¥?` + number + `[^\d]*$`)

// Budget reads the range that ends a query of level 2.
func Budget(query string) (model.Budget, error) {
	parts := budgetRange.FindStringSubmatch(query)
	if parts == nil {
		return model.Budget{}, fmt.Errorf("cannot read a budget range at the end of %q", query)
	}
	var ends [2]model.Money
	for k := range ends {
		if err := ends[k].UnmarshalJSON([]byte(strings.ReplaceAll(parts[k+1], ",", ""))); err != nil {
			return model.Budget{}, fmt.Errorf("the budget in %q: %w", query, err)
		}
	}
	return model.Budget{Min: &ends[0], Max: &ends[1]}, nil
}
