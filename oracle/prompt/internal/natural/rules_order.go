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
		w.sayIf(w.choosesGroups(), "rule.coupons.groups"),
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
		rules = append(rules, w.sentences(w.say("stacking."+string(cmp.Or(t.Stacking, model.Consume))), w.say("rule.coupons.spill")))
	}
	return rules
}

// choosesGroups holds if some coupon is for a brand or a store of the buyer's choice.
func (w *writer) choosesGroups() bool { return w.said["scope.brand"] || w.said["scope.store"] }
