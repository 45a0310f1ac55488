package natural

import (
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// entry is a row's cell in one of the format's own columns. A column whose texts are all empty is left out.
type entry struct {
	// header is the key of a phrase.
	header string
	text   string
	// fallback stands for an empty text in a column that is shown.
	fallback string
}

// row has the same headers as every other in its table.
type row struct {
	entries    []entry
	attributes map[string]model.Value
}

// column is a header and its cells, as they are printed.
type column struct {
	header string
	cells  []string
}

// rareShare is the part of the rows, one in so many, that must have an attribute for it to get a column. The others share
// one, so that a table grows only as its facts do.
const rareShare = 4

// tabulate is empty if there are no items. The intro is the key of a sentence, and the kind that of the attributes' owners.
func tabulate[T any](w *writer, intro string, kind model.ThingKind, items []T, rowOf func(*T) row) string {
	if len(items) == 0 {
		return ""
	}
	rows := make([]row, len(items))
	for i := range items {
		rows[i] = rowOf(&items[i])
	}
	own := w.ownColumns(rows)
	return paragraphs(w.say(intro), markdown(append(own, w.attributeColumns(kind, rows, own)...)))
}

func (w *writer) ownColumns(rows []row) (columns []column) {
	for k, first := range rows[0].entries {
		if !slices.ContainsFunc(rows, func(r row) bool { return r.entries[k].text != "" }) {
			continue
		}
		cells := each(rows, func(r row) string {
			if e := r.entries[k]; e.text == "" {
				return e.fallback
			}
			return r.entries[k].text
		})
		columns = append(columns, column{w.say(first.header), cells})
	}
	return columns
}

func (w *writer) attributeColumns(kind model.ThingKind, rows []row, own []column) (columns []column) {
	attributes := make([]map[string]string, len(rows))
	holders := map[string]int{}
	for i, r := range rows {
		attributes[i] = w.attributes(r.attributes)
		for path := range attributes[i] {
			holders[path]++
		}
	}
	header := func(path string) string {
		name := w.field(kind, path)
		if slices.ContainsFunc(own, func(c column) bool { return c.header == name }) {
			return w.cell("attributes." + path)
		}
		return name
	}
	isRare := func(path string) bool { return holders[path]*rareShare < len(rows) }

	for _, path := range slices.SortedFunc(maps.Keys(holders), namingFirst) {
		if !isRare(path) {
			columns = append(columns, column{header(path), each(attributes, func(cells map[string]string) string { return cells[path] })})
		}
	}
	if len(columns) == len(holders) {
		return columns
	}
	rest := each(attributes, func(cells map[string]string) string {
		rare := slices.DeleteFunc(slices.Sorted(maps.Keys(cells)), func(path string) bool { return !isRare(path) })
		return strings.Join(each(rare, func(path string) string { return header(path) + ": " + cells[path] }), "; ")
	})
	return append(columns, column{w.say("column.other"), rest})
}

// namingFirst orders attributes by name, after those that say what a thing is.
func namingFirst(a, b string) int {
	naming := []string{"category", "name"}
	if order := slices.Index(naming, b) - slices.Index(naming, a); order != 0 {
		return order
	}
	return strings.Compare(a, b)
}

// markdown takes at least one column. It pads nothing, since a model pays for each space.
func markdown(columns []column) string {
	line := func(cell func(column) string) string { return "| " + strings.Join(each(columns, cell), " | ") + " |" }
	lines := []string{line(func(c column) string { return c.header }), line(func(column) string { return "---" })}
	for i := range columns[0].cells {
		lines = append(lines, line(func(c column) string { return c.cells[i] }))
	}
	return strings.Join(lines, "\n")
}
