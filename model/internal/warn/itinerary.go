package warn

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// itinerary looks for the slips that a day and a trip share.
func (f *slipFinder) itinerary() {
	joined := joinedPlaces(f.task)
	f.placesWithTypos(joined)
	f.activitiesNamedLikePlaces(joined)
	f.noWayBack(joined)
	f.modesWithoutLegs()
	f.tagsWithoutActivities()
	f.rewardsMissing()
}

// joinedPlaces are those that a leg, a matrix or a service names.
func joinedPlaces(t *spec.Task) *nameSet {
	joined := &nameSet{}
	for i := range t.Legs {
		joined.add(t.Legs[i].From)
		joined.add(t.Legs[i].To)
	}
	for i := range t.Matrices {
		for _, name := range t.Matrices[i].Places {
			joined.add(name)
		}
	}
	for i := range t.Services {
		joined.add(t.Services[i].From)
		joined.add(t.Services[i].To)
	}
	return joined
}

// placesWithTypos finds two spellings of one place: one that nothing leads to, or one at which nothing happens.
func (f *slipFinder) placesWithTypos(joined *nameSet) {
	t := f.task
	var visited nameSet
	visit := func(name string, path func() spec.Path) {
		if name != "" && !visited.has[name] && !joined.has[name] {
			if meant, found := f.nearest(name, &joined.lexicon); found {
				f.warn(path(), fmt.Sprintf("nothing leads to or from %q", name), didYouMean(meant))
			}
		}
		visited.add(name)
	}
	visit(t.Start.At, func() spec.Path { return spec.Path{"start", "at"} })
	visit(t.End.At, func() spec.Path { return spec.Path{"end", "at"} })
	for i := range t.Activities {
		visit(t.Activities[i].At, func() spec.Path { return entryPath("activities", i, "at") })
		for k, name := range t.Activities[i].Places {
			visit(name, func() spec.Path { return entryPath("activities", i, "at", strconv.Itoa(k)) })
		}
		if t.IsTrip() && t.Activities[i].At == "" && t.Activities[i].Places == nil {
			visit(t.Activities[i].ID, func() spec.Path { return entryPath("activities", i, "id") })
		}
	}
	for i := range t.Lodging {
		visit(t.Lodging[i].Place(), func() spec.Path { return entryPath("lodging", i) })
	}
	f.deadEnds(joined, &visited)
}

// deadEnds finds a place that just one leg or service names, and that is spelled almost like one that is in use.
func (f *slipFinder) deadEnds(joined, visited *nameSet) {
	t := f.task
	if !slices.ContainsFunc(joined.names, func(name string) bool { return !visited.has[name] }) {
		return
	}
	mentions := map[string]int{}
	eachEnd(t, func(name, _ string, _ int, _ string) { mentions[name]++ })
	for i := range t.Matrices {
		for _, name := range t.Matrices[i].Places {
			mentions[name] += len(t.Matrices[i].Places)
		}
	}
	var inUse lexicon
	for _, name := range joined.names {
		if visited.has[name] || mentions[name] > 1 {
			inUse.names = append(inUse.names, name)
		}
	}
	eachEnd(t, func(name, list string, i int, field string) {
		if visited.has[name] || mentions[name] > 1 {
			return
		}
		if meant, found := f.nearest(name, &inUse); found {
			f.warn(entryPath(list, i, field), fmt.Sprintf("nothing happens at %q, and nothing else leads there", name), didYouMean(meant))
		}
	})
}

// eachEnd visits both ends of each leg and service.
func eachEnd(t *spec.Task, visit func(name, list string, i int, field string)) {
	for i := range t.Legs {
		visit(t.Legs[i].From, "legs", i, "from")
		visit(t.Legs[i].To, "legs", i, "to")
	}
	for i := range t.Services {
		visit(t.Services[i].From, "services", i, "from")
		visit(t.Services[i].To, "services", i, "to")
	}
}

// activitiesNamedLikePlaces finds a day's activity that is written as a trip's, where the id names the place.
func (f *slipFinder) activitiesNamedLikePlaces(joined *nameSet) {
	if f.task.IsTrip() {
		return
	}
	for i, a := range f.task.Activities {
		if a.At != "" || a.Places != nil {
			continue
		}
		meant, found := a.ID, joined.has[a.ID]
		if !found {
			meant, found = f.nearest(a.ID, &joined.lexicon)
		}
		if found {
			cause := fmt.Sprintf(`%q is named like a place, but without "at" it happens wherever the party is`, a.ID)
			f.warn(entryPath("activities", i, "id"), cause, fmt.Sprintf("add at: %q", meant))
		}
	}
}

// noWayBack finds a round trip on legs that were meant to go both ways.
func (f *slipFinder) noWayBack(joined *nameSet) {
	t := f.task
	home := t.End.At
	if home != t.Start.At || !joined.has[home] || len(t.Matrices) > 0 || len(t.Services) > 0 {
		return
	}
	if !slices.ContainsFunc(t.Legs, func(leg spec.Leg) bool { return leg.BothWays || leg.To == home }) {
		f.warn(spec.Path{"end", "at"}, fmt.Sprintf("legs lead from %q, and none leads back", home), "a leg goes one way unless it has both_ways: true")
	}
}

// modesWithoutLegs finds a term minutes:MODE that is always 0, and a mode that escapes one by a typo.
func (f *slipFinder) modesWithoutLegs() {
	var modes *nameSet
	for i, term := range f.task.Objective {
		mode, byMode := term.Name.Mode()
		if !byMode {
			continue
		}
		if modes == nil {
			modes = modesOf(f.task)
		}
		at := entryPath("objective", i, string(term.Sense))
		if !modes.has[mode] {
			cause := fmt.Sprintf("no leg or service has the mode %q, so this term is always 0", mode)
			f.warn(at, cause, f.fixOr(mode, &modes.lexicon, `give the legs that "mode", or remove the term`))
		} else if other, found := f.nearest(mode, &modes.lexicon); found {
			f.warn(at, fmt.Sprintf("this term counts the mode %q, and not %q", mode, other), "write them alike")
		}
	}
}

func modesOf(t *spec.Task) *nameSet {
	modes := &nameSet{}
	for i := range t.Legs {
		modes.add(t.Legs[i].Mode)
	}
	for i := range t.Matrices {
		modes.add(t.Matrices[i].Mode)
	}
	for i := range t.Services {
		modes.add(t.Services[i].Mode)
	}
	return modes
}

// tagsWithoutActivities finds a rule about a tag that nothing has, and an activity that escapes a rule by a typo.
func (f *slipFinder) tagsWithoutActivities() {
	t := f.task
	if len(t.Activities) == 0 || len(t.Choose)+len(t.Daily) == 0 {
		return
	}
	var tags, ruled nameSet
	for i := range t.Activities {
		for _, tag := range t.Activities[i].Tags {
			tags.add(tag)
		}
	}
	rule := func(list string, i int, tag string) {
		if tags.has[tag] {
			ruled.add(tag)
			return
		}
		fix := f.fixOr(tag, &tags.lexicon, `add it to the activities' "tags", or remove the rule`)
		f.warn(entryPath(list, i, "tag"), fmt.Sprintf("no activity has the tag %q", tag), fix)
	}
	for i := range t.Choose {
		rule("choose", i, t.Choose[i].Tag)
	}
	for i := range t.Daily {
		rule("daily", i, t.Daily[i].Tag)
	}
	f.tagsWithTypos(&ruled)
}

func (f *slipFinder) tagsWithTypos(ruled *nameSet) {
	var seen nameSet
	for i, a := range f.task.Activities {
		for k, tag := range a.Tags {
			if ruled.has[tag] || seen.has[tag] {
				continue
			}
			seen.add(tag)
			if meant, found := f.nearest(tag, &ruled.lexicon); found && !slices.Contains(a.Tags, meant) {
				f.warn(entryPath("activities", i, "tags", strconv.Itoa(k)), fmt.Sprintf("no rule counts the tag %q", tag), didYouMean(meant))
			}
		}
	}
}

// rewardsMissing finds a reward to maximize where every plan has none.
func (f *slipFinder) rewardsMissing() {
	t := f.task
	if len(t.Activities) == 0 || slices.ContainsFunc(t.Activities, func(a spec.Activity) bool { return a.Reward != 0 }) {
		return
	}
	for i, term := range t.Objective {
		if term.Name == spec.TermReward {
			f.warn(entryPath("objective", i, string(term.Sense)), "no activity has a reward, so this term is always 0", `give the activities a "reward", or use the term "count"`)
		}
	}
}
