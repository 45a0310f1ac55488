package shop

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

var (
	nameWord     = lazy.MustCompile(`[^\s\p{Pd}]+`)
	wordMarks    = lazy.MustCompile(`[\pM'’]`)
	pluralEnding = lazy.MustCompile(`(ss|x|ch|sh)es$|([^s])s$`)
	finalY       = lazy.MustCompile(`y$`)
)

// stem is a text without accents, apostrophes, hyphens, spaces or plurals.
func stem(text string) string {
	var stems strings.Builder
	for _, word := range nameWord.FindAllString(text, -1) {
		word = wordMarks.ReplaceAllString(norm.NFD.String(model.Fold(word)), "")
		word = pluralEnding.ReplaceAllString(word, "$1$2")
		stems.WriteString(finalY.ReplaceAllString(word, "ie")) // as "accessories" has it
	}
	return stems.String()
}

func spelledAlike(a, b string) bool { return stem(a) == stem(b) }

// spelledIn gives the words of a name that are spelled like a piece, or "".
func spelledIn(name, piece string) string {
	wanted := stem(piece)
	words := nameWord.FindAllStringIndex(name, -1)
	for i, first := range words {
		rest := wanted
		for _, last := range words[i:] {
			var matches bool
			rest, matches = strings.CutPrefix(rest, stem(name[last[0]:last[1]]))
			if !matches {
				break
			}
			if rest == "" {
				return name[first[0]:last[1]]
			}
		}
	}
	return ""
}

// respellName takes the catalogue's spelling of a name, if only the spelling keeps the stored product from its need.
func (c *Case) respellName(need int, where model.Where) {
	stored := c.storedFor(need)
	test, tested := where[nameField]
	if stored == nil || !tested || passes(stored, nameField, test) {
		return
	}
	asked := operands(test)
	if len(asked) != 1 {
		return
	}
	name := textOf(stored, nameField)
	written := asked[0].value.String()
	piece := spelledIn(name, written)
	switch {
	case asked[0].operator == contains && piece != "":
		name = piece
		where[nameField] = model.Test{Contains: model.Text(name)}
	case asked[0].operator == equals && spelledAlike(name, written):
		where[nameField] = model.Test{AnyOf: []model.Value{model.Text(name)}}
	default:
		return
	}
	c.remarkf("the name %q of need %d is read as the catalogue spells it, %q", written, need+1, name)
}
