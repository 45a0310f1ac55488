package episode

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// answers are what the user has supplied and accepted. No condition has two changes.
type answers struct {
	known   map[model.UnknownID]model.Value
	changes []model.Change
}

func (a answers) isEmpty() bool { return len(a.known)+len(a.changes) == 0 }

// then adds later answers, whose changes replace earlier ones.
func (a answers) then(later answers) answers {
	both := answers{known: map[model.UnknownID]model.Value{}, changes: slices.Clone(a.changes)}
	maps.Copy(both.known, a.known)
	maps.Copy(both.known, later.known)
	for _, change := range later.changes {
		both.changes = slices.DeleteFunc(both.changes, func(earlier model.Change) bool { return earlier.Condition == change.Condition })
		both.changes = append(both.changes, change)
	}
	return both
}

// key is the same for answers that give the same task.
func (a answers) key() string {
	var parts []string
	for id := range a.known {
		parts = append(parts, fmt.Sprintf("%q", id))
	}
	for _, change := range a.changes {
		parts = append(parts, fmt.Sprintf("%q=%v", change.Condition, change.To))
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

// variant is the task as some answers leave it. Its lists are as long as the task's, and in the same order.
type variant struct {
	grader *oracle.Grader
	// listed has the matrices as legs, so that each leg has one index.
	listed     func() *model.Task
	atlas      func() *model.Atlas
	catalogues map[model.ThingKind]func() model.Catalogue
}

func newVariant(grader *oracle.Grader) *variant {
	task := grader.Task()
	v := &variant{
		grader:     grader,
		listed:     sync.OnceValue(task.WithLegsListed),
		atlas:      sync.OnceValue(task.Atlas),
		catalogues: map[model.ThingKind]func() model.Catalogue{},
	}
	for _, kind := range []model.ThingKind{model.Products, model.Activities, model.Lodgings, model.Services} {
		v.catalogues[kind] = sync.OnceValue(func() model.Catalogue { return task.Catalogue(kind) })
	}
	return v
}

// variant is shared by the episodes whose users have given the same answers.
func (env *Environment) variant(given answers) (*variant, error) {
	if given.isEmpty() {
		return env.first, nil
	}
	key := given.key()
	env.mutex.Lock()
	defer env.mutex.Unlock()
	if v := env.variants[key]; v != nil {
		return v, nil
	}
	v, err := env.build(given)
	if err == nil && len(env.variants) < mostVariants {
		env.variants[key] = v
	}
	return v, err
}

func (env *Environment) build(given answers) (*variant, error) {
	informed, err := env.task.Supplied(given.known)
	if err != nil {
		return nil, err
	}
	informed.User = model.User{}
	grader, err := oracle.NewGrader(informed, env.options)
	if err != nil {
		return nil, err
	}
	grader, err = grader.Relaxed(given.changes)
	if err != nil {
		return nil, err
	}
	return newVariant(grader), nil
}
