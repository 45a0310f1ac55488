package search

import (
	"reflect"

	"github.com/planoracle/planoracle/model"
)

// Symmetry breaking for coupons. Under consume, where thresholds add up, flat coupons with the same terms and no
// exclusions can be used in just the same ways as one coupon with all their copies. The search would otherwise try every
// way to swap them.

// maxComparisons is how many earlier coupons one is compared with, which keeps the time in step with the coupons.
// A pair that is missed only costs the search time.
const maxComparisons = 16

// mergedCoupons maps a coupon's id to the stated coupons that it stands for, itself first.
type mergedCoupons map[string][]*model.Coupon

// mergeCoupons gives the task with one coupon for each set of interchangeable ones. A replan names its old coupons, so
// none of its are merged.
func mergeCoupons(task *model.Task) (*model.Task, mergedCoupons) {
	if !consumes(task) || task.Past != nil {
		return task, nil
	}
	type terms struct {
		amount, threshold model.Money
		scope             model.Scope
	}
	excluded := inExclusions(task.Coupons)
	kept := make([]model.Coupon, 0, len(task.Coupons))
	keptByTerms := map[terms][]int{}
	merged := mergedCoupons{}
	for i := range task.Coupons {
		coupon := &task.Coupons[i]
		if isFlat(coupon) && !excluded[coupon.ID] {
			key := terms{*coupon.Amount, coupon.Threshold, coupon.Scope}
			if first := withSameWhere(kept, keptByTerms[key], coupon); first != nil {
				first.Count = new(first.Copies() + coupon.Copies())
				merged[first.ID] = append(merged[first.ID], coupon)
				continue
			}
			keptByTerms[key] = append(keptByTerms[key], len(kept))
			merged[coupon.ID] = []*model.Coupon{coupon}
		}
		kept = append(kept, *coupon)
	}
	reduced := *task
	reduced.Coupons = kept
	return &reduced, merged
}

// inExclusions marks the coupons that exclude another, or are excluded.
func inExclusions(coupons []model.Coupon) map[string]bool {
	marked := map[string]bool{}
	for _, coupon := range coupons {
		for _, other := range coupon.Excludes {
			marked[coupon.ID] = true
			marked[other] = true
		}
	}
	return marked
}

// withSameWhere finds a candidate that tests products as the coupon does, or nil.
func withSameWhere(coupons []model.Coupon, candidates []int, coupon *model.Coupon) *model.Coupon {
	for _, k := range candidates[:min(maxComparisons, len(candidates))] {
		if reflect.DeepEqual(coupons[k].Where, coupon.Where) {
			return &coupons[k]
		}
	}
	return nil
}

// split deals the uses of each merged coupon out among those that it stands for.
func (m mergedCoupons) split(uses []model.CouponUse) (stated []model.CouponUse) {
	used := map[string]model.Count{}
	for _, use := range uses {
		if m[use.Coupon] == nil {
			stated = append(stated, use)
			continue
		}
		left := use.Count
		for _, coupon := range m[use.Coupon] {
			count := min(left, model.Count(coupon.Copies())-used[coupon.ID])
			if count > 0 {
				stated = append(stated, model.CouponUse{Coupon: coupon.ID, Count: count, Group: use.Group})
				used[coupon.ID] += count
				left -= count
			}
		}
	}
	return stated
}
