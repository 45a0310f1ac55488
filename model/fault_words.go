package model

import (
	"cmp"
	"fmt"

	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/model/internal/spec"
)

// String puts the fault in words. They are read beside the id of its check, so "it" is the activity, need or wish there.
func (f Fault) String() string {
	if f.Text != "" || f.Code == fault.Other {
		return f.Text
	}
	if words := f.answerWords(); words != "" {
		return words
	}
	if words := f.changeWords(); words != "" {
		return words
	}
	if words := f.cartWords(); words != "" {
		return words
	}
	if words := f.itineraryWords(); words != "" {
		return words
	}
	if words := f.tripWords(); words != "" {
		return words
	}
	return string(f.Code) // it is from a later version
}

// measured is a Measure for a sentence, with 0 for whatever is absent.
type measured[T any] struct{ found, min, max T }

func valuesOf[T any](m *fault.Measure[T]) measured[T] {
	if m == nil {
		return measured[T]{}
	}
	return measured[T]{found: m.Found, min: spec.OrZero(m.Min), max: spec.OrZero(m.Max)}
}

func firstOf[T any](list []T) (first T) {
	if len(list) > 0 {
		first = list[0]
	}
	return first
}

// answerWords is empty for a code of another group, as are the functions for the other groups.
func (f *Fault) answerWords() string {
	money := valuesOf(f.Money)
	switch f.Code {
	case fault.NotGraded:
		return "not graded: the plan is infeasible"
	case fault.Suboptimal:
		value := valuesOf(f.Value)
		return fmt.Sprintf("%s is %v, and %v is possible", f.Term, value.found, cmp.Or(value.min, value.max))
	case fault.UnderBudget:
		return fmt.Sprintf("the total of %v is under the least of %v", money.found, money.min)
	case fault.OverBudget:
		return fmt.Sprintf("the total of %v is over the budget of %v", money.found, money.max)
	case fault.TotalMissing:
		return "the plan must state its total"
	case fault.WrongTotal:
		return fmt.Sprintf("the plan states a total of %v, but it comes to %v", money.found, money.max)
	case fault.UnderLimit:
		return fmt.Sprintf("%s %v, and needs at least %v", f.limitWords(), valuesOf(f.Value).found, valuesOf(f.Value).min)
	case fault.OverLimit:
		return fmt.Sprintf("%s %v, and may come to at most %v", f.limitWords(), valuesOf(f.Value).found, valuesOf(f.Value).max)
	case fault.UnknownShare:
		return fmt.Sprintf("it is unknown what %s adds to the limit %q", f.thing(), f.Rule)

	case fault.NeedlessQuestion:
		return "the task has a plan, so there is no need to ask"
	case fault.NothingToAsk:
		return "there is nothing to ask about"
	case fault.NoSuchCondition:
		return fmt.Sprintf("%q is no hard condition of the task", f.Name)
	case fault.NoSuchUnknown:
		return fmt.Sprintf("%q is no unknown that a plan could need", f.Name)
	case fault.MixedSubjects:
		return `the clarification names both conditions and something "missing", and must decide whether the task is infeasible or lacks a fact`
	case fault.NoConditionsNamed:
		return `the task is infeasible, and the clarification names no "conditions"`
	case fault.NoUnknownsNamed:
		return `the task lacks a fact, and the clarification names nothing "missing"`
	case fault.WrongConditions:
		return "the conditions named are no minimal conflict, no minimal set to give up, and no choices that each work alone"
	case fault.FixedCondition:
		return "the conditions named are no minimal conflict, and cannot be given up, as one is fixed"
	case fault.WrongUnknowns:
		return "the facts named are no minimal set that allows a plan, and do not each allow one alone"
	default:
		return ""
	}
}

func (f *Fault) changeWords() string {
	found, right := f.settings()
	switch f.Code {
	case fault.NoChangesNamed:
		return `the task is infeasible, and the clarification must say under "changes" what would give a plan`
	case fault.FixedChanged:
		return fmt.Sprintf("%q is fixed, and cannot be changed", f.Name)
	case fault.ChangedTwice:
		return fmt.Sprintf("%q is changed more than once", f.Name)
	case fault.BadValue:
		return fmt.Sprintf("%q cannot have that value", f.Name)
	case fault.WrongDirection:
		return fmt.Sprintf("%q stands at %v, which %v does not relax", f.Name, right, found)
	case fault.ChangesGiveNoPlan:
		return "with these changes there is still no plan"
	case fault.ValueGivesNoPlan:
		return fmt.Sprintf("with %q at %v there is still no plan; the least move is to %v", f.Name, found, right)
	case fault.NeedlessChange:
		return fmt.Sprintf("the other changes give a plan without that of %q", f.Name)
	case fault.DroppedNotMoved:
		return fmt.Sprintf(`%q is dropped, and need only move "to" %v`, f.Name, right)
	case fault.MovedTooFar:
		return fmt.Sprintf("%q moves to %v, and %v would do", f.Name, found, right)
	default:
		return ""
	}
}

// settings are the two values of a condition that a fault compares, in whichever unit it has.
func (f *Fault) settings() (found, right fmt.Stringer) {
	switch {
	case f.Money != nil:
		return f.Money.Found, valuesOf(f.Money).min
	case f.Time != nil:
		return f.Time.Found, valuesOf(f.Time).min
	case f.Minutes != nil:
		return f.Minutes.Found, valuesOf(f.Minutes).min
	}
	return valuesOf(f.Value).found, valuesOf(f.Value).min
}

// limitWords begins the sentence about the value of a limit.
func (f *Fault) limitWords() string {
	switch {
	case f.Day > 0:
		return fmt.Sprintf("day %d comes to", f.Day)
	case f.Group != "":
		return fmt.Sprintf("the %s %q comes to", f.Field, f.Group)
	}
	return "the plan comes to"
}

func (f *Fault) cartWords() string {
	money := valuesOf(f.Money)
	count := valuesOf(f.Count)
	switch f.Code {
	case fault.CartTooLarge:
		return fmt.Sprintf("the cart is too large to add up; the limit is %v", MaxTotal)
	case fault.NoSuchProduct:
		return fmt.Sprintf("there is no product %q", f.Product)
	case fault.NoSuchBundle:
		return fmt.Sprintf("there is no bundle %q", f.Bundle)
	case fault.NoSuchCoupon:
		return fmt.Sprintf("there is no coupon %q", f.Coupon)
	case fault.NoSuchGroup:
		return fmt.Sprintf("there is no %s %q", f.Scope, f.Group)
	case fault.UnknownStock:
		return fmt.Sprintf("the stock of %q is unknown", f.Product)
	case fault.UnknownField:
		return fmt.Sprintf("the %s of %q is unknown, and the objective counts it", f.Field, f.Product)
	case fault.UnknownPrice:
		return fmt.Sprintf("the price of %q is unknown", f.Product)
	case fault.UnknownMatch:
		return fmt.Sprintf("it is unknown whether %q meets need %q", f.Product, f.Need)

	case fault.OverStock:
		return fmt.Sprintf("the cart holds %d of %q, and the stock is %d", count.found, f.Product, count.max)
	case fault.BundleOverused:
		return fmt.Sprintf("the cart holds %d of bundle %q, and the limit is %d", count.found, f.Bundle, count.max)
	case fault.NotInSet:
		return fmt.Sprintf("%q does not pass the tests of bundle %q", f.Product, f.Bundle)
	case fault.WrongSetSize:
		return fmt.Sprintf(`the sets of bundle %q take %d units, and the cart lists %d under their "items"`, f.Bundle, count.min, count.found)
	case fault.SetAcrossStores:
		return fmt.Sprintf("a set of bundle %q is from one store, and the units from %q do not make whole sets", f.Bundle, f.Group)
	case fault.BelowMinQuantity:
		return fmt.Sprintf("the cart holds %d loose of %q, which is sold from %d", count.found, f.Product, count.min)
	case fault.OffStep:
		return fmt.Sprintf("the cart holds %d loose of %q, which is sold in steps: %d or %d would do", count.found, f.Product, count.min, count.max)
	case fault.NeedUnmet:
		if f.Value != nil {
			return f.measureShortfall()
		}
		return fmt.Sprintf("it takes %d matching, and the cart has %d for it", count.min, count.found)
	case fault.ExtraUnits:
		return fmt.Sprintf("no need is left for %d of %q", count.found, f.Product)
	case fault.SharedProduct:
		return fmt.Sprintf("%q would have to serve both %q and %q", f.Product, f.Need, firstOf(f.Others))
	case fault.ExclusiveProducts:
		return fmt.Sprintf("the cart holds %q, and may hold only one of them", append([]string{f.Product}, f.Others...))

	case fault.CouponOverused:
		return fmt.Sprintf("coupon %q is used more often than its limit of %d", f.Coupon, count.max)
	case fault.CouponExcluded:
		return fmt.Sprintf("coupon %q excludes %q", f.Coupon, firstOf(f.Others))
	case fault.PercentRepeated:
		return f.couponUse() + " takes a percentage, so it is used at most once on a group"
	case fault.CouponWithoutBase:
		return f.couponUse() + " has nothing to apply to"
	case fault.BelowThreshold:
		return fmt.Sprintf("%s needs a base of %d × %v, and has %v", f.couponUse(), count.found, money.min, money.found)
	case fault.ThresholdUnbacked:
		return fmt.Sprintf("each cent backs one threshold only, and the other coupons leave %v for %s, which needs %v", money.found, f.couponUse(), money.min)
	case fault.NoGroupFits:
		return fmt.Sprintf("no choice of %s lets %s be used as often as stated, beside the others", f.Scope, f.couponUse())
	case fault.BelowMinOrder:
		return fmt.Sprintf("the goods from %q come to %v, and it takes orders from %v", f.Group, money.found, money.min)
	default:
		return ""
	}
}

// measureShortfall says what a need with a measure takes, and what it gets.
func (f *Fault) measureShortfall() string {
	value := valuesOf(f.Value)
	wanted := fmt.Sprint(value.min, " to ", value.max)
	switch {
	case f.Value.Max == nil:
		wanted = fmt.Sprint("at least ", value.min)
	case value.min == value.max:
		wanted = fmt.Sprint("exactly ", value.min)
	}
	return fmt.Sprintf("it takes %s of %q, and the cart's whole units give it %v", wanted, f.Field, value.found)
}

func (f *Fault) couponUse() string {
	if f.Group == "" {
		return fmt.Sprintf("coupon %q", f.Coupon)
	}
	return fmt.Sprintf("coupon %q on %q", f.Coupon, f.Group)
}

func (f *Fault) itineraryWords() string {
	step := firstOf(f.Steps)
	other := firstOf(f.Others)
	time := valuesOf(f.Time)
	minutes := valuesOf(f.Minutes)
	count := valuesOf(f.Count)
	switch f.Code {
	case fault.PlanTooLarge:
		return "the plan is too large to add up"
	case fault.NoSuchActivity:
		return fmt.Sprintf("there is no activity %q", f.Activity)
	case fault.NoSuchLeg:
		return fmt.Sprintf("step %d: there is no %s", step, f.route())
	case fault.DayWithoutTrip:
		return fmt.Sprintf("step %d is on day %d, and the task has no days", step, f.Day)
	case fault.StepWithoutTrip:
		return fmt.Sprintf("step %d: the task has no services and no lodging", step)
	case fault.UnknownActivityTimes:
		return fmt.Sprintf("the minutes or the windows of %q are unknown", f.Activity)
	case fault.UnknownLegMinutes:
		return fmt.Sprintf("the minutes from %q to %q are unknown", f.From, f.To)
	case fault.RideTooShort:
		return fmt.Sprintf("step %d gives the %s %v minutes, and it takes at least %v", step, f.route(), minutes.found, minutes.min)
	case fault.NoDeparture:
		if time.min > time.found {
			return fmt.Sprintf("step %d: the %s does not leave at %v; the next is at %v", step, f.route(), time.found, time.min)
		}
		return fmt.Sprintf("step %d: the %s does not leave at %v, or later", step, f.route(), time.found)
	case fault.WrongPlace:
		if f.At == "" {
			return fmt.Sprintf(`step %d must say under "at" at which of %q it is`, step, f.Others)
		}
		return fmt.Sprintf("step %d is at %q, and %q can be only at one of %q", step, f.At, f.Activity, f.Others)

	case fault.ActivityMissing:
		return "it is required, and is not in the plan"
	case fault.ActivityRepeated:
		return fmt.Sprintf("it is done %d times", count.found)
	case fault.WrongLength:
		if minutes.max > minutes.min {
			return fmt.Sprintf("it lasts %v minutes, and should last %v to %v", minutes.found, minutes.min, minutes.max)
		}
		return fmt.Sprintf("it lasts %v minutes, and should last %v", minutes.found, minutes.min)
	case fault.OutsideWindows:
		return fmt.Sprintf("%v to %v lies inside none of its windows", time.found, time.found.Add(minutes.found))
	case fault.Closed:
		return "it is closed"
	case fault.WrongStart: // a repair allows as much play before the set time as after it
		return fmt.Sprintf("it begins at %v, and is set for %v", time.found, (time.min+time.max)/2)
	case fault.FinishesLate:
		return fmt.Sprintf("it ends at %v, after %v", time.found, time.max)

	case fault.StartsEarly:
		return fmt.Sprintf("the plan begins at %v, before %v", time.found, time.min)
	case fault.StepTooSoon:
		return fmt.Sprintf("step %d (%s) begins at %v, but the plan cannot be at %q before %v", step, f.stepName(), time.found, f.At, time.min)
	case fault.NoWay:
		return fmt.Sprintf("no leg leads from %q to %q", f.From, f.To)
	case fault.Transfer:
		return fmt.Sprintf("the way from %q to %q is a second leg in a row, and the task allows no transfers", f.From, f.To)
	case fault.NoNominalLength:
		return fmt.Sprintf("the leg from %q to %q has no nominal length", f.From, f.To)
	case fault.ImpliedRideNotNominal:
		return fmt.Sprintf("the ride to %q is left out, and some leg has no nominal length", f.To)
	case fault.PredecessorMissing:
		if f.Tag != "" {
			return fmt.Sprintf("it needs an activity tagged %q, and the plan has none", f.Tag)
		}
		return fmt.Sprintf("it needs %q, which is not in the plan", other)
	case fault.BeforePredecessor:
		return fmt.Sprintf("it comes before %q", other)
	case fault.TooSoonAfterPredecessor:
		return fmt.Sprintf("it begins at %v; %q ends at %v, and %v minutes must pass", time.found, other, time.min.Add(-minutes.min), minutes.min)
	case fault.EndsLate:
		return fmt.Sprintf("the plan ends at %v, after %v", time.found, time.max)
	case fault.TooFewChosen:
		return fmt.Sprintf("the plan holds %d tagged %q, and needs %d", count.found, f.Tag, count.min)
	case fault.TooManyChosen:
		return fmt.Sprintf("the plan holds %d tagged %q, and may hold %d", count.found, f.Tag, count.max)

	case fault.ArrivesAfterNextStep:
		return fmt.Sprintf("step %d arrives at %v, after the next begins at %v", step, time.found, time.max)
	case fault.ArrivesLate:
		return fmt.Sprintf("the last ride arrives at %v, after %v", time.found, time.max)
	default:
		return ""
	}
}

// route names a ride or a service, such as: tram "T1" from "a" to "b".
func (f *Fault) route() string {
	words := cmp.Or(f.Mode, "leg")
	if f.Leg != "" {
		words += fmt.Sprintf(" %q", f.Leg)
	}
	if f.To == "" {
		return words
	}
	return fmt.Sprintf("%s from %q to %q", words, f.From, f.To)
}

func (f *Fault) stepName() string {
	if f.Service != "" {
		return "boarding " + f.Service
	}
	return cmp.Or(f.Activity, f.Lodging, "a ride")
}

func (f *Fault) tripWords() string {
	step := firstOf(f.Steps)
	other := firstOf(f.Others)
	time := valuesOf(f.Time)
	minutes := valuesOf(f.Minutes)
	count := valuesOf(f.Count)
	switch f.Code {
	case fault.NoSuchService:
		return fmt.Sprintf("there is no service %q", f.Service)
	case fault.NoSuchClass:
		return fmt.Sprintf("%s has no class %q", f.Service, f.Class)
	case fault.ClassNotStated:
		return fmt.Sprintf("step %d does not say in which class it takes %s", step, f.Service)
	case fault.NoSuchLodging:
		return fmt.Sprintf("there is no lodging %q", f.Lodging)
	case fault.UnknownSeats:
		return fmt.Sprintf("the seats on %s are unknown", f.Service)
	case fault.UnknownRooms:
		return fmt.Sprintf("the rooms at %q are unknown", f.Lodging)
	case fault.WrongRoute:
		return fmt.Sprintf("step %d: %s is the %s", step, f.Service, f.route())
	case fault.ServiceNeverRuns:
		return fmt.Sprintf("%s does not run during the trip", f.Service)
	case fault.ServiceNotOnDay:
		return fmt.Sprintf("%s does not run on day %d", f.Service, f.Day)
	case fault.RestsOnMissingRun:
		return fmt.Sprintf("fails only because the timetable lacks the run of %s in step %d", f.Service, step)
	case fault.WrongDeparture:
		return fmt.Sprintf("%s departs at %v, not at %v", f.Service, time.max, time.found)
	case fault.WrongArrival:
		return fmt.Sprintf("%s arrives at %v, not at %v", f.Service, time.max, time.found)

	case fault.AcrossDays:
		return fmt.Sprintf("%v to %v does not lie within one day, from turn to turn", time.found, time.found.Add(minutes.found))
	case fault.WrongDay:
		return fmt.Sprintf("it is on day %d, and is wanted on %v", f.Day, f.Days)
	case fault.TooFewSeats:
		return fmt.Sprintf("%s has seats for %d, and the party is %d", f.Service, count.max, count.found)
	case fault.TooFewRooms:
		return fmt.Sprintf("%q has %d rooms, and the party needs %d", f.Lodging, count.max, count.found)
	case fault.CheckInMissed:
		hours := firstOf(f.Windows)
		return fmt.Sprintf("on day %d the party is not free at %q for its check-in, from %v to %v", f.Day, f.Lodging, hours.Open, hours.Close)
	case fault.WishBroken:
		return f.thing() + " does not meet it"
	case fault.WishUnmet:
		return fmt.Sprintf("the plan holds %d that meet it, and needs %d", count.found, count.min)

	case fault.RideMissing:
		return fmt.Sprintf("step %d: the plan has no ride from %q to %q", step, f.From, f.To)
	case fault.TransferAtLodging:
		return fmt.Sprintf("step %d is a second leg in a row, as no night is paid for at %q, and the task allows no transfers", step, f.At)
	case fault.ChangeTooShort:
		return fmt.Sprintf("step %d leaves %v minutes to change to %s, and that takes %v", step, minutes.found, f.Service, minutes.min)
	case fault.NoNominalArrival:
		return fmt.Sprintf("%s has no nominal arrival", f.Service)
	case fault.EndsElsewhere:
		return fmt.Sprintf("the plan ends at %q, not at %q", f.At, f.To)

	case fault.NightWithoutLodging:
		return fmt.Sprintf("night %d is spent at no lodging and on no service", f.Day)
	case fault.UnpaidStop:
		return fmt.Sprintf("step %d is at %q, where no night is paid for", step, f.Lodging)
	case fault.AfterLastDay:
		return fmt.Sprintf("step %d begins after the last day", step)
	case fault.StayTooShort:
		return fmt.Sprintf("%q takes guests for at least %d nights, not %d", f.Lodging, count.min, count.found)
	case fault.WrongNights:
		return fmt.Sprintf("the nights there are %d, and should be %v", count.found, f.countRange())
	case fault.CityOutOfOrder:
		return fmt.Sprintf("a night in %q comes after one in %q", f.City, other)
	case fault.LodgingChanged:
		return fmt.Sprintf("day %d moves from %q to %q", f.Day, other, f.Lodging)

	case fault.SetsOutEarly:
		return fmt.Sprintf("day %d sets out at %v, before %v", f.Day, time.found, time.min)
	case fault.ActivityEarly:
		return fmt.Sprintf("%q begins at %v on day %d, before %v", f.Activity, time.found, f.Day, time.min)
	case fault.ActivityLate:
		return fmt.Sprintf("%q ends at %v on day %d, after %v", f.Activity, time.found, f.Day, time.max)
	case fault.BackLate:
		return fmt.Sprintf("day %d is back at %v, after %v", f.Day, time.found, time.max)
	case fault.ChecksInLate:
		return fmt.Sprintf("day %d checks in at %v, after %v", f.Day, time.found, time.max)
	case fault.DailyTooFew:
		return fmt.Sprintf("day %d holds %d tagged %q, %s", f.Day, count.found, f.Tag, f.shortfall())
	case fault.DailyTooMany:
		return fmt.Sprintf("day %d holds %d tagged %q, and may hold %d", f.Day, count.found, f.Tag, count.max)
	case fault.DailyGapTooShort:
		return fmt.Sprintf("%q begins %v minutes after %q ends, and %v must pass", f.Activity, minutes.found, other, minutes.min)
	default:
		return ""
	}
}

// thing names what a wish or a limit is about.
func (f *Fault) thing() string {
	switch {
	case f.Product != "":
		return fmt.Sprintf("the product %q", f.Product)
	case f.To != "":
		return "the " + f.route()
	case f.Service != "":
		return fmt.Sprintf("the %s %q", Services, f.Service)
	case f.Lodging != "":
		return fmt.Sprintf("the %s %q", Lodgings, f.Lodging)
	}
	return fmt.Sprintf("the %s %q", Activities, f.Activity)
}

func (f *Fault) countRange() Range {
	count := valuesOf(f.Count)
	limits := Range{Min: int(count.min)}
	if f.Count != nil && f.Count.Max != nil {
		limits.Max = new(int(count.max))
	}
	return limits
}

// shortfall says what a daily rule asks for: a count, some minutes, or either.
func (f *Fault) shortfall() string {
	minutes := valuesOf(f.Minutes)
	count := valuesOf(f.Count)
	switch {
	case minutes.min == 0:
		return fmt.Sprintf("and needs %d", count.min)
	case count.min == 0:
		return fmt.Sprintf("of %v minutes, and needs %v minutes", minutes.found, minutes.min)
	}
	return fmt.Sprintf("of %v minutes, and needs %d or %v minutes", minutes.found, count.min, minutes.min)
}
