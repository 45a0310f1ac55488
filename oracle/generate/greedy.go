package generate

import (
	"cmp"
	"context"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// Greedy says how far a plan falls short that takes the best-looking choice at each turn.
type Greedy struct {
	Feasible bool `json:"feasible"`
	Optimal  bool `json:"optimal"`
	// Gap and RelativeGap are those of the first term, and nil unless it is feasible.
	Gap         *model.Number `json:"gap"`
	RelativeGap *float64      `json:"relative_gap"`
}

func gradeGreedy(ctx context.Context, task *model.Task) (*Greedy, error) {
	grader, err := oracle.NewGrader(task, proving)
	if err != nil {
		return nil, err
	}
	gradeOf := func(plan *model.Plan) (*model.Grade, error) { return grader.Grade(ctx, &model.Answer{Plan: plan}) }
	plans, err := greedyPlans(ctx, task, gradeOf)
	if err != nil {
		return nil, err
	}
	var best *model.Grade
	for _, plan := range plans {
		grade, err := gradeOf(plan)
		if err != nil {
			return nil, err
		}
		if best == nil || rewardOf(grade) > rewardOf(best) {
			best = grade
		}
	}
	greedy := &Greedy{Feasible: best.Feasible, Optimal: best.Verdict == model.Pass}
	if terms := best.Optimality.Terms; len(terms) > 0 {
		greedy.Gap = terms[0].Gap
		greedy.RelativeGap = terms[0].RelativeGap
	}
	return greedy, nil
}

type gradeFunc func(*model.Plan) (*model.Grade, error)

func rewardOf(grade *model.Grade) float64 {
	if grade.Reward == nil {
		return 0
	}
	return *grade.Reward
}

// greedyPlans gives one plan or more, of which the best counts.
func greedyPlans(ctx context.Context, task *model.Task, gradeOf gradeFunc) ([]*model.Plan, error) {
	switch {
	case task.IsTrip():
		result, err := oracle.Solve(ctx, withCheapestBookings(*task), proving)
		if err != nil {
			return nil, err
		}
		return []*model.Plan{result.Plan}, nil
	case task.Kind == model.Travel:
		return []*model.Plan{greedyDay(task, isFaster), greedyDay(task, isCheaper)}, nil
	default:
		cart, err := withGreedyCoupons(task, cheapestItems(task), gradeOf)
		return []*model.Plan{cart}, err
	}
}

// cheapestItems takes the cheapest units for each need.
func cheapestItems(task *model.Task) *model.Plan {
	cart := &model.Plan{}
	for i := range task.Needs {
		wanted := task.Needs[i].Units()
		for _, product := range productsFor(task, &task.Needs[i]) {
			units := min(wanted, product.Stock.Or(wanted))
			if units > 0 {
				cart.Items = append(cart.Items, model.Item{Product: product.ID, Quantity: model.Count(units)})
				wanted -= units
			}
		}
	}
	return cart
}

// withGreedyCoupons adds the coupon that saves most, for as long as one fits.
func withGreedyCoupons(task *model.Task, cart *model.Plan, gradeOf gradeFunc) (*model.Plan, error) {
	least, err := totalOf(cart, gradeOf)
	if err != nil {
		return nil, err
	}
	for {
		best := cart
		for _, coupon := range task.Coupons {
			coupons := append(slices.Clip(cart.Coupons), model.CouponUse{Coupon: coupon.ID})
			next := &model.Plan{Items: cart.Items, Coupons: coupons}
			total, err := totalOf(next, gradeOf)
			if err != nil {
				return nil, err
			}
			if total < least {
				best = next
				least = total
			}
		}
		if best == cart {
			return cart, nil
		}
		cart = best
	}
}

// totalOf is model.MaxTotal for a cart whose coupons do not apply.
func totalOf(cart *model.Plan, gradeOf gradeFunc) (total model.Money, err error) {
	grade, err := gradeOf(cart)
	if err != nil {
		return 0, err
	}
	if slices.ContainsFunc(grade.Checks, func(c model.Check) bool { return c.ID == "coupons" && c.Failed() }) {
		return model.MaxTotal, nil
	}
	for _, charge := range grade.Charges {
		total += charge.Amount
	}
	return total, nil
}

// withCheapestBookings leaves a trip only the cheapest lodging that will do, and the cheapest train each way.
func withCheapestBookings(task model.Task) *model.Task {
	atlas := task.Atlas()
	lodgings := slices.DeleteFunc(slices.Clone(task.Lodging), func(l model.Lodging) bool {
		return l.Rooms.IsUnknown() || !task.Wishes[0].Allows(atlas.Lodging(&l))
	})
	cheapest := slices.MinFunc(lodgings, func(a, b model.Lodging) int { return cmp.Compare(a.Price, b.Price) })
	task.Lodging = []model.Lodging{cheapest}

	byFare := slices.Clone(task.Services)
	slices.SortStableFunc(byFare, func(a, b model.Service) int { return cmp.Compare(a.Fare, b.Fare) })
	task.Services = nil
	booked := map[model.Day]bool{}
	for _, train := range byFare {
		day := train.Days[0]
		if !booked[day] && train.Seats.Or(0) >= task.Party.Size() {
			booked[day] = true
			task.Services = append(task.Services, train)
		}
	}
	return &task
}
