package model

import "github.com/planoracle/planoracle/model/internal/spec"

// Plan is a cart, or the steps of an itinerary.
type Plan = spec.Plan

// Step is an activity, a service, some time at a lodging or, where none of those is named, a ride.
type Step = spec.Step

// Item is a cart's line of loose units.
type Item = spec.Item

// BundleUse is a cart's line of bundles.
type BundleUse = spec.BundleUse

// Units gives how many there are of each product.
type Units = spec.Units

// CouponUse is a coupon used on a group. Without a Group, a brand or store coupon gets the best choice.
type CouponUse = spec.CouponUse

// Answer is someone's reply to a task: a plan, or a clarification.
type Answer = spec.Answer

// Clarification is a question in place of a plan.
type Clarification = spec.Clarification

// ChargeKind is what a line of a bill is for.
type ChargeKind = spec.ChargeKind

// The kinds of charge.
const (
	ChargeItem     = spec.ChargeItem
	ChargeBundle   = spec.ChargeBundle
	ChargeCoupon   = spec.ChargeCoupon
	ChargeShipping = spec.ChargeShipping
	// ChargeUnused takes back the part of the discounts that no goods can bear.
	ChargeUnused   = spec.ChargeUnused
	ChargeFare     = spec.ChargeFare
	ChargeActivity = spec.ChargeActivity
	ChargeService  = spec.ChargeService
	ChargeLodging  = spec.ChargeLodging
)

// Charge is one line of a plan's bill. A discount is negative.
type Charge = spec.Charge

// Line is a step of an itinerary or a line of a cart. Diffs and traces treat the two alike.
type Line = spec.Line

// Diff says how one plan became another. Each line of either is in just one of its first five lists.
type Diff = spec.Diff

// Swap is a line, and the one that took its place.
type Swap = spec.Swap

// TermChange is a term's value before and after. From and Change are nil where the old value is not known.
type TermChange = spec.TermChange

// Past is what binds a task that is being replanned. Every plan for such a task begins with Kept.
type Past = spec.Past

// Event is a line of a trace: an action, a replan or a declared deviation.
type Event = spec.Event

// PlanOf is the plan that holds the lines. It states no total.
func PlanOf(kind Kind, lines []Line) *Plan { return spec.PlanOf(kind, lines) }

// Compare pairs the lines of two plans by their content. A line of after that has no id gets that of the line which it
// goes on from or, if it is new, one such as 2.1 for the first new line of revision 2. Terms is left empty.
func Compare(before, after *Plan, revision int) *Diff { return spec.Compare(before, after, revision) }
