package tour

import (
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

const (
	decimals = `(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)`
	// marked is a number with a currency before or after it. One of its two groups has the number.
	marked = `(?:(?:[¥￥]|RMB|CNY)\s*` + decimals + `|` + decimals + `\s*(?:元|RMB|CNY|yuan))`
	// labelRemark may follow a total's label, as in "Total (2 people)".
	labelRemark = `\s*(?:[(（].*|for .*)?$`
)

var (
	billHeading = pattern(`^[^\pL\d]*(?:(?:budget|cost|expense) (?:summary|breakdown)|(?:预算|费用)(?:汇总|总结|明细|总览))`)
	billLine    = pattern(`^[^\pL\d]*([^:：|]+?)\s*[:：|][\s|]*(.*)`)
	partLabel   = pattern(`^(?:(transportation|交通)|(accommodation|住宿)|(meals|餐饮)|(attractions|景点|门票)|(other|其他))`)
	perHead     = pattern(`per |人均|每人`)
	// totalLabels go from the least sure to the surest: a bare "Total" may be that of the meals.
	totalLabels = []*lazy.Regexp{
		pattern(`^(?:total|总计|合计|共计)` + labelRemark),
		pattern(`^(?:(?:grand|estimated|overall) total|(?:(?:estimated|overall|actual|final) )?total(?: estimated| trip)? (?:budget|costs?|expenses?))` + labelRemark),
		pattern(`^(?:(?:预估|预计|估算|实际|最终)?总(?:计|估算|预估|估计)?(?:预算|费用|花费|成本|支出)(?:估算|估计)?|(?:预算|费用)(?:总计|合计|总额))` + labelRemark),
		pattern(`^total estimated budget`),
	}
	sentenceEnd = pattern(`[。;；]|\.\s`)
	markedPrice = pattern(marked)
	// The figure of a bill's line is the first that one of these finds: a sum's result, a price, or a bare number.
	figures = []*lazy.Regexp{pattern(`^(?:[^(（]|[(（][^)）]*[)）])*=\s*(?:[¥￥]|RMB|CNY)?\s*` + decimals), markedPrice, pattern(`^` + decimals)}
)

// billParser reads the budget summary of a plan's text.
type billParser struct {
	summary summary
	// open is set from the bill's heading until a day begins.
	open bool
	// awaited is a line whose figure may follow on the next.
	awaited *amount
	// sureness is the index in totalLabels of the total so far. Of equally sure ones, the last counts.
	sureness int
}

func parseAmount(text string) amount {
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	if err != nil { // a word such as "free", or more digits than a number has
		return amount{0, number}
	}
	return amount{value, number}
}

func (b *billParser) read(text string) {
	if billHeading.MatchString(text) {
		b.open = true
		b.summary.Other = amountOf(0)
		b.summary.Currency = "CNY"
	}
	into := b.awaited
	b.awaited = nil
	if parts := billLine.FindStringSubmatch(text); parts != nil {
		into = b.field(parts[1])
		text = parts[2]
	}
	if into == nil {
		return
	}
	if text == "" {
		b.awaited = into
		return
	}
	sentence := sentenceEnd.Split(text, 2)[0]
	for _, figure := range figures {
		if parts := figure.FindStringSubmatch(sentence); parts != nil {
			*into = parseAmount(strings.Join(parts[1:], ""))
			return
		}
	}
}

// field is the one that a label names, or nil.
func (b *billParser) field(label string) *amount {
	if perHead.MatchString(label) {
		return nil
	}
	s := &b.summary
	for k := len(totalLabels) - 1; k >= b.sureness; k-- {
		if totalLabels[k].MatchString(label) {
			b.sureness = k
			return &s.Total
		}
	}
	parts := partLabel.FindStringSubmatch(label)
	if parts == nil || !b.open {
		return nil
	}
	for k, part := range []*amount{&s.Transportation, &s.Accommodation, &s.Meals, &s.Tickets, &s.Other} {
		if parts[k+1] != "" {
			return part
		}
	}
	return nil
}
