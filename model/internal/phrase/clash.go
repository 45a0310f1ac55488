package phrase

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model/internal/spec"
	"github.com/planoracle/planoracle/model/internal/words"
)

// Clash is a conflict, and what is known of the ways out of it.
type Clash struct {
	Task       *spec.Task
	Conditions []spec.Condition
	// Unpromised is set if there is a plan when the rides go well, and Hopeless if there is no repair.
	Unpromised, Hopeless bool
}

// Question states the conditions that clash, with the facts that bear on them, and asks what can give.
func (c Clash) Question() string {
	if len(c.Conditions) == 0 && c.Task.IsTrip() {
		return fmt.Sprintf("Whatever is given up, no known way leads from %s to %s with every night spent at a lodging or on a service, "+
			"and enough rooms and seats for the party. Is there one?", words.Name(c.Task.Start.At), words.Name(c.Task.End.At))
	}
	if len(c.Conditions) == 0 {
		return fmt.Sprintf("Whatever is given up, no known way leads from %s to %s. Is there one?", words.Name(c.Task.Start.At), words.Name(c.Task.End.At))
	}
	var parts []string
	c.Task = c.Task.Flattened()
	for _, a := range c.Task.Activities {
		parts = append(parts, c.activity(a)...)
	}
	for _, need := range c.Task.Needs {
		parts = append(parts, c.need(need)...)
	}
	for _, wish := range c.Task.Wishes {
		parts = append(parts, c.wish(wish)...)
	}
	parts = append(parts, c.rides()...)
	parts = append(parts, c.rules()...)
	facts := strings.Join(parts, "; ")
	if facts == "" { // the conditions are another task's
		return ""
	}
	outcome := c.given() + " plan can do all of that."
	question := "Which of these can change?"
	if c.Unpromised {
		outcome = "A plan is possible if the rides go well, but it cannot be promised."
	}
	if c.hasPurchases() {
		outcome += " What is bought stays in the order, even if it meets no need."
	}
	if len(c.Task.Unknowns()) > 0 {
		outcome += " Here and in the changes offered, what is unknown is taken at its best."
	}
	if c.Hopeless {
		question = "Nothing that may change would help: can something that is fixed change after all?"
	}
	return strings.ToUpper(facts[:1]) + facts[1:] + ". " + outcome + " " + question
}

// given begins the verdict with the kinds of fact that may decide the clash, which are too many to state one by one.
func (c Clash) given() string {
	task := c.Task
	money := c.has(spec.OnBudgetMax, "", "") || c.has(spec.OnBudgetMin, "", "")
	var facts []string
	for _, kind := range []struct {
		words string
		bears bool
	}{
		{"the rides", len(task.Legs) > 0},
		{"their fares", money && slices.ContainsFunc(task.Legs, func(l spec.Leg) bool { return l.Cost > 0 })},
		{"the hours in which they run", slices.ContainsFunc(task.Legs, func(l spec.Leg) bool { return l.Hours != nil })},
		{"the timetables", len(task.Services) > 0},
		{"the lodgings", len(task.Lodging) > 0},
		{"the opening hours", task.IsTrip() && slices.ContainsFunc(task.Activities, func(a spec.Activity) bool { return a.Windows != nil || a.Closed != nil || a.Hours != nil })},
		{"what is already bought", c.hasPurchases()},
		{"what is in stock", task.Kind == spec.Shopping},
		{"the coupons", money && len(task.Coupons) > 0},
		{"the bundles", len(task.Bundles) > 0},
		{"the shipping fees", money && len(task.Shipping) > 0},
		{"the terms for each quantity", len(task.Pricing) > 0},
		{"the least orders", slices.ContainsFunc(task.Shipping, func(s spec.Shipping) bool { return s.MinOrder > 0 })},
		{"that no product may serve two needs", task.Distinct},
	} {
		if kind.bears {
			facts = append(facts, kind.words)
		}
	}
	if facts == nil {
		return "No"
	}
	return "Given " + words.List(facts, "and") + ", no"
}

func (c Clash) hasPurchases() bool {
	return c.Task.Kind == spec.Shopping && c.Task.Past != nil && c.Task.Past.Done > 0
}

func (c Clash) has(kind spec.ConditionKind, owner, part string) bool {
	return slices.Contains(c.Conditions, spec.Condition{Kind: kind, Owner: owner, Part: part})
}

// involves reports whether the clash is about an activity, or about one that needs it.
func (c Clash) involves(a spec.Activity) bool {
	return slices.ContainsFunc(c.Conditions, func(other spec.Condition) bool {
		return other.Whole() == spec.Condition{Kind: spec.OnActivity, Owner: a.ID} || other.Kind == spec.OnAfter && (other.Part == a.ID || slices.Contains(a.Tags, other.Part))
	})
}

func (c Clash) activity(a spec.Activity) []string {
	if !c.involves(a) {
		return nil
	}
	says := c.demandsOn(a)
	if c.isCutOff(a) {
		says = append(says, "is at "+words.Name(a.At)+", to which no leg leads")
	}
	if a.Cost > 0 && c.has(spec.OnBudgetMax, "", "") {
		says = append(says, "costs "+a.Cost.String())
	} else if a.Windows != nil && !a.Windows.Unknown && a.Hours == nil {
		says = append(says, hours(a.Windows.Value))
	}
	if len(a.Closed) > 0 {
		says = append(says, "is closed on "+words.Days(a.Closed))
	}
	if says == nil {
		return nil
	}
	return []string{words.Name(a.ID) + " " + words.List(says, "and")}
}

// partOrder is the order in which an activity's conditions read best. Any other kind comes first.
var partOrder = []spec.ConditionKind{spec.OnStart, spec.OnMinutes, spec.OnDays, spec.OnFinishBy, spec.OnAfter}

// demandsOn states the clash's conditions on an activity, each as the end of a clause about it.
func (c Clash) demandsOn(a spec.Activity) (says []string) {
	whole := spec.Condition{Kind: spec.OnActivity, Owner: a.ID}
	parts := c.partsOf(whole)
	slices.SortStableFunc(parts, func(x, y spec.Condition) int {
		return cmp.Compare(slices.Index(partOrder, x.Kind), slices.Index(partOrder, y.Kind))
	})
	// That it is wanted goes without saying beside its times, unless it draws other activities into the plan.
	if slices.Contains(c.Conditions, whole) && (len(a.After) > 0 || len(parts) == 0) {
		says = append(says, c.Task.State(whole))
	}
	isSpan := a.Start != nil && c.has(spec.OnStart, a.ID, "") && c.has(spec.OnMinutes, a.ID, "")
	for _, part := range parts {
		switch {
		case isSpan && part.Kind == spec.OnStart:
			says = append(says, fmt.Sprintf("runs from %v to %v", *a.Start, a.Start.Add(a.Minutes.Or(0))))
		case isSpan && part.Kind == spec.OnMinutes:
		default:
			says = append(says, c.Task.State(part))
		}
	}
	return says
}

// isCutOff holds for a single day's activity at a place that no leg leads to.
func (c Clash) isCutOff(a spec.Activity) bool {
	if a.At == "" || a.At == c.Task.Start.At || c.Task.IsTrip() {
		return false
	}
	return !slices.ContainsFunc(c.Task.Legs, func(l spec.Leg) bool { return l.To == a.At || l.BothWays && l.From == a.At })
}

func hours(windows []spec.Window) string {
	var spans []string
	for _, w := range windows {
		spans = append(spans, fmt.Sprintf("%v to %v", w.Open, w.Close))
	}
	if spans == nil {
		return "is never open"
	}
	return "is open from " + words.List(spans, "and")
}

// rides gives the direct legs between the places involved, where those are few enough to be of use.
func (c Clash) rides() (says []string) {
	var places []string
	if c.has(spec.OnStartTime, "", "") {
		places = append(places, c.Task.Start.At)
	}
	for _, a := range c.Task.Activities {
		if a.At != "" && c.involves(a) && !slices.Contains(places, a.At) {
			places = append(places, a.At)
		}
	}
	if end := c.Task.End.At; end != "" && c.has(spec.OnEndBy, "", "") && !slices.Contains(places, end) {
		places = append(places, end)
	}
	const few = 3
	if len(places) > few {
		return says
	}
	for i := range places {
		for _, other := range places[:i] {
			says = append(says, c.between(other, places[i])...)
		}
	}
	return says
}

var takesUnder = map[spec.Commitment]string{spec.Robust: "takes up to ", spec.Nominal: "usually takes ", spec.Possible: "takes at least "}

// between states the direct legs between two places, if those are few.
func (c Clash) between(a, b string) (says []string) {
	counted := spec.Possible
	if c.has(spec.OnCommitment, "", "") {
		counted = cmp.Or(c.Task.Commitment, spec.Robust)
	}
	for _, leg := range c.Task.Legs {
		if joins := leg.From == a && leg.To == b || leg.From == b && leg.To == a; !joins || leg.Minutes == nil {
			continue
		}
		span := leg.Minutes.Value
		length, _ := span.Under(counted)
		takes := "takes " + words.Minutes(length)
		if leg.Minutes.Unknown {
			takes = "takes an unknown time"
		} else if span.Min < span.Max {
			takes = takesUnder[counted] + words.Minutes(length)
		}
		says = append(says, fmt.Sprintf("the %s from %s to %s %s", cmp.Or(leg.Mode, "ride"), words.Name(leg.From), words.Name(leg.To), takes))
	}
	const few = 3
	if len(says) > few {
		return nil
	}
	return says
}

func (c Clash) need(need spec.Need) []string {
	whole := spec.Condition{Kind: spec.OnNeed, Owner: need.ID}
	var tests []string
	tested := need
	tested.Where = spec.Where{}
	for _, part := range c.partsOf(whole) {
		tests = append(tests, c.Task.State(part))
		if part.Kind == spec.OnWhere {
			tested.Where[part.Part] = need.Where[part.Part]
		}
	}
	var says string
	switch {
	case slices.Contains(c.Conditions, whole):
		says = c.Task.State(whole)
	case tests == nil:
		return nil
	default:
		says = fmt.Sprintf("the order may hold %s of %s", spec.QuantityWords(&need), words.Name(need.ID))
	}
	if tests != nil {
		says += " " + words.List(tests, "and")
	}
	return []string{says + c.supply(&tested)}
}

// supply says how little the shop has for a need, or else, if money is short, what the cheapest unit costs.
func (c Clash) supply(need *spec.Need) string {
	wanted := max(1, int(need.Wanted().Min/spec.One))
	var units int
	var cheapest *spec.Money
	var lacksPrice bool
	for i := range c.Task.Products {
		p := &c.Task.Products[i]
		stock := p.Stock.Or(wanted)
		if p.Stock.IsUnknown() {
			stock = wanted
		}
		if stock <= 0 || p.Price == nil || !need.MayMatch(p) {
			continue
		}
		units += stock
		lacksPrice = lacksPrice || p.PriceUnknown
		if cheapest == nil || *p.Price < *cheapest {
			cheapest = p.Price
		}
	}
	switch {
	case units == 0:
		return " (there is none in stock)"
	case need.Measure != "": // units and their prices say little of that
	case units < wanted:
		return fmt.Sprintf(" (the stock is %d)", units)
	case c.has(spec.OnBudgetMax, "", "") && !lacksPrice && len(c.Task.Bundles)+len(c.Task.Pricing) == 0:
		return fmt.Sprintf(" (from %v each)", *cheapest)
	}
	return ""
}

// wish states a wish with only the tests that clash.
func (c Clash) wish(wish spec.Wish) []string {
	whole := spec.Condition{Kind: spec.OnWish, Owner: wish.ID}
	if !slices.Contains(c.Conditions, whole) {
		return nil
	}
	var innocent []spec.Edit
	for field := range wish.Where {
		if !c.has(spec.OnWishWhere, wish.ID, field) {
			innocent = append(innocent, spec.Edit{Condition: spec.Condition{Kind: spec.OnWishWhere, Owner: wish.ID, Part: field}})
		}
	}
	return []string{c.Task.Edited(innocent...).State(whole)}
}

// rules states the conditions that are not about an activity, a need or a wish.
func (c Clash) rules() (says []string) {
	for _, condition := range c.Conditions {
		switch condition.Whole().Kind {
		case spec.OnActivity, spec.OnNeed, spec.OnWish:
		default:
			says = append(says, c.Task.State(condition))
		}
	}
	return says
}

// partsOf are the clash's conditions that say what an activity or a need must be like.
func (c Clash) partsOf(whole spec.Condition) (parts []spec.Condition) {
	for _, condition := range c.Conditions {
		if condition != whole && condition.Whole() == whole {
			parts = append(parts, condition)
		}
	}
	return parts
}
