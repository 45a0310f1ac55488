package report

import (
	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
)

// pairID has the kind too: twins differ in one value, so tasks of two kinds share a name only by accident.
type pairID struct {
	kind model.Kind
	name string
}

func pairOf(task *model.Task) pairID { return pairID{task.Kind, task.Pair} }

// pairSizes counts the tasks of each pair.
func pairSizes(tasks []*model.Task) map[pairID]int {
	sizes := map[pairID]int{}
	for _, task := range tasks {
		if task.Pair != "" {
			sizes[pairOf(task)]++
		}
	}
	return sizes
}

// byPair puts twins together, and any other task alone, in the order of the first of each.
func byPair(scores []score) (groups [][]score) {
	places := map[pairID]int{}
	for _, s := range scores {
		place, isTwin := places[pairOf(s.task)]
		if !isTwin {
			place = len(groups)
			groups = append(groups, nil)
		}
		if s.task.Pair != "" {
			places[pairOf(s.task)] = place
		}
		groups[place] = append(groups[place], s)
	}
	return groups
}

// clustersOf measures each task.
func clustersOf(scores []score, measure func(score) float64) (clusters []cluster) {
	for _, group := range byPair(scores) {
		c := cluster{size: float64(len(group))}
		for _, s := range group {
			c.sum += measure(s)
		}
		clusters = append(clusters, c)
	}
	return clusters
}

// bothRight gives, for each pair, the chance that an answer drawn for each of its tasks passes. A pair is left out if it
// has only one task, or if one of its tasks is not among the scores.
func bothRight(scores []score) (pairs []cluster, leftOut int) {
	for _, group := range byPair(scores) {
		size := group[0].pairSize
		if size == 0 {
			continue
		}
		if size == 1 || len(group) < size {
			leftOut++
			continue
		}
		chance := 1.0
		for _, s := range group {
			chance *= s.passRate()
		}
		pairs = append(pairs, cluster{1, chance})
	}
	return pairs, leftOut
}

// twins adds the share of pairs with both right, and gives its bar. Without a pair there is neither.
func (s *section) twins(scores []score) (bars []bar) {
	pairs, leftOut := bothRight(scores)
	if len(pairs) > 0 {
		rate := estimateRate(pairs)
		s.figure("both twins right", "%s", rate.rateWords(text.Several(len(pairs), "pair")))
		bars = append(bars, rate.bar("both twins"))
	}
	s.brokenPairs(leftOut)
	return bars
}

func (s *section) brokenPairs(count int) {
	if count > 0 {
		s.figure("no twin", "%s left out, as a twin is not in the rates", text.Several(count, "pair"))
	}
}
