package natural

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

func (w *writer) orderRules() []string {
	t := w.task
	hasSets := w.said["bundle.set"]
	return slices.Concat(
		[]string{
			w.sentences(
				w.sayEither(t.Extras, "rule.extras", "rule.no_extras"),
				w.sayIf(len(t.Needs) > 1, "rule.one_need"),
				w.sayIf(t.Distinct, "rule.distinct"),
				w.sayIf(w.said["need.some"], "rule.measure"),
				w.sayIf(w.said["field.product.stock"], "rule.stock"),
			),
			w.sentences(
				w.sayIf(w.said["column.breaks"], "rule.breaks"),
				w.sayIf(w.said["column.breaks"] && len(t.Coupons) > 0, "rule.breaks.coupons"),
				w.sayIf(w.said["column.breaks"] && w.hasStoreThresholds(), "rule.breaks.shipping"),
				w.sayIf(w.said["column.min_quantity"] || w.said["column.step"], "rule.steps"),
				w.sayIf(len(t.Pricing) > 0 && len(t.Bundles) > 0, "rule.pricing.bundles"),
			),
			w.sentences(
				w.sayIf(len(t.Bundles) > 0, "rule.bundles"),
				w.sayIf(len(t.Bundles) > 0 && len(t.Coupons) > 0, "rule.bundles.coupons"),
				w.sayIf(hasSets, "rule.sets"),
				w.sayIf(w.said["bundle.free"], "rule.sets.order"),
			),
		},
		w.couponRules(),
		[]string{
			w.sentences(
				w.sayIf(len(t.Shipping) > 0, "rule.shipping"),
				w.sayIf(w.said["column.free_from"], "rule.shipping.free"),
				w.sayIf(w.said["shipping.after_coupons"], "rule.shipping.after_coupons"),
				w.sayIf(w.said["column.min_order"], "rule.shipping.min_order"),
			),
			w.say("rule.total.order", w.sayIf(len(t.Coupons) > 0, "total.coupons"), w.sayIf(len(t.Shipping) > 0, "total.shipping")),
		},
	)
}

func (w *writer) couponRules() []string {
	t := w.task
	if len(t.Coupons) == 0 {
		return nil
	}
	repeats := func(c model.Coupon) bool { return c.Copies() > 1 && c.Amount != nil }
	use := w.sentences(
		w.say("rule.coupons"),
		w.sayOf("rule.coupons.groups", w.groups()),
		w.sayIf(slices.ContainsFunc(t.Coupons, repeats), "rule.coupons.repeats"),
		w.sayIf(w.said["column.excludes"], "rule.coupons.excludes"),
	)
	rules := []string{use}
	if w.said["coupon.percent"] {
		unit := cmp.Or(ifSet(t.Rounding.Unit, model.Money.String), model.Cent.String())
		rounding := w.say("rounding."+string(cmp.Or(t.Rounding.Mode, model.RoundDown)), unit)
		mayRecur := func(c model.Coupon) bool { return c.Copies() > 1 && c.Percent != nil }
		rules = append(rules, w.sentences(w.say("rule.coupons.percent", rounding), w.sayIf(slices.ContainsFunc(t.Coupons, mayRecur), "rule.coupons.percent.once")))
	}
	if len(t.Coupons) > 1 {
		rules = append(rules, w.sentences(w.stacking(), w.say("rule.coupons.spill")))
	}
	return rules
}

// stacking words sequential coupons as independent ones where none of them comes before another.
func (w *writer) stacking() string {
	t := w.task
	onCart := func(c model.Coupon) bool { return c.OnCart() }
	if t.Stacking == model.Sequential && w.groups() != "" && slices.ContainsFunc(t.Coupons, onCart) {
		return w.say("stacking.sequential", w.groups())
	}
	consumes := cmp.Or(t.Stacking, model.Consume) == model.Consume
	return w.sentences(
		w.sayEither(consumes, "stacking.consume", "stacking.independent"),
		w.sayIf(consumes && w.said["coupon.percent"], "stacking.consume.percent"),
		w.say("stacking.undiscounted"),
	)
}

// groups says what the buyer chooses for some coupon: a brand, a store or either. It may be empty.
func (w *writer) groups() string {
	return w.anyOf(present([]string{w.sayIf(w.said["scope.brand"], "field.any.brand"), w.sayIf(w.said["scope.store"], "field.any.store")}))
}

func (w *writer) hasStoreThresholds() bool {
	return w.said["column.free_from"] || w.said["column.min_order"]
}
