package ngroute

import "github.com/planoracle/planoracle/travel/internal/search/day"

// volume seeks the multipliers with the highest bound, by the volume algorithm (Barahona and Anbil, 2000). That is a
// subgradient method which steps from the best multipliers so far, along a running mean of the subgradients, and so
// zigzags less. It works in floats, and only suggests.
type volume struct {
	// trial is the multipliers to be tried next. best is those that gave bestBound, or nil.
	trial, best []float64
	bestBound   int64
	// subgradient is that of the last trial, and direction the running mean.
	subgradient, direction []float64
	stepSize               float64
	// failures counts the trials since the bound last rose.
	iterations, failures int
	converged            bool
	pace                 pace

	// free marks the multipliers that may be negative, and largest bounds the size of all.
	free    []bool
	largest float64
}

// The method's settings, found by trial on tours and days of 10 to 200 activities.
const (
	// A step size of 1 would reach the target if the bound were linear. The size grows after a success, shrinks after
	// some failures, and stays within the usual range of a subgradient method.
	firstStepSize     = 0.5
	maxStepSize       = 2
	failuresPerShrink = 2
	// reheatStepSize is smaller, for going on from multipliers that are good already.
	reheatStepSize = 0.25
	// negligible is the direction's squared length at which nothing more is to be gained.
	negligible = 1e-4
)

// pace says how soon the method settles down.
type pace struct {
	// The step size is multiplied by growth or shrinkage, and the method has converged once it is under leastStepSize.
	growth, shrinkage, leastStepSize float64
	// newestWeight is that of the last subgradient in the running mean.
	newestWeight float64
}

var (
	// hasty gets most of the bound in some twenty iterations, which is all that an easy task needs.
	hasty = pace{growth: 1.05, shrinkage: 0.55, leastStepSize: 0.03, newestWeight: 0.25}
	// steady takes about a hundred, for labellings, which are dear.
	steady = pace{growth: 1.2, shrinkage: 0.7, leastStepSize: 0.0001, newestWeight: 0.25}
	// patient takes some hundreds, and gets the most.
	patient = pace{growth: 1.2, shrinkage: 0.85, leastStepSize: 0.001, newestWeight: 0.1}
)

func newVolume(first []float64, free []bool, largest float64) volume {
	return volume{
		trial:       first,
		pace:        hasty,
		bestBound:   -day.Never,
		subgradient: make([]float64, len(first)),
		direction:   make([]float64, len(first)),
		stepSize:    firstStepSize,
		free:        free,
		largest:     largest,
	}
}

// reheat goes on after the method has converged, with longer steps and more patience.
func (v *volume) reheat() {
	v.stepSize = reheatStepSize
	v.pace = patient
	v.converged = false
}

// restart begins anew from the best multipliers, once the walks are found in another way, whose bounds differ.
func (v *volume) restart() {
	*v = newVolume(v.bestOrTrial(), v.free, v.largest)
	v.pace = steady
}

// bestOrTrial has the first multipliers until there are best ones.
func (v *volume) bestOrTrial() []float64 {
	if v.best == nil {
		return v.trial
	}
	return v.best
}

// observe takes the trial's bound, once its subgradient is filled in, and reports whether it is the best so far.
func (v *volume) observe(bound int64) (improved bool) {
	v.iterations++
	weight := v.pace.newestWeight
	if v.iterations == 1 {
		weight = 1
	}
	agreement := 0.0 // is positive if the bound still rises along the old direction
	for k, slope := range v.subgradient {
		agreement += slope * v.direction[k]
		v.direction[k] += weight * (slope - v.direction[k])
	}

	if bound <= v.bestBound {
		v.failures++
		if v.failures%failuresPerShrink == 0 {
			v.stepSize *= v.pace.shrinkage
		}
		return false
	}
	v.best = append(v.best[:0], v.trial...)
	v.bestBound = bound
	v.failures = 0
	if agreement >= 0 {
		v.stepSize = min(maxStepSize, v.stepSize*v.pace.growth)
	}
	return true
}

// chooseTrial takes Polyak's step from the best multipliers, toward a bound that is higher by rise.
func (v *volume) chooseTrial(rise float64) {
	squaredLength := 0.0
	for k, slope := range v.direction {
		canMove := slope > 0 || v.best[k] > 0 || v.free[k]
		if canMove {
			squaredLength += slope * slope
		}
	}
	if squaredLength < negligible || v.stepSize < v.pace.leastStepSize {
		v.converged = true
		return
	}
	step := v.stepSize * rise / squaredLength
	for k, slope := range v.direction {
		least := 0.0
		if v.free[k] {
			least = -v.largest
		}
		v.trial[k] = min(max(v.best[k]+step*slope, least), v.largest)
	}
}
