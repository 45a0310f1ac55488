package spec

// Bundle sells several units of one store at one price: its Items or, to mix and match, any Units that pass Where.
type Bundle struct {
	ID string `json:"id"`
	// Items gives the units of each product.
	Items map[string]int `json:"items,omitzero"`
	Where Where          `json:"where,omitempty"`
	// Units is the size of a set, and 0 for a bundle with Items.
	Units int `json:"units,omitzero"`
	// Price is nil where a set costs what its units do, less the Free cheapest of them.
	Price *Money `json:"price,omitzero"`
	Free  int    `json:"free,omitzero"`
	Count *int   `json:"count,omitempty"`
}

// Copies is how often the bundle may be bought, once by default.
func (b *Bundle) Copies() int { return OrOne(b.Count) }

// Mixes reports whether a unit of p may be in one of the bundle's sets. It never may in a bundle with Items.
func (b *Bundle) Mixes(p *Product) bool { return b.Units > 0 && b.Where.holds(p, bestCasesOnly) }

// Pricing says how many loose units of a product can be bought, and what they cost.
type Pricing struct {
	Product string `json:"product"`
	// Breaks are in rising order of From.
	Breaks []PriceBreak `json:"breaks,omitempty"`
	// The loose units are none, or at least MinQuantity and a multiple of Step. Each is 0 where there is no such rule.
	MinQuantity int `json:"min_quantity,omitzero"`
	Step        int `json:"step,omitzero"`
}

// PriceBreak is the price of every loose unit, once there are From of them.
type PriceBreak struct {
	From  int    `json:"from"`
	Price *Money `json:"price"`
}

// Shipping charges a fee for buying at a store, unless its subtotal reaches FreeFrom.
type Shipping struct {
	Store    string `json:"store"`
	Fee      *Money `json:"fee"`
	FreeFrom *Money `json:"free_from,omitempty"`
	// AfterCoupons holds FreeFrom against the subtotal less the discounts, and not against the subtotal itself.
	AfterCoupons bool `json:"after_coupons,omitzero"`
	// MinOrder is the least subtotal, before coupons, that the store takes an order for.
	MinOrder Money `json:"min_order,omitzero"`
}

// Rounding says how the discount of a percent coupon is rounded. The zero value is down to the cent.
type Rounding struct {
	Unit *Money       `json:"unit,omitempty"`
	Mode RoundingMode `json:"mode,omitzero"`
}

// RoundingMode is the direction of a Rounding. The zero value means RoundDown.
type RoundingMode string

// The modes of rounding.
const (
	RoundDown   RoundingMode = "down"
	RoundHalfUp RoundingMode = "half_up"
)
