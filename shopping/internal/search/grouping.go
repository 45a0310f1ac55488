package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// grouping is a way to part products: by brand, by store, by both or not at all.
type grouping struct {
	byBrand, byStore bool
}

type groupName struct {
	brand, store string
}

func (g grouping) nameOf(product *model.Product) (name groupName) {
	if g.byBrand {
		name.brand = model.Fold(product.Brand)
	}
	if g.byStore {
		name.store = model.Fold(product.Store)
	}
	return name
}

// finestGrouping parts the products by all that the order reads of their brands and stores, but for its tests.
func (c *catalogue) finestGrouping() grouping {
	hasScope := func(scope model.Scope) bool {
		return slices.ContainsFunc(c.task.Coupons, func(coupon model.Coupon) bool { return coupon.Scope == scope })
	}
	countsStores := slices.ContainsFunc(c.terms, func(term model.Term) bool { return term.Name == model.TermStores })
	return grouping{
		byBrand: hasScope(model.ScopeBrand),
		byStore: hasScope(model.ScopeStore) || len(c.task.Shipping) > 0 || countsStores,
	}
}

// withCoarser lists a grouping and all that part the products less finely.
func (g grouping) withCoarser() []grouping {
	switch {
	case g.byBrand && g.byStore:
		return []grouping{{}, {byBrand: true}, {byStore: true}, g}
	case g.byBrand || g.byStore:
		return []grouping{{}, g}
	}
	return []grouping{g}
}
