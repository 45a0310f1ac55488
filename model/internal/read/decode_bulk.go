package read

import (
	"strconv"

	"github.com/planoracle/planoracle/model/internal/slab"
	"github.com/planoracle/planoracle/model/internal/spec"
)

// bulk is the long lists of a task or an answer. They are nine tenths of its text, and reading them by reflection takes
// longer than solving an easy task. So their plain forms are read here, and the JSON library gets the rest.
type bulk struct {
	legs       []spec.Leg
	activities []spec.Activity
	products   []spec.Product
	steps      []spec.Step
	// rest is the text up to cut, with null in place of each list.
	rest []byte
	cut  int
}

// splitBulk is nil unless the text has such a list, and each is plain.
func splitBulk(text []byte, ofAnswer bool) *bulk {
	b, s := &bulk{}, &scanner{text: string(text)}
	b.members(s, ofAnswer, 0)
	if s.failed || b.rest == nil {
		return nil
	}
	b.rest = append(b.rest, text[b.cut:]...)
	return b
}

func (b *bulk) members(s *scanner, ofAnswer bool, depth int) {
	for more := s.open('{', '}'); more; more = s.more('}') {
		key, from := s.key(), s.at
		switch {
		case !ofAnswer && key == "legs":
			b.legs = scanLegs(s)
		case !ofAnswer && key == "activities":
			b.activities = scanActivities(s)
		case !ofAnswer && key == "products":
			b.products = scanProducts(s)
		case ofAnswer && depth == 1 && key == "steps":
			b.steps = scanSteps(s)
		case ofAnswer && depth == 0 && key == "plan":
			b.members(s, ofAnswer, 1)
			continue
		default:
			s.skip()
			continue
		}
		b.rest = append(b.rest, s.text[b.cut:from]...)
		b.rest = append(b.rest, "null"...)
		b.cut = s.at
	}
}

// The usual length of an entry's text. They only size the lists in advance.
const (
	usualLegBytes      = 100
	usualActivityBytes = 130
	usualProductBytes  = 120
	usualStepBytes     = 50
)

// firstTwoFields are the bits of the fields that an interval or a step must have.
const firstTwoFields = 0b11

// room guesses from the text's length how many entries of some size a list has.
func (s *scanner) room(bytes int) int {
	const most = 4096 // the rest of the text may be another list
	return min(most, (len(s.text)-s.at)/bytes+1)
}

func scanMoney(s *scanner) spec.Money { return scanFixed(s, spec.MoneyDecimals, spec.MaxTotal) }

func scanDuration(s *scanner) spec.Duration {
	return scanFixed(s, spec.MinuteDecimals, spec.MaxPlanTime)
}

func scanLegs(s *scanner) []spec.Leg {
	var facts slab.Slab[spec.Fact[spec.Interval]]
	var nominals slab.Slab[spec.Duration]
	legs := make([]spec.Leg, 0, s.room(usualLegBytes))
	for more := s.open('[', ']'); more; more = s.more(']') {
		var leg spec.Leg
		var seen uint16
		for more := s.open('{', '}'); more; more = s.more('}') {
			switch s.key() {
			case "id":
				s.once(&seen, 0)
				leg.ID = s.name()
			case "from":
				s.once(&seen, 1)
				leg.From = s.name()
			case "to":
				s.once(&seen, 2)
				leg.To = s.name()
			case "mode":
				s.once(&seen, 3)
				leg.Mode = s.name()
			case "both_ways":
				s.once(&seen, 4)
				leg.BothWays = s.truth()
			case "cost":
				s.once(&seen, 5)
				leg.Cost = scanMoney(s)
			case "minutes":
				s.once(&seen, 6)
				leg.Minutes = facts.Add(spec.Fact[spec.Interval]{Value: scanInterval(s, &nominals)})
			default:
				s.fail()
			}
		}
		legs = append(legs, leg)
	}
	return legs
}

func scanInterval(s *scanner, nominals *slab.Slab[spec.Duration]) (span spec.Interval) {
	if s.peek() != '{' {
		return spec.Exactly(scanDuration(s))
	}
	var seen uint16
	for more := s.open('{', '}'); more; more = s.more('}') {
		switch key, length := s.key(), scanDuration(s); key {
		case "min":
			s.once(&seen, 0)
			span.Min = length
		case "max":
			s.once(&seen, 1)
			span.Max = length
		case "nominal":
			s.once(&seen, 2)
			span.Nominal = nominals.Add(length)
		default:
			s.fail()
		}
	}
	if seen&firstTwoFields != firstTwoFields {
		s.fail()
	}
	return span
}

func scanActivities(s *scanner) []spec.Activity {
	activities := make([]spec.Activity, 0, s.room(usualActivityBytes))
	for more := s.open('[', ']'); more; more = s.more(']') {
		var a spec.Activity
		var seen uint16
		for more := s.open('{', '}'); more; more = s.more('}') {
			switch s.key() {
			case "id":
				s.once(&seen, 0)
				a.ID = s.name()
			case "at":
				s.once(&seen, 1)
				a.At = s.name()
			case "minutes":
				s.once(&seen, 2)
				a.Minutes = spec.Known(scanDuration(s))
			case "max_minutes":
				s.once(&seen, 3)
				a.MaxMinutes = new(scanDuration(s))
			case "windows":
				s.once(&seen, 4)
				a.Windows = spec.Known(scanList(s, scanWindow))
			case "start":
				s.once(&seen, 5)
				a.Start = new(scanTime(s))
			case "finish_by":
				s.once(&seen, 6)
				a.FinishBy = new(scanTime(s))
			case "after":
				s.once(&seen, 7)
				a.After = scanList(s, scanLink)
			case "optional":
				s.once(&seen, 8)
				a.Optional = s.truth()
			case "reward":
				s.once(&seen, 9)
				a.Reward = scanFixed(s, spec.NumberDecimals, spec.MaxTotal.Number())
			case "cost":
				s.once(&seen, 10)
				a.Cost = scanMoney(s)
			case "tags":
				s.once(&seen, 11)
				a.Tags = scanList(s, (*scanner).name)
			default:
				s.fail()
			}
		}
		activities = append(activities, a)
	}
	return activities
}

func scanList[T any](s *scanner, entry func(*scanner) T) []T {
	list := []T{}
	for more := s.open('[', ']'); more; more = s.more(']') {
		list = append(list, entry(s))
	}
	return list
}

func scanWindow(s *scanner) (w spec.Window) {
	s.expect('[')
	w.Open = scanTime(s)
	s.expect(',')
	w.Close = scanTime(s)
	s.expect(']')
	return w
}

func scanLink(s *scanner) (link spec.Link) {
	var seen uint16
	for more := s.open('{', '}'); more; more = s.more('}') {
		switch s.key() {
		case "activity":
			s.once(&seen, 0)
			link.Activity = s.name()
		case "min_gap":
			s.once(&seen, 1)
			link.MinGap = scanDuration(s)
		default:
			s.fail()
		}
	}
	return link
}

func scanProducts(s *scanner) []spec.Product {
	var prices slab.Slab[spec.Money]
	var stocks slab.Slab[spec.Fact[int]]
	objects := sharedObjects{}
	products := make([]spec.Product, 0, s.room(usualProductBytes))
	for more := s.open('[', ']'); more; more = s.more(']') {
		var p spec.Product
		var seen uint16
		for more := s.open('{', '}'); more; more = s.more('}') {
			switch key := s.key(); key {
			case "id":
				s.once(&seen, 0)
				p.ID = s.name()
			case "price":
				s.once(&seen, 1)
				p.Price = prices.Add(scanMoney(s))
			case "stock":
				s.once(&seen, 2)
				p.Stock = stocks.Add(spec.Fact[int]{Value: scanFixed[int](s, 0, spec.MaxCount)})
			case "brand":
				s.once(&seen, 3)
				p.Brand = s.name()
			case "store":
				s.once(&seen, 4)
				p.Store = s.name()
			default:
				p.Attributes = addField(s, p.Attributes, key, objects.scanValue(s))
			}
		}
		products = append(products, p)
	}
	return products
}

// sharedObjects has the objects that attributes have held so far, by their text. A Value never changes, so products with
// the same rating or size can share one, and each would otherwise take as much memory as the rest of its product.
type sharedObjects map[string]spec.Value

// mostSharedObjects ends the sharing where objects seldom repeat.
const mostSharedObjects = 1024

func (objects sharedObjects) scanValue(s *scanner) spec.Value {
	if s.peek() != '{' || len(objects) == mostSharedObjects {
		return scanValue(s, 1)
	}
	ahead := *s
	ahead.skip()
	text := s.text[s.at:ahead.at]
	if v, met := objects[text]; met {
		*s = ahead
		return v
	}
	objects[text] = scanValue(s, 1)
	return objects[text]
}

// addField gives up on a key that is met twice.
func addField(s *scanner, fields map[string]spec.Value, key string, v spec.Value) map[string]spec.Value {
	if fields == nil {
		fields = map[string]spec.Value{}
	}
	before := len(fields)
	fields[key] = v
	if len(fields) == before {
		s.fail()
	}
	return fields
}

func scanValue(s *scanner, depth int) (v spec.Value) {
	const deepest = 8
	switch c := s.peek(); {
	case depth > deepest:
		s.fail()
	case c == '"':
		return spec.Text(s.name())
	case c == '{':
		fields := map[string]spec.Value{}
		for more := s.open('{', '}'); more; more = s.more('}') {
			key := s.key()
			addField(s, fields, key, scanValue(s, depth+1))
		}
		return spec.Object(fields)
	case c == '[':
		entries := []spec.Value{}
		for more := s.open('[', ']'); more; more = s.more(']') {
			entries = append(entries, scanValue(s, depth+1))
		}
		return spec.List(entries)
	case c == 't' || c == 'f':
		return spec.Scalar(spec.BoolValue, strconv.FormatBool(s.truth()))
	default:
		v = spec.Scalar(spec.NumberValue, s.digits())
		if !spec.IsNumeric(v) {
			s.fail()
		}
	}
	return v
}

func scanSteps(s *scanner) []spec.Step {
	steps := make([]spec.Step, 0, s.room(usualStepBytes))
	for more := s.open('[', ']'); more; more = s.more(']') {
		var step spec.Step
		var seen uint16
		for more := s.open('{', '}'); more; more = s.more('}') {
			switch s.key() {
			case "start":
				s.once(&seen, 0)
				step.Start = scanTime(s)
			case "end":
				s.once(&seen, 1)
				step.End = scanTime(s)
			case "id":
				s.once(&seen, 2)
				step.ID = s.name()
			case "activity":
				s.once(&seen, 3)
				step.Activity = s.name()
			case "leg":
				s.once(&seen, 4)
				step.Leg = s.name()
			case "from":
				s.once(&seen, 5)
				step.From = s.name()
			case "to":
				s.once(&seen, 6)
				step.To = s.name()
			case "mode":
				s.once(&seen, 7)
				step.Mode = s.name()
			case "at":
				s.once(&seen, 8)
				step.At = s.name()
			default:
				s.fail()
			}
		}
		steps = append(steps, step)
		if seen&firstTwoFields != firstTwoFields {
			s.fail()
		}
	}
	return steps
}

func scanTime(s *scanner) spec.Time {
	if s.peek() != '"' {
		return spec.Time(scanDuration(s))
	}
	t, ok := spec.PlainClock(s.name())
	if !ok {
		s.fail()
	}
	return t
}
