// Package words has the small pieces of English that questions are made of.
package words

import (
	"fmt"
	"strings"
)

// List joins phrases as a sentence does.
func List(parts []string, conjunction string) string {
	switch last := len(parts) - 1; last {
	case -1, 0:
		return strings.Join(parts, "")
	case 1:
		return parts[0] + " " + conjunction + " " + parts[1]
	default:
		return strings.Join(parts[:last], ", ") + ", " + conjunction + " " + parts[last]
	}
}

// Name sets off one of the user's names, and leaves its characters as they are.
func Name(s string) string { return `"` + s + `"` }

// Minutes gives a number of minutes with its unit.
func Minutes(n fmt.Stringer) string {
	if n.String() == "1" {
		return "1 minute"
	}
	return n.String() + " minutes"
}

// Field makes words of an attribute's path.
func Field(path string) string { return strings.NewReplacer(".", " ", "_", " ").Replace(path) }

// Days names some days of a trip, as a choice.
func Days[Day ~string](days []Day) string {
	if len(days) == 0 {
		return "no day"
	}
	var names []string
	for _, day := range days {
		name := string(day)
		if strings.Trim(name, "0123456789") == "" {
			name = "day " + name
		}
		names = append(names, name)
	}
	return List(names, "or")
}
