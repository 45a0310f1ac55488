package model_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/brute"
)

const (
	doubtfulOrder = `
version: 1
id: t
kind: shopping
products: [{id: p.1, price: ?price, stock: ?stock, size: {width: ?width}, uses: ?uses}]
needs: [{id: n, where: {size.width: {gte: ?least}, uses: ?use}}]
budget: {max: 10}
fixed: [needs.n]
`
	doubtfulTrip = `
version: 1
id: t
kind: travel
days: {count: 2}
start: {at: h}
end: {at: h}
legs: [{from: h, to: x, mode: bus, minutes: ?ride}, {from: h, to: x, mode: taxi, minutes: ?ride, attributes: {steps: ?steps}}]
activities: [{id: a, at: [x, h], minutes: ?stay, windows: ?hours}]
lodging: [{id: inn, at: x, rooms: ?rooms, attributes: {stars: 3}}]
services: [{id: s, from: h, to: x, depart: "9:00", arrive: "10:00", classes: [{class: a.b, seats: ?seats}, {class: a, seats: 1}]}]
wishes: [{id: w, every: lodging, where: {stars: ?stars}}]
`
)

var gap = regexp.MustCompile(`\?\w+`)

func TestAValueThatTheUserKnowsIsReadAsIfTheTaskHadIt(t *testing.T) {
	facts := map[string]struct{ id, value string }{
		"?price": {"products.p.1.price", "4.5"}, "?stock": {"products.p.1.stock", "2"}, "?width": {"products.p.1.size.width", "40"},
		"?uses": {"products.p.1.uses", "[desk, bed]"}, "?least": {"needs.n.where.size.width", "30"}, "?use": {"needs.n.where.uses", "[bed, wall]"},
		"?ride": {"legs.h.x.minutes", "{min: 5, max: 9}"}, "?steps": {"legs.h.x.attributes.steps", "false"},
		"?stay": {"activities.a.minutes", "30"}, "?hours": {"activities.a.windows", `[[9:00, "17:00"]]`},
		"?rooms": {"lodging.inn.rooms", "1"}, "?seats": {"services.s.classes.a.b.seats", "0"}, "?stars": {"wishes.w.where.stars", "{gte: 3}"},
	}
	for _, template := range []string{doubtfulOrder, doubtfulTrip} {
		want, err := model.ParseTask([]byte(gap.ReplaceAllStringFunc(template, func(name string) string { return facts[name].value })))
		require.NoError(t, err)
		knows := "user:\n  knows:\n"
		for _, name := range slices.Compact(gap.FindAllString(template, -1)) {
			knows += "    " + facts[name].id + ": " + facts[name].value + "\n"
		}
		task, err := model.ParseTask([]byte(gap.ReplaceAllString(template, "unknown") + knows))
		require.NoError(t, err)
		before := brute.Shown{Value: task}.String()
		got, err := task.Supplied(task.User.Knows)
		require.NoError(t, err)
		assert.Equal(t, brute.Shown{Value: want}.String(), brute.Shown{Value: got}.String())
		assert.Equal(t, before, brute.Shown{Value: task}.String())
	}
}

func TestABadUserIsRefusedWithItsPlace(t *testing.T) {
	for field, want := range map[string]string{
		"user: {knows: {products.p.1.stok: 1}}":                           `line 9: user.knows.products.p.1.stok: the task has no such unknown; did you mean "products.p.1.stock"?`,
		"user: {knows: {products.p.1.price: 1, products.p.1.stock: few}}": `user.knows.products.p.1.stock: expected a whole number`,
		"user: {knows: {products.p.1.price: -1, products.p.1.stock: 1}}":  `user.knows.products.p.1.price: products[0].price: -1.00 is negative`,
		"user: {knows: {products.p.1.price: unknown}}":                    `expected a value; leave out what is not known`,
		"user: {accepts: [{condition: budget.mx, to: 11}]}":               `user.accepts[0]: cannot relax "budget.mx": the task has no such condition; did you mean "budget.max"?`,
		"user: {accepts: [{condition: budget.max, to: 10}]}":              `user.accepts[0].to: budget.max is 10, which 10 does not relax`,
		"user: {accepts: [{condition: needs.n}]}":                         `it is fixed`,
		"user: {accepts: [{to: 1}]}":                                      `user.accepts[0].condition: this field is required`,
		"user: {max_calls: 3}":                                            `user.max_calls: unknown field`,
		"max_calls: 0":                                                    `max_calls: it must be at least 1`,
	} {
		_, err := model.ParseTask([]byte(gap.ReplaceAllString(doubtfulOrder, "unknown") + field))
		assert.ErrorContains(t, err, want)
	}
}
