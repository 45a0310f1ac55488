package spec

import (
	"fmt"
	"reflect"
	"slices"
)

// Diff says how one plan became another. Each line of either is in just one of its first five lists.
type Diff struct {
	// Kept has the ids of the lines that stand as they were.
	Kept []string `json:"kept"`
	// Moved lines do the same at another time.
	Moved []Swap `json:"moved"`
	// Replaced lines gave way to another of their kind.
	Replaced []Swap `json:"replaced"`
	Dropped  []Line `json:"dropped"`
	Added    []Line `json:"added"`
	// Order has the ids of the new plan.
	Order []string     `json:"order"`
	Terms []TermChange `json:"terms"`
	// WithinTolerance marks a plan that was kept because it is within δ, though it is not optimal.
	WithinTolerance bool `json:"within_tolerance,omitzero"`
}

// Swap is a line, and the one that took its place.
type Swap struct {
	From Line `json:"from"`
	To   Line `json:"to"`
}

// TermChange is a term's value before and after. From and Change are nil where the old value is not known.
type TermChange struct {
	Name   TermName `json:"name"`
	From   *Number  `json:"from"`
	To     Number   `json:"to"`
	Change *Number  `json:"change"`
}

// Compare pairs the lines of two plans by their content. A line of after that has no id gets that of the line which it
// goes on from or, if it is new, one such as 2.1 for the first new line of revision 2. Terms is left empty.
func Compare(before, after *Plan, revision int) *Diff {
	c := &comparison{old: before.Lines(), fresh: after.Lines()}
	c.source = slices.Repeat([]int{-1}, len(c.fresh))
	c.used = make([]bool, len(c.old))
	var stated []string
	for _, l := range after.statedLines() {
		stated = append(stated, l.ID)
	}
	c.pair(func(o, n int) bool { return stated[n] == c.old[o].ID && c.fits(o, n) })
	c.pair(func(o, n int) bool { return c.old[o].isTimedAs(&c.fresh[n]) && c.fits(o, n) })
	c.pair(func(o, n int) bool { return c.old[o].Day == c.fresh[n].Day && c.fits(o, n) })
	c.pair(c.fits)
	same := slices.Clone(c.source)
	c.pair(c.replaces)

	taken, news := map[string]bool{}, 0
	for _, l := range c.old {
		taken[l.ID] = true
	}
	for _, id := range stated {
		taken[id] = true
	}
	d := &Diff{Kept: []string{}, Moved: []Swap{}, Replaced: []Swap{}, Dropped: []Line{}, Added: []Line{}, Order: []string{}, Terms: []TermChange{}}
	for n, l := range c.fresh {
		switch {
		case stated[n] == l.ID:
		case same[n] >= 0 && !slices.Contains(stated, c.old[same[n]].ID):
			l.ID = c.old[same[n]].ID
		default:
			news++
			l.ID = freeID(fmt.Sprintf("%d.%d", revision, news), taken)
		}
		d.Order = append(d.Order, l.ID)
		switch {
		case c.source[n] < 0:
			d.Added = append(d.Added, l)
		case same[n] < 0:
			d.Replaced = append(d.Replaced, Swap{c.old[c.source[n]], l})
		case reflect.DeepEqual(l.plain(), c.old[same[n]].plain()):
			d.Kept = append(d.Kept, l.ID)
		default:
			d.Moved = append(d.Moved, Swap{c.old[same[n]], l})
		}
	}
	for o, l := range c.old {
		if !c.used[o] {
			d.Dropped = append(d.Dropped, l)
		}
	}
	return d
}

// comparison has, for each fresh line, the old one that it comes from, or -1.
type comparison struct {
	old, fresh []Line
	source     []int
	used       []bool
}

func (c *comparison) pair(match func(o, n int) bool) {
	for n := range c.fresh {
		if c.source[n] >= 0 {
			continue
		}
		for o := range c.old {
			if !c.used[o] && match(o, n) {
				c.source[n] = o
				c.used[o] = true
				break
			}
		}
	}
}

// fits holds for lines that do the same. A night and a stop do not, unless the line is as it was: a step that is done
// must stay kept, whatever follows it.
func (c *comparison) fits(o, n int) bool {
	a, b := &c.old[o], &c.fresh[n]
	return a.Fits(b) && (a.isTimedAs(b) || isNight(c.old, o) == isNight(c.fresh, n))
}

// isNight holds for a step at a lodging if the next begins after the turn or, for the last, if it lasts until then.
// Plans are compared without their task, so the turn is the usual one.
func isNight(lines []Line, i int) bool {
	l := &lines[i]
	if l.Lodging == "" {
		return false
	}
	var usual Days
	midnight := usual.Midnight(int(l.Day.OrOne()))
	day := usual.DayOf(midnight + *l.Start)
	if i+1 < len(lines) && lines[i+1].Start != nil {
		next := &lines[i+1]
		return usual.DayOf(usual.Midnight(int(next.Day.OrOne()))+*next.Start) > day
	}
	end := *l.End
	if end < *l.Start {
		end = end.Add(usual.Period())
	}
	return usual.DayOf(midnight+end) > day
}

// replaces holds for lines of one kind: in a cart, any two, and in an itinerary, those of one day that are services or
// nights, start within the span of each other, or have the same place in their plans.
func (c *comparison) replaces(o, n int) bool {
	a, b := &c.old[o], &c.fresh[n]
	kind, _ := a.subject()
	other, _ := b.subject()
	if kind != other || a.Day.OrOne() != b.Day.OrOne() || isNight(c.old, o) != isNight(c.fresh, n) {
		return false
	}
	return a.Start == nil || kind == ChargeService || isNight(c.old, o) || o == n || max(*a.Start, *b.Start) < min(*a.End, *b.End)
}

// Apply gives the lines of the new plan, from the old one.
func (d *Diff) Apply(before *Plan) ([]Line, error) {
	byID := map[string]Line{}
	for _, l := range before.Lines() {
		byID[l.ID] = l
	}
	for _, swap := range slices.Concat(d.Moved, d.Replaced) {
		byID[swap.To.ID] = swap.To
	}
	for _, l := range d.Added {
		byID[l.ID] = l
	}
	lines := make([]Line, len(d.Order))
	for i, id := range d.Order {
		var ok bool
		lines[i], ok = byID[id]
		if !ok {
			return nil, fmt.Errorf("the diff is of another plan: this one has no line %q", id)
		}
	}
	return lines, nil
}
