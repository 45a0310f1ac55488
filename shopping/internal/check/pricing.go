package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// priceLoose gives a holding's loose units the price of the last break that they reach, or else the catalogue's.
func (c *Checker) priceLoose(h *holding) {
	if rule := c.pricing[h.product.ID]; rule != nil {
		for _, b := range slices.Backward(rule.Breaks) {
			if h.loose >= int64(b.From) {
				h.price = *b.Price
				return
			}
		}
	}
	h.price = *h.product.Price
	h.paysCatalogue = h.paysCatalogue || h.loose > 0
}

func (c *cart) checkPricing() (faults model.Faults) {
	for _, h := range c.holdings {
		rule := c.pricing[h.product.ID]
		if rule == nil || h.loose == 0 {
			continue
		}
		least, step := int64(rule.MinQuantity), int64(max(1, rule.Step))
		f := model.Fault{Product: h.product.ID}
		switch below := h.loose - h.loose%step; {
		case h.loose < least:
			f.Code = fault.BelowMinQuantity
			f.Count = fault.AtLeast(h.loose, least)
		case below < least:
			f.Code = fault.OffStep
			f.Count = fault.Between(h.loose, 0, below+step)
		case below < h.loose:
			f.Code = fault.OffStep
			f.Count = fault.Between(h.loose, below, below+step)
		default:
			continue
		}
		f.Lines = slices.DeleteFunc(c.productLines(f.Product), func(line int) bool { return line >= c.bundleLine(0) })
		faults.Add(f)
	}
	return faults
}
