package natural_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/prompt/internal/natural"
	"github.com/planoracle/planoracle/testdata/brute"
)

// stating has, for each kind of check, phrases of which one states how to fail it. A check of a condition is stated with its id.
var stating = map[string][]string{
	"format":      {"reply.opening"},
	"ask":         {"reply.no_needless_question"},
	"subject":     {"reply.clash", "reply.changes.required"},
	"names":       {"reply.opening"},
	"unknowns":    {"rule.unknowns"},
	"objective":   {"goal.best", "goal.near"},
	"total":       {"reply.total.optional", "reply.total.required"},
	"stock":       {"rule.stock", "rule.bundles"},
	"pricing":     {"rule.steps"},
	"min_order":   {"rule.shipping.min_order"},
	"extras":      {"rule.no_extras"},
	"distinct":    {"rule.distinct"},
	"coupons":     {"rule.coupons"},
	"needs":       {"need.optional"},
	"rides":       {"reply.ride.length"},
	"connections": {"rule.steps_in_turn"},
	"activities":  {"rule.activities"},
	"windows":     {"rule.activities.open", "rule.closed", "rule.turn"},
	"timetable":   {"rule.services"},
	"capacity":    {"rule.services.seats", "rule.rooms.free"},
	"check_in":    {"rule.check_in"},
	"end.at":      {"route.round", "route.through"},
	"nights":      {"rule.nights", "rule.stops"},
	"min_nights":  {"rule.stay"},
}

// A rule that is left out must be one that no plan can break. So the checks that some plan fails are held against the prompt.
func TestEveryCheckThatAPlanFailsIsStated(t *testing.T) {
	met := map[string]bool{}
	for _, r := range brute.Seeds(120) {
		task := brute.Pick(r, brute.Travel, brute.Shopping, brute.Trip)(r, 3)
		brute.Trouble(r, task)
		said, err := natural.Said(task)
		require.NoError(t, err)
		for _, check := range failedChecks(t, r, task) {
			if slices.ContainsFunc(task.Conditions(), func(c model.Condition) bool { return string(c.ID()) == check.ID }) {
				continue
			}
			kind := check.ID
			if list, _, _ := strings.Cut(kind, "."); strings.HasSuffix(kind, ".windows") {
				kind = "windows"
			} else if list == "needs" || list == "activities" {
				kind = list
			}
			met[kind] = true
			isStated := slices.ContainsFunc(stating[kind], func(key string) bool { return said[key] })
			require.True(t, isStated, "%s (%s) is not stated for %v", check.ID, check.Detail, brute.Shown{Value: task})
		}
	}
	assert.Greater(t, len(met), len(stating)*2/3)
}

// failedChecks grades an empty question, some plans, and spoilt copies of those.
func failedChecks(t *testing.T, r brute.Rand, task *model.Task) (failed []model.Check) {
	const mostAnswers = 10
	grader, err := oracle.NewGrader(task, oracle.Options{WorkLimit: 1})
	if err != nil { // its objective is unbounded
		return nil
	}
	answers := []*model.Answer{{Clarification: &model.Clarification{}}}
	for candidate := range brute.Candidates(task) {
		plan := candidate.Plan()
		answers = append(answers, &model.Answer{Plan: plan}, &model.Answer{Plan: brute.Wrong(r, task, plan)})
		if len(answers) > mostAnswers {
			break
		}
	}
	for _, answer := range answers {
		grade, err := grader.Grade(t.Context(), answer)
		require.NoError(t, err)
		failed = append(failed, slices.DeleteFunc(grade.Checks, func(c model.Check) bool { return c.Passed == nil || *c.Passed })...)
	}
	return failed
}
