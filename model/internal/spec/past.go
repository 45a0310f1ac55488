package spec

import "slices"

// Past is what binds a task that is being replanned. Every plan for such a task begins with Kept.
type Past struct {
	// Kept has the leading lines of the old plan, and Rest the others.
	Kept, Rest *Plan
	// Done is how many of the kept lines have happened. No rule is held against those.
	Done int
	// Charges are what those cost. If nil, they cost what the task says.
	Charges []Charge
	// Now is counted from the first midnight. Nothing new starts earlier.
	Now Time
	// Lenient frees the rest from what the kept lines would bind it to, such as the activity at the end of a ride.
	Lenient bool
}

// covers holds for a condition about what has happened, which nothing can change.
func (p *Past) covers(c Condition) bool {
	done := p.Kept.Steps[:min(p.Done, len(p.Kept.Steps))]
	return c.Kind == OnStartTime && len(done) > 0 ||
		c.Whole().Kind == OnActivity && slices.ContainsFunc(done, func(s Step) bool { return s.Activity == c.Owner })
}
