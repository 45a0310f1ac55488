package model

import (
	"strings"

	"github.com/planoracle/planoracle/model/internal/read"
	"github.com/planoracle/planoracle/model/internal/spec"
	"github.com/planoracle/planoracle/model/internal/validate"
)

// User is what the user answers in an episode. Solving and grading a task ignore it.
type User = spec.User

// Concession is a change of a condition, without the value that it starts from.
type Concession = spec.Concession

// Supplied is a valid task with values for some of its unknowns, each written as the task would have it. The task
// itself is not changed. The error is an *Error.
func (t *Task) Supplied(values map[UnknownID]Value) (*Task, error) {
	supplied, err := read.Supplied(t.spec(), values)
	if err != nil {
		return nil, err
	}
	without := *supplied
	without.User.Knows = nil // some of them are no unknowns any more
	return (*Task)(&without), nil
}

// Relaxes reports whether an edit drops its condition, or moves it in a direction in which it can give.
func (t *Task) Relaxes(e Edit) bool { return t.spec().Relaxes(e) }

// Products is the kind of a Catalogue of products. No wish or limit names it.
const Products = spec.Products

// Catalogue is a task's products, activities, lodging or services, ready to be searched. It is safe for concurrent use.
type Catalogue struct{ entries spec.Catalogue }

// Catalogue indexes one list of a valid task.
func (t *Task) Catalogue(kind ThingKind) Catalogue {
	return Catalogue{spec.NewCatalogue(t.spec(), kind)}
}

// Fields lists those that can be tested and sorted by. The caller must not change the list.
func (c Catalogue) Fields() []string { return c.entries.Fields }

// Find gives the places, in the task's list, of the entries that pass some tests, or could where a value is unknown.
// The tests are a "where" in JSON, or nil. Sort is empty, or a field, with a - before it to put the greatest first.
// The error is an *Error.
func (c Catalogue) Find(tests []byte, sort string) (indexes []int, err error) {
	var where Where
	if tests != nil {
		where, err = read.Where(tests)
	}
	if err != nil {
		return nil, err
	}
	field, descending := strings.CutPrefix(sort, "-")
	if err := validate.Search(&c.entries, where, field); err != nil {
		return nil, err
	}
	return c.entries.Find(where, field, descending), nil
}

// Ending is how an episode ended.
type Ending string

// The endings. All but Submitted fail.
const (
	Submitted  Ending = "submitted"
	OutOfCalls Ending = "out_of_calls"
	Abandoned  Ending = "abandoned"
)

// Episode is how an agent came by its answer.
type Episode struct {
	Ending Ending `json:"ending"`
	// Calls counts all, the bad ones and submit too. Parallel are those that shared their turn with another.
	Calls    int `json:"calls"`
	Turns    int `json:"turns"`
	Parallel int `json:"parallel"`
	BadCalls int `json:"bad_calls"`

	Questions         int `json:"questions"`
	NeedlessQuestions int `json:"needless_questions"`

	// ShownStatus is that of the task over only what the tools showed.
	ShownStatus Status `json:"shown_status"`
	// Term is the first in which the answer, or the best plan of what was shown, differs from the optimum.
	Term TermName `json:"term,omitzero"`
	// InformationGap is how much worse that plan is than the optimum, in Term, and PlanningGap how much worse the
	// answer is than that plan. Each is nil where one of its two is missing, or was not proved.
	InformationGap *Number `json:"information_gap"`
	PlanningGap    *Number `json:"planning_gap"`
}
