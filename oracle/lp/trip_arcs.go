package lp

// tripArc is a way from one node to another. One to a stop has no to, and one from a stop no from.
type tripArc struct {
	from, to *node
	way      way
	taken    sum
}

// succession is all the means by which one node can be the next after another.
type succession struct {
	from, to *node
	direct   []*tripArc
	// taken is the sum of the direct arcs, and of the detours by a stop.
	taken sum
}

// addArcs joins the nodes, and has one arc reach and one leave each that is present.
func (t *trip) addArcs(p *part) {
	hubs := t.hubsOf(p)
	for _, from := range p.nodes[:len(p.nodes)-1] {
		for _, to := range p.nodes[1:] {
			if from != to && t.hasRoom() {
				t.addSuccession(p, from, to, hubs)
			}
		}
	}
	t.addStops(p, hubs)
	for _, n := range p.nodes {
		for _, s := range n.sites {
			if n != p.opening {
				t.equal(s.arriving.minus(s.present), 0)
			}
			if n != p.closing {
				t.equal(s.leaving.minus(s.present), 0)
			}
		}
	}
}

// timeBetween is what the limits of two nodes leave for the way from one to the other.
func (t *trip) timeBetween(from, to *node) span {
	return span{t.least(from.start) + from.length, t.most(to.start)}
}

func (t *trip) addSuccession(p *part, from, to *node, hubs []*hub) {
	s := &succession{from: from, to: to}
	between := t.timeBetween(from, to)
	for _, origin := range from.sites {
		ways := t.roads.from(origin.place)
		for _, destination := range to.sites {
			for _, w := range ways[destination.place] {
				if !between.holds(w.minutes) {
					continue
				}
				taken := t.binary("go")
				t.explain(taken, "%s, from %s to %s, %v", p.name(), from.name, to.name, w)
				origin.leaving = append(origin.leaving, taken...)
				destination.arriving = append(destination.arriving, taken...)
				s.direct = append(s.direct, &tripArc{from, to, w, taken})
				s.taken = append(s.taken, taken...)
			}
		}
	}
	for _, h := range hubs {
		s.taken = append(s.taken, t.addDetour(p, h, from, to)...)
	}
	p.arcs = append(p.arcs, s.direct...)
	if s.taken != nil {
		p.successions = append(p.successions, s)
	}
}
