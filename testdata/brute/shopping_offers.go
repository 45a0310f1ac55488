package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// pack is one way to buy a bundle, perhaps not at all.
type pack struct {
	count int
	// units has an entry for each product, and prices one for each store that is bought from.
	units  []int
	prices map[string]model.Money
}

// packsOf lists the ways to buy a bundle. Sets hold up to so many units of each product.
func packsOf(task *model.Task, b *model.Bundle, most []int) (packs []pack) {
	if b.Units == 0 {
		for count := range b.Copies() + 1 {
			packs = append(packs, fixedPack(task, b, count))
		}
		return packs
	}
	most = slices.Clone(most)
	for p := range most {
		most[p] = min(most[p], b.Units*b.Copies())
		if !b.Mixes(&task.Products[p]) {
			most[p] = 0
		}
	}
	for units := range odometer(most) {
		if sets, ok := mixedPack(task, b, units); ok {
			packs = append(packs, sets)
		}
	}
	return packs
}

func fixedPack(task *model.Task, b *model.Bundle, count int) pack {
	k := pack{count: count, prices: map[string]model.Money{}}
	for _, p := range task.Products {
		k.units = append(k.units, count*b.Items[p.ID])
		if b.Items[p.ID] > 0 {
			k.prices[p.Store] = *b.Price * model.Money(count)
		}
	}
	return k
}

// mixedPack is not ok unless the units make whole sets at each store, and not too many.
func mixedPack(task *model.Task, b *model.Bundle, units []int) (_ pack, ok bool) {
	tills := map[string][]model.Money{}
	for p, product := range task.Products {
		for range units[p] {
			tills[product.Store] = append(tills[product.Store], *product.Price)
		}
	}
	k := pack{units: slices.Clone(units), prices: map[string]model.Money{}}
	for store, prices := range tills {
		if len(prices)%b.Units != 0 {
			return pack{}, false
		}
		slices.Sort(prices)
		for set := range slices.Chunk(prices, b.Units) {
			k.count++
			if b.Price != nil {
				k.prices[store] += *b.Price
				continue
			}
			for _, price := range set[b.Free:] {
				k.prices[store] += price
			}
		}
	}
	return k, k.count <= b.Copies()
}

func (k pack) line(task *model.Task, b *model.Bundle) model.BundleUse {
	use := model.BundleUse{Bundle: b.ID, Count: model.Count(k.count)}
	if b.Units == 0 {
		return use
	}
	use.Items = &model.Units{}
	for p, units := range k.units {
		if units > 0 {
			(*use.Items)[task.Products[p].ID] = model.Count(units)
		}
	}
	return use
}

// leftBySets takes the units of the sets from the most that there can be of each product.
func (c *cart) leftBySets(most []int) []int {
	left := slices.Clone(most)
	for b, pack := range c.packs {
		for p := range left {
			if c.task.Bundles[b].Units > 0 {
				left[p] = max(0, left[p]-pack.units[p])
			}
		}
	}
	return left
}

// unitPrice is that of a product's loose units.
func (c *cart) unitPrice(p int) (price model.Money, ofBreak bool) {
	for _, b := range slices.Backward(c.pricing[p].Breaks) {
		if c.loose[p] >= b.From {
			return *b.Price, true
		}
	}
	return *c.task.Products[p].Price, false
}

func (c *cart) keepsPricing(p int) bool {
	rule, units := &c.pricing[p], c.loose[p]
	return units == 0 || units >= rule.MinQuantity && units%max(1, rule.Step) == 0
}

// paysPriceOf reports whether the total depends on a product's catalogue price.
func (c *cart) paysPriceOf(p int) bool {
	for b, pack := range c.packs {
		if pack.units[p] > 0 && c.task.Bundles[b].Free > 0 {
			return true
		}
	}
	_, ofBreak := c.unitPrice(p)
	return c.loose[p] > 0 && !ofBreak
}

// paysPriceAtBest reports whether the cart pays, at one of some stores, a price that was unknown.
func (c *cart) paysPriceAtBest(isAt func(store string) bool) bool {
	for p := range c.task.Products {
		if product := &c.task.Products[p]; product.HasPriceAtBest() && isAt(product.Store) && c.paysPriceOf(p) {
			return true
		}
	}
	return false
}

// hasLoose reports whether the cart has a loose unit of some of the products.
func (c *cart) hasLoose(products []int) bool {
	return slices.ContainsFunc(products, func(p int) bool { return c.loose[p] > 0 })
}

// readWaivers finds the products in a coupon's base whose price was unknown, or whose being there is in doubt.
func (c *cart) readWaivers() {
	task := c.task
	afterCoupons := slices.ContainsFunc(task.Shipping, func(rule model.Shipping) bool { return rule.AfterCoupons })
	cartComesLast := task.Stacking == model.Sequential && slices.ContainsFunc(task.Coupons, func(coupon model.Coupon) bool { return coupon.OnCart() })
	for _, s := range c.slots {
		for _, p := range s.members {
			inDoubt := s.Doubts(&task.Products[p])
			switch {
			case s.Copies() == 0:
			case task.Products[p].HasPriceAtBest(), inDoubt && (afterCoupons || cartComesLast && !s.OnCart()):
				c.waiveBudget = append(c.waiveBudget, p)
			case inDoubt:
				c.waiveMin = append(c.waiveMin, p)
			}
		}
	}
}

func (c *cart) subtotal(store string) (subtotal model.Money, visited bool) {
	for p := range c.task.Products {
		if c.held[p] > 0 && c.task.Products[p].Store == store {
			subtotal += c.spend([]int{p})
			visited = true
		}
	}
	for _, pack := range c.packs {
		subtotal += pack.prices[store]
	}
	return subtotal, visited
}

func (c *cart) reachesMinOrders() bool {
	for _, rule := range c.task.Shipping {
		subtotal, visited := c.subtotal(rule.Store)
		if visited && subtotal < rule.MinOrder && !c.paysPriceAtBest(func(store string) bool { return store == rule.Store }) {
			return false
		}
	}
	return true
}

// offAt adds up the discounts that have some of a store's goods in their base.
func (c *cart) offAt(store string, offs []model.Money) (off model.Money) {
	isBoughtThere := func(p int) bool { return c.loose[p] > 0 && c.task.Products[p].Store == store }
	for k, s := range c.slots {
		if slices.ContainsFunc(s.members, isBoughtThere) {
			off += offs[k]
		}
	}
	return off
}
