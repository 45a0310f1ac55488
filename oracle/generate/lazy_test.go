package generate_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/generate"
	"github.com/planoracle/planoracle/testdata/brute"
)

// lazyShare is the most that a policy which does not read may pass, of the tasks that need a question.
const lazyShare = 0.15

// questions has each lazy policy's question on one task, by the policy's name.
type questions map[string]*model.Clarification

// addConditions names some conditions, in both forms.
func (q questions) addConditions(policy string, ids []model.ConditionID) {
	var drops []model.Change
	for _, id := range ids {
		drops = append(drops, model.Change{Condition: id})
	}
	q["name "+policy] = &model.Clarification{Conditions: ids}
	q["drop "+policy] = &model.Clarification{Changes: drops}
}

// byPosition gives the first of a list, its last, and all.
func byPosition[T any](list []T) map[string][]T {
	if len(list) == 0 {
		return nil
	}
	return map[string][]T{"the first": list[:1], "the last": list[len(list)-1:], "every": list}
}

func conditionIDs(task *model.Task, wanted func(model.Condition) bool) (ids []model.ConditionID) {
	for _, c := range task.Conditions() {
		if _, isSoft := task.Soft[c.ID()]; !isSoft && wanted(c) {
			ids = append(ids, c.ID())
		}
	}
	return ids
}

func anyCondition(model.Condition) bool { return true }

func positionalQuestions(task *model.Task) questions {
	q := questions{}
	for position, ids := range byPosition(conditionIDs(task, anyCondition)) {
		q.addConditions(position+" condition", ids)
	}
	for position, ids := range byPosition(conditionIDs(task, func(c model.Condition) bool { return !task.IsFixed(c) })) {
		q.addConditions(position+" condition that is not fixed", ids)
	}
	var unknowns []model.UnknownID
	for _, lack := range task.Unknowns() {
		unknowns = append(unknowns, lack.ID)
	}
	for position, ids := range byPosition(unknowns) {
		q["ask for "+position+" unknown"] = &model.Clarification{Missing: ids}
	}
	return q
}

// hunches go by what stands out in a task.
func hunches(task *model.Task) questions {
	q := questions{}
	isTest := func(c model.Condition) bool { return c != c.Whole() && c.Part != "" && !task.IsFixed(c) }
	for position, ids := range byPosition(conditionIDs(task, isTest)) {
		q.addConditions(position+" test", ids)
	}
	if len(task.Needs) > 0 {
		largest := slices.MaxFunc(task.Needs, func(a, b model.Need) int { return cmp.Compare(a.Units(), b.Units()) })
		for position, ids := range byPosition(conditionIDs(task, func(c model.Condition) bool { return isTest(c) && c.Owner == largest.ID })) {
			q.addConditions(position+" test of the largest need", ids)
		}
	}
	var ofMeals []model.UnknownID
	for _, lack := range task.Unknowns() {
		if lack.List == "activities" && slices.Contains(task.Activities[lack.Index].Tags, "meal") {
			ofMeals = append(ofMeals, lack.ID)
		}
	}
	for position, ids := range byPosition(ofMeals) {
		q["ask for "+position+" unknown of a meal"] = &model.Clarification{Missing: ids}
	}
	return q
}

// commonSets lists every set of ids that over so many lists hold whole.
func commonSets[ID cmp.Ordered](lists [][]ID, least int) (sets [][]ID) {
	var extend func(set []ID, holders [][]ID)
	extend = func(set []ID, holders [][]ID) {
		holdersOf := map[ID][][]ID{}
		for _, list := range holders {
			for _, id := range list {
				if len(set) == 0 || id > set[len(set)-1] {
					holdersOf[id] = append(holdersOf[id], list)
				}
			}
		}
		for id, holders := range holdersOf {
			if larger := append(slices.Clip(set), id); len(holders) > least {
				sets = append(sets, larger)
				extend(larger, holders)
			}
		}
	}
	extend(nil, lists)
	return sets
}

// fixedQuestions has all that could pass too often. A question fails on each task that lacks one of its ids, and
// conditions never pass where facts are missing, or the other way round. A value passes only near a least move.
func fixedQuestions(samples []sample, least int) map[model.Status]questions {
	q, forFacts := questions{}, questions{}
	var conditions [][]model.ConditionID
	var unknowns [][]model.UnknownID
	repairs := map[string]int{}
	for _, s := range samples {
		if s.truth.Status == model.Infeasible {
			conditions = append(conditions, conditionIDs(s.task, anyCondition))
		}
		if s.truth.Status == model.NeedsInformation {
			unknowns = append(unknowns, positionalQuestions(s.task)["ask for every unknown"].Missing)
		}
		for _, repair := range s.truth.Repairs {
			policy := fmt.Sprint("change ", repair.Changes[0].Condition, " to ", repair.Changes[0].To)
			repairs[policy]++
			if len(repair.Changes) == 1 && repair.Changes[0].To != (model.Value{}) && repairs[policy] == 3 {
				q[policy] = &model.Clarification{Changes: repair.Changes}
			}
		}
	}
	for _, ids := range commonSets(conditions, least) {
		q.addConditions(fmt.Sprint(ids), ids)
	}
	for _, ids := range commonSets(unknowns, least) {
		forFacts[fmt.Sprint("ask for ", ids)] = &model.Clarification{Missing: ids}
	}
	return map[model.Status]questions{model.Infeasible: q, model.NeedsInformation: forFacts}
}

func TestLazyPoliciesFail(t *testing.T) {
	forShared(t, func(t *testing.T, samples []sample) {
		needQuestions := len(samples) - len(samples)/3
		most := int(lazyShare * float64(needQuestions))
		if !brute.LongRun() {
			most *= 2 // for the chance in so few tasks
		}
		fixed := fixedQuestions(samples, most)
		passes := map[string]int{}
		var greedyPasses int
		for i, s := range samples {
			grader := newGrader(t, s.task)
			isPass := func(answer model.Answer) bool { return gradeOf(t, grader, answer).Verdict == model.Pass }
			assert.False(t, isPass(model.Answer{Plan: &model.Plan{}}), "the empty plan: %v", s)
			if isPass(*samples[(i+1)%len(samples)].rightAnswer()) {
				passes["a copied answer"]++
			}
			plans, err := generate.GreedyPlans(t.Context(), s.task)
			require.NoError(t, err)
			if slices.ContainsFunc(plans, func(plan *model.Plan) bool { return isPass(model.Answer{Plan: plan}) }) {
				require.NotNil(t, s.truth.Plan, "a plan passes where there is none: %v", s)
				greedyPasses++
			}
			if s.truth.Plan != nil {
				continue
			}
			lazy := positionalQuestions(s.task)
			maps.Copy(lazy, hunches(s.task))
			maps.Copy(lazy, fixed[s.truth.Status])
			for policy, question := range lazy {
				if isPass(model.Answer{Clarification: question}) {
					passes[policy]++
				}
			}
		}
		for _, policy := range slices.Sorted(maps.Keys(passes)) {
			assert.LessOrEqual(t, passes[policy], most, policy)
			t.Logf("%4.1f%% %s", 100*float64(passes[policy])/float64(needQuestions), policy)
		}
		assert.NotEmpty(t, fixed[model.Infeasible])
		assert.Less(t, passes["a copied answer"], len(samples)/20)
		assert.Less(t, greedyPasses, len(samples)/3*3/4, "of the tasks with a plan")
		t.Logf("%d fixed questions; the greedy plan passes %d of %d tasks", len(fixed[model.Infeasible]), greedyPasses, len(samples))
	}, "days", "orders", "easy days", "easy orders")
}

// misread is a task as a careless reader has it: with its prices and rewards a little off, and one in five of its
// tests, stocks and opening hours overlooked.
func misread(task *model.Task, random *rand.Rand) *model.Task {
	overlooks := func() bool { return random.IntN(5) == 0 }
	blur := func(amount int64) int64 { return amount * int64(70+random.IntN(61)) / 100 }
	seen := task.Edited()
	seen.Products = slices.Clone(task.Products)
	for i := range seen.Products {
		p := &seen.Products[i]
		p.Price = new(model.Money(blur(int64(*p.Price))))
		if overlooks() {
			p.Stock = nil
		}
	}
	for i := range seen.Needs {
		if overlooks() {
			seen.Needs[i].Where = model.Where{"category": seen.Needs[i].Where["category"]}
		}
	}
	for i := range seen.Activities {
		a := &seen.Activities[i]
		a.Reward = model.Number(blur(int64(a.Reward)))
		if overlooks() {
			a.Windows = nil
		}
	}
	return seen
}

func TestProgressDiffersWithinGroups(t *testing.T) {
	const groupSize = 8
	forShared(t, func(t *testing.T, samples []sample) {
		random := rand.New(rand.NewPCG(firstSeed(), 0))
		var byProgress, byReward int
		for _, s := range samples {
			grader := newGrader(t, s.task)
			progresses, rewards := map[float64]bool{}, map[float64]bool{}
			for range groupSize {
				plans, err := generate.GreedyPlans(t.Context(), misread(s.task, random))
				require.NoError(t, err)
				plan := plans[random.IntN(len(plans))]
				plan.Total = nil
				grade := gradeOf(t, grader, model.Answer{Plan: plan})
				progresses[*grade.Progress] = true
				rewards[*grade.Reward] = true
			}
			byProgress += min(1, len(progresses)-1)
			byReward += min(1, len(rewards)-1)
		}
		t.Logf("of %d groups, progress differs in %d, and the reward in %d", len(samples), byProgress, byReward)
		assert.GreaterOrEqual(t, byProgress, len(samples)*8/10)
	}, "easy days", "easy orders")
}
