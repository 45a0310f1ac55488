package generate

import (
	"cmp"
	"context"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/internal/domain"
)

// Greedy says how far a plan falls short that takes the best-looking choice at each turn.
type Greedy struct {
	Feasible bool `json:"feasible"`
	Optimal  bool `json:"optimal"`
	// Gap and RelativeGap are those of the first term, and nil unless it is feasible.
	Gap         *model.Number `json:"gap"`
	RelativeGap *float64      `json:"relative_gap"`
}

func (s *solved) gradeGreedy(ctx context.Context) (*Greedy, error) {
	plans, err := greedyPlans(ctx, s.task)
	if err != nil {
		return nil, err
	}
	var best *model.Grade
	for _, plan := range plans {
		grade, err := s.grader.Grade(ctx, &model.Answer{Plan: plan})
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

func rewardOf(grade *model.Grade) float64 {
	if grade.Reward == nil {
		return 0
	}
	return *grade.Reward
}

// greedyPlans gives one plan or more, of which the best counts. Each states its total.
func greedyPlans(ctx context.Context, task *model.Task) (plans []*model.Plan, err error) {
	inspector := domain.Of(task).Inspector(task)
	inspect := func(plan *model.Plan) model.Inspection { return inspector(plan, domain.Unlimited()) }
	switch {
	case task.IsTrip():
		result, err := oracle.Solve(ctx, withCheapestBookings(*task), oracle.Options{WorkLimit: proving.WorkLimit, NoExplain: true})
		if err != nil {
			return nil, err
		}
		plans = append(plans, cmp.Or(result.Plan, &model.Plan{}))
	case task.Kind == model.Travel:
		flat := task.Flattened()
		plans = append(plans, greedyDay(flat, fastestFirst), greedyDay(flat, cheapestFirst))
	default:
		plans = append(plans, withGreedyCoupons(task, cheapestItems(task), inspect))
	}
	for _, plan := range plans {
		plan.Total = new(inspect(plan).Total)
	}
	return plans, nil
}

// cheapestItems takes the cheapest units for each need that is required, of those that are sure to be there.
func cheapestItems(task *model.Task) *model.Plan {
	byPrice := slices.DeleteFunc(slices.Clone(task.Products), func(p model.Product) bool { return p.PriceUnknown })
	slices.SortStableFunc(byPrice, func(a, b model.Product) int { return cmp.Compare(*a.Price, *b.Price) })
	cart := &model.Plan{}
	taken := map[string]int{}
	for _, need := range task.Needs {
		wanted := need.Wanted().Min
		for i := 0; i < len(byPrice) && wanted > 0 && !need.Optional; i++ {
			p := &byPrice[i]
			if !need.Matches(p) || need.AmountOf(p) <= 0 || task.Distinct && taken[p.ID] > 0 {
				continue
			}
			units := int((wanted + need.AmountOf(p) - 1) / need.AmountOf(p))
			units = min(units, p.Stock.Or(units+taken[p.ID])-taken[p.ID])
			if units > 0 {
				cart.Items = append(cart.Items, model.Item{Product: p.ID, Quantity: model.Count(units)})
				taken[p.ID] += units
				wanted -= model.Number(units) * need.AmountOf(p)
			}
		}
	}
	return cart
}

// withGreedyCoupons adds the coupon that saves most, for as long as one fits.
func withGreedyCoupons(task *model.Task, cart *model.Plan, inspect func(*model.Plan) model.Inspection) *model.Plan {
	least := inspect(cart).Total
	for {
		best := cart
		for _, coupon := range task.Coupons {
			next := &model.Plan{Items: cart.Items, Coupons: append(slices.Clip(cart.Coupons), model.CouponUse{Coupon: coupon.ID})}
			found := inspect(next)
			applies := !slices.ContainsFunc(found.Checks, func(c model.Check) bool { return c.ID == "coupons" && c.Failed() })
			if applies && found.Total < least {
				best = next
				least = found.Total
			}
		}
		if best == cart {
			return cart
		}
		cart = best
	}
}

// withCheapestBookings leaves a trip room only at the cheapest lodging in each city, and on the cheapest service from each
// station, of those that have enough and that no hard wish rules out.
func withCheapestBookings(task model.Task) *model.Task {
	atlas := task.Atlas()
	isAllowed := func(kind model.ThingKind, thing model.Thing) bool {
		return !slices.ContainsFunc(task.Wishes, func(w model.Wish) bool {
			_, isSoft := task.Soft[model.Condition{Kind: model.OnWish, Owner: w.ID}.ID()]
			return w.Every == kind && !isSoft && !w.Allows(thing)
		})
	}
	task.User = model.User{}

	task.Lodging = slices.Clone(task.Lodging)
	slices.SortStableFunc(task.Lodging, func(a, b model.Lodging) int { return cmp.Compare(a.Price, b.Price) })
	isHoused := map[int]bool{}
	for i := range task.Lodging {
		l := &task.Lodging[i]
		city, rooms := atlas.City(cmp.Or(l.At, l.ID)), task.Party.RoomsAt(l)
		if !isHoused[city] && l.Rooms.Or(rooms) >= rooms && isAllowed(model.Lodgings, atlas.Lodging(l)) {
			isHoused[city] = true
		} else {
			l.Rooms = model.Known(0)
		}
	}

	task.Services = slices.Clone(task.Services)
	fareOf := func(s model.Service) model.Money {
		return s.Tickets()[0].Fare * model.Money(task.Party.Units(s.Capacity))
	}
	slices.SortStableFunc(task.Services, func(a, b model.Service) int { return cmp.Compare(fareOf(a), fareOf(b)) })
	isLeft := map[string]bool{}
	for i := range task.Services {
		s := &task.Services[i]
		runs, class, people := atlas.Runs(s), s.Tickets()[0], task.Party.Size()
		if !isLeft[s.From] && len(runs) > 0 && class.Seats.Or(people) >= people && isAllowed(model.Services, atlas.Ticket(&runs[0], &class)) {
			isLeft[s.From] = true
		} else {
			s.Classes = nil
			s.Seats = model.Known(0)
		}
	}
	return &task
}
