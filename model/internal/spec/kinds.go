package spec

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model/internal/words"
)

// The kinds of condition.
const (
	OnBudgetMax   ConditionKind = "budget.max"
	OnBudgetMin   ConditionKind = "budget.min"
	OnNeed        ConditionKind = "needs.*"
	OnWhere       ConditionKind = "needs.*.where.*"
	OnExclusive   ConditionKind = "exclusive.*"
	OnStartTime   ConditionKind = "start.time"
	OnEndBy       ConditionKind = "end.by"
	OnCommitment  ConditionKind = "commitment"
	OnActivity    ConditionKind = "activities.*"
	OnStart       ConditionKind = "activities.*.start"
	OnFinishBy    ConditionKind = "activities.*.finish_by"
	OnMinutes     ConditionKind = "activities.*.minutes"
	OnDays        ConditionKind = "activities.*.days"
	OnAfter       ConditionKind = "activities.*.after.*"
	OnChoose      ConditionKind = "choose.*"
	OnDayFrom     ConditionKind = "days.from"
	OnDayUntil    ConditionKind = "days.until"
	OnNights      ConditionKind = "cities.*.nights"
	OnCityOrder   ConditionKind = "city_order"
	OnKeepLodging ConditionKind = "keep_lodging"
	OnDaily       ConditionKind = "daily.*"
	OnDailyGap    ConditionKind = "daily.*.min_gap"
	OnWish        ConditionKind = "wishes.*"
	OnWishWhere   ConditionKind = "wishes.*.where.*"
	OnLimitMin    ConditionKind = "limits.*.min"
	OnLimitMax    ConditionKind = "limits.*.max"
)

// The ranks of Traits.Sacrifice. Anything else gives up less.
const (
	givesUpTime  = 1
	givesUpWhole = 2
)

// The ranks of Traits.Remoteness. Anything else is a nearer suspect.
const (
	// Lengths are many and often innocent, so together they are cleared by one search.
	oftenInnocent = 1
	// Where an appointment explains a clash as well as the start of the day does, it explains it better.
	lastResort = 2
)

const notSoft = "an activity's minutes and the commitment cannot be soft"

// rules has one entry for each kind of condition, in the order in which a task lists them.
var rules = []rule{
	{
		kind:    OnBudgetMax,
		tasks:   allTasks,
		has:     func(s site) bool { return s.task.Budget.Max != nil },
		edit:    func(s site, e Edit) { s.task.Budget.Max = scaled[Money](e.To) },
		unit:    amount,
		setting: func(s site) (Number, bool) { return numberOf(s.task.Budget.Max) },
		traits:  Traits{Moves: MovesUp, Limits: TermCost},
		meaning: "the total is at most budget max",
		state:   func(s site) string { return fmt.Sprintf("the total may be at most %v", *s.task.Budget.Max) },
		ask:     func(_ site, m move) string { return "the budget be " + m.String() },
	},
	{
		kind:    OnBudgetMin,
		tasks:   orders,
		has:     func(s site) bool { return s.task.Budget.Min != nil },
		edit:    func(s site, e Edit) { s.task.Budget.Min = scaled[Money](e.To) },
		unit:    amount,
		setting: func(s site) (Number, bool) { return numberOf(s.task.Budget.Min) },
		traits:  Traits{Moves: MovesDown, Limits: TermCost},
		meaning: "the total is at least budget min",
		state:   func(s site) string { return fmt.Sprintf("the total must be at least %v", *s.task.Budget.Min) },
		ask: func(_ site, m move) string {
			if m.dropped {
				return fmt.Sprintf("the total be under %v", m.from)
			}
			return fmt.Sprintf("the total be as low as %v instead of at least %v", m.to, m.from)
		},
	},
	{
		kind:    OnNeed,
		tasks:   orders,
		owners:  needs,
		has:     func(s site) bool { return !s.need().Optional },
		edit:    func(s site, _ Edit) { s.need().Optional = true },
		traits:  Traits{Sacrifice: givesUpWhole},
		meaning: "the need %[1]q is met",
		state: func(s site) string {
			return fmt.Sprintf("the order needs %s of %s", QuantityWords(s.need()), words.Name(s.need().ID))
		},
		ask: func(s site, _ move) string { return s.need().askForLess() },
	},
	{
		kind:    OnWhere,
		tasks:   orders,
		owners:  needs,
		partOf:  OnNeed,
		parts:   func(s site) []string { return s.need().Where.fields() },
		edit:    func(s site, _ Edit) { s.need().Where = s.need().Where.without(s.part) },
		meaning: "what serves %[1]q passes its test of %[2]q",
		state:   func(s site) string { return s.need().Where.whose(s.part) },
		ask:     func(s site, _ move) string { return words.Name(s.need().ID) + " have " + s.need().Where.anyBut(s.part) },
	},
	{
		kind:    OnExclusive,
		tasks:   orders,
		owners:  exclusives,
		has:     always,
		edit:    func(s site, _ Edit) { s.task.Exclusive = slices.Delete(s.task.Exclusive, s.owner, s.owner+1) },
		meaning: "the cart holds at most one of the products of %[1]q",
		state:   func(s site) string { return "the order may hold only one of " + s.exclusive().rivals() },
		ask:     func(s site, _ move) string { return "the order hold more than one of " + s.exclusive().rivals() },
	},
	{
		kind:    OnStartTime,
		tasks:   itineraries,
		has:     always,
		edit:    func(s site, e Edit) { s.task.Start.Time = OrZero(scaled[Time](e.To)) },
		unit:    clockTime,
		setting: func(s site) (Number, bool) { return s.task.Start.Time.Number(), true },
		traits:  Traits{Moves: MovesDown, Remoteness: lastResort},
		meaning: "the plan begins no earlier than the start's time",
		state: func(s site) string {
			return fmt.Sprintf("you set out from %s at %v", words.Name(s.task.Start.At), s.task.Start.Time)
		},
		ask: func(_ site, m move) string { return "you set out at " + m.String() },
	},
	{
		kind:    OnEndBy,
		tasks:   itineraries,
		has:     func(s site) bool { return s.task.End.By != nil },
		edit:    func(s site, e Edit) { s.task.End.By = scaled[Time](e.To) },
		unit:    clockTime,
		setting: func(s site) (Number, bool) { return numberOf(s.task.End.By) },
		traits:  Traits{Moves: MovesUp, Limits: TermFinish},
		meaning: `the plan ends by the end's time, with any ride to the end's place and the last service's "after"`,
		state: func(s site) string {
			if s.task.IsTrip() {
				return fmt.Sprintf("the last day must end by %v", *s.task.End.By)
			}
			return fmt.Sprintf("the plan must end by %v", *s.task.End.By)
		},
		ask: func(_ site, m move) string { return "the plan end at " + m.String() },
	},
	{
		kind:  OnCommitment,
		tasks: itineraries,
		has: func(s site) bool {
			return s.task.Commitment != Possible && s.task.varies() && !s.task.needsTravelMinutes()
		},
		edit:      func(s site, _ Edit) { s.task.Commitment = Possible },
		neverSoft: notSoft,
		meaning:   "the plan allows for the length that the commitment says",
		state: func(s site) string {
			if s.task.Commitment == Nominal {
				return "the times must hold when every ride takes its usual time"
			}
			return "the times must hold however long the rides take"
		},
		ask: func(site, move) string { return "the plan count on every ride taking its least time" },
	},
	{
		kind:    OnActivity,
		tasks:   itineraries,
		owners:  activities,
		has:     func(s site) bool { return !s.activity().Optional },
		edit:    func(s site, _ Edit) { s.activity().Optional = true },
		traits:  Traits{Sacrifice: givesUpWhole},
		meaning: "%[1]q is done",
		state:   func(site) string { return "must be in the plan" },
		ask:     func(s site, _ move) string { return words.Name(s.activity().ID) + " be left out" },
	},
	{
		kind:   OnStart,
		tasks:  itineraries,
		owners: activities,
		partOf: OnActivity,
		has:    func(s site) bool { return s.activity().Start != nil },
		edit: func(s site, e Edit) {
			s.activity().Start = scaled[Time](e.To)
			s.activity().play = *scaled[Duration](&e.Play)
		},
		unit:    clockTime,
		setting: func(s site) (Number, bool) { return numberOf(s.activity().Start) },
		traits:  Traits{Moves: MovesEitherWay},
		meaning: "%[1]q begins exactly at its start",
		state:   func(s site) string { return fmt.Sprintf("starts at %v", *s.activity().Start) },
		ask:     func(s site, m move) string { return words.Name(s.activity().ID) + " start at " + m.String() },
	},
	{
		kind:    OnFinishBy,
		tasks:   itineraries,
		owners:  activities,
		partOf:  OnActivity,
		has:     func(s site) bool { return s.activity().FinishBy != nil },
		edit:    func(s site, e Edit) { s.activity().FinishBy = scaled[Time](e.To) },
		unit:    clockTime,
		setting: func(s site) (Number, bool) { return numberOf(s.activity().FinishBy) },
		traits:  Traits{Moves: MovesUp},
		meaning: "%[1]q ends by its finish_by",
		state:   func(s site) string { return fmt.Sprintf("must finish by %v", *s.activity().FinishBy) },
		ask:     func(s site, m move) string { return words.Name(s.activity().ID) + " finish by " + m.String() },
	},
	{
		kind:   OnMinutes,
		tasks:  itineraries,
		owners: activities,
		partOf: OnActivity,
		has:    func(s site) bool { return s.activity().Minutes != nil && PinningLimit(s.task, s.activity()) == nil },
		edit: func(s site, e Edit) {
			a := s.activity()
			_, most := a.Lengths()
			if a.Minutes.IsUnknown() {
				most = s.task.longestOfUse(a)
			}
			a.Minutes = Known(OrZero(scaled[Duration](e.To)))
			a.MaxMinutes = new(max(most, a.Minutes.Value)) // the old length stays allowed
		},
		unit:      length,
		setting:   func(s site) (Number, bool) { return s.activity().Minutes.Or(0).Number(), s.activity().Minutes != nil },
		traits:    Traits{Moves: MovesDown, Sacrifice: givesUpTime, Remoteness: oftenInnocent},
		neverSoft: notSoft,
		meaning:   "%[1]q lasts its minutes",
		state:     func(s site) string { return "takes " + words.Minutes(s.activity().Minutes.Value) },
		ask: func(s site, m move) string {
			return fmt.Sprintf("%s take %s instead of %v", words.Name(s.activity().ID), words.Minutes(m.to), m.from)
		},
	},
	{
		kind:    OnDays,
		tasks:   itineraries,
		owners:  activities,
		partOf:  OnActivity,
		has:     func(s site) bool { return s.activity().Days != nil },
		edit:    func(s site, _ Edit) { s.activity().Days = nil },
		meaning: "%[1]q is on one of its days",
		state:   func(s site) string { return "is wanted on " + words.Days(s.activity().Days) },
		ask:     func(s site, _ move) string { return words.Name(s.activity().ID) + " be on any day" },
	},
	{
		kind:    OnAfter,
		tasks:   itineraries,
		owners:  activities,
		partOf:  OnActivity,
		parts:   func(s site) []string { return s.activity().predecessors() },
		edit:    func(s site, e Edit) { s.activity().editLink(s.part, scaled[Duration](e.To)) },
		unit:    length,
		setting: func(s site) (Number, bool) { return numberOf(s.activity().gapAfter(s.part)) },
		traits:  Traits{Moves: MovesDownOrDrops},
		meaning: "%[1]q comes after %[2]q",
		state: func(s site) string {
			if gap := OrZero(s.activity().gapAfter(s.part)); gap > 0 {
				return fmt.Sprintf("comes at least %s after %s", words.Minutes(gap), s.activity().predecessorWords(s.part))
			}
			return "comes after " + s.activity().predecessorWords(s.part)
		},
		ask: func(s site, m move) string {
			later := words.Name(s.activity().ID)
			earlier := s.activity().predecessorWords(s.part)
			if m.dropped {
				return fmt.Sprintf("%s be done without %s before it", later, earlier)
			}
			return fmt.Sprintf("%s start %s after %s instead of %v", later, words.Minutes(m.to), earlier, m.from)
		},
	},
	{
		kind:    OnChoose,
		tasks:   itineraries,
		owners:  choices,
		has:     always,
		edit:    func(s site, _ Edit) { s.task.Choose = slices.Delete(s.task.Choose, s.owner, s.owner+1) },
		meaning: "the count of the rule %[1]q is kept",
		state:   func(s site) string { return "the plan must hold " + s.choice().wanted() },
		ask:     func(s site, _ move) string { return "the plan do without holding " + s.choice().wanted() },
	},
	{
		kind:    OnDayFrom,
		tasks:   trips,
		has:     func(s site) bool { return s.task.Days.From != nil },
		edit:    func(s site, e Edit) { s.unsharedDays().From = scaled[Time](e.To) },
		unit:    clockTime,
		setting: func(s site) (Number, bool) { return numberOf(s.task.Days.From) },
		traits:  Traits{Moves: MovesDown},
		meaning: "no day sets out before its from",
		state:   func(s site) string { return fmt.Sprintf("you go out no earlier than %v", *s.task.Days.From) },
		ask:     func(_ site, m move) string { return "you go out from " + m.String() },
	},
	{
		kind:    OnDayUntil,
		tasks:   trips,
		has:     func(s site) bool { return s.task.Days.Until != nil },
		edit:    func(s site, e Edit) { s.unsharedDays().Until = scaled[Time](e.To) },
		unit:    clockTime,
		setting: func(s site) (Number, bool) { return numberOf(s.task.Days.Until) },
		traits:  Traits{Moves: MovesUp},
		meaning: "each day is over by its until",
		state:   func(s site) string { return fmt.Sprintf("you are done for the day by %v", *s.task.Days.Until) },
		ask:     func(_ site, m move) string { return "you be out until " + m.String() },
	},
	{
		kind:    OnNights,
		tasks:   trips,
		owners:  cities,
		has:     func(s site) bool { return s.city().Nights != nil },
		edit:    func(s site, _ Edit) { s.city().Nights = nil },
		meaning: "the nights at the lodgings of %[1]q are as many as stated",
		state:   func(s site) string { return "the trip must spend " + s.city().wanted() },
		ask:     func(s site, _ move) string { return "the trip do without spending " + s.city().wanted() },
	},
	{
		kind:    OnCityOrder,
		tasks:   trips,
		has:     func(s site) bool { return s.task.CityOrder == GivenOrder },
		edit:    func(s site, _ Edit) { s.task.CityOrder = FreeOrder },
		meaning: "the nights follow the cities in their listed order",
		state:   func(site) string { return "the nights must follow the cities in their order" },
		ask:     func(site, move) string { return "the cities come in any order" },
	},
	{
		kind:    OnKeepLodging,
		tasks:   trips,
		has:     func(s site) bool { return s.task.KeepLodging },
		edit:    func(s site, _ Edit) { s.task.KeepLodging = false },
		meaning: "the party moves to another lodging only by a service",
		state:   func(site) string { return "you keep one lodging while in a city" },
		ask:     func(site, move) string { return "you move to another lodging within a city" },
	},
	{
		kind:   OnDaily,
		tasks:  trips,
		owners: dailyRules,
		has:    func(s site) bool { return LimitsCount(s.daily()) },
		edit: func(s site, _ Edit) {
			r := s.daily()
			*r = DailyRule{ID: r.ID, Tag: r.Tag, MinGap: r.MinGap} // it stays in its list, for its gap
		},
		traits:  Traits{Sacrifice: givesUpWhole},
		meaning: "each day keeps the count of the daily rule %[1]q",
		state:   func(s site) string { return "each day must hold " + s.daily().wanted() },
		ask:     func(s site, _ move) string { return "the rule be given up that each day holds " + s.daily().wanted() },
	},
	{
		kind:    OnDailyGap,
		tasks:   trips,
		owners:  dailyRules,
		has:     func(s site) bool { return s.daily().MinGap > 0 },
		edit:    func(s site, e Edit) { s.daily().MinGap = OrZero(scaled[Duration](e.To)) },
		unit:    length,
		setting: func(s site) (Number, bool) { return s.daily().MinGap.Number(), true },
		traits:  Traits{Moves: MovesDown},
		meaning: "the activities of the daily rule %[1]q are its min_gap apart",
		state: func(s site) string {
			return fmt.Sprintf("activities tagged %s must be %s apart", words.Name(s.daily().Tag), words.Minutes(s.daily().MinGap))
		},
		ask: func(s site, m move) string {
			return fmt.Sprintf("activities tagged %s be %s apart instead of %v", words.Name(s.daily().Tag), words.Minutes(m.to), m.from)
		},
	},
	{
		kind:    OnWish,
		tasks:   trips,
		owners:  wishes,
		has:     func(s site) bool { return !s.wish().dropped },
		edit:    func(s site, _ Edit) { s.wish().dropped = true }, // it stays in its list, so that its tests can be edited
		traits:  Traits{Sacrifice: givesUpWhole},
		meaning: "the wish %[1]q is met",
		state:   func(s site) string { return s.wish().wanted() },
		ask:     func(s site, _ move) string { return "the wish be given up that " + s.wish().wanted() },
	},
	{
		kind:    OnWishWhere,
		tasks:   trips,
		owners:  wishes,
		partOf:  OnWish,
		parts:   func(s site) []string { return s.wish().Where.fields() },
		edit:    func(s site, _ Edit) { s.wish().Where = s.wish().Where.without(s.part) },
		meaning: "the wish %[1]q includes its test of %[2]q",
		state:   func(s site) string { return s.wish().Where.whose(s.part) },
		ask: func(s site, _ move) string {
			w := s.wish()
			return fmt.Sprintf("the %s in the wish %s have %s", w.Kind(), words.Name(w.ID), w.Where.anyBut(s.part))
		},
	},
	{
		kind:    OnLimitMin,
		tasks:   allTasks,
		owners:  limits,
		has:     func(s site) bool { return s.limit().Min != nil },
		edit:    func(s site, e Edit) { s.limit().edit(&s.limit().Min, e.To) },
		setting: func(s site) (Number, bool) { return OrZero(s.limit().Min), s.limit().Min != nil },
		traits:  Traits{Moves: MovesDown},
		meaning: "what the limit %[1]q measures is at least its min",
		state: func(s site) string {
			return fmt.Sprintf("%s must be at least %v", s.limit().measured(), *s.limit().Min)
		},
		ask: func(s site, m move) string {
			if m.dropped {
				return fmt.Sprintf("%s be under %v", s.limit().measured(), m.from)
			}
			return fmt.Sprintf("%s be as low as %v instead of at least %v", s.limit().measured(), m.to, m.from)
		},
	},
	{
		kind:    OnLimitMax,
		tasks:   allTasks,
		owners:  limits,
		has:     func(s site) bool { return s.limit().Max != nil },
		edit:    func(s site, e Edit) { s.limit().edit(&s.limit().Max, e.To) },
		setting: func(s site) (Number, bool) { return OrZero(s.limit().Max), s.limit().Max != nil },
		traits:  Traits{Moves: MovesUp},
		meaning: "what the limit %[1]q measures is at most its max",
		state:   func(s site) string { return fmt.Sprintf("%s may be at most %v", s.limit().measured(), *s.limit().Max) },
		ask: func(s site, m move) string {
			if m.dropped {
				return fmt.Sprintf("%s be over %v", s.limit().measured(), m.from)
			}
			return fmt.Sprintf("%s be as high as %v instead of at most %v", s.limit().measured(), m.to, m.from)
		},
	},
}

// The lists that own conditions.
var (
	needs      = listOf(func(t *Task) *[]Need { return &t.Needs }, func(n *Need) string { return n.ID })
	exclusives = listOf(func(t *Task) *[]Exclusive { return &t.Exclusive }, func(x *Exclusive) string { return x.ID })
	activities = listOf(func(t *Task) *[]Activity { return &t.Activities }, func(a *Activity) string { return a.ID })
	choices    = listOf(func(t *Task) *[]Choose { return &t.Choose }, func(c *Choose) string { return c.ID })
	cities     = listOf(func(t *Task) *[]City { return &t.Cities }, func(c *City) string { return c.ID })
	dailyRules = listOf(func(t *Task) *[]DailyRule { return &t.Daily }, func(r *DailyRule) string { return r.ID })
	wishes     = listOf(func(t *Task) *[]Wish { return &t.Wishes }, func(w *Wish) string { return w.ID })
	limits     = listOf(func(t *Task) *[]Limit { return &t.Limits }, func(l *Limit) string { return l.ID })
)

func (s site) need() *Need           { return &s.task.Needs[s.owner] }
func (s site) exclusive() *Exclusive { return &s.task.Exclusive[s.owner] }
func (s site) activity() *Activity   { return &s.task.Activities[s.owner] }
func (s site) choice() *Choose       { return &s.task.Choose[s.owner] }
func (s site) city() *City           { return &s.task.Cities[s.owner] }
func (s site) daily() *DailyRule     { return &s.task.Daily[s.owner] }
func (s site) wish() *Wish           { return &s.task.Wishes[s.owner] }
func (s site) limit() *Limit         { return &s.task.Limits[s.owner] }

func (s site) unsharedDays() *Days {
	s.task.Days = new(*s.task.Days)
	return s.task.Days
}

func always(site) bool { return true }
