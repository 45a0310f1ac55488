package natural

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/planoracle/planoracle/model"
)

// harmlessMarks mean nothing in a table or a list.
const harmlessMarks = " -_.'&/+#%()（）·"

// cell writes a name in a table: bare, if it cannot be taken for anything else.
func (w *writer) cell(name string) string {
	if isPlain(name) && !w.reserved[name] {
		return name
	}
	return w.quoted(name)
}

func isPlain(name string) bool {
	for i, r := range name {
		isWordy := unicode.IsLetter(r) || unicode.IsDigit(r)
		if !isWordy && (i == 0 || !strings.ContainsRune(harmlessMarks, r)) {
			return false
		}
	}
	return name != "" && !strings.HasSuffix(name, " ") && !strings.Contains(name, "  ")
}

// name writes a name in a sentence, in the language's quotation marks where it can.
func (w *writer) name(name string) string {
	if strings.ContainsFunc(name, needsEscape) || strings.ContainsAny(name, "“”") {
		return w.quoted(name)
	}
	return w.say("name", name)
}

// id writes the id of a condition or an unknown.
func id[T ~string](w *writer, path T) string {
	text := string(path)
	if strings.ContainsFunc(text, needsEscape) || strings.HasSuffix(text, " ") {
		return w.quoted(text)
	}
	return "`" + text + "`"
}

// quoted is a JSON string, so that it can be copied into an answer. It has nothing that could end a cell or open a code span.
func (w *writer) quoted(name string) string {
	out := []byte{'"'}
	for _, r := range name {
		if !needsEscape(r) {
			out = append(out, string(r)...)
			continue
		}
		w.hasEscapes = true
		if r == '"' || r == '\\' {
			out = append(out, '\\', byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return string(append(out, '"'))
}

func needsEscape(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune("\"\\|`", r) }

// kindName tells the units of an order, which have no kind, from the things of travel in the keys of phrases.
func kindName(kind model.ThingKind) string {
	if kind == "" {
		return "product"
	}
	return string(kind)
}

// fieldOf is a field of one kind of thing.
type fieldOf struct {
	kind model.ThingKind
	name string
}

// The fields that have words or rules of their own.
const (
	tagsField    = "tags"
	priceField   = "price"
	minutesField = "minutes"
	departField  = "depart"
	arriveField  = "arrive"
)

// field names a field alike in sentences and in the head of its column. The phrasebook has words for the usual ones.
func (w *writer) field(kind model.ThingKind, name string) string {
	w.hasLists = w.hasLists || kind == model.Activities && name == tagsField
	w.named[fieldOf{kind, name}] = true
	for _, key := range []string{"field." + kindName(kind) + "." + name, "field.any." + name} {
		if w.book[key] != nil {
			return w.say(key)
		}
	}
	if strings.Contains(name, " ") { // it would run into the sentence around it
		return w.quoted(name)
	}
	return w.cell(name)
}
