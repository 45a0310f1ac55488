package draft

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// dice makes choices in whole numbers only, which every machine computes alike.
// A seed's tasks depend on the order and the ranges of all draws, even of those whose result is not used.
type dice struct{ random *rand.Rand }

func (d dice) below(n int) int             { return d.random.IntN(n) }
func (d dice) between(least, most int) int { return least + d.below(most-least+1) }
func (d dice) within(r model.Range) int    { return d.between(r.Min, *r.Max) }
func (d dice) chance(percent int) bool     { return d.below(100) < percent }

// percentOf draws a share of an amount, from least to most percent, rounded down.
func (d dice) percentOf(amount, least, most int) int { return amount * d.between(least, most) / 100 }

// weighted takes weights of which some are above 0.
func (d dice) weighted(weights Weights) model.Cause {
	causes := slices.Sorted(maps.Keys(weights))
	left := d.below(weights.total())
	for left >= weights[causes[0]] {
		left -= weights[causes[0]]
		causes = causes[1:]
	}
	return causes[0]
}

func pick[T any](d dice, options ...T) T { return options[d.below(len(options))] }

// some picks a number of options, each at most once, or all if there are fewer.
func some[T any](d dice, count int, options []T) (picked []T) {
	for _, i := range d.random.Perm(len(options))[:min(count, len(options))] {
		picked = append(picked, options[i])
	}
	return picked
}

func shuffled[T any](d dice, options []T) []T { return some(d, len(options), options) }
