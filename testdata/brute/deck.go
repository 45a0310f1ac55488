package brute

import (
	"iter"
	"math/rand/v2"
	"reflect"
	"sync"

	"github.com/planoracle/planoracle/model"
)

// mostKept bounds a deck's memory. Few tests go on to the later seeds.
const mostKept = 2500

// Deck lets tests share the tasks of the same seeds, since drawing one takes brute force. It is safe for concurrent use.
type Deck struct {
	draw  func(Rand) *model.Task
	cards [mostKept]card
}

// card is a seed's task, and the state of its source once that was drawn.
type card struct {
	once   sync.Once
	task   *model.Task
	source rand.PCG
}

// NewDeck takes a function that depends on nothing but its choices.
func NewDeck(draw func(Rand) *model.Task) *Deck { return &Deck{draw: draw} }

// Tasks yields what drawing from each of Seeds would: a task that the caller may change, and the choices that follow.
func (d *Deck) Tasks(count int) iter.Seq2[*model.Task, Rand] {
	return func(yield func(*model.Task, Rand) bool) {
		index := 0
		for seed := range Seeds(count) {
			c := &card{}
			if index < mostKept {
				c = &d.cards[index]
			}
			index++
			c.once.Do(func() {
				c.source = *sourceOf(seed)
				c.task = d.draw(Rand{rand.New(&c.source)})
			})
			task := *c.task
			unshare(reflect.ValueOf(&task).Elem())
			if !yield(&task, Rand{rand.New(new(c.source))}) {
				return
			}
		}
	}
}

// unshare replaces all that a value points to with a copy. It leaves unexported fields, which no test can change.
func unshare(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				unshare(field)
			}
		}
	case kind == reflect.Pointer && !v.IsNil():
		v.Set(copyOf(v.Elem()).Addr())
	case kind == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case kind == reflect.Map && !v.IsNil():
		own := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			own.SetMapIndex(key, copyOf(value))
		}
		v.Set(own)
	}
}

func copyOf(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	unshare(own)
	return own
}
