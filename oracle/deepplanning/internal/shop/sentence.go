package shop

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// Beside its values and its comparison a clause may hold only known words, since any other could change its
// meaning: "not", "light" before a colour, "weeks" after a number.
var fillers = strings.Fields(`find show get give list search searching look looking locate identify select want need needs would like
	please help me i am we you a an the one ones any all some something anything product products item items option options
	it its they their them those this these there where whose that which with from in of for to by on as
	is are be being been has have having must should can will does do also both additionally currently specifically
	available availability offered listed come comes coming made including featuring set equal equals exactly`)

// fieldWords are known only in a sentence that tests their field, as are the words of the field's own name.
var fieldWords = map[string]string{
	"brand":              "branded manufactured manufacturer produced maker label under belong belongs belonging sold",
	"color":              "colour colored coloured shade",
	"size":               "sized sizes",
	"suitable_season":    "seasons seasonal suited suits suitability applicable appropriate designed intended meant ideal perfect good fit wear use during weather",
	"target_demographic": "targeted targeting targets aimed at toward towards audience group gender demographics designed intended meant suitable suited",
}

// otherSpellings are patterns for the values that have some.
var otherSpellings = map[string]string{
	"men":           `mens|males?`,
	"women":         `womens|females?|ladies`,
	"kids":          `children`,
	"all seasons":   `all[- ]seasons?|every season|(?:all[- ])?year[- ]round`,
	"spring/autumn": `spring(?: and | or | ?/ ?|-)(?:autumn|fall)`,
}

// longestSentence bounds the work, and the size of a value's pattern. Real sentences are a tenth of it.
const longestSentence = 4096

// taken stands in a sentence for a value that has been read.
const taken = "\x00"

var (
	clauseEnd = lazy.MustCompile(`,? (?:and|while|plus|as well as|along with) |, |; |\. | ?— ?|[.?!]$`)
	// token is a word or a sign, such as "%". Punctuation and taken values are neither.
	token        = lazy.MustCompile(`[\pL\d]+|[^\s'"‘’“”_.:()` + taken + `-]`)
	contractions = lazy.MustCompile(`\b(it|that|there|they|i)['’](?:s|re|m|d)\b`)
)

// readSentence accounts for every word and every feature, or else fails.
func (n *need) readSentence(where model.Where) (err error) {
	rest := strings.TrimSpace(n.Sentence)
	if len(rest) > longestSentence {
		return fmt.Errorf("it is too long; the limit is %d bytes", longestSentence)
	}
	var numeric, text []feature
	for _, f := range n.Features {
		switch {
		case f.Field == nameField:
			rest, err = nameSamples{f.Value.String(), n.storedName}.read(rest, where)
			if err != nil {
				return err
			}
		case isNumeric(f.Field):
			numeric = append(numeric, f)
		default:
			text = append(text, f)
		}
	}
	// Long values go first, as "Navy Blue" holds no size, but "M" is in "H&M".
	slices.SortStableFunc(text, func(a, b feature) int { return len(b.Value.String()) - len(a.Value.String()) })
	rest = contractions.ReplaceAllString(strings.ToLower(rest), "$1")
	reader := boundReader{features: numeric, known: slices.Clone(fillers)}
	for _, f := range text {
		rest, err = readText(rest, f, where)
		if err != nil {
			return err
		}
		reader.known = append(reader.known, strings.FieldsFunc(f.Field, func(r rune) bool { return r == '_' || r == '.' })...)
		reader.known = append(reader.known, strings.Fields(fieldWords[f.Field])...)
	}
	n.inferred, err = reader.read(rest, where)
	return err
}

var looseSpelling = strings.NewReplacer("'", "['’]", "’", "['’]", " ", "[ -]", "-", "[ -]", "grey", "gr[ae]y")

// spellings is a pattern for a value in a sentence of small letters.
func spellings(value string) string {
	value = strings.ToLower(value)
	pattern := looseSpelling.Replace(regexp.QuoteMeta(value))
	if others, has := otherSpellings[value]; has {
		pattern += "|" + others
	}
	return "(?:" + pattern + ")"
}

// readText takes the feature's value, which the sentence must state. It looks after the field's own word first.
func readText(sentence string, f feature, where model.Where) (rest string, err error) {
	if len(f.Field)+len(f.Value.String()) > longestSentence {
		return "", fmt.Errorf("a feature is too long; the limit is %d bytes", longestSentence)
	}
	lastWord := f.Field[strings.LastIndexAny(f.Field, "_.")+1:]
	for _, lead := range []string{regexp.QuoteMeta(lastWord) + `(?:d|:| is| of| equals| must be| should be)?[ -]['"‘“]?`, `(?:^|[ ('"‘“])`} {
		stated := lazy.MustCompile(lead + `(` + spellings(f.Value.String()) + `(?:['’]s)?)(?:$|[^\pL\d])`)
		at := stated.FindStringSubmatchIndex(sentence)
		if at != nil && f.Value.String() != "" {
			return sentence[:at[2]] + taken + sentence[at[3]:], compare(where, f.Field, equals, f.Value)
		}
	}
	return "", fmt.Errorf("it does not say that %s is %q", f.Field, f.Value)
}

func madeOf(text string, words []string) bool {
	return !slices.ContainsFunc(token.FindAllString(text, -1), func(word string) bool { return !slices.Contains(words, word) })
}
