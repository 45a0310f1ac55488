package validate

import (
	"errors"
	"fmt"
	"strings"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// maxConcessions is small, as each is sought among all the conditions.
const maxConcessions = 1000

// Concessions checks what the user of a valid task accepts.
func Concessions(t *spec.Task) error {
	v := &validator{task: t}
	v.count("user/accepts", len(t.User.Accepts), maxConcessions)
	for i := 0; i < len(t.User.Accepts) && v.fault == nil; i++ {
		v.concession(i)
	}
	return v.err()
}

func (v *validator) concession(i int) {
	c, field := v.task.User.Accepts[i], fmt.Sprint("user/accepts/", i)
	v.require(c.Condition != "", top, field+"/condition")
	edit, err := v.task.Edit(c.Change())
	if fault, ok := errors.AsType[*spec.Error](err); ok {
		v.fail(top, field, "%s", fault.Cause)
	} else if !v.task.Relaxes(edit) {
		v.fail(top, field+"/to", "%s is %v, which %v does not relax; to let it be dropped, write null", c.Condition, v.task.Change(edit).From, c.To)
	}
}

// Search checks the tests and the order of a search in a catalogue.
func Search(c *spec.Catalogue, where spec.Where, sortField string) error {
	v := &validator{task: c.Task}
	spec.EachTest(where, func(path spec.Path, _ spec.Where, _ string, test *spec.Test) {
		if spec.HasDoubt(test) {
			v.fail(top, "where/"+strings.Join(path, "/"), "a search cannot test for an unknown; what has one is found by any test of that field")
		}
	})
	v.thingTests(top, "where", where, c.Kind, c.Fields, false)
	if sortField != "" {
		v.thingField(top, "sort", c.Kind, sortField, c.Fields)
	}
	return v.err()
}

func (v *validator) err() error {
	if v.fault == nil {
		return nil
	}
	return v.fault
}
