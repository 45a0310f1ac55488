package replan

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/soft"
	"github.com/planoracle/planoracle/travel"
)

// prepare makes the task with its past.
func (r *replanning) prepare(stated *model.Task, p Progress) error {
	assessor := soft.NewAssessor(stated)
	task := *stated
	task.Tolerance = nil // it is on its term by now
	task.Grading.RequireTotal = false
	r.task = &task
	r.lines = assessor.ReadTimes(r.old.Plan).Lines()
	r.addChanges(assessor.Terms, p.LeastChange)

	if task.Kind == model.Travel && !task.IsTrip() {
		p.Now = travel.NowPastMidnight(p.Now, model.PlanOf(task.Kind, r.lines[:p.Done]).Steps)
	}
	done := p.Done
	kept := done + min(p.Freeze, len(r.lines)-done)
	if done > 0 && r.lines[done-1].Coupon != "" { // coupons are used together, when the order is paid
		done = len(r.lines)
		kept = done
	}
	if kept == done && r.wake(kept, p.Now) {
		done++
		kept++
	}
	if kept > done && r.lines[kept-1].Coupon != "" {
		r.nameGroups(assessor)
	}
	r.dropSoftLinksOf(r.lines[:done])
	r.task.Past = &model.Past{
		Kept:    model.PlanOf(task.Kind, r.lines[:kept]),
		Rest:    model.PlanOf(task.Kind, r.lines[kept:]),
		Done:    done,
		Charges: r.chargesOfDone(assessor, done),
		Now:     p.Now,
	}
	return cmp.Or(r.refuseUnclearSets(), r.refuseUnknownPrices(assessor), r.refuseTwoPrices(), r.creditWithdrawn())
}

// dropSoftLinksOf takes those of done activities away, as they would bind the rest with no penalty to pay instead.
func (r *replanning) dropSoftLinksOf(done []model.Line) {
	for _, c := range soft.Conditions(r.task) {
		if c.Kind == model.OnAfter && slices.ContainsFunc(done, func(l model.Line) bool { return l.Activity == c.Owner }) {
			r.task = r.task.Edited(model.Edit{Condition: c})
		}
	}
}

// addChanges puts that term into the objective. It is reported only where it comes first.
func (r *replanning) addChanges(stated []model.Term, first bool) {
	changes := []model.Term{{Sense: model.Minimize, Name: model.TermChanges}}
	if first {
		r.terms = slices.Concat(changes, stated)
		r.task.Objective = r.terms
		return
	}
	r.terms = stated
	r.task.Objective = slices.Concat(stated, changes)
}

// wake reports whether a step is a night that has been slept by now, and lets it end now at the latest.
func (r *replanning) wake(step int, now model.Time) bool {
	if !r.task.IsTrip() || step == len(r.lines) || r.lines[step].Lodging == "" {
		return false
	}
	night, days := &r.lines[step], r.task.Days
	day := int(night.Day.OrOne())
	now -= days.Midnight(day)
	if now < days.Span(day).Close {
		return false
	}
	night.End = new(min(*night.End, now))
	return true
}

// nameGroups gives each coupon that leaves its group out the one that it is billed on, so that it can be frozen.
func (r *replanning) nameGroups(stated *soft.Assessor) {
	for _, c := range stated.Inspect(r.old.Plan, r.meter).Charges {
		for i := range r.lines {
			if l := &r.lines[i]; c.Kind == model.ChargeCoupon && l.Coupon == c.Name && l.Group == "" {
				l.Group = c.Group
			}
		}
	}
}

// chargesOfDone is the old bill's part for the done steps, and all of it for a cart. It is nil if there is no bill.
func (r *replanning) chargesOfDone(stated *soft.Assessor, done int) []model.Charge {
	bill, known := r.oldBill(stated)
	if !known {
		return nil
	}
	charges := []model.Charge{}
	for _, c := range bill {
		if c.Step <= done && (done > 0 || r.task.Kind == model.Shopping) {
			charges = append(charges, c)
		}
	}
	return charges
}

// hasOwnBill holds for a result whose charges add up.
func (r *replanning) hasOwnBill() bool {
	var sum model.Money
	for _, c := range r.old.Charges {
		sum += min(max(c.Amount, -model.MaxTotal), model.MaxTotal)
	}
	total := r.old.Plan.Total
	isResult := len(r.old.Charges) > 0 || r.old.Objective != nil // a result's bill of nothing is a bill too
	return isResult && total != nil && *total == sum && sum <= model.MaxTotal
}

// oldBill is the result's own. A cart that has none is billed at today's prices.
func (r *replanning) oldBill(stated *soft.Assessor) (bill []model.Charge, known bool) {
	if r.hasOwnBill() {
		return r.old.Charges, true
	}
	if r.task.Kind == model.Shopping {
		bill = stated.Inspect(r.old.Plan, r.meter).Charges
	}
	return bill, len(bill) > 0
}
