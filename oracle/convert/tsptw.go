package convert

import (
	"fmt"
	"io"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// TSPTW reads a travelling salesman's tour with time windows. The term is travel_minutes or finish.
func TSPTW(name string, r io.Reader, minimize model.TermName) (*model.Task, error) {
	if minimize != model.TermTravelMinutes && minimize != model.TermFinish {
		return nil, fmt.Errorf("a TSPTW task minimizes %s or %s, not %q", model.TermTravelMinutes, model.TermFinish, minimize)
	}
	t := readTable(name, r)
	if t.fault != nil {
		return nil, t.fault
	}
	words := slices.Concat(t.rows...)
	var count model.Count
	t.read(words[0], "the count of nodes", &count)
	n := int(min(count, 1e9)) // so that its square is a number
	if want := 1 + n*n + 2*n; len(words) != want {
		t.failf(words[min(len(words)-1, want)].line, "%d nodes take a matrix and windows of %d numbers, and the file has %d", n, want-1, len(words)-1)
	}
	if t.fault != nil {
		return nil, t.fault
	}
	matrix, windows := words[1:1+n*n], words[1+n*n:]
	task := t.tour(t.window(windows[0], windows[1], 0), model.Term{Sense: model.Minimize, Name: minimize})
	for from := range n {
		for to, entry := range matrix[from*n : (from+1)*n] {
			if from != to {
				minutes := model.Known(model.Exactly(t.minutes(entry, "a travel time")))
				task.Legs = append(task.Legs, model.Leg{From: placeName(from), To: placeName(to), Minutes: minutes})
			}
		}
		if from > 0 { // the matrix holds the service times
			task.Activities = append(task.Activities, model.Activity{
				ID: placeName(from), At: placeName(from), Minutes: model.Known(model.Duration(0)),
				Windows: model.Known([]model.Window{t.window(windows[2*from], windows[2*from+1], 0)}),
			})
		}
	}
	return t.validated(task)
}
