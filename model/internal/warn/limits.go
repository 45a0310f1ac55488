package warn

import (
	"fmt"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// fieldsOf lists those that a limit reads of its things, beside its tests.
func fieldsOf(l *spec.Limit) (fields []string) {
	if l.Sum != "" && l.Sum != spec.SumOfUnits && !spec.IsCharged(l) {
		fields = append(fields, l.Sum)
	}
	if l.Distinct != "" {
		fields = append(fields, l.Distinct)
	}
	if l.Per != "" && l.Of == "" || spec.IsPerField(l) {
		fields = append(fields, l.Per)
	}
	return fields
}

// noteLimits notes what the limits about a kind read. That of products is empty.
func (f *slipFinder) noteLimits(kind spec.ThingKind, things *table) {
	for i := range f.task.Limits {
		if l := &f.task.Limits[i]; l.Of == kind {
			things.noteTests(l.Where)
			for _, field := range fieldsOf(l) {
				things.noteField(field)
			}
		}
	}
}

// limitsAbout looks for slips in the tests of the limits about a kind, and for a thing that escapes one by a typo.
func (f *slipFinder) limitsAbout(kind spec.ThingKind, things *table) {
	for i := range f.task.Limits {
		l := &f.task.Limits[i]
		if l.Of != kind {
			continue
		}
		f.tests(things, entryPath("limits", i, "where"), l.Where)
		for _, field := range fieldsOf(l) {
			if f.column(things, field).isMissing() {
				cause := fmt.Sprintf("no %s has the field %q, so this limit finds nothing to measure", things.noun, field)
				f.warn(entryPath("limits", i), cause, "add the field, or remove the limit")
			}
		}
	}
}
