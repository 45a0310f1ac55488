package trip

import (
	"regexp"
	"slices"
	"strings"
)

var (
	fromTo      = regexp.MustCompile(`(?is)\bfrom\s+(.+?)\s+to\s+(.+)`)
	preposition = regexp.MustCompile(`(?i)\b(?:from|to)\s+`)
	bracket     = regexp.MustCompile(`\([^)]*\)`)
	// aside is what may follow a city beside its state: nothing, a code such as TX or D.C., or a price or the like.
	aside = regexp.MustCompile(`^[A-Z.]{0,6}$|[:\d]`)
	// wordGoesOn tells "Salem" from "Salemville".
	wordGoesOn = regexp.MustCompile(`^\pL`)
)

// citiesIn reads "A" or "from A to B".
func citiesIn(text string, city func(string) string) []string {
	if parts := fromTo.FindStringSubmatch(text); parts != nil {
		return []string{city(parts[1]), city(parts[2])}
	}
	return []string{city(text)}
}

// city is the one that a text begins with, before any state or other remark. One that is not known stays as it is written.
func (r *reader) city(text string) string {
	if end := strings.IndexAny(text, ",(;"); end >= 0 {
		text = text[:end]
	}
	text = strings.TrimSpace(text)
	for _, city := range r.db.Cities {
		if strings.EqualFold(city, strings.TrimSuffix(text, ".")) {
			return city
		}
	}
	return text
}

// cityAlone is city, unless another name follows it, which would go unchecked. The text then stays as it is written.
func (r *reader) cityAlone(text string) string {
	city := r.city(text)
	pieces := strings.FieldsFunc(bracket.ReplaceAllString(text, ""), func(c rune) bool { return c == ',' || c == ';' })
	isName := func(piece string) bool {
		piece = strings.TrimSpace(piece)
		return !aside.MatchString(piece) && !strings.EqualFold(strings.TrimSuffix(piece, "."), r.db.States[city])
	}
	if len(pieces) > 1 && slices.ContainsFunc(pieces[1:], isName) {
		return text
	}
	return city
}

// goesBeyond reports whether a text leads from or to a known city that is none of some.
func (r *reader) goesBeyond(text string, cities []string) bool {
	for _, match := range preposition.FindAllStringIndex(text, -1) {
		rest := text[match[1]:]
		begins := func(city string) bool {
			return len(rest) >= len(city) && strings.EqualFold(rest[:len(city)], city) && !wordGoesOn.MatchString(rest[len(city):])
		}
		if !slices.ContainsFunc(cities, begins) && slices.ContainsFunc(r.db.Cities, begins) {
			return true
		}
	}
	return false
}
