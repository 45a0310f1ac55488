package shop

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

const (
	nameField = "name"
	// mention may stand before a piece of a name.
	mention = `(?:the (?:words?|phrase|text|terms?|keywords?|string) )?`
)

var (
	// nameLead comes before a name. Its group is set if that is only a piece.
	nameLead = lazy.MustCompile(`(?i)\b(?:name|title)s?,?(?: that| which)?(?: must| should| has to| needs to)?` +
		`(?:( contain(?:s|ing)?| includes?| including| has| have| featur(?:es?|ing)| mention(?:s|ing)?):? ` + mention +
		`|(?: is exactly| is equal to| is| are| equals?(?: to)?| be exactly| be|(?: exactly)? match(?:es|ing)?| of|:) )` +
		`|\b(?:named|called|titled|(?:with|by|have|has|having) the(?: exact)?(?: product)? name)(?: exactly)? `)
	// nameTrail comes after a piece of a name, and pieceLead may then come before it.
	nameTrail = lazy.MustCompile(`(?i)(?: appears?| appearing| is| included| somewhere)* (?:in|within|as part of) (?:the|its|their)(?: product(?:'s)?| item)? (?:name|title)s?\b`)
	pieceLead = lazy.MustCompile(`(?i)(?:\b(?:contain(?:s|ing)?|includes?|including|featur(?:es?|ing)|mention(?:s|ing)?) )?` + mention + `$`)
	wordStart = lazy.MustCompile(`(?:^|\s)(\S)`)
)

// nameSamples show where a name ends in a sentence, since it may hold commas, quotation marks and "and".
type nameSamples struct {
	// feature is the feature's value, and stored the name of the need's reference product, if it has one.
	feature, stored string
}

func (s nameSamples) hold(piece string) bool {
	return holds(s.feature, piece) || holds(s.stored, piece)
}

// holds allows for a near miss in the spelling.
func holds(name, piece string) bool {
	piece = model.Fold(piece)
	return piece != "" && (strings.Contains(model.Fold(name), piece) || spelledIn(name, piece) != "")
}

// cut is a name, and the sentence around it.
type cut struct {
	before, name, after string
	quoted              bool
}

// read adds the test of the name, and gives the rest of the sentence.
func (s nameSamples) read(sentence string, where model.Where) (rest string, err error) {
	var cuts []cut
	operator := contains
	trail := nameTrail.FindStringIndex(sentence)
	lead := nameLead.FindStringSubmatchIndex(sentence)
	switch {
	case trail != nil:
		cuts = namesEnding(sentence[:trail[0]], sentence[trail[1]:])
	case lead != nil:
		cuts = namesBeginning(sentence[:lead[0]], sentence[lead[1]:])
		if lead[2] < 0 {
			operator = equals
		}
	default:
		cuts = s.quotations(sentence)
		operator = equals
		if cuts == nil {
			return "", errors.New("no clause says what the name is or contains")
		}
	}
	c, operator, found := s.choose(cuts, operator)
	if !found {
		return "", fmt.Errorf("the name that it asks for does not fit the sample %q", s.feature)
	}
	return c.before + " " + taken + c.after, compare(where, nameField, operator, model.Text(c.name))
}

// choose takes the longest name that a sample bears out. The cuts come shortest first.
func (s nameSamples) choose(cuts []cut, asked operator) (chosen cut, meant operator, found bool) {
	for _, c := range slices.Backward(cuts) {
		// A typographic apostrophe stands for the catalogue's plain one.
		if !strings.Contains(s.feature+s.stored, "’") {
			c.name = strings.ReplaceAll(c.name, "’", "'")
		}
		name := model.Fold(c.name)
		switch {
		case !s.hold(name):
		case asked == contains || spelledAlike(name, s.stored):
			return c, asked, true
		case holds(s.stored, name):
			// "Named 'Rain Shell'" is said loosely, if the stored product is a "Women's Rain Shell".
			return c, contains, true
		case spelledAlike(name, s.feature):
			return c, equals, true
		}
	}
	// The samples may lack the piece. Should the shortest quotation be too short, its remains are not understood.
	if asked == contains && len(cuts) > 0 && cuts[0].quoted && model.Fold(cuts[0].name) != "" {
		return cuts[0], contains, true
	}
	return cut{}, asked, false
}

// quotations lists what a sentence quotes of a sample, shortest first.
func (s nameSamples) quotations(sentence string) (cuts []cut) {
	for _, at := range wordStart.FindAllStringSubmatchIndex(sentence, -1) {
		first, _ := utf8.DecodeRuneInString(sentence[at[2]:])
		if _, opens := quotationMarks[first]; !opens {
			continue
		}
		for _, c := range namesBeginning(sentence[:at[2]], sentence[at[2]:]) {
			if !s.hold(c.name) {
				break
			}
			cuts = append(cuts, c)
		}
	}
	slices.SortStableFunc(cuts, func(a, b cut) int { return len(a.name) - len(b.name) })
	return cuts
}

// quotationMarks pairs each opening mark with its closing one.
var quotationMarks = map[rune]string{'\'': `'`, '"': `"`, '‘': `’`, '“': `”`}

// namesBeginning lists the names that text may begin with, shortest first.
func namesBeginning(before, text string) (cuts []cut) {
	first, size := utf8.DecodeRuneInString(text)
	if mark, opens := quotationMarks[first]; opens {
		text = text[size:]
		// An apostrophe inside a word closes nothing.
		closing := lazy.MustCompile(`([.,]?)` + mark + `($|[\s.,;])`)
		for _, at := range closing.FindAllStringSubmatchIndex(text, -1) {
			cuts = append(cuts, cut{before, text[:at[0]], text[at[2]:at[3]] + text[at[4]:], true})
		}
		return cuts
	}
	for _, at := range nameEnd.FindAllStringIndex(text, -1) {
		cuts = append(cuts, cut{before, text[:at[0]], text[at[0]:], false})
	}
	return append(cuts, cut{before: before, name: text})
}

var nameEnd = lazy.MustCompile(clauseEnd.String() + `| (?:with|from|that|which|in|for) `)

// namesEnding lists the names that text may end with, shortest first.
func namesEnding(text, after string) (cuts []cut) {
	var bare []cut
	for _, at := range slices.Backward(wordStart.FindAllStringSubmatchIndex(text, -1)) {
		before := pieceLead.ReplaceAllString(text[:at[2]], "")
		name := text[at[2]:]
		first, size := utf8.DecodeRuneInString(name)
		mark, opens := quotationMarks[first]
		if opens && strings.HasSuffix(name[size:], mark) {
			cuts = append(cuts, cut{before, strings.TrimSuffix(name[size:], mark), after, true})
		}
		bare = append(bare, cut{before, name, after, false})
	}
	if cuts == nil {
		return bare
	}
	return cuts
}
