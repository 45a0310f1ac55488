package brute

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// sums are what rides, nights and tickets add up to.
type sums struct {
	cost            model.Money
	riding, walking model.Duration
}

func sumsOf(cost model.Money, length model.Duration, mode string) sums {
	if mode == "walk" {
		return sums{cost, length, length}
	}
	return sums{cost, length, 0}
}

func (s sums) plus(o sums) sums {
	return sums{s.cost + o.cost, s.riding + o.riding, s.walking + o.walking}
}
func (s sums) within(o sums) bool {
	return s.cost <= o.cost && s.riding <= o.riding && s.walking <= o.walking
}

// stint is a part of a day, or the beginning of one.
type stint struct {
	situation
	sums
	// ridden is what its rides add to the limits.
	ridden readings
	now    model.Time
	// order has its visits.
	order []int
	// step is the last one, after those of before.
	step   model.Step
	before *stint
	faulty bool
}

// situation is all, beside the time and the sums, that the rest of a stint depends on.
type situation struct {
	place string
	// done has a bit for each activity, and placed one for each visit.
	done   uint8
	placed uint32
	// sequence is the order as digits, where that matters.
	sequence int
	// Each rule has a count, its minutes, and the end of its gap.
	counts  [3]int
	minutes [3]model.Duration
	rested  [3]model.Time
	// ride is the least length of the leg just taken, unless a rule has counted it. counted is of the last step.
	ride    model.Duration
	counted [3]bool
	// inn is the lodging of the last step, if any.
	inn string
	// setOut is false until the party has left the night's lodging.
	justRode, checkedIn, setOut bool
}

// stinter tries every part of a day between two halts.
type stinter struct {
	*tripper
	ends
	day int
	// The party must be at goal by last. Its day is out from open until closes, and over at turns.
	goal                      string
	last, open, closes, turns model.Time
	arrival, departure        *model.Time
	waiting, found            []*stint
}

// lengthStep is the grid on which the lengths of visits are tried. Random trips have their times on twice that.
const lengthStep = 15 * model.Minute

// mostMinutes is the most that a random trip's rule asks for.
const mostMinutes = 210 * model.Minute

func (t *tripper) between(from, to halt) []*stint {
	key := ends{from, to}
	key.from.class, key.to.class = 0, 0
	if found, known := t.stints[key]; known {
		return found
	}
	s := &stinter{tripper: t, ends: key}
	_, s.day = t.days(from)
	midnight, days := t.midnight(s.day), t.task.Days
	s.turns = midnight + t.period + t.turn
	s.open = midnight + *cmp.Or(days.From, new(model.Time(0)))
	s.closes = min(s.turns, midnight+*cmp.Or(days.Until, &s.turns))
	first := &stint{situation: situation{place: t.task.Start.At, setOut: from.lodging == nil}, now: t.task.Start.Time}
	first.ridden = make(readings, len(t.gauges))
	first.checkedIn = to.lodging == nil || to.lodging.CheckIn == nil || to.lodging == from.lodging
	var arrived model.Time
	if from.lodging != nil {
		first.place = cmp.Or(from.lodging.At, from.lodging.ID)
		first.now = 0
	} else if from.service != nil {
		_, latest, _ := t.times(from, model.Robust)
		_, arrived, _ = t.times(from, t.task.Commitment)
		first.place = from.service.To
		first.now = arrived.Add(from.service.After)
		s.arrival = new(latest - midnight)
	}
	if s.day > 1 {
		first.now = max(first.now, midnight+t.turn)
	}
	switch {
	case to.lodging != nil:
		s.goal = cmp.Or(to.lodging.At, to.lodging.ID)
		s.last = s.closes
	case to.service != nil:
		departure, _, _ := t.times(to, model.Robust)
		s.goal = to.service.From
		s.last = departure.Add(-to.service.Before)
		s.departure = new(departure - midnight)
		if from.service != nil && arrived.Add(t.task.MinChange) > departure || from.lodging != nil && s.last < s.open {
			s.last = -1
		}
	default:
		s.goal = t.task.End.At
		s.last = t.midnight(days.Count) + *cmp.Or(t.task.End.By, new(100*t.period))
	}
	here, _ := t.cityOf(first.place)
	if there, _ := t.cityOf(s.goal); here != there { // legs stay within a city
		s.last = -1
	}
	clear(t.tried)
	for s.try(first); len(s.waiting) > 0; {
		at := s.waiting[len(s.waiting)-1]
		s.waiting = s.waiting[:len(s.waiting)-1]
		s.extend(at)
	}
	t.stints[key] = s.found
	return s.found
}

func (s *stinter) isTried(at *stint) bool {
	return slices.ContainsFunc(s.tried[at.situation], func(o *stint) bool { return s.isAsGood(o, at) })
}

// try lets a copy of a stint wait for its turn, which goes by the time.
func (s *stinter) try(at *stint) {
	for r := range at.rested {
		at.minutes[r] = min(at.minutes[r], mostMinutes)
		if at.rested[r] <= at.now {
			at.rested[r] = 0
		}
	}
	if at.now <= s.last && !s.isTried(at) {
		kept := new(*at)
		k, _ := slices.BinarySearchFunc(s.waiting, kept, func(a, b *stint) int { return cmp.Or(cmp.Compare(b.now, a.now), cmp.Compare(b.cost, a.cost)) })
		s.waiting = slices.Insert(s.waiting, k, kept)
	}
}

func (s *stinter) extend(at *stint) {
	if s.isTried(at) {
		return
	}
	s.tried[at.situation] = append(s.tried[at.situation], at)
	if at.place == s.goal {
		s.end(at)
	}
	for i, v := range s.visits {
		if cmp.Or(v.At, v.ID) == at.place && at.done&(1<<v.index) == 0 {
			s.visit(at, i)
		}
	}
	for _, l := range []*model.Lodging{s.from.lodging, s.to.lodging} {
		if l != nil && cmp.Or(l.At, l.ID) == at.place {
			s.stop(at, l)
		}
	}
	for _, w := range s.ways {
		if w.from == at.place && (!at.justRode || s.task.Transfers) {
			s.ride(at, w)
		}
	}
}

// then gives the stint one more step, which leaves the night's lodging unless it is there.
func (s *stinter) then(at *stint, step model.Step) stint {
	next := *at
	next.before = at
	next.step = step
	next.now = step.End
	next.ride = 0
	next.counted = [3]bool{}
	next.justRode = false
	next.inn = step.Lodging
	next.setOut = at.setOut || step.Lodging != s.from.lodging.ID
	return next
}

// ready is when the party can be out.
func (s *stinter) ready(at *stint) model.Time {
	if at.setOut {
		return at.now
	}
	return max(at.now, s.open)
}

func (s *stinter) ride(at *stint, w way) {
	leg, length := w.leg, lengthOf(s.task, w.leg)
	start, runs := s.departureOf(leg, s.ready(at))
	if !runs || start.Add(length) > s.last {
		return
	}
	ridden, isOver := s.riddenWith(at, w)
	if isOver {
		return
	}
	next := s.then(at, model.Step{Leg: leg.ID, From: w.from, To: w.to, Mode: leg.Mode, Start: start, End: start.Add(length)})
	next.place = w.to
	next.ridden = ridden
	next.justRode = true
	next.sums = at.plus(w.sums)
	for r, rule := range s.task.Daily {
		if rule.WithRides && at.counted[r] {
			next.minutes[r] += leg.DailyMinutes()
		} else if rule.WithRides {
			next.ride = leg.DailyMinutes()
		}
	}
	s.try(&next)
}

// departureOf is the first from ready on.
func (s *stinter) departureOf(leg *model.Leg, ready model.Time) (first model.Time, ok bool) {
	if leg.Hours == nil {
		return ready, true
	}
	var hours []model.Window
	for day := s.dayOf(ready) - 1; day <= s.dayOf(ready)+2; day++ {
		for _, w := range *leg.Hours {
			hours = append(hours, s.on(day, w))
		}
	}
	return firstDeparture(leg, hours, ready)
}

func (s *stinter) stop(at *stint, l *model.Lodging) {
	now, windows := at.now, []model.Window{{Close: s.turns}}
	if l != s.from.lodging {
		now = s.ready(at)
		if !at.checkedIn {
			windows = append(windows, s.recurring(*l.CheckIn)...)
		}
	}
	for k, w := range windows {
		if start := max(now, w.Open); start <= min(w.Close, s.turns) {
			next := s.then(at, model.Step{Lodging: l.ID, Start: start, End: start})
			next.checkedIn = at.checkedIn || k > 0
			s.try(&next)
		}
	}
}

// on gives daily hours as they open on one day.
func (s *stinter) on(day int, w model.Window) model.Window {
	if w.Close < w.Open {
		w.Close += s.period
	}
	return model.Window{Open: s.midnight(day) + w.Open, Close: s.midnight(day) + w.Close}
}

// recurring gives daily hours on the days around the stint's.
func (s *stinter) recurring(w model.Window) (windows []model.Window) {
	for day := s.day - 2; day <= s.day+2; day++ {
		windows = append(windows, s.on(day, w))
	}
	return windows
}

// statedOn gives the windows of an activity that open on a day. They are nil if it is always open.
func (s *stinter) statedOn(day int, a *model.Activity) *model.Fact[[]model.Window] {
	for _, hours := range a.Hours {
		if s.isAmong(hours.Days, day) {
			return model.Known(hours.Windows)
		}
	}
	return a.Windows
}

// windowsOf gives those of an activity on the days around the stint's.
func (s *stinter) windowsOf(a *model.Activity) (windows []model.Window) {
	if s.statedOn(s.day, a) == nil {
		return []model.Window{{Close: s.turns}}
	}
	for day := s.day - 2; day <= s.day+2; day++ {
		for _, w := range s.statedOn(day, a).Or(nil) {
			if !s.isAmong(a.Closed, day) {
				windows = append(windows, s.on(day, w))
			}
		}
	}
	return windows
}

func (s *stinter) visit(at *stint, i int) {
	a, midnight := s.visits[i].Activity, s.midnight(s.day)
	if a.Minutes.IsUnknown() || s.statedOn(s.day, a).IsUnknown() || s.isAmong(a.Closed, s.day) || a.Days != nil && !s.isAmong(a.Days, s.day) {
		return
	}
	windows := s.windowsOf(a)
	// It is worth waiting only for something to open.
	ready := max(s.ready(at), s.open)
	openings := slices.Clone(windows)
	least, most := a.Lengths()
	lengths := []model.Duration{least}
	for r, rule := range s.task.Daily {
		if !slices.Contains(a.Tags, rule.Tag) {
			continue
		}
		ready = max(ready, at.rested[r])
		if rule.Hours != nil {
			openings = append(openings, s.recurring(*rule.Hours)...)
		}
		if !countsMinutes(rule) {
			continue
		}
		for length := most; length > least; length -= lengthStep {
			lengths = append(lengths, length)
		}
	}
	var starts []model.Time
	for _, w := range openings {
		starts = append(starts, max(ready, w.Open))
	}
	if a.Start != nil {
		starts = []model.Time{midnight + *a.Start}
	}
	slices.Sort(starts)
	for _, start := range slices.Compact(starts) {
		for _, length := range lengths {
			end := start.Add(length)
			if start >= ready && end <= s.closes && end <= midnight+*cmp.Or(a.FinishBy, &end) && isInside(windows, start, end) {
				s.try(new(s.visited(at, i, start, end)))
			}
		}
	}
}

func countsMinutes(rule model.DailyRule) bool {
	asks := func(c model.QuotaCase) bool { return c.Minutes > 0 }
	return rule.Minutes > 0 || slices.ContainsFunc(rule.Arriving, asks) || slices.ContainsFunc(rule.Leaving, asks)
}

// isInside lets a visit go on from one window into another that is open by then.
func isInside(windows []model.Window, start, end model.Time) bool {
	return slices.ContainsFunc(windows, func(w model.Window) bool {
		return w.Open <= start && (end <= w.Close || start < w.Close && isInside(windows, w.Close, end))
	})
}

func (s *stinter) visited(at *stint, i int, start, end model.Time) stint {
	index := s.visits[i].index
	a := &s.task.Activities[index]
	next := s.then(at, model.Step{Activity: a.ID, At: statedPlace(a, at.place), Start: start, End: end})
	next.done = at.done | 1<<index
	next.placed = at.placed | 1<<i
	next.order = append(slices.Clip(at.order), i)
	if s.ordered {
		next.sequence = 10*at.sequence + index + 1
	}
	for r, rule := range s.task.Daily {
		if !slices.Contains(a.Tags, rule.Tag) || rule.Hours != nil && !isInside(s.recurring(*rule.Hours), start, end) {
			continue
		}
		next.counts[r]++
		if rule.MinGap > 0 {
			next.rested[r] = end.Add(rule.MinGap)
		}
		if countsMinutes(rule) {
			next.counted[r] = true
			next.minutes[r] = at.minutes[r] + at.ride + end.Sub(start)
		}
	}
	return next
}

// end keeps a stint that is at its goal, unless one with the same activities is as good. It keeps one faulty one.
func (s *stinter) end(at *stint) {
	if !at.checkedIn {
		return
	}
	if s.to.service != nil && at.inn != "" && s.last == s.turns {
		return // that stop would be a night
	}
	if s.to.lodging != nil && at.inn != s.to.lodging.ID {
		if s.to.lodging != s.from.lodging || at.before != nil {
			return // a stop there will be the night
		}
		at = new(s.then(at, model.Step{Lodging: s.to.lodging.ID, Start: at.now, End: at.now}))
	}
	whole := *at
	passing := at.done == 0 && s.from.lodging == nil && s.to.lodging == nil && (s.arrival != nil || s.departure != nil)
	for r, rule := range s.task.Daily {
		whole.faulty = whole.faulty || !passing && !s.meets(rule, at.counts[r], at.minutes[r])
	}
	serves := func(a, b *stint) bool {
		return a.faulty && b.faulty || !a.faulty && !b.faulty && a.placed == b.placed && a.sequence == b.sequence && s.isAsGood(a, b) && (a.now <= b.now || s.to != halt{})
	}
	if !slices.ContainsFunc(s.found, func(o *stint) bool { return serves(o, &whole) }) {
		s.found = append(slices.DeleteFunc(s.found, func(o *stint) bool { return serves(&whole, o) }), &whole)
	}
}

func (s *stinter) meets(rule model.DailyRule, count int, minutes model.Duration) bool {
	var quotas []model.Quota
	ends := []struct {
		at    *model.Time
		cases []model.QuotaCase
	}{{s.arrival, rule.Arriving}, {s.departure, rule.Leaving}}
	for _, end := range ends {
		at := end.at
		if at == nil {
			continue
		}
		cases := append(slices.Clip(end.cases), model.QuotaCase{Quota: rule.Quota})
		quotas = append(quotas, cases[slices.IndexFunc(cases, func(c model.QuotaCase) bool { return c.Before == nil || *at < *c.Before })].Quota)
	}
	if quotas == nil {
		quotas = []model.Quota{rule.Quota}
	}
	enough := func(q model.Quota) bool {
		return q.Min == 0 && q.Minutes == 0 || q.Min > 0 && count >= q.Min || q.Minutes > 0 && minutes >= q.Minutes
	}
	return slices.ContainsFunc(quotas, enough) && !slices.ContainsFunc(quotas, func(q model.Quota) bool { return count > *cmp.Or(q.Max, &count) })
}
