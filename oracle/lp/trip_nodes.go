package lp

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

// node is a point on a part's path: its opening, its closing, or a visit. A visit is an activity, or the check-in at
// tonight's lodging, which takes no time.
type node struct {
	name string
	// activity is nil for any other node.
	activity *model.Activity
	// present is 1 if the node is on the path, and sites splits that by its places.
	present sum
	sites   []*site
	// It ends at start + length + extra. Only a visit whose minutes a daily rule counts has an extra.
	start  sum
	length float64
	extra  sum
	// position orders the visits that are too short for their times to do so. The others have none.
	position sum
	// earnsRides is set if a daily rule may count the legs beside it.
	earnsRides bool
	// toStop and fromStop are the minutes to a stop that follows it, and from one that comes before it, with any waiting.
	toStop, fromStop sum
}

// overrun is the node's end, less its length.
func (n *node) overrun() sum { return n.start.plus(1, n.extra) }

func (n *node) hasTag(tag string) bool {
	return n.activity != nil && slices.Contains(n.activity.Tags, tag)
}

// site is a place at which a node or a stop can be, with the arcs that reach it and leave it.
type site struct {
	place             string
	present           sum
	arriving, leaving sum
}

// withSite adds to the site of a place, or else adds that site.
func withSite(sites []*site, place string, present sum) []*site {
	for _, s := range sites {
		if s.place == place {
			s.present = append(s.present, present...)
			return sites
		}
	}
	return append(sites, &site{place: place, present: slices.Clone(present)})
}

// span is a window in minutes.
type span struct{ open, close float64 }

func spanOf(w model.Window) span { return span{minutesOf(w.Open), minutesOf(w.Close)} }

func (s span) length() float64 { return s.close - s.open }

func (s span) within(other span) span {
	return span{max(s.open, other.open), min(s.close, other.close)}
}

// holds allows for the rounding of minutes with decimals. A span that is kept by mistake does no harm.
func (s span) holds(minutes float64) bool {
	const rounding = 1e-7
	return s.open+minutes <= s.close+rounding
}

// hull is the least span that holds them all.
func hull(spans []span) span {
	all := span{math.Inf(1), math.Inf(-1)}
	for _, s := range spans {
		all = span{min(all.open, s.open), max(all.close, s.close)}
	}
	return all
}

// hoursOf is the span in which all of a part lies.
func (t *trip) hoursOf(p *part) span { return span{t.least(p.opening.start), t.most(p.closing.start)} }

func (p *part) visits() []*node { return p.nodes[1 : len(p.nodes)-1] }

func (t *trip) addNodes(p *part) {
	// hours has the time that the part can spend in each city.
	hours := map[int]span{}
	due := t.dueIn(p)
	for city, ready := range t.readyIn(p) {
		hours[city] = span{ready, due[city]}
	}
	t.addEnds(p, hull(slices.Collect(maps.Values(hours))))
	p.nodes = []*node{p.opening}
	p.visitOf = map[int]*node{}
	for i := range t.task.Activities {
		var places []string
		var there []span
		for _, placed := range t.task.Activities[i].AtEachPlace() {
			if inCity, isThere := hours[t.atlas.City(placed.At)]; isThere && t.isAllowed(t.activityAt(i, placed.At)) {
				places = append(places, placed.At)
				there = append(there, inCity)
			}
		}
		if places != nil {
			t.addVisit(p, i, places, hull(there))
		}
	}
	t.addCheckIn(p)
	p.nodes = append(p.nodes, p.closing)
}

// addEnds adds the opening and the closing, whose places and times are those of the links that are taken.
func (t *trip) addEnds(p *part, hours span) {
	p.opening = &node{name: "the opening", present: p.used()}
	p.opening.start = t.explain(t.between("opens", hours.open, hours.close), "%s", p.name())
	var delay sum
	for _, l := range p.in {
		p.opening.sites = withSite(p.opening.sites, l.destination, l.taken)
		delay = append(delay, l.taken.times(l.ready-hours.open)...)
	}
	t.atLeast(p.opening.start.minus(delay), hours.open)

	p.closing = &node{name: "the closing", present: p.used()}
	p.closing.start = t.explain(t.between("closes", hours.open, hours.close), "%s", p.name())
	var advance sum
	for _, l := range p.out {
		p.closing.sites = withSite(p.closing.sites, l.origin, l.taken)
		advance = append(advance, l.taken.times(hours.close-l.due)...)
	}
	t.atMost(p.closing.start.plus(1, advance), hours.close)
}

// windowsOf gives the spans of a day that can hold an activity, by the facts and the hard conditions.
func (t *trip) windowsOf(activity, day int, hours span) (windows []span) {
	a, days := &t.soft.hard.Activities[activity], t.soft.hard.Days
	if a.Minutes.IsUnknown() || a.Days != nil && !days.Among(a.Days, day) {
		return nil
	}
	least, most := a.Lengths()
	if a.Start != nil {
		hours = hours.within(spanOf(model.Window{Open: *a.Start, Close: a.Start.Add(most)}))
	}
	if days.From != nil {
		hours.open = max(hours.open, minutesOf(*days.From))
	}
	for _, deadline := range []*model.Time{a.FinishBy, days.Until} {
		if deadline != nil {
			hours.close = min(hours.close, minutesOf(*deadline))
		}
	}
	for _, w := range days.Opening(a, day) {
		window := spanOf(w).within(hours)
		if window.holds(minutesOf(least)) {
			windows = append(windows, window)
		}
	}
	return windows
}

func (t *trip) addVisit(p *part, activity int, places []string, hours span) {
	a := &t.task.Activities[activity]
	windows := t.windowsOf(activity, p.day, hours)
	if len(windows) == 0 {
		return
	}
	least, most := a.Lengths()
	n := &node{name: strconv.Quote(a.ID), activity: a, length: minutesOf(least)}
	n.present = t.explain(t.binary("visit"), "%s, %s", p.name(), n.name)
	t.addSites(n, places)
	t.addStart(p, n, hull(windows))
	for _, rule := range t.task.Daily {
		if !n.hasTag(rule.Tag) || !countsMinutes(&rule) {
			continue
		}
		n.earnsRides = rule.WithRides
		if most > least {
			n.extra = t.continuous("extra", minutesOf(most-least))
			t.atMostUnless(n.present, n.extra, 0)
		}
	}
	t.requireWindow(n, n.present, windows)
	t.requireTimes(p, n)
	for _, s := range n.sites { // the path implies this, but its relaxation does not
		isInCity := func(l *link) bool { return t.atlas.City(l.destination) == t.atlas.City(s.place) }
		t.atMost(s.present.minus(takenOf(p.in, isInCity)), 0)
	}
	p.nodes = append(p.nodes, n)
	p.visitOf[activity] = n
}

// addSites has a visit that is made be at one of some places.
func (t *trip) addSites(n *node, places []string) {
	if len(places) == 1 {
		n.sites = withSite(nil, places[0], n.present)
		return
	}
	var choices sum
	for _, place := range places {
		chosen := t.explain(t.binary("at"), "%s, at %q", n.name, place)
		n.sites = withSite(n.sites, place, chosen)
		choices = append(choices, chosen...)
	}
	t.equal(choices.minus(n.present), 0)
}

// shortVisit is the least length by which the times alone can be trusted to order two visits.
const shortVisit = 1

func (t *trip) addStart(p *part, n *node, hours span) {
	n.start = t.explain(t.between("start", hours.open, max(hours.open, hours.close-n.length)), "%s, %s", p.name(), n.name)
	if n.length < shortVisit {
		n.position = t.continuous("turn", float64(len(t.task.Activities)))
	}
}

// requireWindow has a node lie in one of some windows where a flag is 1.
func (t *trip) requireWindow(n *node, flag sum, windows []span) {
	if len(windows) == 1 {
		t.requireWithin(n, flag, windows[0])
		return
	}
	var choices sum
	for _, w := range windows {
		chosen := t.binary("window")
		t.requireWithin(n, chosen, w)
		choices = append(choices, chosen...)
	}
	t.equal(choices.minus(flag), 0)
}

func (t *trip) requireWithin(n *node, flag sum, w span) {
	t.atLeastIf(flag, n.start, w.open)
	t.atMostIf(flag, n.overrun(), w.close-n.length)
}

// requireTimes holds a visit to the conditions on its day and its times. Where they are hard, its variables' limits
// mostly leave no row to write.
func (t *trip) requireTimes(p *part, n *node) {
	a, days := n.activity, t.task.Days
	binds := func(kind model.ConditionKind, owner string) sum { return n.present.minus(t.soft.broken(kind, owner)) }
	if a.Days != nil && !days.Among(a.Days, p.day) {
		t.atMost(binds(model.OnDays, a.ID), 0)
	}
	if a.Start != nil {
		t.atLeastIf(binds(model.OnStart, a.ID), n.start, minutesOf(*a.Start))
		t.atMostIf(binds(model.OnStart, a.ID), n.start, minutesOf(*a.Start))
	}
	if a.FinishBy != nil {
		t.atMostIf(binds(model.OnFinishBy, a.ID), n.overrun(), minutesOf(*a.FinishBy)-n.length)
	}
	if days.From != nil {
		t.atLeastIf(binds(model.OnDayFrom, ""), n.start, minutesOf(*days.From))
	}
	if days.Until != nil {
		t.atMostIf(binds(model.OnDayUntil, ""), n.overrun(), minutesOf(*days.Until)-n.length)
	}
}

// addCheckIn adds a visit to tonight's lodging, within its hours, if it has some and the stay begins.
func (t *trip) addCheckIn(p *part) {
	hasHours := func(l *link) bool { return isNight(l) && l.lodging.CheckIn != nil }
	if !slices.ContainsFunc(p.out, hasHours) {
		return
	}
	n := &node{name: "the check-in"}
	t.addStart(p, n, t.hoursOf(p))
	for _, l := range p.out {
		if !hasHours(l) {
			continue
		}
		var windows []span
		for _, w := range t.task.Days.Recur([]model.Window{*l.lodging.CheckIn}, nil, p.day) {
			windows = append(windows, spanOf(w))
		}
		checksIn := t.beginsStay(l)
		t.requireWindow(n, checksIn, windows)
		n.sites = withSite(n.sites, l.origin, checksIn)
		n.present = append(n.present, checksIn...)
	}
	p.nodes = append(p.nodes, n)
}
