package check_test

// The boundary tables are worked out from the manual, not from the checker: format.md, offers.md, limits.md,
// grading.md and replanning.md.
// Where a rule has a number, the rows lie just inside it, exactly on it, and just outside.

import (
	"context"
	"slices"
	"testing"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/shopping"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/boundary"
	"github.com/planoracle/planoracle/testdata/brute"
)

type rows = []boundary.Row

var pass, fail = boundary.Pass, boundary.Fail

// baseOrder has no needs and allows extras, so that a table may buy what it likes.
const baseOrder = `
	version: 1
	id: order
	kind: shopping
	objective: [{minimize: cost}]
	extras: true
	products: [{id: coat, price: 100, brand: oak, store: north}, {id: socks, price: 10, brand: elm, store: north}, {id: hat, price: 10, brand: elm, store: south}]`

const wholeCart = `items: [{product: coat}, {product: socks}, {product: hat}],`

var orderLayers = boundary.Layers{
	"size":         model.LayerFormat,
	"names":        model.LayerInformation,
	"unknowns":     model.LayerInformation,
	"stock":        model.LayerLocal,
	"pricing":      model.LayerLocal,
	"needs.*":      model.LayerLocal,
	"extras":       model.LayerLocal,
	"distinct":     model.LayerLocal,
	"exclusive.*":  model.LayerGlobal,
	"limits.*.min": model.LayerGlobal,
	"limits.*.max": model.LayerGlobal,
	"min_order":    model.LayerGlobal,
	"coupons":      model.LayerGlobal,
	"budget.min":   model.LayerGlobal,
	"budget.max":   model.LayerGlobal,
	"total":        model.LayerGlobal,
}

func inspectWithoutLimits(task *model.Task, plan *model.Plan) model.Inspection {
	return shopping.Inspector(task)(plan, solver.NewMeter(context.Background(), solver.Limits{}))
}

func TestBoundariesOfAnOrder(t *testing.T) {
	boundary.Run(t, inspectWithoutLimits, baseOrder, orderTables)
}

func TestBoundariesOfCoupons(t *testing.T) {
	boundary.Run(t, inspectWithoutLimits, baseOrder, couponTables)
}

func TestBoundariesOfOffers(t *testing.T) {
	boundary.Run(t, inspectWithoutLimits, baseOrder, offerTables)
}

func TestBoundariesOfLimits(t *testing.T) {
	boundary.Run(t, inspectWithoutLimits, baseOrder, limitTables)
}

func TestBoundariesOfAReplannedOrder(t *testing.T) {
	boundary.Run(t, inspectWithoutLimits, baseOrder, slices.Concat(replannedOrderTables, replannedOfferTables, replannedLimitTables))
}

// The random tasks have every field in play, and the task alone sets the list of checks.
func TestEveryCheckOfAnOrderHasBoundaryRows(t *testing.T) {
	var made []model.Check
	for _, r := range brute.Seeds(100) {
		task := brute.Shopping(r, 3)
		task.Grading.RequireTotal = true
		made = append(made, inspectWithoutLimits(task, &model.Plan{}).Checks...)
	}
	orderLayers.AssertCovered(t, made, slices.Concat(orderTables, couponTables, offerTables, limitTables))
}
