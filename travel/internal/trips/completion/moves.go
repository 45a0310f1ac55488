package completion

// move is a way between two sites, as a walk sees it.
type move struct {
	cost, time int64
}

// movesBetween lists the ways that no other beats in both reduced cost and time, such as a walk and a taxi. To none,
// which is anywhere, there is one, and it is free. The next call overwrites the list.
func (t *Table) movesBetween(from, to int32) []move {
	t.moves = t.moves[:0]
	if to == none {
		return append(t.moves, move{})
	}
	ways := t.trip.Between(from, to)
	for way := ways.From; way < ways.To; way++ {
		own := move{cost: t.costs.Way[way], time: t.trip.Ways[way].Time}
		beaten := false
		for other := ways.From; other < ways.To && !beaten; other++ {
			rival := move{cost: t.costs.Way[other], time: t.trip.Ways[other].Time}
			beaten = rival.cost <= own.cost && rival.time <= own.time && (rival != own || other < way)
		}
		if !beaten {
			t.moves = append(t.moves, own)
		}
	}
	return t.moves
}
