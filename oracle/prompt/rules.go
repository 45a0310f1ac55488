package prompt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

func opening(task *model.Task) string {
	switch {
	case task.IsTrip():
		return "Plan a trip"
	case task.Kind == model.Travel:
		return "Plan an itinerary"
	}
	return "Fill a shopping cart"
}

func goal(task *model.Task) (lines []string) {
	terms := task.Terms()
	for k, term := range terms {
		meaning := term.Name.Meaning()
		if t := term.Tolerance; t != nil && t.Absolute+t.Relative > 0 {
			meaning += fmt.Sprintf(", to within %g or a share of %g of the best, whichever is more", t.Absolute, t.Relative)
			if term.Name == model.TermFinish {
				meaning += ", counting from the start's time"
			}
		}
		lines = append(lines, fmt.Sprintf("%d. %s %s.", k+1, term.Sense, meaning))
	}
	if len(terms) == 0 {
		return []string{"Any plan that keeps every rule and condition will do."}
	}
	if len(terms) > 1 {
		lines = append(lines, "A later goal only settles ties in the earlier ones.")
	}
	return append(lines, "A plan that is worse than the best fails, beyond any tolerance stated here. Ties pass.")
}

// rule is a sentence, and whether the task calls for it.
type rule struct {
	applies bool
	text    string
}

func applying(rules ...rule) (lines []string) {
	for _, r := range rules {
		if r.applies {
			lines = append(lines, "- "+r.text)
		}
	}
	return lines
}

const tests = `In "where", every test must hold: a value means equal, a list means any of, and gt, gte, lt, lte, not and contains mean what they say. ` +
	`What lacks the field does not match, even under "not". A list equals each of its entries, and text is compared without regard to letter case. ` +
	`A list of objects under "any" holds if all the tests of one of them do.`

const limits = `A limit measures the things in the plan that pass its "where": the "sum" of a field, where what lacks it counts 0 and "units" counts the things, ` +
	`or how many "distinct" values of a field they have, where each entry of a list is a value. An unknown adds nothing toward a min, and no plan may hold one that a max or a goal would read, unless it breaks that max as a soft condition.`

func rules(t *model.Task) []string {
	if t.Kind == model.Shopping {
		return orderRules(t)
	}
	return slices.Concat(itineraryRules(t), tripRules(t))
}

// absences are facts, which a reader could not tell from a list that was left out.
func absences(t *model.Task) []string {
	return applying(
		rule{t.IsTrip() && len(t.Services) == 0, "There are no services."},
		rule{t.Kind == model.Shopping && len(t.Coupons) == 0, "There are no coupons."},
	)
}

var committedLengths = map[model.Commitment]string{model.Robust: "max", model.Nominal: "nominal value", model.Possible: "min"}

func itineraryRules(t *model.Task) []string {
	has := func(is func(model.Activity) bool) bool { return slices.ContainsFunc(t.Activities, is) }
	return applying(
		rule{true, "The plan begins at the start's place. Steps do not overlap, and each begins where the party then is."},
		rule{t.End.At != "", "The plan ends at the end's place."},
		rule{t.End.At == "", "The plan ends with its last activity."},
		rule{true, "An activity is done at most once, and exactly once unless it is optional. It lasts its minutes (0 by default), or up to max_minutes, and lies whole inside one of its windows, if it has that field."},
		rule{has(func(a model.Activity) bool { return a.At == "" && a.Places == nil }) && !t.IsTrip(), `An activity without "at" happens where the one before it was.`},
		rule{has(func(a model.Activity) bool { return a.After != nil }), `"after" needs the other activity to be in the plan, and to end at least min_gap minutes earlier.`},
		rule{has(func(a model.Activity) bool {
			return slices.ContainsFunc(a.After, func(l model.Link) bool { return l.Tag != "" })
		}),
			`Where "after" names a tag, the plan needs another activity with that tag, and each one that it holds must end that much earlier.`},
		rule{has(func(a model.Activity) bool { return a.Places != nil }), `Where "at" is a list, the activity happens at any one of those places, and its step says at which, under "at".`},
		rule{len(t.Limits) > 0, limits + ` "of" says which things. Their minutes and cost are those that the plan is charged, for the whole party: an activity's length, and what a ride must allow for. ` +
			`A ride has its mode, from, to and attributes. Where "per" names a field, the limit holds for each of its values apart. ` + tests},
		rule{len(t.Limits) > 0 && t.IsTrip(), `A lodging counts once for each night. With per "day", a limit holds on each day; a service counts on the day of boarding, and a night on the day before it.`},
		rule{slices.ContainsFunc(t.Legs, func(l model.Leg) bool { return l.Hours != nil }),
			`A ride begins within its leg's "hours", if it has them, and with "every" only at their opening and each so many minutes after it. In a trip, they recur daily.`},
		rule{len(t.Choose) > 0, `A "choose" rule limits how many activities with its tag the plan holds.`},
		rule{true, "Places are joined only by the legs: from one to the other, or either way under both_ways. Waiting is free."},
		rule{!t.Transfers, "One leg leads from an activity to the next; two in a row are not allowed."},
		rule{t.Transfers, "Any chain of legs may lead from an activity to the next."},
		rule{true, fmt.Sprintf("Where minutes or an arrival have a min and a max, the plan must allow for the %s. A ride may not be stated shorter than its leg's min.",
			committedLengths[cmp.Or(t.Commitment, model.Robust)])},
		rule{!t.IsTrip(), "Where a ride is left out, or several legs fit its words, the fastest is charged, and then the cheapest."},
		rule{t.IsTrip(), "Where several legs fit a ride's words, the fastest is charged, and then the cheapest."},
		rule{t.Party.Size() > 1, "The cost of a leg or an activity, and a fare, is for one person, or for as many as its capacity. The party stays together, and pays for all."},
		rule{true, "The total is the sum of all that the plan pays for. What states no cost is free."},
	)
}

func tripRules(t *model.Task) []string {
	if !t.IsTrip() {
		return nil
	}
	hasOffsets := slices.ContainsFunc(t.Cities, func(c model.City) bool { return c.UTCOffset != nil })
	return applying(
		rule{true, fmt.Sprintf(`Days are numbered from 1, and each ends at its turn, %v of the next morning; until then, write 01:00 as "25:00". Times are local. `+
			"The start's time is on the first day, and the end's on the last.", t.Days.Span(2).Open)},
		rule{t.Days.Length != nil, `The days' "length" is the minutes from one midnight to the next.`},
		rule{hasOffsets, "A service departs by the clock of one city and arrives by that of the other, which differ by their utc_offset."},
		rule{true, `An activity without "at" is at the place that its id names. It does not last past a turn, and is not done on its closed days. ` +
			"Its windows recur daily, but for those days; one that closes before it opens runs past midnight."},
		rule{slices.ContainsFunc(t.Activities, func(a model.Activity) bool { return a.Hours != nil }), `The first entry of an activity's "hours" that names a day replaces its windows on that day.`},
		rule{slices.ContainsFunc(t.Lodging, func(l model.Lodging) bool { return l.Prices != nil }), `The first entry of a lodging's "prices" that names a day gives its price for the night after that day.`},
		rule{t.Days.From != nil || t.Days.Until != nil, `Activities lie between the days' "from" and "until". The party leaves its lodging no earlier, and is back no later. Services may run at any hour.`},
		rule{len(t.Services) > 0, `Only services join cities. They run on their days or else daily, and need a seat for each person. A ticket's times must be those of its timetable. ` +
			`"before" and "after" are minutes needed at the stations, and min_change those from one service's arrival to the next one's departure, unless a night is between. ` +
			"An arrival that is not after its departure is on the next day. If the latest arrival, with its \"after\", is past a turn, that night is on board, and nothing else begins before the turn."},
		rule{slices.ContainsFunc(t.Services, func(s model.Service) bool { return s.Every != nil }),
			`A service with "every" departs again each so many minutes, up to its "last" departure. Each run takes as long as the first.`},
		rule{true, "At each turn but the last, the party is at a lodging or on a service. Home is no lodging unless it is listed as one. " +
			`A lodging without "at" is at the place that its id names. By day the party may stop at the lodging that it comes from or goes to, and at no other; a stop allows another leg.`},
		rule{true, `A lodging's price is for a room and a night, and a room sleeps its capacity, or else everyone. The party takes as many rooms as it needs, at least its own "rooms" and no more than the lodging's. ` +
			"A stay is nights in a row with no service between them. It lasts at least min_nights, and on its first day the party is there, and not busy with an activity, at some moment of check_in."},
		rule{len(t.Daily) > 0, `A daily rule asks each day for at least "min" activities with its tag, or for "minutes" of them (under with_rides, with each leg straight before or after one, once, at its min), and allows at most "max". ` +
			`With both "min" and "minutes", either will do. Only those within its "hours" count, and min_gap runs from the end of one to the start of the next. ` +
			`Where a service divides a day, the rule applies to each part, but for one with no activity and no night at either end. ` +
			`Where a part begins or ends with a service, the first case of "arriving" or "leaving" whose "before" is later than the latest arrival or the departure, ` +
			"or that has none, replaces all three numbers. A part between two services must do what one of its two cases asks, and hold no more than either allows."},
		rule{len(t.Wishes) > 0, `A wish asks that "every" such thing in the plan, or at least "min" of "some" (1 by default), passes "where". "among" narrows the things that it is about. ` +
			`A lodging counts once for each night. A thing has its own fields, its attributes and its "city"; a service has from_city, to_city, the day, date and weekday of its departure, ` +
			`and its latest "arrive" and "minutes". ` + tests},
	)
}

func orderRules(t *model.Task) []string {
	coupons := len(t.Coupons) > 0
	stacking := cmp.Or(t.Stacking, model.Consume)
	return applying(
		rule{true, "A need is served by exactly its quantity of units (1 by default; up to that many if it is optional) that pass its tests. A unit serves one need at most. No more than a product's stock can be bought."},
		rule{slices.ContainsFunc(t.Needs, func(n model.Need) bool { return n.Range != nil || n.Measure != "" }),
			`A quantity with min or max is any within those, and an optional need has no min. With "measure", it counts that field of the units, and a unit that has none above 0 cannot serve.`},
		rule{true, tests},
		rule{len(t.Limits) > 0, limits + ` The things are all units, bundled ones too. With "per", it holds for each value of that field that some unit in the cart has.`},
		rule{t.Distinct, "No product serves two needs."},
		rule{t.Extras, "The cart may also hold units that serve no need."},
		rule{!t.Extras, "Every unit must serve a need."},
		rule{coupons, `A coupon is used on a group: the whole cart or, by its scope, one brand or one store of your choice. Its base is the price of the group's units that pass its "where" and are in no bundle. ` +
			"Using it n times on a group needs a base above 0 and of at least n × threshold, and takes n × amount, but no more than the base. A percent coupon is used at most once on a group, " +
			"and takes that percent of the whole base, rounded down to the cent, up to its cap. A coupon is used at most count times in all (1 by default), and not with one that it excludes or that excludes it."},
		rule{coupons && t.Rounding != model.Rounding{}, `In place of that, a percent is rounded to a multiple of the rounding's unit (0.01 by default): down or, under half_up, to the nearest. It is never more than the base.`},
		rule{coupons && stacking == model.Consume, "Each cent spent backs at most one coupon's threshold. A unit's price may be split between coupons."},
		rule{coupons && stacking == model.Independent, "Each coupon's base is judged by itself, so the same money may back several."},
		rule{coupons && stacking == model.Sequential, "Brand and store coupons come first, each judged by itself. All their discounts lower the base of a cart coupon, in full even if a part is lost."},
		rule{coupons, "Goods bear only their own discounts: together the coupons take the most that can be laid on the units in their bases, with no unit bearing more than its price. The rest is lost."},
		rule{len(t.Bundles) > 0, "A bundle sells its items at its price, at most count times (1 by default). Its units use stock and serve needs. Its price counts toward free shipping, and toward no coupon."},
		rule{slices.ContainsFunc(t.Bundles, func(b model.Bundle) bool { return b.Units > 0 }),
			`A bundle with "units" is a set of any so many units of one store that pass its "where". It costs its price or else that of its units, less the "free" cheapest. ` +
				`Its line lists the units of all its sets, as "items": {PRODUCT: N}, and the dearest of them form the first set, and so on.`},
		rule{len(t.Pricing) > 0, `Under "pricing", the units of a product that are in no bundle are none, or at least min_quantity and a multiple of step. ` +
			`All of them cost the price of the last break whose "from" they reach.`},
		rule{slices.ContainsFunc(t.Shipping, func(s model.Shipping) bool { return s.MinOrder > 0 }), "If anything is bought at a store, its subtotal before coupons must reach its min_order."},
		rule{slices.ContainsFunc(t.Shipping, func(s model.Shipping) bool { return s.AfterCoupons }),
			"Under after_coupons, the subtotal that must reach free_from is less the whole discount of each coupon that has some of the store's goods in its base."},
		rule{len(t.Shipping) > 0, "A store's fee is due if anything is bought there, unless its subtotal before coupons reaches free_from."},
		rule{true, "The total is the goods, less the discounts that they bear, plus any shipping."},
	)
}
