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
	nodes := t.nodeCount(words)
	if t.fault != nil {
		return nil, t.fault
	}
	matrix, windows := words[1:1+nodes*nodes], words[1+nodes*nodes:]
	// The matrix holds the service times, so a visit takes none.
	windowOf := func(node int) model.Window { return t.window(windows[2*node], windows[2*node+1], 0) }

	task := t.tour(windowOf(depotNode), model.Term{Sense: model.Minimize, Name: minimize})
	for from := range nodes {
		for to, entry := range matrix[from*nodes : (from+1)*nodes] {
			if from != to {
				minutes := model.Known(model.Exactly(t.minutes(entry, "a travel time")))
				task.Legs = append(task.Legs, model.Leg{From: placeName(from), To: placeName(to), Minutes: minutes})
			}
		}
		if from != depotNode {
			task.Activities = append(task.Activities, model.Activity{
				ID:      placeName(from),
				At:      placeName(from),
				Minutes: model.Known(model.Duration(0)),
				Windows: model.Known([]model.Window{windowOf(from)}),
			})
		}
	}
	return t.validated(task)
}

// nodeCount reads the first word, and checks that a matrix and a window for each node follow it.
func (t *table) nodeCount(words []word) int {
	const most = 1_000_000_000 // so that its square cannot overflow
	var count model.Count
	t.read(words[0], "the count of nodes", &count)
	nodes := int(min(count, most))
	want, found := nodes*nodes+2*nodes, len(words)-1
	if found != want {
		lastOrFirstSpare := words[min(found, want+1)]
		t.failf(lastOrFirstSpare.line, "%d nodes take a matrix and windows of %d numbers, and the file has %d", nodes, want, found)
	}
	return nodes
}
