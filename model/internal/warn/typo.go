package warn

import (
	"slices"
	"strings"
	"unicode"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// lexicon is a set of names that a typo may have been meant for.
type lexicon struct {
	names []string
	// letters has each name as lettersOf gives it. It is filled on first use.
	letters [][]rune
}

// nearest gives the first name that typed is a typo of.
func (f *slipFinder) nearest(typed string, known *lexicon) (meant string, found bool) {
	const lettersPerStep = 32
	if !f.spend((1 + len(known.names)) * (1 + len(typed)/lettersPerStep)) {
		return "", false
	}
	for _, name := range known.names[len(known.letters):] {
		known.letters = append(known.letters, lettersOf(name))
	}
	letters := lettersOf(typed)
	for i, name := range known.names {
		if name != typed && isTypo(letters, known.letters[i]) {
			return name, true
		}
	}
	return "", false
}

// fixOr offers the name that typed is a typo of or, if there is none, the advice.
func (f *slipFinder) fixOr(typed string, known *lexicon, advice string) string {
	if meant, found := f.nearest(typed, known); found {
		return didYouMean(meant)
	}
	return advice
}

func lettersOf(name string) []rune { return []rune(spec.Fold(name)) }

// isTypo reports whether two folded names differ only in what joins their words, or by one letter that is added, left
// out, changed or swapped with the next. Names that people tell apart on purpose are no typos: "bus 12" and "bus 13",
// "hall a" and "hall b", "xl" and "xxl", "gold" and "cold".
func isTypo(a, b []rune) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	// Without the ends that they share, a is a[at:aEnd] and b is b[at:bEnd].
	at := 0
	for at < len(b) && a[at] == b[at] {
		at++
	}
	aEnd, bEnd := len(a), len(b)
	for bEnd > at && a[aEnd-1] == b[bEnd-1] {
		aEnd--
		bEnd--
	}
	inA, inB := a[at:aEnd], b[at:bEnd]

	const shortestSwapped, shortestMistyped = 3, 4
	switch {
	case sameButForJoints(inA, inB):
		return !betweenDigits(a, at, aEnd) // "1.5" is not "15"
	case len(inA) == 2 && len(inB) == 2 && inA[0] == inB[1] && inA[1] == inB[0]:
		return unicode.IsLower(inA[1]) && len(wordAt(a, at)) >= shortestSwapped
	case len(inA) != 1:
		return false
	case len(inB) == 1 && (!unicode.IsLower(inB[0]) || at == 0 || !unicode.IsLower(a[at-1])):
		return false // a word with another first letter is mostly another word
	}
	const sizesAndNumerals = "xslmiv"
	word := wordAt(a, at)
	isRun := strings.Trim(string(word), string(word[:min(1, len(word))])) == "" // a battery's AAA
	return len(word) >= shortestMistyped && strings.Trim(string(word), sizesAndNumerals) != "" && !isRun
}

// wordAt is the run of letters around a position. Scripts without letter case have none, as one sign there is a word.
func wordAt(name []rune, at int) []rune {
	if !unicode.IsLower(name[at]) {
		return nil
	}
	from, to := at, at
	for from > 0 && unicode.IsLower(name[from-1]) {
		from--
	}
	for to < len(name) && unicode.IsLower(name[to]) {
		to++
	}
	return name[from:to]
}

func sameButForJoints(a, b []rune) bool {
	for {
		a = afterJoints(a)
		b = afterJoints(b)
		if len(a) == 0 || len(b) == 0 || a[0] != b[0] {
			return len(a) == 0 && len(b) == 0
		}
		a, b = a[1:], b[1:]
	}
}

func afterJoints(name []rune) []rune {
	for len(name) > 0 && strings.ContainsRune(" _-.'", name[0]) {
		name = name[1:]
	}
	return name
}

// betweenDigits reports whether name[from:to] runs up to a digit, from a digit or from the name's beginning.
func betweenDigits(name []rune, from, to int) bool {
	return from < to && to < len(name) && unicode.IsDigit(name[to]) && (from == 0 || unicode.IsDigit(name[from-1]))
}

// nameSet is a lexicon that also tells quickly what it holds.
type nameSet struct {
	lexicon
	has map[string]bool
}

// add keeps the order in which names come, so that warnings are the same on every run. It ignores "".
func (s *nameSet) add(name string) {
	if name == "" || s.has[name] {
		return
	}
	if s.has == nil {
		s.has = map[string]bool{}
	}
	s.has[name] = true
	s.names = append(s.names, name)
}

// lookalikes are the ordinary words that isTypo would take for the name of a field.
var lookalikes = strings.Fields(`sock shock stack stick stork stocky score shore spore stare stone stove story storey storm sore tore
	band bland braid bran brandy rand cast coat coast cot pride prime rice prince fame fake face fire far flare seas sets stats`)

func isLookalike(name string) bool { return slices.Contains(lookalikes, spec.Fold(name)) }
