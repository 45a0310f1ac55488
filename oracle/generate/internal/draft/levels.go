package draft

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/planoracle/planoracle/model"
)

// A file in levels is a profile in which a value may be a row, with an entry for each of sizedLevels: "1 | 2 | 4 | 8".
//
//go:embed levels
var levelFiles embed.FS

var sizedLevels = []string{"starter", "easy", "medium", "hard"}

const tripLevel = "trip"

// Level gives a built-in profile, and its text.
func Level(kind model.Kind, level string) (profile Profile, text string, err error) {
	column := slices.Index(sizedLevels, level)
	var file string
	switch {
	case kind != model.Travel && kind != model.Shopping:
		return nil, "", refuse(fmt.Sprintf("the kind is travel or shopping, not %q", kind))
	case kind == model.Travel && level == tripLevel:
		profile, file = &tripProfile{}, "trip"
	case column < 0:
		return nil, "", refuse(fmt.Sprintf("the level is starter, easy, medium, hard or, for travel, trip; not %q", level))
	case kind == model.Travel:
		profile, file = &dayProfile{}, "day"
	default:
		profile, file = &orderProfile{}, "order"
	}
	table, err := levelFiles.ReadFile("levels/" + file + ".txt")
	if err != nil {
		return nil, "", err
	}
	text = columnOf(string(table), column)
	for record, err := range model.Records(file+".yaml", strings.NewReader(text)) {
		if err == nil {
			err = record.DecodeStrictly(profile)
		}
		if err != nil {
			return nil, "", err
		}
	}
	return profile, text, nil
}

// columnOf keeps one entry of each row, and lines the comments up.
func columnOf(table string, column int) string {
	const gap = 2
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
	for line := range strings.Lines(table) {
		line, comment, hasComment := strings.Cut(strings.TrimSuffix(line, "\n"), " # ")
		if name, row, _ := strings.Cut(line, ": "); strings.Contains(row, "|") {
			line = name + ": " + strings.TrimSpace(strings.Split(row, "|")[column])
		}
		if hasComment {
			line += "\t# " + comment
		}
		_, _ = fmt.Fprintln(aligned, line) // a Builder never fails
	}
	_ = aligned.Flush()
	return text.String()
}
