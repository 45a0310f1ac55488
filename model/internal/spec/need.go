package spec

import (
	"cmp"
	"fmt"

	"github.com/planoracle/planoracle/model/internal/words"
)

// Need asks for a number of units that match Where, or for so much of their Measure.
type Need struct {
	ID       string `json:"id"`
	Quantity *int   `json:"quantity,omitempty"`
	// Range is written as the quantity, in place of Quantity. Wanted reads either.
	Range *QuantityRange `json:"-"`
	// Measure is the field of the units that the quantity counts, such as eggs. Without one, it counts the units.
	Measure string `json:"measure,omitzero"`
	Where   Where  `json:"where,omitempty"`
	// Optional lets fewer units serve the need, or none.
	Optional bool `json:"optional,omitzero"`
}

// QuantityRange is how much a need takes, ends included. Max is nil where there is no limit.
type QuantityRange struct {
	Min Number  `json:"min,omitzero"`
	Max *Number `json:"max,omitempty"`
}

// BareNeed is a Need without its methods.
type BareNeed Need

// MarshalJSON writes a Range as the quantity.
func (n Need) MarshalJSON() ([]byte, error) {
	if n.Range == nil {
		return marshalFields(BareNeed(n))
	}
	return marshalFields(struct {
		BareNeed
		Quantity *QuantityRange `json:"quantity"`
	}{BareNeed(n), n.Range})
}

// Units is the Quantity, 1 by default. For a need that may have a Range or a Measure, use Wanted.
func (n *Need) Units() int { return OrOne(n.Quantity) }

// Wanted is how much the need takes, if it is not optional.
func (n *Need) Wanted() QuantityRange {
	if n.Range != nil {
		return *n.Range
	}
	exactly := Number(n.Units()) * One
	return QuantityRange{Min: exactly, Max: &exactly}
}

// AmountOf is what a unit of p counts toward the quantity. It is above 0 if the unit matches the need.
// A measure at its best counts so toward the min only, and takes nothing of the max.
func (n *Need) AmountOf(p *Product) Number {
	if n.Measure == "" {
		return One
	}
	v := ProductField(p, n.Measure)
	if v.kind == bestCaseValue { // one unit meets the need
		wanted := n.Wanted()
		return cmp.Or(wanted.Min, OrZero(wanted.Max), One)
	}
	return v.number()
}

// Matches reports whether a unit of p may serve the need, relying on no unknown.
func (n *Need) Matches(p *Product) bool {
	return n.Where.holds(p, bestCasesOnly) && n.AmountOf(p) > 0
}

// MayMatch reports whether a unit of p could serve the need, with every unknown at its best.
func (n *Need) MayMatch(p *Product) bool {
	return n.Where.holds(p, allUnknowns) && (n.AmountOf(p) > 0 || InDoubt(ProductField(p, n.Measure)))
}

// QuantityWords says how much a need takes, such as "2" or "at least 18 eggs".
func QuantityWords(n *Need) string {
	wanted := n.Wanted()
	switch {
	case wanted.Max == nil:
		return "at least " + n.amountWords(wanted.Min)
	case *wanted.Max == wanted.Min:
		return n.amountWords(wanted.Min)
	case wanted.Min == 0:
		return "at most " + n.amountWords(*wanted.Max)
	}
	return fmt.Sprint(wanted.Min, " to ", n.amountWords(*wanted.Max))
}

func (n *Need) amountWords(amount Number) string {
	if n.Measure == "" {
		return amount.String()
	}
	return amount.String() + " " + words.Field(n.Measure)
}

// askForLess offers to drop the need, as the end of "May ...".
func (n *Need) askForLess() string {
	switch least := n.Wanted().Min; {
	case n.Measure != "":
		return fmt.Sprintf("the order have less than %s of %s", n.amountWords(least), words.Name(n.ID))
	case least > One:
		return fmt.Sprintf("the order have fewer than %v of %s", least, words.Name(n.ID))
	}
	return "the order go without " + words.Name(n.ID)
}
