package warn

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// column is what a table's things have in one field. A list counts as its entries.
type column struct {
	// unread is set if the effort had run out. The column is then evidence of nothing.
	unread bool
	// example is the first value that is not in doubt, and absent if there is none.
	example                           spec.Value
	numbers, truths, texts, hasDoubts bool
	// words holds the texts, folded. spelled has how each was first written, in the same order.
	words   nameSet
	spelled []string
	// present is set even by an empty list.
	present bool
	// warnedOfText is set once a comparison of numbers has a warning, which the other tests would repeat.
	warnedOfText bool
}

func (c *column) isMissing() bool { return !c.unread && !c.present }

// column reads a field of every thing, once.
func (f *slipFinder) column(things *table, path string) *column {
	if c, ok := things.columns[path]; ok {
		return c
	}
	c := &column{}
	if things.columns == nil {
		things.columns = map[string]*column{}
	}
	things.columns[path] = c
	if !f.spend(things.size) {
		c.unread = true
		return c
	}
	var lacking []int
	for i := range things.size {
		v := things.field(i, path)
		if spec.KindOf(v) == spec.Absent {
			lacking = append(lacking, i)
			continue
		}
		c.present = true
		c.add(v)
	}
	if c.present && !slices.Contains(things.own, path) {
		f.attributeLikeTested(things, path, lacking)
	}
	return c
}

func (c *column) add(v spec.Value) {
	switch {
	case spec.InDoubt(v):
		c.hasDoubts = true
		return
	case spec.KindOf(v) == spec.ListValue:
		for _, entry := range spec.EntriesOf(v) {
			c.add(entry)
		}
		return
	case spec.IsNumeric(v):
		c.numbers = true
	case isTruth(v):
		c.truths = true
	case spec.KindOf(v) == spec.TextValue:
		c.texts = true
		if spec.Folded(v) != "" && !c.words.has[spec.Folded(v)] {
			c.words.add(spec.Folded(v))
			c.spelled = append(c.spelled, v.String())
		}
	}
	if spec.KindOf(c.example) == spec.Absent {
		c.example = v
	}
}

// isTruth holds of text too, as a test compares truth values by their spelling.
func isTruth(v spec.Value) bool { return spec.Folded(v) == "true" || spec.Folded(v) == "false" }

// tests looks for slips in the tests at a place.
func (f *slipFinder) tests(things *table, at spec.Path, where spec.Where) {
	spec.EachTest(where, func(path spec.Path, within spec.Where, field string, test *spec.Test) {
		if slices.Contains(things.checked, field) {
			return
		}
		c, here := f.column(things, field), slices.Concat(at, path)
		if c.isMissing() {
			f.fieldThatNothingHas(things, here, field)
		}
		if spec.KindOf(c.example) == spec.Absent {
			return
		}
		spec.EachOperand(test, func(part string, operand *spec.Value) {
			switch {
			case !spec.IsScalar(*operand):
			case part == "":
				f.valueOfAnotherType(things, here, c, *operand)
				f.valueWithTypo(things, here, c, *operand)
			case part == "contains":
				f.partWithTypo(things, here, c, *operand)
			default:
				f.textComparedAsNumber(things, here, c, within)
			}
		})
	})
}

// fieldThatNothingHas warns of a test such as that of categroy.
func (f *slipFinder) fieldThatNothingHas(things *table, at spec.Path, path string) {
	cause := fmt.Sprintf("no %s has the field %q, so none passes this test", things.noun, path)
	fix := "add the field, or remove the test"
	if !slices.Contains(things.own, path) {
		names := f.fieldNames(things)
		isNested := func(name string) bool { return strings.HasSuffix(name, "."+path) }
		if nested := slices.IndexFunc(names, isNested); nested >= 0 {
			fix = didYouMean(names[nested])
		} else if hint := spec.Suggest(path, names); hint != "" {
			fix = strings.TrimPrefix(hint, "; ")
		}
	}
	f.warn(at, cause, fix)
}

// textComparedAsNumber finds gt and its like on "4.5 stars", or on a field that is never a number.
func (f *slipFinder) textComparedAsNumber(things *table, at spec.Path, c *column, where spec.Where) {
	path := at[len(at)-1]
	if c.warnedOfText {
		return
	}
	if i, found := f.numberWithUnit(things, c, where, path); found {
		cause := fmt.Sprintf("%s is text, so it fails %v, which compares numbers", quoted(things.field(i, path)), at)
		f.warn(slices.Concat(things.path(i), strings.Split(path, ".")), cause, "write the number alone")
		c.warnedOfText = true
	} else if !c.numbers && !c.hasDoubts {
		f.warn(at, fmt.Sprintf("this compares numbers, and no %s has a number there", things.noun), c.howToTest(path))
		c.warnedOfText = true
	}
}

// numberWithUnit finds a thing that has text with a digit in a field, and passes the other tests. So a shirt of size
// "2XL" is no slip where the need is for shoes from size 42.
func (f *slipFinder) numberWithUnit(things *table, c *column, where spec.Where, path string) (thing int, found bool) {
	if !c.texts || slices.Contains(things.own, path) || !f.spend(things.size*len(where)) {
		return 0, false
	}
	others := maps.Clone(where)
	delete(others, path)
	for i := range things.size {
		field := func(path string) spec.Value { return things.field(i, path) }
		v := field(path)
		hasUnit := spec.KindOf(v) == spec.TextValue && !spec.IsNumeric(v) && strings.ContainsFunc(v.String(), unicode.IsDigit)
		if hasUnit && spec.MayHold(others, field) {
			return i, true
		}
	}
	return 0, false
}

// valueOfAnotherType finds true against "yes", 42 against "42 EU", and ">4" against numbers.
func (f *slipFinder) valueOfAnotherType(things *table, at spec.Path, c *column, operand spec.Value) {
	fits, kind := c.texts, "text"
	switch {
	case spec.IsNumeric(operand):
		fits = c.numbers
		kind = "a number"
	case isTruth(operand):
		fits = c.truths
		kind = "true or false"
	}
	if !fits && !c.hasDoubts {
		cause := fmt.Sprintf("%s is %s, which no %s has there", quoted(operand), kind, things.noun)
		f.warn(at, cause, c.howToTest(at[len(at)-1]))
	}
}

func (c *column) howToTest(path string) string {
	if spec.KindOf(c.example) == spec.ObjectValue && len(spec.FieldsOf(c.example)) > 0 {
		inner := slices.Min(slices.Collect(maps.Keys(spec.FieldsOf(c.example))))
		return fmt.Sprintf("the field is an object, so test a part of it, such as %q", path+"."+inner)
	}
	return "write the test for values such as " + quoted(c.example)
}

func quoted(v spec.Value) string {
	if spec.KindOf(v) == spec.TextValue {
		return strconv.Quote(v.String())
	}
	return v.String()
}

// valueWithTypo finds a value that nothing has, beside one that is spelled almost like it.
// Without that second value there is no sign of a slip: a need may be unmet on purpose.
func (f *slipFinder) valueWithTypo(things *table, at spec.Path, c *column, operand spec.Value) {
	if spec.IsNumeric(operand) || c.words.has[spec.Folded(operand)] {
		return
	}
	if meant, found := f.nearest(spec.Folded(operand), &c.words.lexicon); found {
		spelled := c.spelled[slices.Index(c.words.names, meant)]
		f.warn(at, fmt.Sprintf("no %s has the value %q", things.noun, operand.String()), didYouMean(spelled))
	}
}

// partWithTypo is the same for contains, where a word of a text may have been meant too.
func (f *slipFinder) partWithTypo(things *table, at spec.Path, c *column, operand spec.Value) {
	holdsIt := func(text string) bool { return strings.Contains(text, spec.Folded(operand)) }
	if spec.IsNumeric(operand) || !f.spend(len(c.words.names)) || slices.ContainsFunc(c.words.names, holdsIt) {
		return
	}
	var parts nameSet
	for _, text := range c.words.names {
		if !f.spend(len(text)) {
			return
		}
		parts.add(text)
		for word := range strings.FieldsSeq(text) {
			parts.add(word)
		}
	}
	if meant, found := f.nearest(spec.Folded(operand), &parts.lexicon); found {
		f.warn(at, fmt.Sprintf("no %s has %q there", things.noun, operand.String()), didYouMean(meant))
	}
}
