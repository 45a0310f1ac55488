package shop

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

const (
	monthlySales  = "sales_volume.monthly"
	totalSales    = "sales_volume.total"
	averageScore  = "rating.average_score"
	totalReviews  = "rating.total_reviews"
	starCounts    = "rating.distribution."
	stockField    = "stock_quantity"
	transportTime = "transport_time"
)

// subject is some words, and the numeric fields that they may stand for, likeliest first.
type subject struct {
	words  *lazy.Regexp
	fields []string
}

func about(words string, fields ...string) subject {
	return subject{lazy.MustCompile(words), fields}
}

// stars has the count's digit as a group, since that is no bound.
func stars(digit, word string) subject {
	return about(`(?:^|[^\d,.]|\D\.)(`+digit+`|\b`+word+`)[-_ ]star(?:\b|_)`, starCounts+digit+"_star")
}

// subjects are tried in order: the first whose words a clause has is the one that it is about.
var subjects = []subject{
	stars("5", "five"), stars("4", "four"), stars("3", "three"), stars("2", "two"), stars("1", "one"),
	about(`month`, monthlySales),
	about(`(?:total|overall|cumulative|lifetime).*(?:sales|sold|sell)|(?:sales|sold|sell).*(?:total|overall)`, totalSales),
	about(`sales|sold|sell`, totalSales, monthlySales),
	about(`stock|inventory|(?:units|quantity) (?:available|left)|available (?:units|quantity)`, stockField),
	about(`transport|transit|deliver|ship|arriv`, transportTime),
	about(`price|cost`, "price"),
	about(`average|avg|score`, averageScore),
	about(`review|total.*ratings?|(?:number|count) of ratings|ratings? count|\d (?:customer |user )?ratings`, totalReviews),
	about(`ratings`, averageScore, totalReviews),
	about(`rating|rated|stars`, averageScore),
	about(`\d (?:are )?(?:available|left|remaining)`, stockField),
}

func isNumeric(field string) bool {
	return slices.ContainsFunc(subjects, func(s subject) bool { return slices.Contains(s.fields, field) })
}

// measures are the words that a clause with a bound may hold, beside the fillers.
var measures = strings.Fields(`number count counts quantity amount level volume figure value total overall cumulative lifetime
	unit units piece pieces times star stars distribution average avg score scores rating ratings rated review reviews reviewed
	customer customers user received receive accumulated monthly per each month sales sold sell sells selling stock stocked inventory left remaining
	price priced cost costs costing yuan transport transportation transit delivery deliver delivers delivered deliverable
	shipping shipment ship ships shipped arrive arrives arriving arrival estimated take takes taking time duration day days just only`)

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten")

// amount is a pattern with one group.
var amount = `¥?(` + digits + `|\b(?:a single|` + strings.Join(numberWords, "|") + `)\b)`

func readAmount(text string) (n model.Number, ok bool) {
	if text == "a single" {
		text = "one"
	}
	if i := slices.Index(numberWords, text); i >= 0 {
		text = strconv.Itoa(i)
	}
	err := n.UnmarshalJSON([]byte(strings.ReplaceAll(text, ",", "")))
	return n, err == nil
}

// comparison is the words for an operator, around an amount.
type comparison struct {
	operator operator
	words    *lazy.Regexp
}

// worded reads # as an amount, @ as its unit if any, and MORE and LESS as any word of that sense.
func worded(o operator, pattern string) comparison {
	pattern = strings.NewReplacer(
		"#", amount,
		"@", `(?: (?:day|star|unit|review|rating|sale|yuan)s?)?`,
		"MORE", `(?:more|greater|higher|larger|bigger|longer)`,
		"LESS", `(?:less|fewer|lower|smaller|shorter|faster|quicker|sooner|cheaper)`,
	).Replace(pattern)
	return comparison{o, lazy.MustCompile(pattern)}
}

// comparisons are tried in order too, so "no more than" comes before "more than".
var comparisons = []comparison{
	worded(atLeast, `(?:at least|(?:a )?minimum(?: of)?|not? LESS than|MORE than or equal to|equal to or MORE than|at or above|>=|≥) ?#`),
	worded(atMost, `(?:at most|(?:a )?maximum(?: of)?|within(?: just)?|up to|not? MORE than|not? exceed(?:ing)?|LESS than or equal to|equal to or LESS than|at or below|<=|≤) ?#`),
	worded(atLeast, `#(?:\+|@ (?:or (?:MORE|above|over|up)|at least|minimum))`),
	worded(atMost, `#@ (?:or (?:LESS|below|under)|at most|maximum)`),
	worded(above, `(?:MORE than|above|over|beyond|exceed(?:s|ing)?|surpass(?:es|ing)?|in excess of|>) ?#`),
	worded(below, `(?:LESS than|below|under|beneath|<) ?#`),
	worded(equals, `(?:\bis|\bare|\bbe|equals?(?: to)?|exactly|precisely|=) #`),
}

var (
	between    = lazy.MustCompile(`between ` + amount + ` to ` + amount)
	bareAmount = lazy.MustCompile(`¥?(` + digits + `)|\b(` + strings.Join(numberWords, "|") + `)[- ](?:days?|stars?|reviews?|ratings?)\b|\b(zero)\b`)
	noneAtAll  = lazy.MustCompile(`\b(?:no|without)\b`)
)

// bound is one comparison of a numeric field.
type bound struct {
	field    string
	operator operator
	amount   model.Number
}

func (b bound) isLower() bool { return b.operator == above || b.operator == atLeast }
func (b bound) isUpper() bool { return b.operator == below || b.operator == atMost }

func (b bound) admits(n model.Number) bool {
	switch {
	case n > b.amount:
		return b.isLower()
	case n < b.amount:
		return b.isUpper()
	}
	return b.operator != above && b.operator != below
}

// boundReader reads what is left of a sentence when its name and its other text have been taken.
type boundReader struct {
	features []feature
	// known are the words that change no meaning.
	known []string
}

func (r boundReader) feature(field string) *feature {
	i := slices.IndexFunc(r.features, func(f feature) bool { return f.Field == field })
	if i < 0 {
		return nil
	}
	return &r.features[i]
}

// readSubject gives the field that a clause is about, if any. Where its words allow several, the features decide.
func (r boundReader) readSubject(clause string) (field, rest string) {
	for _, s := range subjects {
		at := s.words.FindStringSubmatchIndex(clause)
		if at == nil {
			continue
		}
		if s.words.NumSubexp() > 0 {
			clause = clause[:at[2]] + clause[at[3]:]
		}
		tested := slices.IndexFunc(s.fields, func(field string) bool { return r.feature(field) != nil })
		return s.fields[max(0, tested)], clause
	}
	return "", clause
}

// readComparison takes one comparison or range out of a clause.
func readComparison(field, clause string) (bounds []bound, rest string) {
	if amounts, rest := takeAmounts(between, clause); amounts != nil {
		return []bound{{field, atLeast, amounts[0]}, {field, atMost, amounts[1]}}, rest
	}
	for _, c := range comparisons {
		if amounts, rest := takeAmounts(c.words, clause); amounts != nil {
			return []bound{{field, c.operator, amounts[0]}}, rest
		}
	}
	return nil, clause
}

// readBareAmount takes an amount that has no comparison, as if it were exact.
func readBareAmount(field, clause string) (bounds []bound, rest string) {
	if amounts, rest := takeAmounts(bareAmount, clause); amounts != nil {
		return []bound{{field, equals, amounts[0]}}, rest
	}
	if noneAtAll.MatchString(clause) {
		return []bound{{field, equals, 0}}, noneAtAll.ReplaceAllString(clause, " ")
	}
	return nil, clause
}

// sample is not ok if the field has no feature, or that has no number.
func (r boundReader) sample(field string) (n model.Number, ok bool) {
	f := r.feature(field)
	if f == nil {
		return 0, false
	}
	return readAmount(f.Value.String())
}

// bearsOut says whether there are bounds, and the features' samples pass them all.
func (r boundReader) bearsOut(bounds ...bound) bool {
	for _, b := range bounds {
		sample, ok := r.sample(b.field)
		if !ok || !b.admits(sample) {
			return false
		}
	}
	return len(bounds) > 0
}

// takeAmounts cuts the first match out of a text, and reads the groups that it has set.
func takeAmounts(words *lazy.Regexp, text string) (amounts []model.Number, rest string) {
	at := words.FindStringSubmatchIndex(text)
	if at == nil {
		return nil, text
	}
	for group := range slices.Chunk(at[2:], 2) {
		if group[0] < 0 {
			continue
		}
		n, ok := readAmount(text[group[0]:group[1]])
		if !ok {
			return nil, text
		}
		amounts = append(amounts, n)
	}
	return amounts, text[:at[0]] + " " + text[at[1]:]
}
