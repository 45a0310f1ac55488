package shop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// clause is a part of a sentence. It may leave its field, its comparison or its whole bound to a neighbour.
type clause struct {
	text string
	// field is "" in "and less than 40".
	field string
	// bounds are nil in "and 2-star reviews".
	bounds []bound
	// bare is set for an amount with no comparison, and opens if that amount begins the clause.
	bare, opens bool
	// leads is set if the comparison comes before the field: "at most 5 reviews".
	leads bool
}

func (c clause) isEmpty() bool { return c.field == "" && c.bounds == nil }

var (
	// joint is where one clause may run into the next without a comma.
	joint = lazy.MustCompile(` (?:with|that|which|where|whose|having|from|including|for) `)
	// amountFirst does not match "2-day delivery".
	amountFirst = lazy.MustCompile(`^\s*` + amount + ` `)
	ofEach      = lazy.MustCompile(`\b(?:both|each)\b`)
	ofTheSum    = lazy.MustCompile(`\b(?:total|overall|cumulative)\b`)
	inStock     = lazy.MustCompile(`\bin[ -]stock$`)
)

// read adds the bounds of a sentence. It gives the native fields whose comparison was inferred.
func (r boundReader) read(sentence string, where model.Where) (inferred []string, err error) {
	var clauses []clause
	for _, text := range clauseEnd.Split(r.reword(sentence), -1) {
		joined, err := r.readJoined(text)
		if err != nil {
			return nil, err
		}
		clauses = append(clauses, joined...)
	}
	unread := slices.Clone(r.features)
	for i, c := range clauses {
		if c.isEmpty() || c.bounds == nil && r.isStockPreamble(c) {
			continue
		}
		bounds := r.complete(clauses, i)
		if bounds == nil {
			return nil, notUnderstood(c.text)
		}
		field := bounds[0].field
		if r.feature(field) == nil {
			return nil, fmt.Errorf("%q seems to be about %s, which is not among the features", shown(c.text), field)
		}
		for _, b := range bounds {
			if err := compare(where, field, b.operator, b.amount.Value()); err != nil {
				return nil, err
			}
		}
		if c.bare || c.bounds == nil || c.field == "" {
			inferred = append(inferred, nativeField(field))
		}
		unread = slices.DeleteFunc(unread, func(f feature) bool { return f.Field == field })
	}
	if len(unread) > 0 {
		return nil, fmt.Errorf("no clause gives a bound for %s", unread[0].Field)
	}
	return inferred, nil
}

// isStockPreamble holds for "in stock", if another clause has to give the stock's bound.
func (r boundReader) isStockPreamble(c clause) bool {
	return inStock.MatchString(c.text) && r.feature(stockField) != nil
}

func shown(text string) string { return strings.ReplaceAll(text, taken, "…") }

func notUnderstood(text string) error {
	return fmt.Errorf("the clause %q is not understood", shown(text))
}

// readJoined reads a clause, or several that run together: "over 9 reviews with a score above 4".
func (r boundReader) readJoined(text string) (all []clause, err error) {
	start := 0
	for _, at := range joint.FindAllStringIndex(text, -1) {
		if _, understood := r.readClause(text[start:]); understood {
			break
		}
		if c, understood := r.readClause(text[start:at[0]]); understood && c.field != "" && c.bounds != nil {
			all = append(all, c)
			start = at[0]
		}
	}
	c, understood := r.readClause(text[start:])
	if !understood {
		return nil, notUnderstood(text)
	}
	return append(all, c), nil
}

// readClause gives an empty clause for one whose value has been taken already.
func (r boundReader) readClause(text string) (c clause, understood bool) {
	c.text = text
	if madeOf(text, fillers) || strings.Contains(text, taken) && madeOf(text, r.known) {
		return c, true
	}
	field, words := r.readSubject(text)
	bounds, rest := readComparison(field, words)
	if bounds == nil {
		bounds, rest = readBareAmount(field, words)
		c.bare = bounds != nil
		c.opens = c.bare && amountFirst.MatchString(words)
	}
	c.field = field
	c.bounds = bounds
	if field == "" && (bounds == nil || c.bare) {
		return c, false
	}
	c.leads = !c.bare && r.comparisonLeads(words)
	return c, madeOf(rest, slices.Concat(r.known, measures))
}

// comparisonLeads says whether only idle words stand before a comparison's own.
func (r boundReader) comparisonLeads(words string) bool {
	for _, c := range comparisons {
		if at := c.words.FindStringSubmatchIndex(words); at != nil {
			return at[0] < at[2] && madeOf(words[:at[0]], r.known)
		}
	}
	return false
}

// complete gives the bounds of a clause, with what it leaves to its neighbours. It is nil if they do not settle that.
func (r boundReader) complete(clauses []clause, i int) []bound {
	switch c := clauses[i]; {
	case c.bounds == nil:
		return r.sharedBound(clauses, i)
	case c.field == "":
		return r.otherEnd(clauses, i)
	case c.bare:
		return r.carriedComparison(clauses, i)
	default:
		return c.bounds
	}
}

// nearest is the first clause before i (step -1) or after it (step 1) that is not skipped, or an empty one.
func nearest(clauses []clause, i, step int, skip func(clause) bool) clause {
	for i += step; i >= 0 && i < len(clauses); i += step {
		if skip == nil || !skip(clauses[i]) {
			return clauses[i]
		}
	}
	return clause{}
}

// carriedComparison reads the 9 of "at most 5 one-star and 9 two-star reviews". An amount that leans on no comparison
// is exact, if the sample is that amount.
func (r boundReader) carriedComparison(clauses []clause, i int) []bound {
	c := clauses[i]
	exact := c.bounds[0]
	source := nearest(clauses, i, -1, func(c clause) bool { return c.opens })
	if c.opens && exact.amount != 0 && len(source.bounds) == 1 && source.bounds[0].operator != equals {
		carried := bound{c.field, source.bounds[0].operator, exact.amount}
		switch {
		case !r.bearsOut(carried):
		case source.leads || !r.bearsOut(exact):
			return []bound{carried}
		default: // "a stock of at least 9 and 5 reviews" may mean either
			return nil
		}
	}
	if r.bearsOut(exact) {
		return c.bounds
	}
	return nil
}

// sharedBound reads a field that has no amount: "fewer than 5 1-star and 2-star reviews", or "the 1-star and 2-star
// counts are both less than 5".
func (r boundReader) sharedBound(clauses []clause, i int) []bound {
	c := clauses[i]
	lacksAmount := func(c clause) bool { return c.field != "" && c.bounds == nil }
	before := nearest(clauses, i, -1, lacksAmount)
	after := nearest(clauses, i, 1, lacksAmount)
	fromBefore := before.leads && mayShare(before, c)
	fromAfter := !after.leads && !after.bare && mayShare(after, c)
	if fromBefore && fromAfter {
		// A "1-star" with no noun belongs with what follows it.
		fromBefore = strings.HasSuffix(before.text, "star")
		fromAfter = !fromBefore && strings.HasSuffix(c.text, "star")
	}
	var bounds []bound
	switch {
	case fromBefore:
		bounds = onField(c.field, before.bounds)
	case fromAfter:
		bounds = onField(c.field, after.bounds)
	}
	if !r.bearsOut(bounds...) {
		return nil
	}
	return bounds
}

// mayShare holds for fields of one kind, unless their sum may be meant, and for any that "both" or "each" joins.
func mayShare(source, c clause) bool {
	words := source.text + " " + c.text
	both := func(kind string) bool {
		return strings.HasPrefix(source.field, kind) && strings.HasPrefix(c.field, kind)
	}
	switch {
	case source.field == "" || source.field == c.field:
		return false
	case ofEach.MatchString(words):
		return true
	case both(starCounts):
		return !ofTheSum.MatchString(words)
	}
	return both("sales_volume.")
}

// otherEnd reads a comparison that has no field, as one end of a neighbour's range: "more than 10 and less than 40".
func (r boundReader) otherEnd(clauses []clause, i int) []bound {
	own := clauses[i].bounds
	var readings [][]bound
	for _, step := range []int{-1, 1} {
		other := nearest(clauses, i, step, nil)
		if len(own) != 1 || len(other.bounds) != 1 || step > 0 && !other.leads {
			continue
		}
		end := other.bounds[0]
		opposite := own[0].isLower() && end.isUpper() || own[0].isUpper() && end.isLower()
		if bounds := onField(other.field, own); opposite && r.bearsOut(bounds...) {
			readings = append(readings, bounds)
		}
	}
	if len(readings) != 1 {
		return nil
	}
	return readings[0]
}

func onField(field string, bounds []bound) (moved []bound) {
	for _, b := range bounds {
		moved = append(moved, bound{field, b.operator, b.amount})
	}
	return moved
}
