package generate

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// wantedStatus is a model.Status in one byte, as a stream has one for each task.
type wantedStatus uint8

const (
	wantOptimal wantedStatus = iota
	wantInfeasible
	wantNeedsInformation
)

var statusOf = [...]model.Status{
	wantOptimal:          model.Optimal,
	wantInfeasible:       model.Infeasible,
	wantNeedsInformation: model.NeedsInformation,
}

// statusStream seeds the order of the statuses. A task's own choices are seeded by its index, which is never this.
const statusStream = math.MaxUint64

// statuses has each task's, in a random order.
func (r *Recipe) statuses() []wantedStatus {
	infeasible := int(math.Round(r.Infeasible * float64(r.Count)))
	missing := min(int(math.Round(r.Missing*float64(r.Count))), r.Count-infeasible)
	sorted := slices.Concat(
		slices.Repeat([]wantedStatus{wantInfeasible}, infeasible),
		slices.Repeat([]wantedStatus{wantNeedsInformation}, missing),
		slices.Repeat([]wantedStatus{wantOptimal}, r.Count-infeasible-missing),
	)
	random := rand.New(rand.NewPCG(r.Seed, statusStream))
	if !r.Twins {
		random.Shuffle(r.Count, func(i, j int) { sorted[i], sorted[j] = sorted[j], sorted[i] })
		return sorted
	}
	// No status but the last fills more than half of the list, so those that are half of it apart differ, or have plans.
	pairs := r.Count / 2
	wanted := make([]wantedStatus, 0, r.Count)
	for _, k := range random.Perm(pairs) {
		own := random.IntN(2)
		wanted = append(wanted, sorted[k+own*pairs], sorted[k+(1-own)*pairs])
	}
	return wanted
}
