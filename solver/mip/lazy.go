package mip

// separationWork is the charge for a call of Separate, for each variable.
const separationWork = 4

// lazyRows adds the rows that a program does not list, as points break them. They hold at every node and for every
// term, so they go into the program too. It is the only part of a tree that writes to that.
type lazyRows struct {
	program *Program
	domain  *domain
}

func (l *lazyRows) exist() bool { return l.program.Separate != nil }

// separate adds the lazy rows that a point in units of 1/scale breaks, and reports whether there were any.
func (l *lazyRows) separate(point []int64, scale int64) bool {
	if !l.exist() {
		return false
	}
	sums := l.program.Separate(point, scale)
	for _, sum := range sums {
		r := l.program.newRow(sum, 0, infinity)
		l.program.rows = append(l.program.rows, r)
		l.domain.addRow(r)
	}
	l.domain.work += separationWork * len(point)
	return len(sums) > 0
}
