package explain

import (
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// CauseOf names the cause of a result that has its conflict, or its missing facts. It is empty for any other, and if a
// limit comes first.
func CauseOf(task *model.Task, result *model.Result, meter *solver.Meter) (model.Cause, error) {
	if result.Status == model.NeedsInformation {
		return causeOfMissing(task, result), nil
	}
	if result.Status != model.Infeasible || result.Conflict == nil {
		return "", nil
	}
	d := diagnosis{inquiry: newInquiry(task, meter)}
	d.inquiry.hopeForTheBest()
	for _, c := range task.Conditions() {
		if slices.Contains(result.Conflict, c.ID()) {
			d.conflict = append(d.conflict, c)
		}
	}
	cause := d.cause()
	if d.inquiry.open {
		return "", d.inquiry.err
	}
	return cause, nil
}

func causeOfMissing(task *model.Task, result *model.Result) model.Cause {
	if result.ExplanationComplete != nil && !*result.ExplanationComplete {
		return ""
	}
	if len(result.Missing) != 1 {
		return model.CauseSeveralUnknowns
	}
	unknowns := task.Unknowns()
	lack := unknowns[slices.IndexFunc(unknowns, func(l model.Lack) bool { return l.ID == result.Missing[0] })]
	switch lack.List + "." + lack.Field {
	case "products.stock", "lodging.rooms", "services.seats":
		return model.CauseUnknownStock
	case "products.price":
		return model.CauseUnknownPrice
	case "legs.minutes":
		return model.CauseUnknownRide
	case "activities.minutes":
		return model.CauseUnknownDuration
	case "activities.windows":
		return model.CauseUnknownHours
	}
	switch {
	case lack.List == "needs" || lack.List == "wishes":
		return model.CauseUnknownPreference
	case lack.List == "services" && strings.HasPrefix(lack.Field, "classes."):
		return model.CauseUnknownStock
	}
	return model.CauseUnknownAttribute
}

// diagnosis finds the cause of a conflict. A condition is to blame if it is in the conflict, and a kind of fact if the
// task has a plan without it.
type diagnosis struct {
	// inquiry has the task with its unknowns at their best, and no soft conditions.
	inquiry  *inquiry
	conflict []model.Condition
}

// cause is the first that applies. Limits on the whole plan come before facts, since nearly any fact could ease them.
func (d *diagnosis) cause() model.Cause {
	switch {
	case d.holds(model.OnBudgetMax, model.OnBudgetMin):
		return model.CauseBudget
	case d.holds(model.OnExclusive) || slices.ContainsFunc(d.conflict, d.asksForOneKind):
		return model.CauseMisfit
	case d.holds(model.OnLimitMin, model.OnLimitMax):
		return model.CauseLimit
	case d.hasPlanWithout(liftStock):
		return model.CauseStock
	case d.inquiry.task.Kind == model.Shopping:
		return d.causeInOrder()
	}
	return d.causeInTravel()
}

func (d *diagnosis) causeInOrder() model.Cause {
	switch {
	case d.hasPlanWithout(liftMinimumOrders):
		return model.CauseMinimumOrder
	case d.hasPlanWithout(liftPackSizes):
		return model.CausePackSize
	case d.holds(model.OnWhere):
		return model.CauseNoMatch
	}
	return model.CauseOther
}

func (d *diagnosis) causeInTravel() model.Cause {
	switch {
	case d.holds(model.OnCommitment) && d.hasPlanWithout(liftCommitment):
		return model.CauseRobustness
	case d.holds(model.OnEndBy, model.OnFinishBy):
		return model.CauseDeadline
	case d.hasPlanWithout(liftDepartures):
		return model.CauseConnection
	case d.holds(model.OnWish):
		return model.CauseNoMatch
	case d.hasPlanWithout(liftOpeningHours):
		return model.CauseOpeningHours
	case d.holds(model.OnAfter):
		return model.CauseSequence
	case d.holds(model.OnStart):
		return model.CauseAppointments
	}
	return model.CauseOther
}

func (d *diagnosis) holds(kinds ...model.ConditionKind) bool {
	return slices.ContainsFunc(d.conflict, func(c model.Condition) bool { return slices.Contains(kinds, c.Kind) })
}

// asksForOneKind holds for a limit by which all parts share one value, such as a mount or a socket.
func (d *diagnosis) asksForOneKind(c model.Condition) bool {
	return c.Kind == model.OnLimitMax && slices.ContainsFunc(d.inquiry.task.Limits, func(l model.Limit) bool {
		return l.ID == c.Owner && l.Distinct != "" && *l.Max == model.One
	})
}

// lift takes one kind of fact out of a copy of a task, and reports whether it had any. It changes no list in place.
type lift func(*model.Task) bool

func (d *diagnosis) hasPlanWithout(facts lift) bool {
	eased := *d.inquiry.task
	if !facts(&eased) {
		return false
	}
	_, answer := d.inquiry.ask(&eased, true)
	return answer == solver.HasPlan
}

// liftEach copies a list, and has ease change each entry.
func liftEach[T any](list *[]T, ease func(*T) (changed bool)) (changed bool) {
	*list = slices.Clone(*list)
	for i := range *list {
		changed = ease(&(*list)[i]) || changed
	}
	return changed
}

// unset reports whether the field was set.
func unset[T comparable](field *T) bool {
	var zero T
	was := *field
	*field = zero
	return was != zero
}

// liftStock also takes extras away, which could have no bound then.
func liftStock(t *model.Task) bool {
	ofProducts := liftEach(&t.Products, func(p *model.Product) bool { return unset(&p.Stock) })
	t.Extras = false
	ofLodging := liftEach(&t.Lodging, func(l *model.Lodging) bool { return unset(&l.Rooms) })
	ofServices := liftEach(&t.Services, func(s *model.Service) bool {
		ofClasses := liftEach(&s.Classes, func(c *model.Class) bool { return unset(&c.Seats) })
		return unset(&s.Seats) || ofClasses
	})
	return ofProducts || ofLodging || ofServices
}

func liftMinimumOrders(t *model.Task) bool {
	return liftEach(&t.Shipping, func(s *model.Shipping) bool { return unset(&s.MinOrder) })
}

func liftPackSizes(t *model.Task) bool {
	return liftEach(&t.Pricing, func(p *model.Pricing) bool {
		hadLeast := unset(&p.MinQuantity)
		return unset(&p.Step) || hadLeast
	})
}

func liftCommitment(t *model.Task) bool {
	t.Commitment = model.Possible
	return true
}

// liftDepartures lets each leg leave at any time, and a change of services take none.
func liftDepartures(t *model.Task) bool {
	ofLegs := liftEach(&t.Legs, func(l *model.Leg) bool {
		l.Every = nil
		return unset(&l.Hours)
	})
	return unset(&t.MinChange) || ofLegs
}

func liftOpeningHours(t *model.Task) bool {
	return liftEach(&t.Activities, func(a *model.Activity) bool {
		hadDays := len(a.Closed)+len(a.Hours) > 0
		a.Closed = nil
		a.Hours = nil
		return unset(&a.Windows) || hadDays
	})
}
