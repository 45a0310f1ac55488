package validate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// links checks each activity's "after", given the index of each id.
func (v *validator) links(ids map[string]int) {
	activities := v.task.Activities
	tagged := map[string][]int{}
	if slices.ContainsFunc(activities, func(a spec.Activity) bool { return slices.ContainsFunc(a.After, isToTag) }) {
		for i := range activities {
			for _, tag := range activities[i].Tags {
				tagged[tag] = append(tagged[tag], i)
			}
		}
	}
	for i := range activities {
		for k := range activities[i].After {
			v.link(i, k, ids, tagged)
		}
	}
	v.linksFormDAG(ids, tagged)
}

func isToTag(link spec.Link) bool { return link.Tag != "" }

// link checks link k of activity i.
func (v *validator) link(i, k int, ids map[string]int, tagged map[string][]int) {
	a, at := &v.task.Activities[i], place{"activities", i}
	link, field := a.After[k], fmt.Sprint("after/", k)
	isOther := func(other int) bool { return other != i }
	switch {
	case v.fault != nil:
		return
	case !isToTag(link):
		v.refer(at, field+"/activity", "activity", link.Activity, ids)
	case link.Activity != "":
		v.fail(at, field, `a link has either "activity" or "tag"`)
	case !slices.ContainsFunc(tagged[link.Tag], isOther):
		others := slices.DeleteFunc(slices.Sorted(maps.Keys(tagged)), func(tag string) bool { return tag == link.Tag })
		v.fail(at, field+"/tag", "no other activity has the tag %q%s", link.Tag, spec.Suggest(link.Tag, others))
	}
	within(v, at, field+"/min_gap", &link.MinGap, spec.MaxDuration)
	if link.Activity == a.ID {
		v.fail(at, field, "an activity cannot come after itself")
	}
	if slices.ContainsFunc(a.After[:k], func(l spec.Link) bool { return l.Name() == link.Name() }) {
		v.fail(at, field, "%q is listed twice", link.Name())
	}
}

// linksFormDAG takes a link to a tag as one to each other activity that has it.
func (v *validator) linksFormDAG(ids map[string]int, tagged map[string][]int) {
	activities := v.task.Activities
	predecessors := func(link spec.Link) []int {
		if isToTag(link) {
			return tagged[link.Tag]
		}
		return []int{ids[link.Activity]}
	}
	forward := false // links that all point up the list cannot form a cycle
	for i := 0; i < len(activities) && v.fault == nil; i++ {
		forward = forward || slices.ContainsFunc(activities[i].After, func(l spec.Link) bool { return slices.Max(predecessors(l)) > i })
	}
	if !forward {
		return
	}
	links := simple.NewDirectedGraph()
	for i := range activities {
		for _, link := range activities[i].After {
			for _, before := range predecessors(link) {
				if before != i {
					links.SetEdge(simple.Edge{F: simple.Node(before), T: simple.Node(i)})
				}
			}
		}
	}
	_, err := topo.SortStabilized(links, nil)
	if cycles, ok := errors.AsType[topo.Unorderable](err); ok {
		var names []string
		for _, node := range cycles[0] {
			names = append(names, fmt.Sprintf("%q", activities[node.ID()].ID))
		}
		v.fail(place{"activities", int(cycles[0][0].ID())}, "after", "the links of %s form a cycle", strings.Join(names, ", "))
	}
}
