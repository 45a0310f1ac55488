package shop

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
)

const (
	monthlySales = "sales_volume.monthly"
	totalSales   = "sales_volume.total"
	averageScore = "rating.average_score"
	totalReviews = "rating.total_reviews"
)

// subject is some words, and the numeric fields that they may stand for, likeliest first.
type subject struct {
	words  *regexp.Regexp
	fields []string
}

func about(words string, fields ...string) subject {
	return subject{regexp.MustCompile(words), fields}
}

// stars has the count's digit as a group, since that is no bound.
func stars(digit, word string) subject {
	return about(`(?:^|[^\d,.]|\D\.)(`+digit+`|\b`+word+`)[-_ ]star(?:\b|_)`, "rating.distribution."+digit+"_star")
}

// subjects are tried in order: the first whose words a clause has is the one that it is about.
var subjects = []subject{
	stars("5", "five"), stars("4", "four"), stars("3", "three"), stars("2", "two"), stars("1", "one"),
	about(`month`, monthlySales),
	about(`(?:total|overall|cumulative|lifetime).*(?:sales|sold|sell)|(?:sales|sold|sell).*(?:total|overall)`, totalSales),
	about(`sales|sold|sell`, totalSales, monthlySales),
	about(`stock|inventory|(?:units|quantity) (?:available|left)|available (?:units|quantity)`, "stock_quantity"),
	about(`transport|transit|deliver|ship|arriv`, "transport_time"),
	about(`price|cost`, "price"),
	about(`average|avg|score`, averageScore),
	about(`review|total.*ratings?|(?:number|count) of ratings|ratings? count|\d (?:customer |user )?ratings`, totalReviews),
	about(`ratings`, averageScore, totalReviews),
	about(`rating|rated|stars`, averageScore),
}

func isNumeric(field string) bool {
	return slices.ContainsFunc(subjects, func(s subject) bool { return slices.Contains(s.fields, field) })
}

// measures are the words that a clause with a bound may hold, beside the fillers.
var measures = strings.Fields(`number count counts quantity amount level volume figure value total overall cumulative lifetime
	unit units piece pieces times star stars distribution average avg score scores rating ratings rated review reviews reviewed
	customer customers user received receive monthly per each month sales sold sell sells selling stock stocked inventory left remaining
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
	words    *regexp.Regexp
}

// worded reads # as an amount, @ as its unit if any, and MORE and LESS as any word of that sense.
func worded(o operator, pattern string) comparison {
	pattern = strings.NewReplacer(
		"#", amount,
		"@", `(?: (?:day|star|unit|review|rating|sale|yuan)s?)?`,
		"MORE", `(?:more|greater|higher|larger|bigger|longer)`,
		"LESS", `(?:less|fewer|lower|smaller|shorter|faster|quicker|sooner|cheaper)`,
	).Replace(pattern)
	return comparison{o, regexp.MustCompile(pattern)}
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
	// The "and" of these two ends no clause.
	andRange = regexp.MustCompile(`between ` + amount + ` and `)
	andOpen  = regexp.MustCompile(` and (above|up|over|higher|below|under|lower)($|[,.;]| and )`)
	// This "but" is an "and", unlike that of "anything but red".
	butAlso = regexp.MustCompile(`,? but (is|are|has|have|with|it|its|they|their|there|also|more|less|fewer|over|under|no|at) `)

	between    = regexp.MustCompile(`between ` + amount + ` to ` + amount)
	bareAmount = regexp.MustCompile(`¥?(` + digits + `)|\b(` + strings.Join(numberWords, "|") + `)[- ](?:days?|stars?|reviews?|ratings?)\b|\b(zero)\b`)
	noneAtAll  = regexp.MustCompile(`\b(?:no|without)\b`)
	// joint is where one clause may run into the next without a comma.
	joint = regexp.MustCompile(` (?:with|that|which|where|whose|having|from|including|for) `)
)

// bound is one comparison of a numeric field.
type bound struct {
	field    string
	operator operator
	amount   model.Number
}

// boundReader reads what is left of a sentence when its name and its other text have been taken.
type boundReader struct {
	features []feature
	// known are the words that change no meaning.
	known []string
}

func (r boundReader) read(sentence string, where model.Where) error {
	sentence = andRange.ReplaceAllString(sentence, "between $1 to ")
	sentence = andOpen.ReplaceAllString(sentence, " or $1$2")
	sentence = butAlso.ReplaceAllString(sentence, " and $1 ")
	unread := slices.Clone(r.features)
	for _, clause := range clauseEnd.Split(sentence, -1) {
		bounds, err := r.readJoined(clause)
		if err != nil {
			return err
		}
		for _, b := range bounds {
			if r.feature(b.field) == nil {
				return fmt.Errorf("%q seems to be about %s, which is not among the features", shown(clause), b.field)
			}
			if err := compare(where, b.field, b.operator, b.amount.Value()); err != nil {
				return err
			}
			unread = slices.DeleteFunc(unread, func(f feature) bool { return f.Field == b.field })
		}
	}
	if len(unread) > 0 {
		return fmt.Errorf("no clause gives a bound for %s", unread[0].Field)
	}
	return nil
}

func shown(clause string) string { return strings.ReplaceAll(clause, taken, "…") }

func (r boundReader) feature(field string) *feature {
	i := slices.IndexFunc(r.features, func(f feature) bool { return f.Field == field })
	if i < 0 {
		return nil
	}
	return &r.features[i]
}

// readJoined reads a clause, or several that run together: "over 9 reviews with a score above 4".
func (r boundReader) readJoined(text string) (all []bound, err error) {
	start := 0
	for _, at := range joint.FindAllStringIndex(text, -1) {
		if _, understood := r.readClause(text[start:]); understood {
			break
		}
		if bounds, _ := r.readClause(text[start:at[0]]); bounds != nil {
			all = append(all, bounds...)
			start = at[0]
		}
	}
	bounds, understood := r.readClause(text[start:])
	if !understood {
		return nil, fmt.Errorf("the clause %q is not understood", shown(text))
	}
	return append(all, bounds...), nil
}

// readClause gives no bounds for a clause whose value has been taken already.
func (r boundReader) readClause(clause string) (bounds []bound, understood bool) {
	if madeOf(clause, fillers) || strings.Contains(clause, taken) && madeOf(clause, r.known) {
		return nil, true
	}
	field, rest := r.readSubject(clause)
	if field == "" {
		return nil, false
	}
	bounds, rest = r.readBounds(field, rest)
	if bounds == nil || !madeOf(rest, slices.Concat(r.known, measures)) {
		return nil, false
	}
	return bounds, true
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

// readBounds takes one comparison or range out of a clause.
func (r boundReader) readBounds(field, clause string) (bounds []bound, rest string) {
	if amounts, rest := takeAmounts(between, clause); amounts != nil {
		return []bound{{field, atLeast, amounts[0]}, {field, atMost, amounts[1]}}, rest
	}
	for _, c := range comparisons {
		if amounts, rest := takeAmounts(c.words, clause); amounts != nil {
			return []bound{{field, c.operator, amounts[0]}}, rest
		}
	}
	amounts, rest := takeAmounts(bareAmount, clause)
	if amounts == nil && noneAtAll.MatchString(clause) {
		amounts, rest = []model.Number{0}, noneAtAll.ReplaceAllString(clause, " ")
	}
	// A bare amount may lean on an earlier comparison, as in "under 9 1-star and 20 2-star reviews". So it is exact only
	// if the sample is that amount.
	f := r.feature(field)
	if amounts == nil || f == nil {
		return nil, clause
	}
	sample, ok := readAmount(f.Value.String())
	if !ok || sample != amounts[0] {
		return nil, clause
	}
	return []bound{{field, equals, sample}}, rest
}

// takeAmounts cuts the first match out of a text, and reads the groups that it has set.
func takeAmounts(words *regexp.Regexp, text string) (amounts []model.Number, rest string) {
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
