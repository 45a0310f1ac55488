package search

import "github.com/planoracle/planoracle/travel/internal/search/day"

// loss is what a required activity adds to the penalty, above the estimator's least, if it cannot start by some time.
type loss struct {
	activity, area  int32
	startBy, amount int64
}

// lossesOf has a loss for each timing but an activity's last: once it and all the cheaper ones have passed, the next
// is the best that is left.
func lossesOf(p *day.Problem, windows *day.Windows) (losses []loss) {
	for i := range p.Required.All {
		activity := &p.Activities[i]
		startBy := int64(-day.Never)
		for k, timing := range activity.Timings[:len(activity.Timings)-1] {
			startBy = max(startBy, timing.Last(windows.Latest[i]))
			amount := activity.Timings[k+1].Weight - timing.Weight
			losses = append(losses, loss{activity: i, area: activity.Area, startBy: startBy, amount: amount})
		}
	}
	return losses
}

// lostBy adds up the losses of the open activities that the party, free at a site at some time, is too late for.
func (e *estimator) lostBy(site int32, now int64, open day.Set) (lost int64) {
	for _, l := range e.losses {
		if open.Has(l.activity) && now+e.problem.LeastTime(site, l.area) > l.startBy {
			lost += l.amount
		}
	}
	return lost
}
