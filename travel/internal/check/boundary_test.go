package check_test

// The boundary tables are worked out from the manual, not from the checker: format.md, trips.md, grading.md and
// replanning.md. Where a rule has a number, the rows lie just inside it, exactly on it, and just outside.

import (
	"maps"
	"slices"
	"testing"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/boundary"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/travel"
)

type rows = []boundary.Row

var pass, fail = boundary.Pass, boundary.Fail

func inspectAsGraded(task *model.Task, plan *model.Plan) model.Inspection {
	return travel.Inspector(task)(travel.PastMidnight(task, plan), nil)
}

var dayLayers = boundary.Layers{
	"size":                   model.LayerFormat,
	"names":                  model.LayerInformation,
	"unknowns":               model.LayerInformation,
	"rides":                  model.LayerInformation,
	"activities.*":           model.LayerLocal,
	"activities.*.minutes":   model.LayerLocal,
	"activities.*.windows":   model.LayerLocal,
	"activities.*.start":     model.LayerLocal,
	"activities.*.finish_by": model.LayerLocal,
	"start.time":             model.LayerGlobal,
	"connections":            model.LayerGlobal,
	"activities.*.after.*":   model.LayerGlobal,
	"end.by":                 model.LayerGlobal,
	"limits.*.min":           model.LayerGlobal,
	"limits.*.max":           model.LayerGlobal,
	"choose.*":               model.LayerGlobal,
	"budget.max":             model.LayerGlobal,
	"total":                  model.LayerGlobal,
}

// tripLayers are the checks that a trip has beside those of a day.
var tripLayers = boundary.Layers{
	"timetable":         model.LayerInformation,
	"capacity":          model.LayerLocal,
	"check_in":          model.LayerLocal,
	"activities.*.days": model.LayerLocal,
	"wishes.*":          model.LayerLocal,
	"nights":            model.LayerGlobal,
	"min_nights":        model.LayerGlobal,
	"end.at":            model.LayerGlobal,
	"days.from":         model.LayerGlobal,
	"days.until":        model.LayerGlobal,
	"cities.*.nights":   model.LayerGlobal,
	"city_order":        model.LayerGlobal,
	"keep_lodging":      model.LayerGlobal,
	"daily.*":           model.LayerGlobal,
	"daily.*.min_gap":   model.LayerGlobal,
}

// checksOfRandomTasks gives the checks of tasks that have every field in play. The task alone sets their list.
func checksOfRandomTasks(random func(brute.Rand, int) *model.Task) []model.Check {
	var checks []model.Check
	for _, r := range brute.Seeds(100) {
		task := random(r, 3)
		task.Grading.RequireTotal = true
		checks = append(checks, inspectAsGraded(task, &model.Plan{}).Checks...)
	}
	return checks
}

func TestEveryCheckOfADayHasBoundaryRows(t *testing.T) {
	dayLayers.AssertCovered(t, checksOfRandomTasks(brute.Travel), slices.Concat(dayTables, dayRuleTables))
}

func TestEveryCheckOfATripHasBoundaryRows(t *testing.T) {
	layers := maps.Clone(dayLayers)
	maps.Copy(layers, tripLayers)
	layers.AssertCovered(t, checksOfRandomTasks(brute.Trip), slices.Concat(townTables, dailyTables, journeyTables, townRuleTables, journeyRuleTables))
}
