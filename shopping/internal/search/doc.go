// Package search writes an order as an integer program, has package mip solve it, and reads the best cart from the
// solution. Money is in whole cents, so the program is exact and its optimum is the order's.
//
// A unit is loose if it is bought by itself, and not in a bundle. A coupon's base is the price of the loose units that
// it applies to. A redemption is a coupon applied to one group: the cart, a brand or a store. A lot is the
// units of a product that are bought in one way and at one price: loose in one tier of its pricing, or in some sets.
//
//	search.go, ties.go        the entry points
//	catalogue.go, extras.go   what can be bought, and how much of it a best cart needs at most
//	stripped.go               what a cart must keep when it is stripped of its extras
//	quantity.go, tally.go     the ranges and measures of needs; what each side of a limit measures
//	rates.go, size.go         bounds on the coupons' percentages; refusing orders that could overflow
//	narrow.go, narrowed.go    searching a big catalogue through a few of its products, which subset.go cuts out
//	kinds.go, outline.go      a relaxation of such an order, of one product for each kind; sketch.go solves it
//	core.go, twins.go         products that are likely in a good cart; those that are not needed; both use grouping.go
//	symmetry.go               merging coupons that are interchangeable
//	order.go, program.go      the program as a whole; the usual linearisations
//	goods.go, needs.go        the variables of products and bundles; the rows of needs and exclusive products
//	pricing.go, sets.go       tiers of prices; bundles that mix and match, whose free units staircase.go finds
//	atbest.go                 which products an unknown at its best lets into a base, or waives the budget for
//	limits.go                 the rows of limits
//	coupons.go, shipping.go   coupons, whose rounded discounts are in discount.go; fees and least orders
//	consume.go, spill.go      two rules on coupons that are flow problems, on network.go and flow.go
//	terms.go                  each objective term as a linear expression
//	soft.go, past.go          soft needs and tests; what a replan keeps
//	anneal.go, moves.go       a primal heuristic, simulated annealing, on cart.go, gauges.go and tables.go
//	closing.go                its swap that meets budget.min
package search
