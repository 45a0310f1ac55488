package draft

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

type dayProfile struct {
	Mix
	Sizes struct {
		Sights       model.Range `json:"sights" within:"1 40"`
		Visits       model.Range `json:"visits" within:"1 6"`
		Eateries     model.Range `json:"eateries" within:"2 20"`
		NearMisses   model.Range `json:"near_misses" within:"0 2"`
		IdleUnknowns model.Range `json:"idle_unknowns" within:"0 100"`
	} `json:"sizes"`
	Rules struct {
		FirmNeeds       int `json:"firm_needs"`
		FirmCommitment  int `json:"firm_commitment"`
		FlexibleLengths int `json:"flexible_lengths"`
		Budget          int `json:"budget"`
		Deadline        int `json:"deadline"`
		Limits          int `json:"limits"`
		Soft            int `json:"soft"`
		OtherGoals      int `json:"other_goals"`
		Taxis           int `json:"taxis"`
		Hopeful         int `json:"hopeful"`
		Breakfast       int `json:"breakfast"`
		DoubtfulSights  int `json:"doubtful_sights"`
		Party           int `json:"party"`
		Links           int `json:"links"`
		SplitHours      int `json:"split_hours"`
		Branches        int `json:"branches"`
		Anywhere        int `json:"anywhere"`
		Lingering       int `json:"lingering"`
		Timetables      int `json:"timetables"`
		Matrix          int `json:"matrix"`
		Transfers       int `json:"transfers"`
		OpenEnd         int `json:"open_end"`
	} `json:"rules"`
	Places []ownPlace `json:"places"`
}

func (p *dayProfile) fault() *model.Error {
	return cmp.Or(sizesFault(p.Sizes), percentsFault("rules", p.Rules), placesFault(p.Places))
}

// day is the sketch of one. Its rules are fitted to the outing, which visits the traps, one of a group and a few others.
type day struct {
	*sketch
	profile *dayProfile
	streets *streets
	outing  *outing

	// The doubt lies in the group, of which the outing visits one. It is mostly the eateries, and the sights are then free
	// to choose from; or else the other way round.
	group, free, errands []*model.Activity
	groupKind            string
	// groupOpens is the earliest time for the group: the day's start, if it is first.
	groupOpens model.Time
	// visits is how many of the free ones the outing holds.
	visits int
	themes map[*model.Activity]string
	// stated has the hours that the user has given. A draft may shorten them, and no more.
	stated map[*model.Activity]model.Window
	// trapped has the activities that no further rule may touch.
	trapped      []*model.Activity
	groupIsFirst bool
	// idleInGroup hides facts that no plan needs, so that the doubt is not the only unknown there.
	idleInGroup []func()
	// hides makes the facts of the doubt unknown, once the draft has no more use for their values.
	hides func()
}

func (p *dayProfile) fill(s *sketch) bool {
	y := &day{sketch: s, profile: p, themes: map[*model.Activity]string{}, stated: map[*model.Activity]model.Window{}}
	y.setOut()
	y.drawActivities()
	y.plant()
	if !y.keepsStatedHours() {
		return false
	}
	y.drawRules()
	y.drawLegs()
	y.drawLimits()
	y.drawGoal()
	y.asDoubt(y.hides)
	y.drawIdleUnknowns()
	s.task.Activities = values(shuffled(s.dice, slices.Concat(y.free, y.group, y.errands)))
	y.fixWhatIsFirm()
	return true
}

func (y *day) setOut() {
	d, t, rules := y.dice, y.task, y.profile.Rules
	town := newTown(d, y.profile.Places, newNamer(d, y.profile.Places))
	y.streets = &streets{town: town, hasTaxis: d.chance(rules.Taxis), between: map[[2]string][]model.Leg{}}
	t.Start = model.Start{At: town.addPlace(hotel), Time: clock(15 * d.between(32, 38))} // from 08:00 to 09:30
	t.Start.Time = max(t.Start.Time, town.firstOpening(sight).Add(-model.Hour))
	t.End.At = t.Start.At
	if d.chance(rules.Party) {
		t.Party.People = new(d.between(2, 5))
	}
	if d.chance(rules.Hopeful) && y.streets.hasTaxis && y.clashCause != model.CauseRobustness {
		t.Commitment = pick(d, model.Nominal, model.Possible)
	}
	y.outing = &outing{streets: y.streets, party: t.Party, places: []string{t.Start.At}, now: t.Start.Time}
}

// lunchTime is from when on the outing goes to the group, if that is not first.
var lunchTime = clock(10*60 + 45)

// stageLength is about the most that a trap takes, with the appointment before it.
const stageLength = 150 * model.Minute

func (y *day) drawActivities() {
	d, t, sizes := y.dice, y.task, y.profile.Sizes
	counts := map[string]int{sight: d.within(sizes.Sights), meal: d.within(sizes.Eateries)}
	visits := min(d.within(sizes.Visits), counts[sight])
	freeKind := sight
	y.groupKind, y.visits = meal, visits
	if d.chance(y.profile.Rules.DoubtfulSights) && counts[sight] > 1 && sizes.Visits.Min == 1 {
		y.groupKind, freeKind = sight, meal
		y.visits, visits = 1, 1
	}
	for range counts[freeKind] {
		y.free = append(y.free, y.addActivity(freeKind, anyHours))
	}
	// The group's places are all open for some hours of the day.
	shared := model.Window{Open: t.Start.Time, Close: oClock(48)}
	for range counts[y.groupKind] {
		a := y.addActivity(y.groupKind, func(hours model.Window) bool { return lengthOf(overlap(hours, shared)) >= stageLength })
		if hours, isStated := y.stated[a]; isStated {
			shared = overlap(hours, shared)
		}
		y.group = append(y.group, a)
	}
	closesSoon := shared.Close < t.Start.Time.Add(2*stageLength)
	y.groupIsFirst = closesSoon || d.chance(y.profile.Rules.Breakfast) && shared.Open == t.Start.Time
	y.groupOpens = max(lunchTime, shared.Open.Add(-model.Hour))
	if y.groupIsFirst {
		y.groupOpens = t.Start.Time
	}

	mealName := "meal"
	if y.groupKind == meal && y.groupOpens < lunchTime {
		mealName = "breakfast"
	} else if y.groupKind == meal && y.groupOpens == lunchTime {
		mealName = "lunch"
	}
	t.Choose = shuffled(d, []model.Choose{{ID: "sights", Tag: sight, Min: visits}, {ID: mealName, Tag: meal, Min: 1, Max: new(1)}})
}

var mostReward = map[string]int{sight: 12, meal: 5}

func (y *day) addActivity(kind string, suits hoursTest) *model.Activity {
	a, theme, hoursAreStated := y.streets.addActivity(kind, suits)
	y.themes[a] = theme
	if hoursAreStated {
		y.stated[a] = *hoursOf(a)
	}
	if kind != errand {
		a.Reward = count(y.dice.between(1, mostReward[kind]))
	}
	return a
}

// shorten gives an activity new hours, which begin no sooner than its stated ones.
func (y *day) shorten(a *model.Activity, opens, closes model.Time) {
	a.Windows = openDuring(max(opens, y.stated[a].Open), closes)
}

func (y *day) keepsStatedHours() bool {
	for a, stated := range y.stated {
		if a.Windows != nil && (hoursOf(a).Close > stated.Close || lengthOf(*hoursOf(a)) < 0) {
			return false
		}
	}
	return true
}

// longestWait for an invented place to open. One that opens later is made to open in time.
const longestWait = 30 * model.Minute

// onArrival begins as soon as the place is open, and stretches its hours if it must.
func (y *day) onArrival(a *model.Activity, arrival model.Time) model.Time {
	start := max(arrival, hoursOf(a).Open)
	if _, isStated := y.stated[a]; !isStated && start.Sub(arrival) > longestWait {
		start = arrival
	}
	cover(a, start)
	return start
}

// plant leads the outing through its stages, in a random order but for the group.
func (y *day) plant() {
	d, t := y.dice, y.task
	stages := slices.Repeat([]func(){y.visitFree}, y.visits)
	stages = append(stages, y.layClash)
	if y.doubtCause == model.CauseUnknownRide {
		stages = append(stages, y.doubtRide)
	}
	for range d.within(y.profile.Sizes.NearMisses) {
		stages = append(stages, func() { pick(d, (*day).trapAppointments, (*day).trapOpeningHours)(y) })
	}
	stages = shuffled(d, stages)
	for len(stages) > 0 && y.outing.now < y.groupOpens {
		stages[0]()
		stages = stages[1:]
	}
	y.outing.now = max(y.outing.now, y.groupOpens)
	y.visitGroup()
	for _, stage := range stages {
		stage()
	}
	arrival, way := y.outing.ride(t.End.At, y.outing.anyLeg)
	y.outing.now = arrival
	y.outing.spent = y.outing.spent.plus(way)
}

func (y *day) visitFree() {
	options := y.outing.unvisited(y.free)
	if open := keeping(options, y.outing.isOpenSoon); len(open) > 0 {
		options = open
	}
	y.outing.visit(y.outing.anyLeg, y.onArrival, pick(y.dice, options...))
}
