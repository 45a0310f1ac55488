package model

import "github.com/planoracle/planoracle/model/internal/spec"

// Order is the shopping part of a task.
type Order = spec.Order

// Product is one line of the catalogue.
type Product = spec.Product

// Need asks for a number of units that match Where.
type Need = spec.Need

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

// Bundle sells several units of one store at one price.
type Bundle = spec.Bundle

// Shipping charges a fee for buying at a store, unless its subtotal before coupons reaches FreeFrom.
type Shipping = spec.Shipping

// Exclusive allows at most one of its products in the cart.
type Exclusive = spec.Exclusive
