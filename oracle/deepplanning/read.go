package deepplanning

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/shop"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/tour"
)

// CouponRule says how coupons combine. The benchmark states three.
type CouponRule string

// The rules for coupons.
const (
	// Consume follows the prompt's examples and the references: money that backs one threshold backs no other.
	Consume CouponRule = "consume"
	// Sequential follows the prompt's statement: brand coupons come first, and each base is judged by itself.
	Sequential CouponRule = "sequential"
	// Cart follows the cart's own check, which is Consume without regard to brands.
	Cart CouponRule = "cart"
)

var couponRules = map[CouponRule]shop.Rules{
	Consume:    {Stacking: model.Consume},
	Sequential: {Stacking: model.Sequential},
	Cart:       {Stacking: model.Consume, AnyBrand: true},
}

// Reading holds the choices in translating a shopping case. The zero value follows the benchmark's prompt.
type Reading struct {
	// Coupons is Consume, if empty.
	Coupons CouponRule
	// NoProfile lets the buyer's gender and sizes count only where a need states them.
	NoProfile bool
}

// Case is a native task, with what it takes to read, score and write its answers. It is safe for concurrent use.
type Case struct {
	*Entry
	Task *model.Task
	// Remarks say where the translation had to choose, or disagrees with the stored answer.
	Remarks []string
	order   *shop.Case
	trip    *tour.Case
	// untranslated says why there is no Task. Such a case gives only official scores, and stays in this package.
	untranslated error
}

// Read is ReadAs with just a rule for coupons.
func (e *Entry) Read(rule CouponRule) (*Case, error) { return e.ReadAs(Reading{Coupons: rule}) }

// ReadAs translates the case. Where that fails, ScoreOfficially may still work.
func (e *Entry) ReadAs(reading Reading) (*Case, error) {
	c, err := e.open(reading)
	if err != nil {
		return nil, err
	}
	if c.untranslated != nil {
		return nil, c.untranslated
	}
	return c, nil
}

// open fails only if not even the official evaluator's part of the case can be read.
func (e *Entry) open(reading Reading) (*Case, error) {
	if e.fault != nil {
		return nil, e.fault
	}
	if e.Kind == model.Travel {
		trip, err := tour.Read(e.query, e.folder, e.ID)
		if err != nil {
			return nil, err
		}
		return &Case{Entry: e, Task: trip.Task, Remarks: trip.Remarks, trip: trip, untranslated: trip.Untranslated}, nil
	}
	rules, known := couponRules[cmp.Or(reading.Coupons, Consume)]
	if !known {
		return nil, fmt.Errorf("there is no coupon rule %q; use consume, sequential or cart", reading.Coupons)
	}
	rules.NoProfile = reading.NoProfile
	level, _ := strconv.Atoi(e.group)
	order, err := shop.Read(e.folder, e.ID, level, rules)
	if err != nil {
		return nil, err
	}
	return &Case{Entry: e, Task: order.Task, Remarks: order.Remarks, order: order, untranslated: order.Untranslated}, nil
}
