package natural

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// unknownWord stands in a task for what is not known.
const unknownWord = "unknown"

// decoded is a value as encoding/json gives it, with its numbers as they were written.
func (w *writer) decoded(v model.Value) (value any) {
	raw, err := v.MarshalJSON()
	w.fail(err)
	dec := json.NewDecoder(bytes.NewReader(raw))
	dec.UseNumber()
	w.fail(dec.Decode(&value))
	return value
}

// value writes what decoded gives, and any text in it by writeText.
func (w *writer) value(value any, writeText func(string) string) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		if v == unknownWord {
			return w.say("cell.unknown")
		}
		return writeText(v)
	case []any:
		w.hasLists = true
		return "[" + strings.Join(each(v, func(entry any) string { return w.value(entry, writeText) }), ", ") + "]"
	case map[string]any:
		pair := func(key string) string { return writeText(key) + ": " + w.value(v[key], writeText) }
		return "{" + strings.Join(each(slices.Sorted(maps.Keys(v)), pair), ", ") + "}"
	}
	return fmt.Sprint(value)
}

// attributeText quotes text that spells a number, true, false or null.
func (w *writer) attributeText(text string) string {
	if json.Valid([]byte(text)) {
		return w.quoted(text)
	}
	return w.cell(text)
}

// attributes gives a cell for each path that a test can name.
func (w *writer) attributes(attributes map[string]model.Value) map[string]string {
	fields := make(map[string]any, len(attributes))
	for name, v := range attributes {
		fields[name] = w.decoded(v)
	}
	cells := map[string]string{}
	w.flatten("", fields, cells)
	return cells
}

// flatten leaves an object whole where a name with a dot would make a path into it mean two things.
func (w *writer) flatten(prefix string, fields map[string]any, cells map[string]string) {
	isAmbiguous := map[string]bool{}
	for name := range fields {
		if head, _, hasDot := strings.Cut(name, "."); hasDot {
			isAmbiguous[head] = true
			isAmbiguous[name] = true
		}
	}
	for name, value := range fields {
		if object, _ := value.(map[string]any); len(object) > 0 && !isAmbiguous[name] {
			w.flatten(prefix+name+".", object, cells)
		} else if value != nil {
			cells[prefix+name] = w.value(value, w.attributeText)
		}
	}
}

// fact is empty for one that is left out.
func fact[T any](w *writer, f *model.Fact[T], write func(T) string) string {
	switch {
	case f == nil:
		return ""
	case f.Unknown:
		return w.say("cell.unknown")
	}
	return write(f.Value)
}
