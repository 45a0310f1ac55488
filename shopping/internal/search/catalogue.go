package search

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// catalogue is what can be bought, and how much of it some best cart needs at most.
type catalogue struct {
	task  *model.Task
	terms []model.Term
	// serves lists the needs that each product matches, and wanted adds up their quantities.
	serves [][]int
	wanted []int64
	// most bounds each product's units, and mostPacks each bundle's copies.
	most, mostPacks []int64
	// contents lists each bundle's products, in the catalogue's order.
	contents [][]content
	// ceiling bounds the price of the goods, or is 0.
	ceiling int64
	// meter, if not nil, can stop the work on a large order. What has been made of it is then of no use.
	meter *solver.Meter
	// listing is set where every tie is wanted, or a replan keeps coupons, and so a coupon that gains nothing too.
	listing bool
}

type content struct {
	product int
	units   int64
}

const (
	unlimited = math.MaxInt64
	// whole is 100 percent.
	whole = 100 * model.One
)

// Admit refuses a task whose objective is unbounded, or whose carts are too large to add up.
func Admit(task *model.Task) error {
	if !task.Extras && len(task.Objective) == 0 {
		return nil
	}
	_, err := newCatalogue(task, task.Objective, nil)
	return err
}

// stockUp sets how much of each product there is, and works out which needs it serves.
func (c *catalogue) stockUp(stock func(p int) int64) {
	task, n := c.task, len(c.task.Products)
	c.serves, c.wanted, c.most = make([][]int, n), make([]int64, n), make([]int64, n)
	for p := range task.Products {
		if p%256 == 255 && c.isStopped() {
			return
		}
		if c.most[p] = stock(p); c.most[p] == 0 {
			continue
		}
		for k := range task.Needs {
			if need := &task.Needs[k]; need.Matches(&task.Products[p]) {
				c.serves[p], c.wanted[p] = append(c.serves[p], k), c.wanted[p]+int64(need.Units())
			}
		}
		if !task.Extras {
			c.most[p] = min(c.most[p], c.wanted[p])
		}
	}
}

func newCatalogue(task *model.Task, terms []model.Term, meter *solver.Meter) (*catalogue, error) {
	c := &catalogue{task: task, terms: terms, meter: meter, listing: task.Past != nil && len(task.Past.Kept.Coupons) > 0}
	c.stockUp(func(p int) int64 { return c.available(&task.Products[p]) })
	c.readBundles()
	if task.Extras {
		if err := c.limitExtras(); err != nil {
			return nil, err
		}
	}
	return c, c.checkSize()
}

func (c *catalogue) isStopped() bool { return c.meter != nil && len(c.most) > 255 && !c.meter.Poll() }

// available is the stock that a plan may rely on.
func (c *catalogue) available(p *model.Product) int64 {
	for _, term := range c.task.Objective {
		if field, ok := term.Name.Field(); ok {
			if _, known := p.Measure(field); !known {
				return 0
			}
		}
	}
	if p.Stock == nil {
		return unlimited
	}
	return int64(p.Stock.Value) // 0 for an unknown
}

func (c *catalogue) readBundles() {
	if len(c.task.Bundles) == 0 {
		return
	}
	index := c.index()
	for _, b := range c.task.Bundles {
		var contents []content
		most := int64(b.Copies())
		for id, units := range b.Items {
			contents = append(contents, content{index[id], int64(units)})
			most = min(most, c.most[index[id]]/int64(units))
		}
		slices.SortFunc(contents, func(a, b content) int { return a.product - b.product })
		c.contents, c.mostPacks = append(c.contents, contents), append(c.mostPacks, most)
	}
}

func (c *catalogue) index() map[string]int {
	index := make(map[string]int, len(c.task.Products))
	for p := range c.task.Products {
		index[c.task.Products[p].ID] = p
	}
	return index
}

func (c *catalogue) price(p int) int64 { return int64(*c.task.Products[p].Price) }

func (c *catalogue) everything() []int {
	all := make([]int, len(c.most))
	for p := range all {
		all[p] = p
	}
	return all
}

func (c *catalogue) maximizes(name model.TermName) bool {
	return slices.ContainsFunc(c.terms, func(t model.Term) bool { return t.Name == name && t.Sense == model.Maximize })
}

// wantsCoupons is false where a cart is no worse without its coupons: they only lower its total.
func (c *catalogue) wantsCoupons() bool {
	return c.listing || c.task.Budget.Max != nil || slices.ContainsFunc(c.terms, func(t model.Term) bool { return t.Name == model.TermCost && t.Sense == model.Minimize })
}

// rate bounds the percentage of the loose goods' price that the chosen coupons can take together.
// A unit is in one group of each coupon, and of coupons that all exclude each other only the highest counts.
func (c *catalogue) rate(chosen func(*model.Coupon) bool) (rate model.Number) {
	for _, set := range c.rivals(chosen) {
		rate += rateOf(slices.MaxFunc(set, func(a, b *model.Coupon) int { return cmp.Compare(rateOf(a), rateOf(b)) }))
	}
	return rate
}

// rivals parts the chosen coupons into sets whose members all exclude each other.
func (c *catalogue) rivals(chosen func(*model.Coupon) bool) (rivals [][]*model.Coupon) {
	for i := 0; i < len(c.task.Coupons) && c.wantsCoupons(); i++ {
		coupon := &c.task.Coupons[i]
		if !chosen(coupon) {
			continue
		}
		combines := func(other *model.Coupon) bool {
			return !slices.Contains(coupon.Excludes, other.ID) && !slices.Contains(other.Excludes, coupon.ID)
		}
		if k := slices.IndexFunc(rivals, func(set []*model.Coupon) bool { return !slices.ContainsFunc(set, combines) }); k >= 0 {
			rivals[k] = append(rivals[k], coupon)
		} else {
			rivals = append(rivals, []*model.Coupon{coupon})
		}
	}
	return rivals
}

// rateOf bounds one coupon's percentage. An amount takes at most amount ÷ threshold of its base.
func rateOf(coupon *model.Coupon) model.Number {
	if coupon.Percent != nil {
		return *coupon.Percent
	}
	return percentage(int64(*coupon.Amount), int64(coupon.Threshold))
}

// percentage is part ÷ base, rounded up, and 100 at most.
func percentage(part, base int64) model.Number {
	if part >= base {
		return whole
	}
	const steps = 10_000
	return whole / steps * model.Number(solver.CeilDiv(part*steps, base))
}

// leastGoods is a price that no cart's loose units are under: each required unit at its cheapest, or free if bundled.
func (c *catalogue) leastGoods() (least int64) {
	cheapest := slices.Repeat([]int64{unlimited}, len(c.task.Needs))
	for p, needs := range c.serves {
		for _, k := range needs {
			cheapest[k] = min(cheapest[k], c.price(p))
		}
	}
	for _, contents := range c.contents {
		for _, item := range contents {
			for _, k := range c.serves[item.product] {
				cheapest[k] = 0
			}
		}
	}
	for k, price := range cheapest {
		if need := &c.task.Needs[k]; !need.Optional && price != unlimited {
			least = min(least+price*int64(need.Units()), int64(model.MaxTotal))
		}
	}
	return least
}

// checkSize refuses a catalogue whose largest cart could not be billed or measured.
func (c *catalogue) checkSize() error {
	total := c.largest(c.price)
	if c.ceiling > 0 && total < math.MaxInt64/8 {
		total = min(total, float64(c.ceiling))
	}
	for b, most := range c.mostPacks {
		total += float64(most) * float64(*c.task.Bundles[b].Price)
	}
	for _, rule := range c.task.Shipping {
		total += float64(*rule.Fee)
	}
	if total > float64(model.MaxTotal) && len(c.most) > 0 {
		worth := func(p int) float64 { return float64(c.price(p)) * float64(c.most[p]) }
		dearest := slices.MaxFunc(c.everything(), func(a, b int) int { return cmp.Compare(worth(a), worth(b)) })
		return productError(dearest, fmt.Sprintf("a cart could cost more than %v, which cannot be computed exactly; lower prices, quantities or stocks", model.MaxTotal))
	}
	for k, term := range c.task.Objective {
		field, ok := term.Name.Field()
		size := func(p int) int64 {
			each, _ := c.task.Products[p].Measure(field)
			return int64(max(each, -each))
		}
		if ok && term.Name != model.TermDeliveryDays && c.largest(size) > float64(model.MaxTotal.Number()) {
			return termError(k, term, fmt.Sprintf("the sum could pass %v", model.MaxTotal.Number()))
		}
	}
	return nil
}

// largest bounds the sum of a size over the units of any cart.
func (c *catalogue) largest(size func(p int) int64) float64 {
	var all, biggest, units float64
	for p, most := range c.most {
		if most > 0 {
			each := float64(size(p))
			all, biggest = all+each*float64(most), max(biggest, each)
		}
	}
	if c.task.Extras {
		return all
	}
	for k := range c.task.Needs {
		units += float64(c.task.Needs[k].Units())
	}
	return min(all, biggest*units)
}

func productError(p int, cause string) error {
	return &model.Error{Path: model.Path{"products", strconv.Itoa(p)}, Cause: cause}
}

func termError(k int, term model.Term, cause string) error {
	return &model.Error{Path: model.Path{"objective", strconv.Itoa(k), string(term.Sense)}, Cause: cause}
}
