package spec

// ChargeKind is what a line of a bill is for.
type ChargeKind string

// The kinds of charge.
const (
	ChargeItem     ChargeKind = "item"
	ChargeBundle   ChargeKind = "bundle"
	ChargeCoupon   ChargeKind = "coupon"
	ChargeShipping ChargeKind = "shipping"
	// ChargeUnused takes back the part of the discounts that no goods can bear.
	ChargeUnused   ChargeKind = "unused"
	ChargeFare     ChargeKind = "fare"
	ChargeActivity ChargeKind = "activity"
	ChargeService  ChargeKind = "service"
	ChargeLodging  ChargeKind = "lodging"
)

// Charge is one line of a plan's bill. A discount is negative.
type Charge struct {
	Kind ChargeKind `json:"kind"`
	// Name is the product, bundle, coupon, store, activity, service or lodging.
	Name  string `json:"name,omitzero"`
	Group string `json:"group,omitzero"`
	Count Count  `json:"count,omitzero"`
	// Step is the number of the itinerary's step, from 1.
	Step   int   `json:"step,omitzero"`
	Amount Money `json:"amount"`
}
