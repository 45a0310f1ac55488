package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
	fields := v.thingFields()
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
		v.wishTests(at, "among/", w.Among, w.Kind(), fields[w.Kind()])
		v.wishTests(at, "where/", w.Where, w.Kind(), fields[w.Kind()])
	}
}

func (v *validator) wishTests(at place, prefix string, where spec.Where, kind spec.ThingKind, fields []string) {
	for _, path := range slices.Sorted(maps.Keys(where)) {
		test := where[path]
		head, _, _ := strings.Cut(path, ".")
		if !slices.Contains(fields, path) && !slices.Contains(fields, head) {
			v.fail(at, prefix+path, "no %s has this field%s", kind, spec.OneOf(path, fields))
		}
		if spec.IsClockField(kind, path) {
			test = spec.MapOperands(test, spec.AsMinutes)
		}
		spec.EachOperand(&test, func(part string, operand *spec.Value) {
			if spec.IsScalar(*operand) && part != "contains" {
				v.wishOperand(at, prefix+path, kind, path, *operand)
			}
		})
		v.test(at, prefix+path, &test)
		if prefix == "among/" && spec.HasDoubt(&test) {
			v.fail(at, prefix+path, `only a test in "where" can be unknown`)
		}
	}
}

// wishOperand refuses a value that one of the format's own fields could never equal, as the test would silently fail.
func (v *validator) wishOperand(at place, field string, kind spec.ThingKind, path string, operand spec.Value) {
	if !slices.Contains(spec.OwnFields[kind], path) {
		return
	}
	var names []string
	switch path {
	case "city", "from_city", "to_city":
		for _, city := range v.task.Cities {
			names = append(names, city.ID)
		}
	case "weekday":
		names = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	case "day", "cost", "reward", "price", "fare", "minutes", "depart", "arrive":
		if !spec.IsNumeric(operand) {
			hint := ""
			if path == "day" {
				hint = `; test "date" or "weekday"`
			}
			v.fail(at, field, "this field is a number, and %q is none%s", operand.String(), hint)
		}
	}
	if (path == "date" || path == "weekday") && v.task.Days.First == "" {
		v.fail(at, field, "this field needs the date of the first day, in days.first")
	}
	if names != nil && !slices.ContainsFunc(names, func(name string) bool { return spec.Fold(name) == spec.Folded(operand) }) {
		v.fail(at, field, "%q is not known%s", operand.String(), spec.OneOf(operand.String(), names))
	}
}

// thingFields lists the fields that a wish can test, and checks that no attribute hides behind a field of the format.
func (v *validator) thingFields() map[spec.ThingKind][]string {
	t, fields := v.task, map[spec.ThingKind][]string{}
	gather := func(kind spec.ThingKind, list string, count int, attributes func(int) spec.Attributes) {
		names := map[string]bool{}
		for i := range count {
			for name := range attributes(i) {
				names[name] = true
			}
			for _, own := range spec.OwnFields[kind] {
				if _, hidden := attributes(i)[own]; hidden {
					v.fail(place{list, i}, "attributes/"+own, "every %s has this field already; rename the attribute", kind)
				}
			}
		}
		fields[kind] = slices.Concat(spec.OwnFields[kind], slices.Sorted(maps.Keys(names)))
	}
	gather(spec.Activities, "activities", len(t.Activities), func(i int) spec.Attributes { return t.Activities[i].Attributes })
	gather(spec.Lodgings, "lodging", len(t.Lodging), func(i int) spec.Attributes { return t.Lodging[i].Attributes })
	gather(spec.Services, "services", len(t.Services), func(i int) spec.Attributes { return t.Services[i].Attributes })
	return fields
}
