package warn

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// table is the things that a test can be about: the products, or the activities, legs, lodgings or services.
type table struct {
	noun string
	size int
	// field reads a field as a test does. own lists those that are no attributes.
	field func(i int, path string) spec.Value
	own   []string
	// checked are the fields whose tests Validate has seen to.
	checked []string
	// attributes are a thing's free fields, and path leads to them in the task.
	attributes func(i int) spec.Attributes
	path       func(i int) spec.Path
	// fields are those of the format that an attribute may have been meant for.
	fields []formatField

	// read holds the fields that tests and terms read. An attribute of such a name is there on purpose.
	read    nameSet
	columns map[string]*column
	// warned holds the attributes that have a warning. One is enough for a slip that a whole catalogue repeats.
	warned nameSet
}

// formatField is an optional field of the format.
type formatField struct {
	name string
	// synonyms are what the format calls the same thing elsewhere.
	synonyms []string
	holds    spec.ValueKind
	unset    func(i int) bool
}

func (t *table) noteTests(where spec.Where) {
	spec.EachTest(where, func(_ spec.Path, _ spec.Where, field string, _ *spec.Test) { t.noteField(field) })
}

func (t *table) noteField(path string) {
	head, _, _ := strings.Cut(path, ".")
	t.read.add(path)
	t.read.add(head)
}

// attributesLikeFields finds an attribute such as stok, on a thing that lacks the field.
func (f *slipFinder) attributesLikeFields(things *table) {
	for _, field := range things.fields {
		isMeantFor := likeness(field.name, field.synonyms...)
		for i := range things.size {
			if !field.unset(i) {
				continue
			}
			name, found := things.stray(i, func(name string, v spec.Value) bool { return isMeantFor(name) && couldBe(v, field.holds) })
			if !found {
				continue
			}
			fix := didYouMean(field.name)
			if things.noun != "product" {
				fix = fmt.Sprintf(`write it as %q, outside "attributes"`, field.name)
			}
			f.warn(append(things.path(i), name), fmt.Sprintf("%q is an attribute with no effect, and the %s has no %q", name, things.noun, field.name), fix)
		}
	}
}

// attributeLikeTested finds an attribute such as categroy, on a thing that lacks a field which others have.
func (f *slipFinder) attributeLikeTested(things *table, path string, lacking []int) {
	head, _, _ := strings.Cut(path, ".")
	isMeantFor := likeness(head)
	for _, i := range lacking {
		attributes := things.attributes(i)
		if !f.spend(len(attributes)) {
			return
		}
		if spec.KindOf(attributes[head]) != spec.Absent {
			f.nestedLikeTested(things, i, path)
			continue
		}
		if name, found := things.stray(i, func(name string, _ spec.Value) bool { return isMeantFor(name) }); found {
			f.warn(append(things.path(i), name), fmt.Sprintf("the task reads %q, which this %s lacks", head, things.noun), didYouMean(head))
		}
	}
}

// nestedLikeTested does the same inside an object, for rating.scroe.
func (f *slipFinder) nestedLikeTested(things *table, i int, path string) {
	dot := strings.LastIndexByte(path, '.')
	if dot < 0 {
		return
	}
	outer, wanted := path[:dot], path[dot+1:]
	object := things.field(i, outer)
	if spec.KindOf(object) != spec.ObjectValue {
		return
	}
	isMeantFor := likeness(wanted)
	for _, name := range slices.Sorted(maps.Keys(spec.FieldsOf(object))) {
		if typed := outer + "." + name; isMeantFor(name) && !things.read.has[typed] && !things.warned.has[typed] {
			things.warned.add(typed)
			at := append(things.path(i), strings.Split(typed, ".")...)
			f.warn(at, fmt.Sprintf("the task reads %q, which this %s lacks", path, things.noun), didYouMean(wanted))
		}
	}
}

// stray gives the thing's first suspect attribute that the task does not read and that has no warning yet, and marks it.
func (t *table) stray(i int, isSuspect func(name string, v spec.Value) bool) (first string, found bool) {
	for name, v := range t.attributes(i) {
		if isSuspect(name, v) && !t.read.has[name] && !t.warned.has[name] && (!found || name < first) {
			first = name
			found = true
		}
	}
	t.warned.add(first)
	return first, found
}

// likeness gives a test of whether a name was meant for a field. It judges each name once.
func likeness(field string, synonyms ...string) func(name string) bool {
	letters, judged := lettersOf(field), map[string]bool{}
	return func(name string) bool {
		like, seen := judged[name]
		if !seen {
			like = slices.Contains(synonyms, name) || isTypo(lettersOf(name), letters) && !isLookalike(name)
			judged[name] = like
		}
		return like
	}
}

// couldBe reports whether a field that holds some kind of value would take this one.
func couldBe(v spec.Value, kind spec.ValueKind) bool {
	return spec.KindOf(v) == kind || spec.InDoubt(v) || kind == spec.NumberValue && spec.IsNumeric(v)
}

// fieldNames lists every field that the things have, in order.
func (f *slipFinder) fieldNames(things *table) []string {
	paths := map[string]bool{}
	var walk func(prefix string, fields map[string]spec.Value)
	walk = func(prefix string, fields map[string]spec.Value) {
		for name, v := range fields {
			paths[prefix+name] = true
			if spec.KindOf(v) == spec.ObjectValue {
				walk(prefix+name+".", spec.FieldsOf(v))
			}
		}
	}
	for i := range things.size {
		attributes := things.attributes(i)
		if !f.spend(len(attributes)) {
			break
		}
		walk("", attributes)
	}
	return append(slices.Sorted(maps.Keys(paths)), things.own...)
}
