package day

import (
	"math"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Options say which question about a task is to be compiled.
type Options struct {
	// Objective is empty if any plan will do.
	Objective []model.Term
	// Buffer is how much longer every leg is made.
	Buffer model.Duration
	// Arrived forbids a ride before the first activity.
	Arrived bool
}

const (
	// arrivalPlace is a name that no task has, so no leg leaves it: not even one that leads back to the same place.
	arrivalPlace = "\x00"
	// maxTime bounds the travel of a whole plan, so that no sum of times comes near Never.
	maxTime = Never / 16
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
	if options.Arrived {
		p.Start = p.places.Of(arrivalPlace)
	}
	p.compileActivities()
	p.Sites = len(p.places) // the places that only legs name are numbered after these
	if err := p.compileMeasures(options.Objective); err != nil {
		return nil, err
	}

	table, err := paths.Find(task, p.places, p.pathRules(), meter)
	if err != nil || meter.Stopped() {
		return nil, err
	}
	p.table = table
	if options.Arrived {
		p.table.Join(p.Start, statedStart)
	}

	p.measurePaths()
	if p.couldOverflow() {
		return nil, paths.ErrTooLarge
	}
	if p.MaximizesFinish {
		p.LatestFinish = endBy(task, p.lastActivityEnd())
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

func (p *Problem) compileActivities() {
	all := p.Task.Activities
	p.Activities = make([]Activity, len(all))
	timings := make([]Timing, len(all)) // most activities have one
	indexOf := make(map[string]int32, len(all))
	for i := range all {
		indexOf[all[i].ID] = int32(i)
		p.Activities[i] = Activity{
			Site:     p.places.Of(all[i].At),
			Duration: int64(all[i].Minutes.Or(0)),
			Timings:  timings[i : i : i+1],
			GapIndex: None,
		}
		p.Activities[i].compileTimings(p.Task, &all[i])
	}
	for i := range all {
		for _, link := range all[i].After {
			p.addLink(indexOf[link.Activity], int32(i), int64(link.MinGap))
		}
	}
	p.Required = p.NewSet()
	for i := range all {
		_, soft := terms.SoftWeight(p.Task, &all[i])
		if !all[i].Optional && !soft {
			p.require(int32(i))
		}
	}
}

func (p *Problem) addLink(first, then int32, gap int64) {
	predecessor := &p.Activities[first]
	successor := &p.Activities[then]
	if len(predecessor.Successors) == 0 {
		p.Predecessors = append(p.Predecessors, first)
	}
	predecessor.Successors = append(predecessor.Successors, Link{Activity: then, Gap: gap})
	successor.Predecessors = append(successor.Predecessors, Link{Activity: first, Gap: gap})
	if gap > 0 && successor.GapIndex == None {
		successor.GapIndex = len(p.Gapped)
		p.Gapped = append(p.Gapped, then)
	}
}

// require marks an activity as required, and with it all that it comes after.
func (p *Problem) require(i int32) {
	if p.Required.Has(i) {
		return
	}
	p.Required.Add(i)
	for _, link := range p.Activities[i].Predecessors {
		p.require(link.Activity)
	}
}

// measurePaths finds the longest, and the largest weight in each measure.
func (p *Problem) measurePaths() {
	for i := range p.table.Paths {
		p.LongestPath = max(p.LongestPath, p.table.Paths[i].Time)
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
			ofActivities += math.Abs(float64(p.Activities[i].Weights[m]))
		}
		units := ofActivities + mostPaths*float64(p.Measures[m].LargestOfPath)
		if units*float64(p.Measures[m].unit) > float64(model.MaxTotal.Number()) {
			return true
		}
	}
	return mostPaths*float64(p.LongestPath) > maxTime
}

func (p *Problem) largestPathWeight(m int) (largest int64) {
	if !p.Measures[m].definition.CountsLegs() {
		return 0
	}
	for i := range p.table.Paths {
		weight := p.table.Paths[i].Weights[m]
		largest = max(largest, weight, -weight)
	}
	return largest
}

// horizon is a time that no plan needs to pass. Once every window has opened, a plan that never waits without cause
// is done within the lengths of all its steps and gaps.
func (p *Problem) horizon() int64 {
	var lastOpening int64
	busy := p.mostPaths() * p.LongestPath
	for i := range p.Activities {
		activity := &p.Activities[i]
		for _, timing := range activity.Timings {
			lastOpening = max(lastOpening, timing.lastOpening())
		}
		var longestGap int64
		for _, link := range activity.Predecessors {
			longestGap = max(longestGap, link.Gap)
		}
		busy += activity.Duration + longestGap
	}
	return max(lastOpening, p.StartTime) + busy
}

// lastActivityEnd is a time after which no activity can end.
func (p *Problem) lastActivityEnd() int64 {
	end := p.StartTime
	for i := range p.Activities {
		starts := p.Activities[i].Starts
		if len(starts) > 0 {
			_, longest := p.Task.Activities[i].Lengths()
			end = max(end, starts[len(starts)-1].last+int64(longest))
		}
	}
	return end
}
