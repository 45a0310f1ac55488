package shop

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

const starDigit = `\b([1-5]|one|two|three|four|five)`

// rewordings bring a sentence to the few forms that a clause is read in. They are made in order.
var rewordings = []struct {
	words *lazy.Regexp
	plain string
}{
	{lazy.MustCompile(`\b(?:business|working|calendar)[ -](days?)\b`), "$1"},
	// The "and" of these two ends no clause.
	{lazy.MustCompile(`between ` + amount + ` and `), "between $1 to "},
	{lazy.MustCompile(` and (above|up|over|higher|below|under|lower)($|[,.;]| and )`), " or $1$2"},
	// This "but" is an "and", unlike that of "anything but red".
	{lazy.MustCompile(`,? but (is|are|has|have|with|it|its|they|their|there|also|more|less|fewer|over|under|no|at) `), " and $1 "},
	// Each of two fields gets a clause, and its whole name.
	{lazy.MustCompile(starDigit + `(?:-|[- ]star),? (?:and|or) ` + starDigit + `[- ]star`), "$1-star and $2-star"},
	{lazy.MustCompile(`\btotal and monthly sales`), "total sales and monthly sales"},
}

// preambles say loosely what a bound on one of their fields then says exactly.
var preambles = []subject{
	about(`\b(?:(?:highly|well|top)[ -](?:rated|reviewed)|(?:very )?popular)\b`, "rating."),
	about(`\b(?:(?:best|top)[ -]?selling|(?:very )?popular)\b`, "sales_volume."),
}

func (r boundReader) reword(sentence string) string {
	sentence = inDigits(sentence)
	for _, w := range rewordings {
		sentence = w.words.ReplaceAllString(sentence, w.plain)
	}
	for _, p := range preambles {
		if slices.ContainsFunc(r.features, func(f feature) bool { return strings.HasPrefix(f.Field, p.fields[0]) }) {
			sentence = p.words.ReplaceAllString(sentence, "")
		}
	}
	return r.inDays(sentence)
}

var (
	sameDay = lazy.MustCompile(`\b(?:on )?(?:the )?same[ -]day\b`)
	nextDay = lazy.MustCompile(`\b(?:on |by )?(?:the )?next[ -]day\b`)
)

// inDays rewords a day of delivery that the sample bears out. The same day is the least time there is. The next day is
// one day from now, unless the sample shows that it is counted from that least time.
func (r boundReader) inDays(sentence string) string {
	within := func(days int) string { return "within " + strconv.Itoa(days) + " days" }
	sample, ok := r.sample(transportTime)
	switch {
	case ok && sample <= leastDays*model.One:
		sentence = sameDay.ReplaceAllString(sentence, within(leastDays))
		return nextDay.ReplaceAllString(sentence, within(leastDays))
	case ok && sample == (leastDays+1)*model.One:
		return nextDay.ReplaceAllString(sentence, within(leastDays+1))
	}
	return sentence
}

var (
	teens = strings.Fields("eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens  = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")

	teenWord = lazy.MustCompile(`\b(?:` + strings.Join(teens, "|") + `)\b`)
	// tensWords has the tens, the joint, the units and a "star" after them as groups.
	tensWords = lazy.MustCompile(`\b(` + strings.Join(tens, "|") + `)(?:([- ])(` + strings.Join(numberWords[1:10], "|") + `)([- ]star)?)?\b`)
)

// inDigits rewrites the numbers from eleven to ninety-nine.
func inDigits(sentence string) string {
	sentence = teenWord.ReplaceAllStringFunc(sentence, func(word string) string { return strconv.Itoa(11 + slices.Index(teens, word)) })
	return tensWords.ReplaceAllStringFunc(sentence, func(words string) string {
		parts := tensWords.FindStringSubmatch(words)
		n := 20 + 10*slices.Index(tens, parts[1])
		joint, units, star := parts[2], parts[3], parts[4]
		switch {
		case star != "" && joint == "-": // "twenty-five star reviews" names no count of stars
			return words
		case star != "": // "twenty five-star reviews"
			return strconv.Itoa(n) + " " + units + star
		case units != "":
			n += slices.Index(numberWords, units)
		}
		return strconv.Itoa(n)
	})
}
