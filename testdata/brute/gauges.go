package brute

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/bits"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// gauge measures one side of a limit of an itinerary.
type gauge struct {
	model.LimitSide
	// seen has the distinct values that have been met. A value's index is its bit in a reading.
	seen []string
}

// gauges has one for each min and max, and then for each term that is a limit.
type gauges []*gauge

func gaugesOf(task *model.Task) (all gauges) {
	for _, side := range task.LimitSides() {
		all = append(all, &gauge{LimitSide: side})
	}
	for _, term := range task.Objective {
		if side, ok := task.LimitSideOf(term); ok {
			all = append(all, &gauge{LimitSide: side})
		}
	}
	return all
}

// indexOf finds the gauge of a term, or gives -1.
func (all gauges) indexOf(term model.Term) int {
	id, isLimit := strings.CutPrefix(string(term.Name), "limits.")
	return slices.IndexFunc(all, func(g *gauge) bool { return isLimit && g.Bound == nil && g.Sense == term.Sense && g.Limit.ID == id })
}

func termOf(l *model.Limit) model.TermName { return model.TermName("limits." + l.ID) }

// reading is what some things add to a gauge.
type reading struct {
	amount  model.Number
	values  uint64
	unknown bool
}

func (r reading) plus(o reading) reading {
	return reading{r.amount + o.amount, r.values | o.values, r.unknown || o.unknown}
}

func (r reading) value() model.Number {
	return r.amount + model.Number(bits.OnesCount64(r.values))*model.One
}

// readings has one for each gauge.
type readings []reading

func (rs readings) plus(others readings) readings {
	sum := slices.Clone(rs)
	for k, o := range others {
		sum[k] = sum[k].plus(o)
	}
	return sum
}

func (rs readings) isUnknown() bool {
	return slices.ContainsFunc(rs, func(r reading) bool { return r.unknown })
}

func (g *gauge) allows(value model.Number) bool {
	return g.Bound == nil || value*g.Sense.Sign() <= *g.Bound*g.Sense.Sign()
}

func (g *gauge) wantsRides() bool { return g.Limit.Of == model.Rides && g.Sense == model.Maximize }

// item is an activity, a ride, a night or a ticket.
type item struct {
	kind       model.ThingKind
	described  model.Thing
	attributes model.Attributes
	// own has those of its own fields that random limits measure.
	own map[string]any
	// minutes and cost are as the plan is charged.
	minutes model.Duration
	cost    model.Money
}

// activityItem takes an activity that has one place at most.
func activityItem(task *model.Task, atlas *model.Atlas, a *model.Activity) item {
	own := map[string]any{"reward": a.Reward, "tags": a.Tags, "at": a.At}
	return item{model.Activities, atlas.Activity(a), a.Attributes, own, a.Minutes.Or(0), a.Cost * model.Money(needed(task, a.Capacity, 1))}
}

func rideItem(task *model.Task, atlas *model.Atlas, leg *model.Leg, from, to string) item {
	own := map[string]any{"mode": leg.Mode, "to": to}
	return item{model.Rides, atlas.Ride(leg, from), *cmp.Or(leg.Attributes, new(model.Attributes)), own, lengthOf(task, leg), fareOf(task, leg)}
}

func (all gauges) read(x item) readings {
	found := make(readings, len(all))
	for k, g := range all {
		if g.Limit.Of != x.kind {
			continue
		}
		share, ok := plainShare(g.Limit, x)
		if !ok {
			share = g.Share(x.described)
		}
		found[k] = reading{amount: share.Amount, unknown: share.Unknown}
		for _, value := range share.Values {
			if !slices.Contains(g.seen, value) {
				g.seen = append(g.seen, value)
			}
			found[k].values |= 1 << slices.Index(g.seen, value)
		}
	}
	return found
}

// plainShare works out what a thing adds, without LimitSide.Share. It is not ok where an unknown may be in play.
func plainShare(l *model.Limit, x item) (share model.Share, ok bool) {
	mayBeAtBest := x.minutes == 0 && x.kind != model.Lodgings
	if mayBeAtBest || inDoubt(x.attributes) {
		return share, false
	}
	if counted := (model.Wish{Some: x.kind, Where: l.Where}); !counted.Counts(x.described) {
		return share, true
	}
	switch l.Sum {
	case "units":
		return model.Share{Amount: model.One}, true
	case "cost":
		return model.Share{Amount: x.cost.Number()}, true
	case "minutes":
		return model.Share{Amount: x.minutes.Number()}, true
	}
	field := cmp.Or(l.Sum, l.Distinct)
	value, has := x.own[field]
	if !has {
		value, has = x.attributes[field]
	}
	text, err := json.Marshal(value)
	if !has || err != nil {
		return share, false
	}
	if l.Sum != "" {
		return share, json.Unmarshal(text, &share.Amount) == nil
	}
	for entry := range bytes.SplitSeq(bytes.Trim(text, "[]"), []byte(",")) {
		if word := model.Fold(string(bytes.Trim(entry, `"`))); word != "" && word != "null" {
			share.Values = append(share.Values, word)
		}
	}
	return share, true
}

// inDoubt holds if an attribute is unknown, or at its best.
func inDoubt(attributes model.Attributes) bool {
	for _, value := range attributes {
		if text, err := value.MarshalJSON(); err != nil || bytes.Contains(text, []byte(`"unknown"`)) {
			return true
		}
	}
	return false
}
