package spec

import (
	"maps"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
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
	Bundles   []Bundle    `json:"bundles,omitempty"`
	Shipping  []Shipping  `json:"shipping,omitempty"`
	Exclusive []Exclusive `json:"exclusive,omitempty"`
}

// Product is one line of the catalogue.
type Product struct {
	ID    string `json:"id"`
	Price *Money `json:"price"`
	// Stock is nil where it is unlimited.
	Stock *Fact[int] `json:"stock,omitempty"`
	Brand string     `json:"brand,omitzero"`
	Store string     `json:"store,omitzero"`
	// Attributes holds every other field, delivery_days among them.
	Attributes map[string]Value `json:",embed"` //nolint:staticcheck // an option of the newer JSON package
}

// ProductFields is a Product without its methods.
type productFields Product

// MarshalJSON writes the attributes beside the other fields.
func (p Product) MarshalJSON() ([]byte, error) {
	return jsonv2.Marshal(productFields(p), jsonv2.Deterministic(true))
}

// Need asks for a number of units that match Where.
type Need struct {
	ID       string `json:"id"`
	Quantity *int   `json:"quantity,omitempty"`
	Where    Where  `json:"where,omitempty"`
	// Optional lets fewer units serve the need, or none.
	Optional bool `json:"optional,omitzero"`
}

// Units is the quantity, 1 by default.
func (n *Need) Units() int { return OrOne(n.Quantity) }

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
	return name, (c.OnCart() || Fold(name) != "") && c.Where.holds(p, noUnknowns)
}

// Bundle sells several units of one store at one price.
type Bundle struct {
	ID string `json:"id"`
	// Items gives the units of each product.
	Items map[string]int `json:"items"`
	Price *Money         `json:"price"`
	Count *int           `json:"count,omitempty"`
}

// Copies is how often the bundle may be bought, once by default.
func (b *Bundle) Copies() int { return OrOne(b.Count) }

// Shipping charges a fee for buying at a store, unless its subtotal before coupons reaches FreeFrom.
type Shipping struct {
	Store    string `json:"store"`
	Fee      *Money `json:"fee"`
	FreeFrom *Money `json:"free_from,omitempty"`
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
