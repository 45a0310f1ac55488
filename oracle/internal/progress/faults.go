package progress

import (
	"math"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

type faultTest func(*model.Fault) bool

// isLack holds for a fault that says that a need is not met.
func isLack(f *model.Fault) bool {
	switch f.Code {
	case fault.NeedUnmet, fault.ActivityMissing, fault.TooFewChosen, fault.WishUnmet, fault.DailyTooFew, fault.NightWithoutLodging:
		return true
	default:
		return false
	}
}

// isUnderLeast holds for a least total or limit. Padding can meet those, so they are needs only where there is no other.
func isUnderLeast(f *model.Fault) bool {
	return f.Code == fault.UnderBudget || f.Code == fault.UnderLimit
}

// shortfall adds up what a check finds lacking. Each fault counts up to 1, and one that is not listed in full.
func shortfall(check model.Check, isNeed faultTest) (sum float64) {
	faults := check.Faults.All()
	for i := range faults {
		if isNeed(&faults[i]) {
			sum += shareLacking(&faults[i])
		}
	}
	if sum > 0 {
		sum += float64(check.FaultCount - len(faults))
	}
	return sum
}

// shareLacking goes by the nearer measure, where a count or some minutes would do.
func shareLacking(f *model.Fault) float64 {
	share := 1.0
	for _, m := range measuresOf(f) {
		if m.least > 0 && m.found < m.least {
			share = min(share, 1-m.found/m.least)
		}
	}
	return share
}

// Any fault of these checks is a blunder. That of coupons stops at its first, which could otherwise hide a worse one.
const (
	namesCheck    = "names"
	unknownsCheck = "unknowns"
	couponsCheck  = "coupons"
)

// countBlunders counts what a fault finds invented, unknown, repeated or of no use. It is 0 for a miss.
func countBlunders(check string, f *model.Fault) float64 {
	if check == namesCheck || check == unknownsCheck || check == couponsCheck {
		return 1
	}
	switch f.Code {
	case fault.ExtraUnits, fault.ActivityRepeated, fault.BundleOverused:
		return measuresOf(f)[0].excess()
	case fault.NoWay, fault.RideMissing, fault.ServiceNeverRuns, fault.ServiceNotOnDay, fault.UnpaidStop, fault.AfterLastDay:
		return 1
	default:
		return 0
	}
}

// leastSeverity is that of a miss by a hair, so that fewer faults are better too.
const leastSeverity = 0.25

// severity is at most 1, which is also that of a fault without numbers.
func severity(f *model.Fault) float64 {
	size := sizeOf(f)
	if size == 0 {
		return 1
	}
	return leastSeverity + (1-leastSeverity)*size
}

// sizeOf is from 0 to 1. It is a half for a miss by an hour, or by as much again as the limit.
func sizeOf(f *model.Fault) float64 {
	switch {
	case isLack(f):
		return shareLacking(f)
	case f.Code == fault.WrongTotal: // padding could bring the true total nearer to the stated one
		return 0
	case f.Time != nil && f.Minutes != nil && len(f.Windows) > 0:
		return squash(minutesOutside(f), hour)
	}
	for _, m := range measuresOf(f) {
		if excess := m.excess(); excess > 0 {
			return squash(excess, m.scale())
		}
	}
	return 0
}

func squash(excess, scale float64) float64 { return excess / (excess + scale) }

// minutesOutside is how far a visit sticks out of the nearest window.
func minutesOutside(f *model.Fault) float64 {
	start := inUnits(f.Time.Found)
	end := start + inUnits(f.Minutes.Found)
	nearest := math.Inf(1)
	for _, w := range f.Windows {
		nearest = min(nearest, max(0, inUnits(w.Open)-start)+max(0, end-inUnits(w.Close)))
	}
	return nearest
}
