package natural

import "github.com/planoracle/planoracle/model"

// Said lists the keys of the phrases that a task's prompt uses.
func Said(task *model.Task) (map[string]bool, error) {
	w := newWriter(task, English)
	w.prompt()
	return w.said, w.err
}
