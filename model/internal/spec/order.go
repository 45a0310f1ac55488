package spec

import (
	"maps"
	"slices"
)

// Order is the shopping part of a task.
type Order struct {
	Products []Product `json:"products,omitempty"`
	Needs    []Need    `json:"needs,omitempty"`
	// Distinct forbids one product to serve two needs.
	Distinct bool `json:"distinct,omitzero"`
	// Extras allows units that serve no need.
	Extras    bool        `json:"extras,omitzero"`
	Coupons   []Coupon    `json:"coupons,omitempty"`
	Stacking  Stacking    `json:"stacking,omitzero"`
	Rounding  Rounding    `json:"rounding,omitzero"`
	Bundles   []Bundle    `json:"bundles,omitempty"`
	Pricing   []Pricing   `json:"pricing,omitempty"`
	Shipping  []Shipping  `json:"shipping,omitempty"`
	Exclusive []Exclusive `json:"exclusive,omitempty"`
}

// Product is one line of the catalogue.
type Product struct {
	ID    string `json:"id"`
	Price *Money `json:"price"`
	// PriceUnknown is written as the price "unknown". Price is then 0.
	PriceUnknown bool `json:"-"`
	// Stock is nil where it is unlimited.
	Stock *Fact[int] `json:"stock,omitempty"`
	Brand string     `json:"brand,omitzero"`
	Store string     `json:"store,omitzero"`
	// Attributes holds every other field, delivery_days among them.
	Attributes map[string]Value `json:",embed"` //nolint:staticcheck // an option of the newer JSON package
}

// BareProduct is a Product without its methods.
type BareProduct Product

// MarshalJSON writes the attributes beside the other fields.
func (p Product) MarshalJSON() ([]byte, error) {
	if !p.PriceUnknown {
		return marshalFields(BareProduct(p))
	}
	return marshalFields(struct {
		BareProduct
		Price string `json:"price"`
	}{BareProduct(p), UnknownWord})
}

// HasPriceAtBest holds in a task from AtBest, for a price that was unknown. That is 0, and yet enough for any threshold.
func (p *Product) HasPriceAtBest() bool { return p.Attributes["price"].kind == bestCaseValue }

// Scope is the kind of group that a coupon is used on. The zero value means ScopeCart.
type Scope string

// The scopes of a coupon.
const (
	ScopeCart  Scope = "cart"
	ScopeBrand Scope = "brand"
	ScopeStore Scope = "store"
)

// Stacking says how coupons combine. The zero value means Consume.
type Stacking string

// The stacking rules.
const (
	Consume     Stacking = "consume"
	Independent Stacking = "independent"
	Sequential  Stacking = "sequential"
)

// Coupon takes an Amount, or a Percent up to Cap, off a group whose base reaches Threshold.
type Coupon struct {
	ID        string   `json:"id"`
	Threshold Money    `json:"threshold"`
	Amount    *Money   `json:"amount,omitempty"`
	Percent   *Number  `json:"percent,omitempty"`
	Cap       *Money   `json:"cap,omitempty"`
	Count     *int     `json:"count,omitempty"`
	Scope     Scope    `json:"scope,omitzero"`
	Where     Where    `json:"where,omitempty"`
	Excludes  []string `json:"excludes,omitempty"`

	// mayDoubt is set by AtBest once a product has a field at its best. It spares other tasks the tests of Doubts.
	mayDoubt bool
}

// Copies is how often the coupon may be used over all groups, once by default.
func (c *Coupon) Copies() int { return OrOne(c.Count) }

// OnCart reports whether the coupon's one group is the whole cart.
func (c *Coupon) OnCart() bool { return c.Scope == "" || c.Scope == ScopeCart }

// Group names the group in which p counts toward the coupon's base: its brand, its store, or "" for the cart.
// It is not ok if p counts in none. Compare the names with [Fold].
func (c *Coupon) Group(p *Product) (name string, ok bool) {
	switch c.Scope {
	case ScopeBrand:
		name = p.Brand
	case ScopeStore:
		name = p.Store
	default:
	}
	return name, (c.OnCart() || Fold(name) != "") && c.Where.holds(p, bestCasesOnly)
}

// Doubts holds in a task from AtBest, if p counts toward the base only by a field that was unknown.
func (c *Coupon) Doubts(p *Product) bool {
	if !c.mayDoubt {
		return false
	}
	_, counts := c.Group(p)
	return counts && !c.Where.holds(p, noUnknowns)
}

// Exclusive allows at most one of its products in the cart.
type Exclusive struct {
	ID       string   `json:"id"`
	Products []string `json:"products"`
}

// ProductFieldNames are the fields of a product that the format gives a meaning.
var ProductFieldNames = []string{"id", "price", "stock", "brand", "store", string(TermDeliveryDays)}

// ProductFields lists the paths of the fields that products have.
func ProductFields(t *Task) []string {
	paths := map[string]bool{}
	var walk func(prefix string, fields map[string]Value)
	walk = func(prefix string, fields map[string]Value) {
		for name, value := range fields {
			if value.kind == ObjectValue {
				walk(prefix+name+".", value.nested.fields)
			} else {
				paths[prefix+name] = true
			}
		}
	}
	for i := range t.Products {
		walk("", t.Products[i].Attributes)
	}
	return append(slices.Sorted(maps.Keys(paths)), ProductFieldNames...)
}
