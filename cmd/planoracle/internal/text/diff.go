package text

import (
	"fmt"

	"github.com/planoracle/planoracle/model"
)

// Changes lists what a diff changes, each as the way, the id and its words.
func Changes(d *model.Diff) (rows [][]string) {
	for _, swap := range d.Moved {
		rows = append(rows, []string{"moved", swap.From.ID, fmt.Sprintf("%v, from %s to %s", swap.To, swap.From.When(), swap.To.When())})
	}
	for _, swap := range d.Replaced {
		rows = append(rows, []string{"replaced", swap.From.ID, fmt.Sprintf("%v, by %v (%s)", swap.From, swap.To, swap.To.ID)})
	}
	for _, l := range d.Dropped {
		rows = append(rows, []string{"dropped", l.ID, l.String()})
	}
	for _, l := range d.Added {
		rows = append(rows, []string{"added", l.ID, l.String()})
	}
	for _, term := range d.Terms {
		if term.From != nil && *term.From != term.To {
			rows = append(rows, []string{string(term.Name), "", fmt.Sprintf("from %s to %s", term.Name.Show(*term.From), term.Name.Show(term.To))})
		}
	}
	return rows
}

func (p *page) diff(d *model.Diff) {
	if d.WithinTolerance {
		p.linef("The plan is kept, as it is within the tolerance.")
	} else {
		p.linef("%d of %d kept as they were", len(d.Kept), len(d.Kept)+len(d.Moved)+len(d.Replaced)+len(d.Dropped))
	}
	p.table(Changes(d), -1)
}
