package search

import "github.com/planoracle/planoracle/solver/mip"

const (
	// maxRunningTerms is the length at which a running sum gets a variable of its own. That keeps the rows from growing
	// with the square of the products.
	maxRunningTerms = 48
	// Listed points branch well, but each stays in the LP. So of more than maxListedStairs, only fewStairs are listed.
	maxListedStairs = 100
	fewStairs       = 5
)

// staircase says which units in one store's sets are free. The till goes down the prices, and takes a set's paid units,
// then its free ones, and then the next set's. Plotted against each other, the paid and the free units so far climb a
// staircase. Holding them on it after each product makes the cost exact in both directions.
type staircase struct {
	program                *program
	paidPerSet, freePerSet int64
	sets                   mip.Var
	// paid and free have the lots of each product, dearest first.
	paid, free []mip.Var
}

// addRows holds every point on the staircase. Of many products it lists only a few, where lazy rows can hold the rest.
func (s *staircase) addRows() {
	program, stride := s.program, 1
	if len(s.paid) > maxListedStairs && min(s.paidPerSet, s.freePerSet) == 1 {
		stride = len(s.paid) / fewStairs
		band := &band{stairs: s, one: program.one(), separated: map[bandRow]bool{}}
		program.addLazyRows(band.separate)
	}
	var paid, free mip.Sum
	for i := range len(s.paid) - 1 { // all of them together fill whole sets
		paid = append(paid, mip.Term{Var: s.paid[i], Coef: 1})
		free = append(free, mip.Term{Var: s.free[i], Coef: 1})
		if (i+1)%stride == 0 {
			s.hold(paid, free)
		}
		if len(paid) == maxRunningTerms && stride == 1 {
			paid = program.valueOf(paid, s.paidPerSet*program.limit(s.sets)).Times(1)
			free = program.valueOf(free, s.freePerSet*program.limit(s.sets)).Times(1)
		}
	}
}

// hold keeps some paid and free units on the staircase.
func (s *staircase) hold(paid, free mip.Sum) {
	program := s.program
	// The count of full sets follows from the units alone, so branching on it settles which of them are free.
	full := program.NewVar(program.limit(s.sets), mip.Minor).Times(1)
	paidInLast, freeInLast := paid.Plus(-s.paidPerSet, full), free.Plus(-s.freePerSet, full)
	program.Between(paidInLast, 0, s.paidPerSet)
	program.Between(freeInLast, 0, s.freePerSet-1)
	if s.freePerSet == 1 {
		return
	}
	// The last set has a free unit only if it has all its paid ones.
	hasFree := program.NewVar(1, mip.Minor).Times(1)
	program.AtLeast(paidInLast.Plus(-s.paidPerSet, hasFree), 0)
	program.AtLeast(freeInLast.Plus(-1, hasFree), 0)
	program.AtMost(freeInLast.Plus(1-s.freePerSet, hasFree), 0)
}

// band is the space between the lines through a staircase's inner and its outer corners. Where a stair is one unit high
// or deep, every whole point in it is on the staircase.
type band struct {
	stairs *staircase
	one    mip.Var
	// separated holds the rows that have been given. Only rounding can make one of them seem broken again.
	separated map[bandRow]bool
}

// bandRow is one side of the band, after so many products.
type bandRow struct {
	products    int
	isUpperSide bool
}

// separate gives the row that a point breaks most, if it breaks one.
func (b *band) separate(point []int64, scale int64) []mip.Sum {
	s := b.stairs
	width := s.paidPerSet * s.freePerSet
	var worst bandRow
	var balance, mostExcess int64
	for i := range s.paid {
		balance += s.freePerSet*point[s.paid[i]] - s.paidPerSet*point[s.free[i]]
		row := bandRow{products: i + 1, isUpperSide: balance > 0}
		if excess := max(-balance, balance-width*scale); excess > mostExcess && !b.separated[row] {
			worst, mostExcess = row, excess
		}
	}
	if mostExcess <= scale/roundingShare {
		return nil
	}
	b.separated[worst] = true
	sum := scaled(s.freePerSet, mip.Total(s.paid[:worst.products])).Plus(-s.paidPerSet, mip.Total(s.free[:worst.products]))
	if worst.isUpperSide {
		sum = b.one.Times(width).Plus(-1, sum)
	}
	return []mip.Sum{sum}
}
