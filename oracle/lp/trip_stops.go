package lp

import (
	"slices"
)

// hub is a lodging at which a part can stop between two legs, any number of times: last night's, or tonight's.
//
// A variable says that one node follows another by way of the hub, as a replenishment arc does in multi-trip routing.
// The legs to and from it have variables of their own, so the model grows with the sum of the lodgings and the pairs of
// nodes, and not with their product.
type hub struct {
	name string
	// sites are the places at which it can be. The part's links choose one.
	sites []*site
	// exits has each node's ways to the hub, and entries its ways from there, by the place of the stop.
	exits   map[*node][]*spoke
	entries map[*node]map[string][]*spoke
	// leaving and arriving sum the detours from each node, and to it.
	leaving, arriving map[*node]sum
}

// spoke is a way between a node and a hub.
type spoke struct {
	// end is the node's site, and stop the hub's. via is the other hub's, if the way stops there first.
	end, stop, via *site
	way            way
	// isUseful is set if some detour needs it.
	isUseful bool
}

// hubsOf gives none with transfers, where any chain of legs is a way already.
func (t *trip) hubsOf(p *part) []*hub {
	if t.task.Transfers {
		return nil
	}
	lastNight, tonight := lodgingSites(p.in), lodgingSites(p.out)
	if t.soft.hard.KeepLodging && lastNight != nil && tonight != nil {
		return []*hub{t.newHub(p, "the lodging", lodgingSites(slices.Concat(p.in, p.out)), nil)}
	}
	first := t.newHub(p, "last night's lodging", lastNight, tonight)
	second := t.newHub(p, "tonight's lodging", tonight, lastNight)
	// A stop at the lodging that the part has just left, or is about to reach, gains nothing but rides.
	if !t.limits.wantsRides() {
		delete(first.exits, p.opening)
		delete(second.entries, p.closing)
	}
	return []*hub{first, second}
}

func lodgingSites(links []*link) (sites []*site) {
	for _, l := range links {
		if isNight(l) {
			sites = withSite(sites, l.lodging.Place(), l.taken)
		}
	}
	return sites
}

func (t *trip) newHub(p *part, name string, sites, otherHub []*site) *hub {
	h := &hub{
		name: name, sites: sites, exits: map[*node][]*spoke{}, entries: map[*node]map[string][]*spoke{},
		leaving: map[*node]sum{}, arriving: map[*node]sum{},
	}
	spokes := 0
	for _, n := range p.nodes {
		h.entries[n] = map[string][]*spoke{}
		for _, end := range n.sites {
			for _, stop := range sites {
				if !t.hasRoomFor(spokes) {
					return h
				}
				exits := t.exitsTo(p, n, end, stop, otherHub)
				spokes += len(exits)
				h.exits[n] = append(h.exits[n], exits...)
				for _, leg := range t.legsBetween(stop, end) {
					h.entries[n][stop.place] = append(h.entries[n][stop.place], &spoke{end: end, stop: stop, way: leg})
				}
			}
		}
	}
	return h
}

// legsBetween leaves out staying: a stop with no leg on one side of it gains nothing.
func (t *trip) legsBetween(from, to *site) []way {
	ways := t.roads.from(from.place)[to.place]
	if from.place == to.place {
		return ways[1:]
	}
	return ways
}

// exitsTo lists a node's legs to a stop, and its ways there by the other hub.
func (t *trip) exitsTo(p *part, n *node, end, stop *site, otherHub []*site) (exits []*spoke) {
	direct := t.legsBetween(end, stop)
	for _, leg := range direct {
		exits = append(exits, &spoke{end: end, stop: stop, way: leg})
	}
	add := func(via *site, ways []way) {
		for _, w := range ways {
			if !isBeaten(w, ridesEarned(n, w), direct) {
				exits = append(exits, &spoke{end: end, stop: stop, via: via, way: w})
			}
		}
	}
	if t.limits.wantsRides() {
		add(nil, t.circlesTo(p, end, stop, stop))
		for _, via := range otherHub {
			if via.place != stop.place {
				add(via, t.circlesTo(p, end, stop, via))
			}
		}
		return exits
	}
	for _, via := range otherHub { // a third stop in a row gains nothing but rides
		for _, first := range t.legsBetween(end, via) {
			for _, second := range t.legsBetween(via, stop) {
				add(via, []way{first.then(second)})
			}
		}
	}
	return exits
}

// circlesTo lists the ways to a stop that stop there, or at one other site, any number of times before.
func (t *trip) circlesTo(p *part, end, stop, via *site) (ways []way) {
	isStop := func(place string) bool { return place == stop.place || place == via.place }
	longest := min(t.hoursOf(p).length(), minutesOf(t.task.Days.Span(p.day).Close))
	for _, first := range t.roads.leaving[end.place] {
		if isStop(first.place) {
			ways = append(ways, t.roads.chains(first, isStop, longest)[stop.place]...)
		}
	}
	return ways
}

// ridesEarned is the most that a daily rule can count of a way, for the node at its first leg.
func ridesEarned(n *node, w way) float64 {
	if !n.earnsRides {
		return 0
	}
	return w.firstRide
}

// isBeaten reports whether a direct way is as good as one with stops, which earns some minutes of rides.
func isBeaten(w way, earned float64, direct []way) bool {
	return slices.ContainsFunc(direct, func(d way) bool { return d.dominates(w) && d.firstRide >= earned })
}

// addDetour gives the variable for going from one node to another by a hub, or none if a direct way is always as good.
func (t *trip) addDetour(p *part, h *hub, from, to *node) sum {
	between := t.timeBetween(from, to)
	isUseful := false
	for _, exit := range h.exits[from] {
		for _, entry := range h.entries[to][exit.stop.place] {
			isKnown := isUseful && exit.isUseful && entry.isUseful
			if isKnown || !between.holds(exit.way.minutes+entry.way.minutes) {
				continue
			}
			earned := ridesEarned(from, exit.way) + ridesEarned(to, entry.way)
			if isBeaten(exit.way.then(entry.way), earned, t.roads.from(exit.end.place)[entry.end.place]) {
				continue
			}
			isUseful = true
			exit.isUseful = true
			entry.isUseful = true
		}
	}
	if !isUseful {
		return nil
	}
	detour := t.explain(t.binary("detour"), "%s, from %s to %s by %s", p.name(), from.name, to.name, h.name)
	h.leaving[from] = append(h.leaving[from], detour...)
	h.arriving[to] = append(h.arriving[to], detour...)
	return detour
}

// addStops gives each detour a way to its hub and one from there, and each node the minutes of those.
func (t *trip) addStops(p *part, hubs []*hub) {
	for _, n := range p.nodes {
		var out, in []*tripArc
		for _, h := range hubs {
			out = append(out, t.addExits(p, h, n)...)
			in = append(in, t.addEntries(p, h, n)...)
		}
		n.toStop = t.addMinutesOf(p, "to_stop", out)
		n.fromStop = t.addMinutesOf(p, "from_stop", in)
		p.arcs = append(p.arcs, slices.Concat(out, in)...)
		t.requireStopByTurn(p, n, hubs)
	}
}

func (t *trip) addExits(p *part, h *hub, n *node) (arcs []*tripArc) {
	spokes, taken := t.addSpokes(h.exits[n], h.leaving[n])
	for i, s := range spokes {
		t.explain(taken[i], "%s, from %s to a stop at %q, %v", p.name(), n.name, s.stop.place, s.way)
		s.end.leaving = append(s.end.leaving, taken[i]...)
		arcs = append(arcs, &tripArc{from: n, way: s.way, taken: taken[i]})
	}
	return arcs
}

func (t *trip) addEntries(p *part, h *hub, n *node) (arcs []*tripArc) {
	var entries []*spoke
	for _, stop := range h.sites {
		entries = append(entries, h.entries[n][stop.place]...)
	}
	spokes, taken := t.addSpokes(entries, h.arriving[n])
	for i, s := range spokes {
		t.explain(taken[i], "%s, from a stop at %q to %s, %v", p.name(), s.stop.place, n.name, s.way)
		s.end.arriving = append(s.end.arriving, taken[i]...)
		arcs = append(arcs, &tripArc{to: n, way: s.way, taken: taken[i]})
	}
	return arcs
}

// addSpokes has one of the useful spokes taken if one of the detours is, and only by the lodgings that the part has.
func (t *trip) addSpokes(spokes []*spoke, detours sum) (useful []*spoke, taken []sum) {
	if detours == nil {
		return nil, nil
	}
	var stops []*site
	passing := map[*site]sum{}
	for _, s := range spokes {
		if !s.isUseful {
			continue
		}
		leg := t.binary("go")
		useful = append(useful, s)
		taken = append(taken, leg)
		for _, stop := range []*site{s.stop, s.via} {
			if stop != nil && passing[stop] == nil {
				stops = append(stops, stop)
			}
			passing[stop] = append(passing[stop], leg...)
		}
	}
	t.equal(slices.Concat(taken...).minus(detours), 0)
	for _, stop := range stops {
		t.atMost(passing[stop].minus(stop.present), 0)
	}
	return useful, taken
}

// addMinutesOf gives the length of the one arc that is taken, or 0. As one variable it keeps the schedule's rows short.
func (t *trip) addMinutesOf(p *part, name string, arcs []*tripArc) sum {
	if len(arcs) == 0 {
		return nil
	}
	if slices.ContainsFunc(arcs, func(a *tripArc) bool { return a.way.isTimed() }) {
		withWaiting := t.continuous(name, t.hoursOf(p).length())
		t.atLeast(withWaiting.minus(sumOverArcs(arcs, minutesOfWay)), 0)
		return withWaiting
	}
	var longest float64
	for _, a := range arcs {
		longest = max(longest, a.way.minutes)
	}
	minutes := t.continuous(name, longest)
	t.equal(minutes.minus(sumOverArcs(arcs, minutesOfWay)), 0)
	return minutes
}

// requireStopByTurn: the way to end.at may run past the last turn, but no stop can be made after it.
func (t *trip) requireStopByTurn(p *part, n *node, hubs []*hub) {
	if p.day < t.task.Days.Count || n.toStop == nil {
		return
	}
	var stops sum
	for _, h := range hubs {
		stops = append(stops, h.leaving[n]...)
	}
	t.atMostIf(stops, n.overrun().plus(1, n.toStop), minutesOf(t.task.Days.Span(p.day).Close)-n.length)
}
