package progress

import (
	"slices"
	"sync"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// Scale measures the infeasible plans of one task. It is safe for concurrent use.
type Scale struct {
	// needs has the empty plan's shortfall in each check that asks for something to be bought or done.
	needs  map[string]float64
	isNeed faultTest
	// asksNothing is set if the empty plan is feasible.
	asksNothing bool
	// catalogue has the ids of the products and the optional activities, and wanted is how many of them the needs take.
	catalogue map[string]bool
	wanted    int
	// vocabulary is made for the first itinerary with a wrong name.
	vocabulary func() vocabulary
}

// NewScale takes the checks of the empty plan: what that lacks is what the task needs.
func NewScale(task *model.Task, ofEmpty []model.Check) *Scale {
	s := &Scale{
		needs:       map[string]float64{},
		isNeed:      isUnderLeast,
		asksNothing: !slices.ContainsFunc(ofEmpty, model.Check.Failed),
		catalogue:   make(map[string]bool, len(task.Products)+len(task.Activities)),
		vocabulary:  sync.OnceValue(func() vocabulary { return vocabularyOf(task) }),
	}
	for i := range task.Products {
		s.catalogue[task.Products[i].ID] = true
	}
	for i := range task.Activities {
		s.catalogue[task.Activities[i].ID] = true
	}
	if slices.ContainsFunc(ofEmpty, func(c model.Check) bool { return shortfall(c, isLack) > 0 }) {
		s.isNeed = isLack
	}
	for _, check := range ofEmpty {
		s.addNeed(check)
	}
	return s
}

func (s *Scale) addNeed(ofEmpty model.Check) {
	lack := shortfall(ofEmpty, s.isNeed)
	if lack == 0 {
		return
	}
	s.needs[ofEmpty.ID] = lack
	faults := ofEmpty.Faults.All()
	for i := range faults {
		switch f := &faults[i]; {
		case f.Code == fault.ActivityMissing:
			delete(s.catalogue, f.Activity)
		case !s.isNeed(f), f.Code == fault.NightWithoutLodging:
		case f.Code == fault.NeedUnmet, f.Count == nil, f.Count.Min == nil:
			s.wanted++
		default:
			s.wanted += max(1, int(*f.Count.Min))
		}
	}
}

// OfPlan is for a plan that has failed some of these checks. It is the same whether or not the task has a plan, as
// to know that would take a solve.
//
// An invented step changes where and when the later ones are taken to be, which could hide their faults. So the plan is
// inspected again without any.
func (s *Scale) OfPlan(plan *model.Plan, checks []model.Check, inspect func(*model.Plan) []model.Check) float64 {
	invented := 0
	isMisnamed := func(c model.Check) bool { return c.ID == namesCheck && c.Failed() }
	if len(plan.Steps) > 0 && slices.ContainsFunc(checks, isMisnamed) {
		rest := s.vocabulary().withoutInvented(plan)
		invented = len(plan.Steps) - len(rest.Steps)
		if invented > 0 {
			checks = inspect(rest)
		}
	}
	return halfway * s.shareMet(checks) * s.shareLeft(s.countHeld(plan)) * nearness(checks, invented)
}

// shareMet is that of the needs. The empty plan meets none, unless it is feasible.
func (s *Scale) shareMet(checks []model.Check) float64 {
	if s.asksNothing {
		return 1
	}
	met := 0.0
	for _, check := range checks {
		if ofEmpty, isNeed := s.needs[check.ID]; isNeed && check.Passed != nil {
			met += max(0, 1-shortfall(check, s.isNeed)/ofEmpty)
		}
	}
	return met / float64(max(1, len(s.needs)))
}

// shareLeft falls from 1 to 0 as a plan goes from what the needs take to the whole catalogue, which meets them unread.
func (s *Scale) shareLeft(held int) float64 {
	if held <= s.wanted {
		return 1
	}
	return float64(len(s.catalogue)-held) / float64(len(s.catalogue)-s.wanted)
}

// countHeld counts the different things of the catalogue that the plan names.
func (s *Scale) countHeld(plan *model.Plan) int {
	ids := make([]string, 0, len(plan.Steps)+len(plan.Items))
	for i := range plan.Steps {
		ids = append(ids, plan.Steps[i].Activity)
	}
	for _, item := range plan.Items {
		ids = append(ids, item.Product)
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return !s.catalogue[id] })
	slices.Sort(ids)
	return len(slices.Compact(ids))
}

// layerWeights make a fault count for more the earlier it is.
var layerWeights = map[model.Layer]float64{model.LayerInformation: 3, model.LayerLocal: 2, model.LayerGlobal: 1}

// halfWeight is the weight of misses that counts as half a blunder.
const halfWeight = 2

// nearness is 1 for a plan without faults. All misses together count for less than one blunder, so a blunder that hides
// some, as a second visit hides the faults of the first, never pays.
func nearness(checks []model.Check, invented int) float64 {
	blunders := float64(invented)
	weight := 0.0
	for _, check := range checks {
		faults := check.Faults.All()
		blunders += float64(check.FaultCount - len(faults))
		for i := range faults {
			if count := countBlunders(check.ID, &faults[i]); count > 0 {
				blunders += count
			} else {
				weight += layerWeights[check.Layer] * severity(&faults[i])
			}
		}
	}
	distance := 1 + blunders + weight/(weight+halfWeight)
	return 1 / (distance * distance)
}
