package read

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
	"github.com/planoracle/planoracle/model/internal/validate"
)

// Validate reports the first fault of a task, as an *Error. It is here as what the user knows has yet to be read.
func Validate(task *spec.Task) error {
	if err := validate.Task(task); err != nil {
		return err
	}
	informed, err := Supplied(task, task.User.Knows)
	if fault, ok := errors.AsType[*spec.Error](err); ok {
		fault.Path = slices.Insert(fault.Path, 0, "user", "knows")
		return fault
	}
	return validate.Concessions(informed)
}

// Supplied is a valid task with values for some of its unknowns. The path of its *Error is the id of the one at fault.
func Supplied(task *spec.Task, values map[spec.UnknownID]spec.Value) (*spec.Task, error) {
	if len(values) == 0 {
		return task, nil
	}
	supplied, err := supply(task, values)
	if err == nil {
		return supplied, nil
	}
	// The first value that spoils those before it is to blame.
	ids := slices.Sorted(maps.Keys(values))
	culprit, _ := slices.BinarySearchFunc(ids, err, func(last spec.UnknownID, _ error) int {
		some := maps.Clone(values)
		maps.DeleteFunc(some, func(id spec.UnknownID, _ spec.Value) bool { return id > last })
		if _, fault := supply(task, some); fault != nil {
			err = fault
			return 1
		}
		return -1
	})
	return nil, &spec.Error{Path: spec.Path{string(ids[culprit])}, Cause: err.Error()}
}

func supply(task *spec.Task, values map[spec.UnknownID]spec.Value) (*spec.Task, error) {
	var lacks []spec.Lack
	var ids []spec.UnknownID
	supplied := task.AtBest(func(lack spec.Lack) bool { // for the copy of its lists
		if _, isGiven := values[lack.ID]; isGiven {
			lacks = append(lacks, lack)
		}
		ids = append(ids, lack.ID)
		return false
	})
	slices.Sort(ids)
	for _, id := range slices.Sorted(maps.Keys(values)) {
		if _, exists := slices.BinarySearch(ids, id); !exists {
			return nil, errors.New("the task has no such unknown" + spec.Suggest(id, ids))
		}
		if !spec.IsSure(values[id]) {
			return nil, errors.New("expected a value; leave out what is not known")
		}
	}
	for _, lack := range lacks {
		if err := fill(supplied, lack, values[lack.ID]); err != nil {
			return nil, err
		}
	}
	return supplied, validate.Task(supplied)
}

func fill(t *spec.Task, lack spec.Lack, value spec.Value) error {
	switch i := lack.Index; lack.List {
	case "legs":
		return fillEntry(&t.Legs[i], lack.Field, value)
	case "activities":
		return fillEntry(&t.Activities[i], lack.Field, value)
	case "products":
		return fillEntry(&t.Products[i], lack.Field, value)
	case "needs":
		return fillEntry(&t.Needs[i], lack.Field, value)
	case "services":
		return fillEntry(&t.Services[i], lack.Field, value)
	case "lodging":
		return fillEntry(&t.Lodging[i], lack.Field, value)
	case "wishes":
		return fillEntry(&t.Wishes[i], lack.Field, value)
	}
	return fmt.Errorf("an unknown in %s cannot be given", lack.List)
}

// fillEntry goes through JSON, so that a value is read just as if the task had it in that place.
func fillEntry[T any](entry *T, field string, value spec.Value) error {
	var tree spec.Value
	if err := rewrite(entry, &tree); err != nil {
		return err
	}
	var filled T
	if err := rewrite(spec.Filled(tree, field, value), &filled); err != nil {
		return errors.New(explain(err).Cause)
	}
	*entry = filled
	return nil
}

func rewrite(from, into any) error {
	text, err := json.Marshal(from, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into, strictly)
}

// Where reads some tests, in JSON. The error is an *Error.
func Where(text []byte) (where spec.Where, err error) {
	if err := json.Unmarshal(text, &where, strictly); err != nil {
		fault := explain(err)
		fault.Path = slices.Insert(fault.Path, 0, "where")
		return nil, fault
	}
	return where, nil
}
