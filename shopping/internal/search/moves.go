package search

import (
	"math/bits"
	"math/rand/v2"
)

// moveSet makes the annealer's random moves on a cart, and takes them back. Most swap a unit for another of its class,
// which leaves the needs served.
type moveSet struct {
	cart    *cart
	random  *rand.Rand
	classOf []int
	// extras is the task's.
	extras bool
	// all lists the products that may be added, cheapest first, and byClass those of each class.
	all     []int32
	byClass [][]int32
	// limit is each such product's most loose units, and spare how many units each class could do without.
	limit, spare []int64
}

// move is what has been done to the cart: up to two products and two redemptions, each of which may be absent.
type move struct {
	addedUnit, droppedUnit, addedUse, droppedUse int32
}

// A move is of one of moveKinds, all equally likely. A kind that does not apply to the cart is a swap within a class,
// as all the kinds from swapInClass on are.
const (
	addUse = iota
	shiftUse
	dropUse
	dropExtra
	addExtra
	// The kinds under swapInClass swap a spare unit for one of any class.
	swapInClass = 8
	moveKinds   = 16
)

// randomBits makes one random number serve for four small draws, as drawing is a good part of a move's time.
type randomBits uint64

// below gives a number from 0 to n-1.
func (b *randomBits) below(n int) int {
	const width = 16
	drawn := uint64(uint16(*b))
	*b = randomBits(bits.RotateLeft64(uint64(*b), -width))
	return int(drawn * uint64(n) >> width)
}

func (m *moveSet) clearCandidates() {
	m.all = m.all[:0]
	for k := range m.byClass {
		m.byClass[k] = m.byClass[k][:0]
	}
}

func (m *moveSet) addCandidate(p int32) {
	k := m.classOf[p]
	m.all = append(m.all, p)
	m.byClass[k] = append(m.byClass[k], p)
}

// makeRandom changes the cart, and is not ok if it has not.
func (m *moveSet) makeRandom() (made move, ok bool) {
	cart := m.cart
	draw := randomBits(m.random.Uint64())
	place := draw.below(len(cart.units))
	kind := draw.below(moveKinds)
	old := cart.units[place]
	if kind <= dropUse && len(cart.times) > 0 {
		return m.changeCoupons(kind, old, draw)
	}

	made = move{addedUnit: absent, droppedUnit: old, addedUse: absent, droppedUse: absent}
	class := m.classOf[old]
	candidates, isSpare := m.byClass[class], m.spare[class] > 0
	switch {
	case kind == dropExtra && isSpare && len(cart.units) > 1:
		candidates = nil
	case kind == addExtra && m.extras && len(cart.units) < maxCartUnits:
		candidates = m.all
		made.droppedUnit = absent
	case kind < swapInClass && isSpare:
		candidates = m.all
	}
	if n := len(candidates); n > 0 {
		if kind%2 == 1 { // half the time, the cheap ones are likelier
			n = 1 + draw.below(n)
		}
		added := candidates[draw.below(n)]
		if added == made.droppedUnit || cart.count[added] >= m.limit[added] {
			return made, false
		}
		made.addedUnit = added
	}
	if made.droppedUnit != absent {
		cart.removeUnit(place)
		m.spare[class]--
	}
	if made.addedUnit != absent {
		cart.addUnit(made.addedUnit)
		m.spare[m.classOf[made.addedUnit]]++
	}
	return made, true
}

// changeCoupons drops a random use, adds one of a random coupon on the group of a product in the cart, or does both.
func (m *moveSet) changeCoupons(kind int, p int32, draw randomBits) (made move, ok bool) {
	cart := m.cart
	made = move{absent, absent, absent, absent}
	if kind != addUse && len(cart.active) > 0 {
		made.droppedUse = cart.active[draw.below(len(cart.active))]
		cart.changeUses(made.droppedUse, -1)
	}
	r := cart.tables.redemptionOf(p, m.random.IntN(cart.tables.coupons))
	if kind != dropUse && r != absent && r != made.droppedUse && cart.mayUse(r) {
		made.addedUse = r
		cart.changeUses(r, 1)
	}
	return made, made.addedUse != absent || made.droppedUse != absent
}

// undo takes back the last move.
func (m *moveSet) undo(made move) {
	cart := m.cart
	if made.addedUnit != absent {
		cart.removeUnit(len(cart.units) - 1)
		m.spare[m.classOf[made.addedUnit]]--
	}
	if made.droppedUnit != absent {
		cart.addUnit(made.droppedUnit)
		m.spare[m.classOf[made.droppedUnit]]++
	}
	if made.addedUse != absent {
		cart.changeUses(made.addedUse, -1)
	}
	if made.droppedUse != absent {
		cart.changeUses(made.droppedUse, 1)
	}
}
