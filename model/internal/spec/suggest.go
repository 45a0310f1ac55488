package spec

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest offers the name that a slip was likely meant to be, as the end of a message.
func Suggest[S ~string](slip S, names []S) string {
	const longest = 200 // edit distance is quadratic
	if len(slip) > longest {
		return ""
	}
	var best S
	typed := Fold(string(slip))
	nearest := max(2, len(typed)/3) + 1
	for _, name := range names {
		if len(name) > longest {
			continue
		}
		distance := levenshtein.ComputeDistance(typed, Fold(string(name)))
		if distance < nearest && distance < len(name) {
			best = name
			nearest = distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// OneOf suggests a name, or else lists them all.
func OneOf[S ~string](slip S, names []S) string {
	if hint := Suggest(slip, names); hint != "" {
		return hint
	}
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return "; use one of " + strings.Join(words, ", ")
}
