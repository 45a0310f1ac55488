package day

import (
	"fmt"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/past"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// Options say which question about a task is to be compiled.
type Options struct {
	// Objective is empty if any plan will do.
	Objective []model.Term
	// Buffer is how much longer every leg is made.
	Buffer model.Duration
	// From is where a replan's kept steps leave the party, or nil. The task is then what remains.
	From *past.Standing
	// First, if not empty, is the id of the activity that the task's links put first. If it has no place, it is at From.Base.
	First string
}

const (
	// arrivalPlace is a name that no task has, so no leg leaves it: not even one that leads back to the same place.
	arrivalPlace = "\x00"
	// maxTime bounds the travel of a whole plan, so that no sum of times comes near Never.
	maxTime = Never / 16
	// maxSites bounds the matrices of sites by sites. Only lists of places can come to so many.
	maxSites = 4000
)

// Compile gives nil, and no error, if the meter stops it.
func Compile(task *model.Task, options Options, meter *solver.Meter) (*Problem, error) {
	p := &Problem{
		Task:        task,
		Padding:     int64(options.Buffer),
		StartTime:   int64(task.Start.Time),
		Deadline:    endBy(task, Never),
		FinishTerm:  None,
		PenaltyTerm: None,
		places:      make(paths.Places, len(task.Activities)+2),
	}
	statedStart := p.places.Of(task.Start.At)
	p.Start = statedStart
	p.End = p.places.Of(task.End.At)
	hasArrived := options.From != nil && options.From.Rode && !task.Transfers // so no ride may come before an activity
	if hasArrived {
		p.Start = p.places.Of(arrivalPlace)
	}
	p.compileActivities(&options)
	p.Sites = len(p.places) // the places that only legs name are numbered after these
	if p.Sites > maxSites {
		return nil, &model.Error{Path: model.Path{"activities"}, Cause: fmt.Sprintf("they have more than %d places in all", maxSites)}
	}
	if err := p.readLimits(&options, meter); err != nil || meter.Stopped() {
		return nil, err
	}
	p.compileLinks()
	if err := p.compileMeasures(&options); err != nil {
		return nil, err
	}
	if p.MaximizesFinish {
		p.prepareLateFinish()
	}

	table, err := paths.Find(task, p.places, p.pathRules(), meter)
	if err != nil || meter.Stopped() {
		return nil, err
	}
	p.table = table
	if hasArrived {
		p.table.Join(p.Start, statedStart)
	}

	p.measurePaths()
	if p.couldOverflow() {
		return nil, paths.ErrTooLarge
	}
	p.Deadline = min(p.Deadline, p.horizon())
	p.findLeastTimes(meter)
	if meter.Stopped() {
		return nil, nil
	}
	return p, nil
}

// endBy is the task's end.by, if it has one.
func endBy(task *model.Task, otherwise int64) int64 {
	if task.End.By == nil {
		return otherwise
	}
	return int64(*task.End.By)
}

func (p *Problem) compileActivities(options *Options) {
	all := p.Task.Activities
	p.Activities = make([]Activity, len(all))
	timings := make([]Timing, len(all)) // most activities have one, and one place
	places := make([]Place, len(all))
	for i := range all {
		activity := &p.Activities[i]
		*activity = Activity{
			Places:   places[i : i : i+1],
			Duration: int64(all[i].Minutes.Or(0)),
			Timings:  timings[i : i : i+1],
			GapIndex: None,
		}
		activity.compileTimings(p.Task, &all[i])
		for _, name := range all[i].Places {
			activity.Places = append(activity.Places, Place{Site: p.places.Of(name)})
		}
		if all[i].Places == nil {
			name := all[i].At
			if name == "" && all[i].ID == options.First {
				name = options.From.Base
			}
			activity.Places = append(activity.Places, Place{Site: p.places.Of(name)})
		}
	}
}

// measurePaths finds the longest, and the largest weight in each measure.
func (p *Problem) measurePaths() {
	for i := range p.table.Paths {
		path := &p.table.Paths[i]
		p.LongestPath = max(p.LongestPath, path.Time)
		for _, d := range p.Distincts {
			if d.side.isOfRides() && d.wantsMany() {
				path.Weights[d.Measure] = d.signed(d.size(path.Weights)) // at best, all are new
			}
		}
	}
	for m := range p.Measures {
		p.Measures[m].LargestOfPath = p.largestPathWeight(m)
	}
}

// mostPaths is how many paths a plan can take: one to each activity, and one to the end.
func (p *Problem) mostPaths() int64 { return int64(len(p.Activities) + 1) }

// couldOverflow reports whether some plan's sums or times could be too large. It adds in floats, which cannot wrap.
func (p *Problem) couldOverflow() bool {
	mostPaths := float64(p.mostPaths())
	for m := range p.Measures {
		var ofActivities float64
		for i := range p.Activities {
			ofActivities += p.Activities[i].largestWeight(m)
		}
		units := ofActivities + mostPaths*float64(p.Measures[m].LargestOfPath)
		if units*float64(p.Measures[m].unit) > float64(model.MaxTotal.Number()) {
			return true
		}
	}
	return mostPaths*float64(p.LongestPath) > maxTime
}

func (a *Activity) largestWeight(m int) (largest float64) {
	for k := range a.Places {
		largest = max(largest, math.Abs(float64(a.Places[k].Weights[m])))
	}
	return largest
}

func (p *Problem) largestPathWeight(m int) (largest int64) {
	if !p.Measures[m].countsLegs() {
		return 0
	}
	for i := range p.table.Paths {
		weight := p.table.Paths[i].Weights[m]
		largest = max(largest, weight, -weight)
	}
	return largest
}

// horizon is a time that no plan needs to pass. Once every window has opened, and no leg has a departure to wait for,
// a plan that never waits without cause is done within the lengths of all its steps and gaps.
func (p *Problem) horizon() int64 {
	lastOpening := p.lastWaitForLeg()
	busy := p.mostPaths() * p.LongestPath
	for i := range p.Activities {
		activity := &p.Activities[i]
		for _, timing := range activity.Timings {
			lastOpening = max(lastOpening, timing.lastOpening())
		}
		var longestGap int64
		for _, link := range slices.Concat(activity.Predecessors, activity.Earlier) {
			longestGap = max(longestGap, link.Gap)
		}
		busy += activity.Duration + longestGap
	}
	return max(lastOpening, p.StartTime) + busy
}

// lastWaitForLeg is the latest departure that a party could wait for, or 0.
func (p *Problem) lastWaitForLeg() (last int64) {
	for i := range p.Task.Legs {
		leg := &p.Task.Legs[i]
		if leg.Hours == nil {
			continue
		}
		for _, hours := range *leg.Hours {
			last = max(last, int64(hours.Open))
			if leg.Every != nil {
				last = max(last, int64(hours.Close))
			}
		}
	}
	return last
}
