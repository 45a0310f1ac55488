package generate

import (
	"math/rand/v2"

	"github.com/planoracle/planoracle/model"
)

// dice makes choices in whole numbers only, which every machine computes alike.
// A seed's tasks depend on the order and the ranges of all draws, even of those whose result is not used.
type dice struct{ random *rand.Rand }

func (d dice) below(n int) int             { return d.random.IntN(n) }
func (d dice) between(least, most int) int { return least + d.below(most-least+1) }
func (d dice) chance(percent int) bool     { return d.below(100) < percent }

// percentOf draws a share of an amount, from least to most percent, rounded down.
func (d dice) percentOf(amount, least, most int) int { return amount * d.between(least, most) / 100 }

func pick[T any](d dice, options ...T) T { return options[d.below(len(options))] }

// some picks a number of options, each at most once.
func some[T any](d dice, count int, options []T) (picked []T) {
	for _, i := range d.random.Perm(len(options))[:count] {
		picked = append(picked, options[i])
	}
	return picked
}

func shuffled[T any](d dice, options []T) []T { return some(d, len(options), options) }

// nextMultiple is the least multiple of step that is above an amount.
func nextMultiple(amount, step int) int { return amount/step*step + step }

// Short names for the model's values.

const cent = model.Money(1)

func whole(amount int) model.Money     { return model.Money(amount) * 100 * cent }
func minutes(count int) model.Duration { return model.Duration(count) * model.Minute }
func clock(minute int) model.Time      { return model.Time(minutes(minute)) }
func oClock(hour int) model.Time       { return clock(60 * hour) }
func number(n int) model.Value         { return (model.Number(n) * model.One).Value() }
func tenths(n int) model.Value         { return (model.Number(n) * model.One / 10).Value() }
func is(v model.Value) model.Test      { return model.Test{AnyOf: []model.Value{v}} }
func unknown[T any]() *model.Fact[T]   { return &model.Fact[T]{Unknown: true} }

func minimize(name model.TermName) model.Term { return model.Term{Sense: model.Minimize, Name: name} }
