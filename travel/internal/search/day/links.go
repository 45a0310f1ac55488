package day

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// A link to a tag is compiled in three parts. A required activity with the tag is a predecessor like any other. An optional
// one is Earlier: a plan need not hold it, but cannot do it afterwards. That the plan holds one at all is a measure.

// compileLinks also finds the required activities.
func (p *Problem) compileLinks() {
	all := p.Task.Activities
	indexOf := make(map[string]int32, len(all))
	for i := range all {
		indexOf[all[i].ID] = int32(i)
	}
	for i := range all {
		for _, link := range all[i].After {
			if link.Tag == "" {
				p.addLink(indexOf[link.Activity], int32(i), int64(link.MinGap))
			} else if !slices.Contains(p.linkedTags, link.Tag) {
				p.linkedTags = append(p.linkedTags, link.Tag)
			}
		}
	}
	p.Required = p.NewSet()
	for i := range all {
		_, soft := terms.SoftWeight(p.Task, &all[i])
		if !all[i].Optional && !soft {
			p.require(int32(i))
		}
	}
	for i := range all {
		for _, link := range all[i].After {
			if link.Tag != "" {
				p.addTagLink(int32(i), link)
			}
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
	p.addGap(first, then, gap)
}

func (p *Problem) addTagLink(then int32, link model.Link) {
	gap := int64(link.MinGap)
	for first := range int32(len(p.Activities)) {
		switch {
		case first == then || !slices.Contains(p.Task.Activities[first].Tags, link.Tag):
		case p.Required.Has(first):
			p.addLink(first, then, gap)
		default:
			p.Activities[then].Earlier = append(p.Activities[then].Earlier, Link{Activity: first, Gap: gap})
			p.Activities[first].Later = append(p.Activities[first].Later, Link{Activity: then, Gap: gap})
			p.addGap(first, then, gap)
		}
	}
}

func (p *Problem) addGap(first, then int32, gap int64) {
	if gap == 0 {
		return
	}
	waiting := &p.Activities[then]
	if waiting.GapIndex == None {
		waiting.GapIndex = len(p.Gapped)
		p.Gapped = append(p.Gapped, then)
	}
	p.Activities[first].Gaps = append(p.Activities[first].Gaps, Gap{Index: waiting.GapIndex, Length: gap})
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

// addTagMeasure limits a plan to those that hold an activity with a tag if they hold one that comes after it. Each of the
// latter adds 1 to a sum that may not pass 0, and each of the former makes up for them all. One that is both counts as the
// latter, as it needs another. No measure is needed where a required activity has the tag.
func (p *Problem) addTagMeasure(tag string) {
	all := p.Task.Activities
	comesAfter := func(i int) bool {
		return slices.ContainsFunc(all[i].After, func(link model.Link) bool { return link.Tag == tag })
	}
	var followers model.Number
	for i := range all {
		if comesAfter(i) {
			followers++
		} else if p.Required.Has(int32(i)) && slices.Contains(all[i].Tags, tag) {
			return
		}
	}
	p.addMeasure(Measure{unit: 1}, model.Minimize, 0, func(i int, _ *Place) model.Number {
		switch {
		case comesAfter(i):
			return 1
		case slices.Contains(all[i].Tags, tag):
			return -followers
		}
		return 0
	})
}

// AfterLinks is when an activity's gaps are over, from some time on. ends has the end of each activity so far, and Never
// for the others. It is Never if a predecessor is missing.
func (a *Activity) AfterLinks(now int64, ends []int64) int64 {
	for _, link := range a.Predecessors {
		now = max(now, ends[link.Activity]+link.Gap)
	}
	for _, link := range a.Earlier {
		if end := ends[link.Activity]; end != Never {
			now = max(now, end+link.Gap)
		}
	}
	return min(now, Never)
}
