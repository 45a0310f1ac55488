package draft

import (
	"context"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/soft"
	"github.com/planoracle/planoracle/solver"
)

// sketch is a draft in the making, with what orders, days and trips have in common.
type sketch struct {
	ctx  context.Context
	dice dice
	mix  *Mix
	task *model.Task
	err  error

	clashCause, doubtCause model.Cause
	clash, doubt           Change
	// bound is the clash, if that is a bound on the whole plan. It is set last, as every other rule bears on it.
	bound *bound

	// knows has the true value of each unknown, and accepts a change that repairs the clash.
	knows   map[model.UnknownID]model.Value
	accepts []model.Concession
	// doubted are the unknowns of the doubt.
	doubted []model.UnknownID
}

// bound is a budget, a deadline or the max of a limit, which is to stand just beside the best value that any plan has.
type bound struct {
	condition model.Condition
	// term minimizes what it bounds.
	term model.Term
	// Its value is origin and a number of units, as a person would write it.
	origin, unit model.Number
	set          func(t *model.Task, value model.Number)
}

func budgetBound() *bound {
	set := func(t *model.Task, value model.Number) { t.Budget.Max = new(model.Money(value / model.Cent.Number())) }
	return &bound{condition: model.Condition{Kind: model.OnBudgetMax}, term: minimize(model.TermCost), unit: model.One, set: set}
}

// deadlineBound counts from a moment. The deadline is written on the clock that begins at midnight.
func deadlineBound(from, midnight model.Time) *bound {
	set := func(t *model.Task, value model.Number) {
		t.End.By = new(model.Time(value/model.Duration(1).Number()) - midnight)
	}
	return &bound{condition: model.Condition{Kind: model.OnEndBy}, term: minimize(model.TermFinish), origin: from.Number(), unit: minutes(timeGrid).Number(), set: set}
}

// limitBound adds a limit that has no max yet.
func (s *sketch) limitBound(limit model.Limit, unit model.Number) *bound {
	index := len(s.task.Limits)
	s.task.Limits = append(s.task.Limits, limit)
	set := func(t *model.Task, value model.Number) { t.Limits[index].Max = &value }
	return &bound{condition: model.Condition{Kind: model.OnLimitMax, Owner: limit.ID}, term: minimize(limitTerm(limit.ID)), unit: unit, set: set}
}

// at is the bound's value at a number of units.
func (b *bound) at(units int) model.Number { return b.origin + model.Number(units)*b.unit }

// finish adds what does not depend on the kind of task.
func (s *sketch) finish() bool {
	grading := s.mix.Grading
	if s.bound != nil && !s.placeBound() {
		return false
	}
	s.task.Grading.RequireChanges = s.dice.chance(grading.ChangesOtherwise)
	if s.bound != nil {
		s.task.Grading.RequireChanges = s.dice.chance(grading.ChangesForLimits)
	}
	s.task.Grading.RequireTotal = s.dice.chance(grading.Total)
	if s.dice.chance(grading.Tolerance) {
		s.task.Tolerance = &model.Tolerance{Relative: pick(s.dice, 0.01, 0.02, 0.05)}
	}
	if s.dice.chance(grading.User) {
		s.task.User = model.User{Knows: s.knows, Accepts: s.accepts}
	}
	return true
}

// placeBound leaves a plan with and without the doubt. Sprung, it leaves none, even with the unknowns at their best.
func (s *sketch) placeBound() bool {
	b, tightness := s.bound, s.mix.Tightness
	enough, hasPlan := s.enoughUnits(b)
	if !hasPlan {
		return false
	}
	hopeful := s.hardened(b).AtBest(func(model.Lack) bool { return true })
	if b.condition.Kind == model.OnEndBy { // or else the cause would often be the commitment
		hopeful.Commitment = model.Possible
	}
	hoped, hasPlan := s.bestUnits(hopeful, b)
	if !hasPlan {
		return false
	}

	enough += s.dice.between(0, abs(enough)*tightness.SlackPercent/100)
	tooLittle := hoped - s.dice.between(1, max(1, abs(hoped)*tightness.MissPercent/100))
	generous := enough + s.dice.between(1, max(1, abs(enough)/4))
	// A bound of 0 asks for nothing, or for none at all.
	if tooLittle == 0 || hoped == 0 || enough == 0 {
		return false
	}
	b.set(s.task, b.at(enough))
	s.clash = func(t *model.Task) { b.set(t, b.at(tooLittle)) }

	conceded := changed(s.task)
	b.set(conceded, b.at(generous))
	to, _ := conceded.Setting(b.condition)
	s.accept(b.condition, &to)
	return true
}

// hardened is the task without its soft conditions, and with a bound's term as its objective.
func (s *sketch) hardened(b *bound) *model.Task {
	hard := s.task.Edited(domain.Drops(soft.Conditions(s.task))...)
	hard.Objective = []model.Term{b.term}
	return hard
}

// enoughUnits is the tightest place for a bound that leaves a plan, and also one once the user has settled the doubt.
func (s *sketch) enoughUnits(b *bound) (units int, proved bool) {
	hard := s.hardened(b)
	sure, proved := s.bestUnits(hard, b)
	if !proved {
		return 0, false
	}
	answers := map[model.UnknownID]model.Value{}
	for _, id := range s.doubted {
		answers[id] = s.knows[id]
	}
	informed, err := changed(hard, s.doubt).Supplied(answers)
	if err != nil {
		s.err = err
		return 0, false
	}
	settled, proved := s.bestUnits(informed, b)
	return max(sure, settled), proved
}

// boundWork ends the search for a bound's place. It counts work, and not time, so that a slow machine makes the same tasks.
const boundWork = 3_000_000

// bestUnits is the tightest place for the bound that leaves a plan.
func (s *sketch) bestUnits(task *model.Task, b *bound) (units int, proved bool) {
	found, err := domain.Search(task, false, solver.NewMeter(s.ctx, solver.Limits{Work: boundWork}))
	s.err = err
	if err != nil || found.Status != solver.Optimal {
		return 0, false
	}
	least := found.Inspection.Values[0] - b.origin
	return int(roundUp(least, b.unit) / b.unit), true
}

// accept has the user let a condition move so far, or be dropped.
func (s *sketch) accept(c model.Condition, to *model.Number) {
	change := s.task.Change(model.Edit{Condition: c, To: to})
	s.accepts = append(s.accepts, model.Concession{Condition: change.Condition, To: change.To})
}

func (s *sketch) fix(c model.Condition) { s.task.Fixed = append(s.task.Fixed, string(c.ID())) }

func (s *sketch) soften(c model.Condition) {
	if s.task.Soft == nil {
		s.task.Soft = map[model.ConditionID]model.Number{}
	}
	s.task.Soft[c.ID()] = count(s.dice.between(1, 3))
}

// know notes what the user would say of the unknown at a path.
func (s *sketch) know(value any, list, id, field string) {
	s.knows[model.UnknownID(list+"."+id+"."+field)] = valueOf(value)
}

// asDoubt notes the facts that a function hides as those of the doubt.
func (s *sketch) asDoubt(hide func()) {
	before := maps.Clone(s.knows)
	hide()
	for id := range s.knows {
		if _, isOld := before[id]; !isOld {
			s.doubted = append(s.doubted, id)
		}
	}
}

// hideAttribute makes an attribute in travel unknown.
func (s *sketch) hideAttribute(attributes model.Attributes, list, id, field string) {
	s.know(attributes[field], list, id, "attributes."+field)
	attributes[field] = unknownValue
}

func (s *sketch) hideHours(a *model.Activity) {
	s.know(a.Windows.Value, "activities", a.ID, "windows")
	a.Windows = unknown[[]model.Window]()
}

// withRoom is a little more than the planted plan takes, for a limit that is no trap.
func (s *sketch) withRoom(taken, unit model.Number) *model.Number {
	percent := model.Number(100 + s.dice.between(0, s.mix.Tightness.RoomPercent))
	return new(roundUp(max(unit, taken/100*percent), unit))
}

// slack is how many minutes a trap of times has to spare, and miss how many it lacks once sprung.
func (s *sketch) slack() model.Duration {
	return minutes(s.dice.between(0, s.mix.Tightness.SlackMinutes))
}
func (s *sketch) miss() model.Duration {
	return minutes(s.dice.between(1, s.mix.Tightness.MissMinutes))
}

// with is a copy of a map with one entry set.
func with[M ~map[string]V, V any](m M, key string, value V) M {
	m = maps.Clone(m)
	m[key] = value
	return m
}

// entry finds one that a draft has put in a list.
func entry[T any](list []T, isIt func(*T) bool) *T {
	return &list[slices.IndexFunc(list, func(e T) bool { return isIt(&e) })]
}

func productIn(t *model.Task, id string) *model.Product {
	return entry(t.Products, func(p *model.Product) bool { return p.ID == id })
}

func needIn(t *model.Task, id string) *model.Need {
	return entry(t.Needs, func(n *model.Need) bool { return n.ID == id })
}

func activityIn(t *model.Task, id string) *model.Activity {
	return entry(t.Activities, func(a *model.Activity) bool { return a.ID == id })
}

func serviceIn(t *model.Task, id string) *model.Service {
	return entry(t.Services, func(s *model.Service) bool { return s.ID == id })
}

func lodgingIn(t *model.Task, id string) *model.Lodging {
	return entry(t.Lodging, func(l *model.Lodging) bool { return l.ID == id })
}

func wishIn(t *model.Task, id string) *model.Wish {
	return entry(t.Wishes, func(w *model.Wish) bool { return w.ID == id })
}

// values copies what some pointers point to.
func values[T any](pointers []*T) (list []T) {
	for _, p := range pointers {
		list = append(list, *p)
	}
	return list
}
