package spec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Line is a step of an itinerary or a line of a cart. Diffs and traces treat the two alike.
type Line struct {
	ID       string `json:"id,omitzero"`
	Activity string `json:"activity,omitzero"`
	At       string `json:"at,omitzero"`
	Service  string `json:"service,omitzero"`
	Class    string `json:"class,omitzero"`
	Lodging  string `json:"lodging,omitzero"`
	Leg      string `json:"leg,omitzero"`
	From     string `json:"from,omitzero"`
	To       string `json:"to,omitzero"`
	Mode     string `json:"mode,omitzero"`
	Day      Count  `json:"day,omitzero"`
	// Start and End are nil for a line of a cart.
	Start *Time `json:"start,omitempty"`
	End   *Time `json:"end,omitempty"`

	Product  string `json:"product,omitzero"`
	Quantity Count  `json:"quantity,omitzero"`
	Bundle   string `json:"bundle,omitzero"`
	Items    *Units `json:"items,omitzero"`
	Coupon   string `json:"coupon,omitzero"`
	Count    Count  `json:"count,omitzero"`
	Group    string `json:"group,omitzero"`
}

// Lines lists the steps, or the items, the bundles and then the coupons. A line that has no id, or an earlier line's,
// gets its number from 1.
func (p *Plan) Lines() []Line {
	lines := p.statedLines()
	taken := map[string]bool{"": true}
	for i := range lines {
		if taken[lines[i].ID] {
			lines[i].ID = ""
		}
		taken[lines[i].ID] = true
	}
	for i := range lines {
		if lines[i].ID == "" {
			lines[i].ID = freeID(strconv.Itoa(i+1), taken)
		}
	}
	return lines
}

// statedLines has the ids as they are written.
func (p *Plan) statedLines() (lines []Line) {
	if p == nil { // a result may have none
		return nil
	}
	for _, s := range p.Steps {
		lines = append(lines, Line{
			ID: s.ID, Activity: s.Activity, At: s.At, Service: s.Service, Class: s.Class, Lodging: s.Lodging,
			Leg: s.Leg, From: s.From, To: s.To, Mode: s.Mode, Day: s.Day, Start: new(s.Start), End: new(s.End),
		})
	}
	for _, item := range p.Items {
		lines = append(lines, Line{ID: item.ID, Product: item.Product, Quantity: item.Quantity})
	}
	for _, use := range p.Bundles {
		lines = append(lines, Line{ID: use.ID, Bundle: use.Bundle, Count: use.Count, Items: use.Items})
	}
	for _, use := range p.Coupons {
		lines = append(lines, Line{ID: use.ID, Coupon: use.Coupon, Count: use.Count, Group: use.Group})
	}
	return lines
}

func freeID(id string, taken map[string]bool) string {
	for taken[id] {
		id += "+"
	}
	taken[id] = true
	return id
}

// PlanOf is the plan that holds the lines. It states no total.
func PlanOf(kind Kind, lines []Line) *Plan {
	p := &Plan{Items: []Item{}}
	if kind == Travel {
		p = &Plan{Steps: []Step{}}
	}
	for _, l := range lines {
		switch {
		case l.Product != "":
			p.Items = append(p.Items, Item{ID: l.ID, Product: l.Product, Quantity: l.Quantity})
		case l.Bundle != "":
			p.Bundles = append(p.Bundles, BundleUse{ID: l.ID, Bundle: l.Bundle, Count: l.Count, Items: l.Items})
		case l.Coupon != "":
			p.Coupons = append(p.Coupons, CouponUse{ID: l.ID, Coupon: l.Coupon, Count: l.Count, Group: l.Group})
		default:
			p.Steps = append(p.Steps, Step{
				ID: l.ID, Activity: l.Activity, At: l.At, Service: l.Service, Class: l.Class, Lodging: l.Lodging,
				Leg: l.Leg, From: l.From, To: l.To, Mode: l.Mode, Day: l.Day, Start: OrZero(l.Start), End: OrZero(l.End),
			})
		}
	}
	return p
}

// subject gives the line's kind, and the name of its thing. That of a ride is empty.
func (l *Line) subject() (kind ChargeKind, name string) {
	names := [...]string{l.Activity, l.Service, l.Lodging, l.Product, l.Bundle, l.Coupon}
	for i, kind := range [...]ChargeKind{ChargeActivity, ChargeService, ChargeLodging, ChargeItem, ChargeBundle, ChargeCoupon} {
		if names[i] != "" {
			return kind, names[i]
		}
	}
	return ChargeFare, ""
}

// Fits reports whether two lines do the same, whatever their ids and times. A word that one leaves out is no difference.
func (l *Line) Fits(other *Line) bool {
	agree := func(a, b string) bool { return a == "" || b == "" || a == b }
	kind, name := l.subject()
	otherKind, otherName := other.subject()
	namesRide := l.To != "" && other.To != "" || l.Leg != "" && other.Leg != ""
	return kind == otherKind && name == otherName && (kind != ChargeFare || namesRide) &&
		l.Quantity.OrOne() == other.Quantity.OrOne() && l.Count.OrOne() == other.Count.OrOne() &&
		agree(l.Leg, other.Leg) && agree(l.From, other.From) && agree(l.To, other.To) && agree(l.Mode, other.Mode) &&
		agree(l.At, other.At) && (l.Items == nil || other.Items == nil || maps.Equal(*l.Items, *other.Items)) &&
		agree(Fold(l.Class), Fold(other.Class)) && agree(Fold(l.Group), Fold(other.Group))
}

func (l *Line) isTimedAs(other *Line) bool {
	return l.Day.OrOne() == other.Day.OrOne() && OrZero(l.Start) == OrZero(other.Start) && OrZero(l.End) == OrZero(other.End)
}

// When gives the line's day and times. It is empty for a line of a cart.
func (l *Line) When() (words string) {
	if l.Day > 0 {
		words = fmt.Sprintf("day %d ", l.Day)
	}
	if l.Start != nil && l.End != nil {
		words += fmt.Sprintf("%v-%v", *l.Start, *l.End)
	}
	return words
}

// plain spells out the counts that may be left out.
func (l Line) plain() Line {
	l.Day = Count(l.Day.OrOne())
	l.Quantity = Count(l.Quantity.OrOne())
	l.Count = Count(l.Count.OrOne())
	return l
}

// String says what the line does, without its id and its times.
func (l Line) String() string {
	switch kind, name := l.subject(); kind {
	case ChargeFare:
		return strings.TrimSuffix(fmt.Sprintf("%s to %s", cmp.Or(l.Leg, l.Mode, "go"), l.To), " to ")
	case ChargeItem:
		return fmt.Sprintf("%d x %s", l.Quantity.OrOne(), name)
	case ChargeBundle:
		var units []string
		for _, id := range slices.Sorted(maps.Keys(OrZero(l.Items))) {
			units = append(units, fmt.Sprintf("%d x %s", (*l.Items)[id], id))
		}
		return strings.TrimSuffix(fmt.Sprintf("%d x bundle %s (%s)", l.Count.OrOne(), name, strings.Join(units, ", ")), " ()")
	case ChargeCoupon:
		return strings.TrimSuffix(fmt.Sprintf("%d x %s %s on %s", l.Count.OrOne(), kind, name, l.Group), " on ")
	default:
		return strings.TrimSpace(name + " " + l.Class)
	}
}
