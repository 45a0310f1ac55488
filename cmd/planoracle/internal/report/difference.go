package report

// markDifferences marks the lines of an answer that the optimum does not have. It gives the places, among the optimum's
// lines, of those that the answer does not have: that sheet is shared by all the answers to its task.
//
// Plans are compared by what they take. Only where that is the same do their rides and their times count, as those
// mostly follow from it.
func markDifferences(answer, optimum *sheet) (ofOptimum []int) {
	ours := answer.lines()
	theirs := optimum.lines()
	key := func(l *line) string { return l.choice }
	if unmatched(ours, theirs, key) == nil && unmatched(theirs, ours, key) == nil {
		key = func(l *line) string { return l.choice + l.timing }
	}
	for _, i := range unmatched(ours, theirs, key) {
		ours[i].Differs = true
	}
	return unmatched(theirs, ours, key)
}

// unmatched gives the places of the lines that are left once each of the others has taken one with its key. A line
// without a key is not compared.
func unmatched(lines, others []*line, key func(*line) string) (places []int) {
	left := map[string]int{}
	for _, other := range others {
		left[key(other)]++
	}
	for i, l := range lines {
		k := key(l)
		if k != "" && left[k] <= 0 {
			places = append(places, i)
		}
		left[k]--
	}
	return places
}
