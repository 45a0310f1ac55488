package lp

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// way is staying, a leg or a chain of them.
type way struct {
	minutes float64
	cost    model.Money
	legs    int
	// termMinutes has the minutes that it adds to each term.
	termMinutes []float64
	// firstRide is what its first leg may add to a daily rule.
	firstRide float64
	shares    []rideShare
	// rides are listed only where some leg of the task has hours. The chains that roads find may then have a profile.
	rides   []ride
	profile *profile
}

func (w way) isTimed() bool { return slices.ContainsFunc(w.rides, ride.isTimed) }

func (w way) String() string { return fmt.Sprintf("in %s minutes for %v", number(w.minutes), w.cost) }

func (w way) dominates(other way) bool {
	for k, minutes := range w.termMinutes {
		if minutes > other.termMinutes[k] {
			return false
		}
	}
	for k, share := range w.shares {
		if !share.isAsGoodAs(other.shares[k]) {
			return false
		}
	}
	return w.minutes <= other.minutes && w.cost <= other.cost && w.legs <= other.legs && w.waitsNoLonger(other)
}

// waitsNoLonger is for a way that has no more minutes, and no more legs, than the other.
func (w way) waitsNoLonger(other way) bool {
	if !w.isTimed() || slices.Equal(w.rides, other.rides[:len(w.rides)]) {
		return true
	}
	return w.profile != nil && other.profile != nil && w.profile.isNeverLater(other.profile)
}

// then gives the way that goes on by another.
func (w way) then(next way) way {
	if w.legs == 0 {
		return next
	}
	w.minutes += next.minutes
	w.cost += next.cost
	w.legs += next.legs
	w.termMinutes = slices.Clone(w.termMinutes)
	for k, minutes := range next.termMinutes {
		w.termMinutes[k] += minutes
	}
	w.shares = slices.Clone(w.shares)
	for k, share := range next.shares {
		w.shares[k] = w.shares[k].plus(share)
	}
	w.rides = slices.Concat(w.rides, next.rides)
	w.profile = nil
	return w
}

// minutesByTerm is what a leg or a service adds to each term.
func minutesByTerm(terms []model.Term, mode string, length model.Duration) []float64 {
	minutes := make([]float64, len(terms))
	for k, term := range terms {
		counted, byMode := term.Name.Mode()
		if term.Name == model.TermTravelMinutes || byMode && counted == mode {
			minutes[k] = minutesOf(length)
		}
	}
	return minutes
}
