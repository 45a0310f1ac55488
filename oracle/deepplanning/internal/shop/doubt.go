package shop

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// A model is given the query, and our needs come from the sub-queries. The query is free prose, so nothing here decides a
// verdict: it only finds reasons to doubt an accusation.

// Doubts finds where a case can be read in another way than its task does.
type Doubts struct {
	order *Case
	// passages has the query's sentences about each need, in small letters, and general those about none.
	passages []string
	general  string
}

var sentenceEnd = lazy.MustCompile(`[.!?]\s+`)

// Doubts gives each sentence of the query to the needs whose values it has most of.
func (c *Case) Doubts() *Doubts {
	d := &Doubts{order: c, passages: make([]string, len(c.Task.Needs))}
	for _, sentence := range sentenceEnd.Split(strings.ToLower(c.request.Query), -1) {
		counts := make([]int, len(c.Task.Needs))
		for k, need := range c.Task.Needs {
			counts[k] = countValues(sentence, stated(need).Where)
		}
		most := slices.Max(counts)
		if most == 0 {
			d.general += sentence + ". "
			continue
		}
		for k, count := range counts {
			if count == most {
				d.passages[k] += sentence + ". "
			}
		}
	}
	return d
}

func countValues(sentence string, where model.Where) (count int) {
	sentence = withoutSeparators(sentence)
	for _, test := range where {
		for _, o := range operands(test) {
			if mentions(sentence, o.value.String()) {
				count++
			}
		}
	}
	return count
}

var thousands = lazy.MustCompile(`(\d),(\d{3})`)

func withoutSeparators(text string) string { return thousands.ReplaceAllString(text, "$1$2") }

func phrase(value string) *lazy.Regexp {
	if n, ok := readAmount(value); ok {
		value = n.String() // operators have 10.0 for 10
	}
	return lazy.MustCompile(`(?:^|[^\pL\d.'’-]|\s['’])` + spellings(value) + `(?:$|[^\pL\d.-]|\.\D|\.$|-\pL*day)`)
}

func mentions(text, value string) bool {
	return value != "" && len(value) <= longestSentence && phrase(value).MatchString(text)
}

// Against gives the reasons why a product that meets a need may still not be what the buyer wants.
func (d *Doubts) Against(need int, p *model.Product) (reasons []string) {
	stored := d.order.storedFor(need)
	if p == stored {
		return nil
	}
	where := d.order.Task.Needs[need].Where
	for _, field := range slices.Sorted(maps.Keys(where)) {
		if words := d.otherWording(need, field, p); words != "" {
			reasons = append(reasons, fmt.Sprintf("the query says %q for need %d, which %s does not meet", words, need+1, p.ID))
		}
	}
	if word := d.droppedWord(need, p); word != "" {
		reasons = append(reasons, fmt.Sprintf("the query says %q, and the sub_query of need %d does not; that holds of the stored product, and not of %s", word, need+1, p.ID))
	}
	// "Size M" may mean the buyer's size in tops, and the product be trousers.
	if _, sized := where[sizeField]; sized && d.order.profile != nil && stored != nil {
		verdict, facts := d.order.profile.judgeSize(p)
		storedVerdict, _ := d.order.profile.judgeSize(stored)
		if verdict < storedVerdict {
			reasons = append(reasons, fmt.Sprintf("%s has the size that need %d states, but may not fit: %s", p.ID, need+1, facts))
		}
	}
	return reasons
}

// AgainstCheaper adds a reason that counts only where a product is said to beat the stored one.
func (d *Doubts) AgainstCheaper(need int, p *model.Product) []string {
	reasons := d.Against(need, p)
	stored := d.order.storedFor(need)
	if stored == nil || model.Fold(textOf(p, genderField)) != unisex {
		return reasons
	}
	// The prompt does not rule out unisex goods, but the benchmark may mean to.
	if target := textOf(stored, genderField); target != "" && model.Fold(target) != unisex {
		reasons = append(reasons, fmt.Sprintf("the cheaper cart's %s is Unisex, and the stored product of need %d is not: %s is for %s", p.ID, need+1, stored.ID, target))
	}
	return reasons
}

// ForReference gives the reasons why a stored product that fails its need may still be what the query asks for.
func (d *Doubts) ForReference() (reasons []string) {
	for k, need := range d.order.Task.Needs {
		p := d.order.storedFor(k)
		where := stated(need).Where
		for _, field := range slices.Sorted(maps.Keys(where)) {
			if p == nil || passes(p, field, where[field]) {
				continue
			}
			if words := d.otherWording(k, field, p); words != "" {
				reasons = append(reasons, fmt.Sprintf("the query says %q for need %d, which %s meets", words, k+1, p.ID))
			} else if countValues(strings.ToLower(d.order.request.Query), model.Where{field: where[field]}) == 0 {
				reasons = append(reasons, fmt.Sprintf("%s fails the test of %s in need %d, but the query does not state that value", p.ID, field, k+1))
			}
			if why := d.looseReading(k, field, p); why != "" {
				reasons = append(reasons, fmt.Sprintf("%s fails need %d by our reading of %s: %s", p.ID, k+1, field, why))
			}
		}
	}
	return reasons
}

// looseReading says why a test that a product fails may not be what the need means. It is "" if the test is plain.
func (d *Doubts) looseReading(need int, field string, p *model.Product) string {
	test := d.order.Task.Needs[need].Where[field]
	isExactZero := len(test.AnyOf) == 1 && test.AnyOf[0].String() == "0"
	switch {
	case field == nameField:
		return fmt.Sprintf("we compare it letter by letter, and %q may still be what is meant", textOf(p, field))
	case field == nativeField(transportTime) && isExactZero:
		return fmt.Sprintf("no delivery takes less than %d day, so 0 may mean the fastest", leastDays)
	case slices.Contains(d.order.request.Needs[need].inferred, field):
		return fmt.Sprintf("the sentence gives it no comparison of its own, and the product has %s", textOf(p, field))
	}
	return ""
}

// motive may name another field, as in "over 400 reviews so it won't go out of stock".
var motive = lazy.MustCompile(`(\d.*?) (?:so|since|because|ensuring|to \pL+) .*`)

// otherWording gives the query's words for a bound of a need, if they judge a product otherwise than the need does.
func (d *Doubts) otherWording(need int, field string, p *model.Product) string {
	test := d.order.Task.Needs[need].Where[field]
	for _, clause := range clauseEnd.Split(d.passages[need], -1) {
		clause = strings.TrimSpace(motive.ReplaceAllString(clause, "$1"))
		asked := boundReader{features: d.order.request.Needs[need].Features}
		subject, rest := asked.readSubject(clause)
		if subject == "" || nativeField(subject) != field || len(bareAmount.FindAllString(rest, -1)) > 1 {
			continue
		}
		bounds, _ := readComparison(subject, rest)
		// An amount that begins a clause may lean on the comparison before it.
		if bare, _ := readBareAmount(subject, rest); bounds == nil && !amountFirst.MatchString(rest) && asked.bearsOut(bare...) {
			bounds = bare
		}
		other := model.Where{}
		for _, b := range bounds {
			_ = compare(other, b.field, b.operator, b.amount.Value()) // one clause repeats no operator
		}
		if bounds != nil && passes(p, field, other[field]) != passes(p, field, test) {
			return clause
		}
	}
	return ""
}

// garmentWords are how a query names a whole kind.
var garmentWords = map[garment][]string{
	tops:    {"a top", "another top", "tops"},
	bottoms: {"bottoms", "pants", "trousers"},
	shoes:   {"footwear", "shoes"},
}

// traits are the words that hold of a product.
func traits(p *model.Product) []string {
	noun, kind := garmentOf(p)
	words := []string{textOf(p, "suitable_season"), textOf(p, "color"), p.Brand}
	if noun != "top" { // as in "top quality"
		words = append(words, noun)
	}
	return append(words, garmentWords[kind]...)
}

// droppedWord finds a word of the query that holds of the stored product and not of p. One in a general sentence, such as
// "my winter wardrobe", must hold of all stored products.
func (d *Doubts) droppedWord(need int, p *model.Product) string {
	stored := d.order.storedFor(need)
	if stored == nil {
		return ""
	}
	for _, word := range traits(stored) {
		if slices.Contains(traits(p), word) || mentions(strings.ToLower(textOf(p, nameField)), word) {
			continue
		}
		if mentions(d.passages[need], word) || mentions(d.general, word) && d.holdsOfAllStored(word) {
			return word
		}
	}
	return ""
}

func (d *Doubts) holdsOfAllStored(word string) bool {
	for k := range d.order.Task.Needs {
		if p := d.order.storedFor(k); p == nil || !slices.Contains(traits(p), word) {
			return false
		}
	}
	return true
}

// Strict is the task without the products that there is a doubt against. It is nil if that leaves a need with none.
func (d *Doubts) Strict() *model.Task {
	task := *d.order.Task
	task.Needs = slices.Clone(task.Needs)
	for k := range task.Needs {
		need := &task.Needs[k]
		var beyondDoubt []model.Value
		for i := range task.Products {
			p := &task.Products[i]
			if need.Matches(p) && d.AgainstCheaper(k, p) == nil {
				beyondDoubt = append(beyondDoubt, model.Text(p.ID))
			}
		}
		if beyondDoubt == nil {
			return nil
		}
		need.Where = model.Where{"id": {AnyOf: beyondDoubt}}
	}
	return &task
}
