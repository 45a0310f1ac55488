package validate

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// The limits on daily rules and wishes. A search keeps a few bytes for each rule in every partial plan.
const (
	MaxDailyRules = 8
	MaxGapRules   = 4
	maxQuota      = 100
	maxWishes     = 500
)

func (v *validator) dailyRules(tags spellings) {
	t := v.task
	v.count("daily", len(t.Daily), MaxDailyRules)
	index(v, "daily", t.Daily, func(r *spec.DailyRule) string { return r.ID })
	gaps, timed := 0, 0
	for i := range t.Daily {
		r, at := &t.Daily[i], place{"daily", i}
		v.require(r.Tag != "", at, "tag")
		if hint := spec.Suggest(r.Tag, tags.names()); hint != "" && tags[spec.Fold(r.Tag)].name == "" && len(r.Tag) > 2 {
			v.fail(at, "tag", "no activity has the tag %q%s", r.Tag, hint)
		}
		tags.add(v, at, "tag", r.Tag)
		within(v, at, "min_gap", &r.MinGap, maxDayHours)
		v.dailyWindow(at, "hours", r.Hours)
		v.quota(at, "", r.Quota)
		v.quotaCases(at, "arriving", r.Arriving)
		v.quotaCases(at, "leaving", r.Leaving)
		countsMinutes := slices.ContainsFunc(r.Quotas(), func(q spec.Quota) bool { return q.Minutes > 0 })
		if countsMinutes {
			timed++
		}
		if r.MinGap > 0 {
			gaps++
		}
		switch {
		case !spec.LimitsCount(r) && r.MinGap == 0:
			v.fail(at, "", "the rule asks for nothing; give it min, max, minutes or min_gap")
		case r.Hours != nil && (r.MinGap > 0 || slices.ContainsFunc(r.Quotas(), func(q spec.Quota) bool { return q.Max != nil })):
			v.fail(at, "hours", "a rule with hours asks only for a least; put max and min_gap into a rule of their own")
		case r.WithRides && !countsMinutes:
			v.fail(at, "with_rides", "the rule counts no minutes")
		case r.WithRides && t.Transfers:
			v.fail(at, "with_rides", "with transfers, a ride could be drawn out at will")
		case timed > 1:
			v.fail(at, "minutes", "only one daily rule may count minutes")
		case gaps > MaxGapRules:
			v.fail(at, "min_gap", "at most %d daily rules may have a gap", MaxGapRules)
		}
	}
}

func (v *validator) quota(at place, prefix string, q spec.Quota) {
	v.countRange(at, prefix, q.Min, q.Max, maxQuota)
	within(v, at, prefix+"minutes", &q.Minutes, maxDayHours)
}

func (v *validator) quotaCases(at place, field string, cases []spec.QuotaCase) {
	for k, c := range cases {
		prefix := fmt.Sprint(field, "/", k, "/")
		v.quota(at, prefix, c.Quota)
		within(v, at, prefix+"before", c.Before, spec.Time(spec.MaxDuration))
		if k > 0 && (cases[k-1].Before == nil || c.Before != nil && *c.Before <= *cases[k-1].Before) {
			v.fail(at, fmt.Sprint(field, "/", k), "the case before it always comes first; list them from early to late")
		}
	}
}

func (v *validator) wishes() {
	t := v.task
	v.count("wishes", len(t.Wishes), maxWishes)
	index(v, "wishes", t.Wishes, func(w *spec.Wish) string { return w.ID })
	fields := map[spec.ThingKind][]string{}
	for _, kind := range []spec.ThingKind{spec.Activities, spec.Lodgings, spec.Services} {
		fields[kind] = v.thingFields(kind)
	}
	for i := range t.Wishes {
		w, at := &t.Wishes[i], place{"wishes", i}
		among(v, at, "every", w.Every, spec.Activities, spec.Lodgings, spec.Services)
		among(v, at, "some", w.Some, spec.Activities, spec.Lodgings, spec.Services)
		positive(v, at, "min", w.Min, spec.MaxCount)
		switch {
		case (w.Every == "") == (w.Some == ""):
			v.fail(at, "", `a wish has either "every" or "some"`)
		case w.Every != "" && w.Min != nil:
			v.fail(at, "min", `only a wish for "some" has a min`)
		}
		v.thingTests(at, "among", w.Among, w.Kind(), fields[w.Kind()], false)
		v.thingTests(at, "where", w.Where, w.Kind(), fields[w.Kind()], true)
	}
}
