package spec

import (
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model/internal/decimal"
)

// Share is what one thing adds to one side of a limit.
type Share struct {
	// Amount adds to a sum.
	Amount Number
	// Values are those that it has of a distinct field. Values that a test takes for equal are the same text.
	Values []string
	// Groups are a unit's values of the field Per, whether or not it counts. In travel, it is the value that the side is for.
	Groups []string
	// InEveryGroup is set for a unit that helps, if its field Per is at its best. It then also counts toward the cart's
	// other groups, but opens none of them.
	InEveryGroup bool
	// IsEnough is set for a unit whose amount is at its best. It meets a min, whatever the other units take from the sum.
	IsEnough bool
	// Unknown is set if a plan that holds the thing relies on an unknown. The rest is then empty.
	Unknown bool
}

// Share reads a thing. What is unknown counts against a min or a max, and at its best counts for it.
func (s LimitSide) Share(thing Thing) Share {
	l := s.Limit
	if thing.kind != l.Of {
		return Share{}
	}
	if l.part != nil {
		switch group := ThingField(thing, l.part.field); {
		case group.holdsUnknown():
			return Share{Unknown: true}
		case !slices.Contains(keysOf(group), l.part.value):
			return Share{}
		}
	}
	var share Share
	if l.Distinct != "" {
		share = s.values(thing)
	} else {
		share = s.amount(thing)
	}
	counts, inDoubt := s.counts(thing, share)
	switch {
	case share.Unknown && counts, inDoubt && s.Bound == nil:
		return Share{Unknown: true}
	case !counts:
		share = Share{}
	}
	if l.Of == "" && l.Per != "" {
		group := ThingField(thing, l.Per)
		if group.holdsUnknown() {
			return Share{Unknown: true}
		}
		share.Groups = keysOf(group)
		share.InEveryGroup = counts && s.isHelpedBy(share) && countAtBest(group) > 0
	}
	if l.part != nil {
		share.Groups = []string{l.part.value}
	}
	return share
}

func (s LimitSide) isHelpedBy(share Share) bool {
	return !share.Unknown && (share.Amount >= 0) == (s.Sense == Maximize)
}

// counts applies the limit's tests to a thing with some share. It is in doubt if an unknown could turn the outcome.
func (s LimitSide) counts(thing Thing, share Share) (counts, inDoubt bool) {
	if !share.Unknown && !share.IsEnough && share.Amount == 0 && share.Values == nil {
		return false, false
	}
	atWorst := matcher{optimism: bestCasesOnly}
	atBest := matcher{optimism: allUnknowns}
	if !s.isHelpedBy(share) {
		atWorst.negated = true
		atBest.optimism = noUnknowns
	}
	counts = s.Limit.Where.holdsOfThing(thing, atWorst)
	return counts, s.Bound == nil && counts != s.Limit.Where.holdsOfThing(thing, atBest)
}

// bearsUnknowns holds for a min: an unknown amount or value is taken to add nothing to it, at worst.
func (s LimitSide) bearsUnknowns() bool { return s.Sense == Maximize && s.Bound != nil }

func (s LimitSide) amount(thing Thing) Share {
	l := s.Limit
	var v Value
	switch {
	case l.Sum == SumOfUnits:
		return Share{Amount: One}
	case !IsCharged(l):
		v = ThingField(thing, l.Sum)
	case l.Sum == SumOfCost:
		return Share{Amount: thing.cost.Number()}
	case thing.minutesAtBest:
		v.kind = bestCaseValue
	default:
		return Share{Amount: thing.minutes.Number()}
	}
	switch {
	case v.kind == unknownValue:
		return Share{Unknown: !s.bearsUnknowns()}
	case v.kind == bestCaseValue && s.Sense == Maximize: // as stated, so that moving the min takes no plan away
		return Share{Amount: max(0, OrZero(l.asStated().Min)+l.deficit), IsEnough: l.Of == "" && s.Bound != nil}
	}
	return Share{Amount: v.number()}
}

func (s LimitSide) values(thing Thing) Share {
	v := ThingField(thing, s.Limit.Distinct)
	if v.holdsUnknown() && !s.bearsUnknowns() {
		return Share{Unknown: true}
	}
	share := Share{Values: keysOf(v)}
	if s.Sense == Maximize {
		for k := range countAtBest(v) {
			share.Values = append(share.Values, " "+strconv.Itoa(k)+" "+thing.name()) // no folded text begins with a space
		}
	}
	return share
}

// countAtBest counts the unknowns at their best in a scalar or a list.
func countAtBest(v Value) (count int) {
	for _, entry := range entriesOrSelf(v) {
		if entry.kind == bestCaseValue {
			count++
		}
	}
	return count
}

func entriesOrSelf(v Value) []Value {
	if v.kind == ListValue {
		return v.nested.list
	}
	return []Value{v}
}

// keysOf gives a scalar, or the scalars of a list, as they are compared: sorted, and each once.
func keysOf(v Value) (keys []string) {
	for _, entry := range entriesOrSelf(v) {
		switch {
		case entry.numeric:
			keys = append(keys, numberKey(entry.folded))
		case IsScalar(entry) && entry.folded != "":
			keys = append(keys, entry.folded)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// numberKey spells 42, 42.0 and 4.2e1 alike.
func numberKey(text string) string {
	exact := decimal.Rat(text)
	places, _ := exact.FloatPrec()
	return exact.FloatString(places)
}
