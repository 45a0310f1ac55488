package model

import "github.com/planoracle/planoracle/model/internal/spec"

// Order is the shopping part of a task.
type Order = spec.Order

// Product is one line of the catalogue.
type Product = spec.Product

// Need asks for a number of units that match Where, or for so much of their Measure.
type Need = spec.Need

// QuantityRange is how much a need takes, ends included. Max is nil where there is no limit.
type QuantityRange = spec.QuantityRange

// Scope is the kind of group that a coupon is used on. The zero value means ScopeCart.
type Scope = spec.Scope

// The scopes of a coupon.
const (
	ScopeCart  = spec.ScopeCart
	ScopeBrand = spec.ScopeBrand
	ScopeStore = spec.ScopeStore
)

// Stacking says how coupons combine. The zero value means Consume.
type Stacking = spec.Stacking

// The stacking rules.
const (
	Consume     = spec.Consume
	Independent = spec.Independent
	Sequential  = spec.Sequential
)

// Coupon takes an Amount, or a Percent up to Cap, off a group whose base reaches Threshold.
type Coupon = spec.Coupon

// Rounding says how the discount of a percent coupon is rounded. The zero value is down to the cent.
type Rounding = spec.Rounding

// RoundingMode is the direction of a Rounding. The zero value means RoundDown.
type RoundingMode = spec.RoundingMode

// The modes of rounding.
const (
	RoundDown   = spec.RoundDown
	RoundHalfUp = spec.RoundHalfUp
)

// Bundle sells several units of one store at one price: its Items or, to mix and match, any Units that pass Where.
type Bundle = spec.Bundle

// Pricing says how many loose units of a product can be bought, and what they cost.
type Pricing = spec.Pricing

// PriceBreak is the price of every loose unit, once there are From of them.
type PriceBreak = spec.PriceBreak

// Shipping charges a fee for buying at a store, unless its subtotal reaches FreeFrom.
type Shipping = spec.Shipping

// Exclusive allows at most one of its products in the cart.
type Exclusive = spec.Exclusive
