package report

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
)

// billed is what a line of a cart or of its bill is for. The checker adds up the lines for one thing.
type billed struct {
	kind model.ChargeKind
	name string
}

// chargeFor is a cart's line as it would be billed, without the amount.
func chargeFor(l *model.Line) model.Charge {
	switch {
	case l.Product != "":
		return model.Charge{Kind: model.ChargeItem, Name: l.Product, Count: model.Count(l.Quantity.OrOne())}
	case l.Bundle != "":
		return model.Charge{Kind: model.ChargeBundle, Name: l.Bundle, Count: model.Count(l.Count.OrOne())}
	}
	return model.Charge{Kind: model.ChargeCoupon, Name: l.Coupon, Group: l.Group, Count: model.Count(l.Count.OrOne())}
}

// receipt is the bill, and then what the cart names and the checker did not count, such as a coupon that does not hold.
func (a *artist) receipt(plan *model.Plan, charges []model.Charge, m *marks) (lines []line) {
	places := map[billed]int{}
	for _, c := range a.words.Receipt(plan, charges) {
		l := line{What: c.What, Note: c.Note, Amount: c.Amount.String()}
		l.choice = fmt.Sprintf("%s %q %q %d %v %q", c.Kind, c.Name, model.Fold(c.Group), c.Count, c.Amount, c.Units)
		places[billed{c.Kind, c.Name}] = len(lines)
		lines = append(lines, l)
	}
	for i, stated := range plan.Lines() {
		c, marks := chargeFor(&stated), m.lines[i+1]
		place, isBilled := places[billed{c.Kind, c.Name}]
		// A coupon with a fault is not counted, even if another line has used it well.
		if isBilled && (c.Kind != model.ChargeCoupon || marks == nil) {
			lines[place].addMarks(marks)
			continue
		}
		l := line{What: text.Bought(c), Note: "not counted", Marks: marks}
		if c.Group != "" {
			l.Note = "on " + c.Group + ", not counted"
		}
		lines = append(lines, l)
	}
	return lines
}

// addMarks leaves out those that only repeat a label.
func (l *line) addMarks(marks []mark) {
	for _, m := range marks {
		isRepeat := m.Words == "" && slices.ContainsFunc(l.Marks, func(other mark) bool { return other.Label == m.Label })
		if !isRepeat {
			l.Marks = append(l.Marks, m)
		}
	}
}
