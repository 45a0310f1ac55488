package mip

// successRecord rations a dear tool by how often it has helped of late. The zero value lets it run.
type successRecord struct {
	chances, runs, successes int
}

const (
	// A tool always runs while one run in worthwhileShare helps, and otherwise at one chance in sampleEvery.
	worthwhileShare = 5
	sampleEvery     = 32
	// recordMemory is the runs after which the record is halved. A tool helps more often once the cutoff has fallen.
	recordMemory = 64
)

// isDue counts a chance to run, and reports whether to take it.
func (r *successRecord) isDue() bool {
	r.chances++
	return (r.successes+1)*worthwhileShare > r.runs || r.chances%sampleEvery == 0
}

func (r *successRecord) add(helped bool) {
	r.runs++
	if helped {
		r.successes++
	}
	if r.runs == recordMemory {
		r.runs /= 2
		r.successes /= 2
	}
}
