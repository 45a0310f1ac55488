package natural

import (
	"math/big"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

func (w *writer) goal() string {
	terms := w.task.Terms()
	if len(terms) == 0 {
		return w.say("goal.none")
	}
	var sentences []string
	for k, term := range terms {
		sentences = append(sentences, w.say(rank(k, len(terms)), w.aim(term)), w.leeway(terms, k))
	}
	return w.sentences(append(sentences, w.sayIf(!w.said["goal.near"], "goal.best"))...)
}

// rank is the phrase that brings in an aim. Two take turns, so that none comes twice in a row.
func rank(k, aims int) (key string) {
	switch {
	case aims == 1:
		return "goal.only"
	case k == 0:
		return "goal.first"
	case k%2 == 1:
		return "goal.next"
	}
	return "goal.further"
}

// leeway is empty for a term without a tolerance. The first with one is the last to be judged, unless it is a share of 0.
func (w *writer) leeway(terms []model.Term, k int) string {
	term := terms[k]
	margin := w.margin(term.Tolerance)
	if margin == "" {
		return ""
	}
	isFirst := !w.said["goal.near"]
	sentences := []string{
		w.sayEither(isFirst, "goal.near", "goal.margin", margin),
		w.sayIf(term.Name == model.TermFinish, "goal.margin.finish"),
		w.sayIf(isFirst && k > 0, "goal.margin.earlier"),
	}
	if k < len(terms)-1 {
		sentences = append(sentences, w.say("goal.margin.last", w.sayIf(term.Tolerance.Absolute == 0, "goal.margin.zero")))
	}
	return w.sentences(sentences...)
}

// aim prefers a phrase for the term in its sense, and otherwise makes one from what the term measures.
func (w *writer) aim(term model.Term) string {
	key := "aim." + string(term.Sense)
	if whole := key + "." + string(term.Name); w.book[whole] != nil {
		return w.say(whole)
	}
	return w.say(key, w.measured(term))
}

func (w *writer) measured(term model.Term) string {
	if side, isLimit := w.task.LimitSideOf(term); isLimit {
		return w.say("term.limit", w.measure(side.Limit), id(w, term.Name))
	}
	if mode, isMode := term.Name.Mode(); isMode {
		return w.say("term.mode", w.name(mode))
	}
	if field, isSum := term.Name.Field(); isSum && term.Name != model.TermDeliveryDays {
		return w.say("term.sum", w.field("", field))
	}
	return w.say("term." + string(term.Name))
}

// margin is empty where there is no tolerance.
func (w *writer) margin(tolerance *model.Tolerance) string {
	if tolerance == nil {
		return ""
	}
	absolute := ifNotZero(tolerance.Absolute, shortest)
	relative := ifNotZero(tolerance.Relative, percent)
	if absolute != "" && relative != "" {
		return w.say("margin.either", absolute, relative)
	}
	return absolute + relative
}

// shortest is the decimal that a tolerance counts as.
func shortest(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// percent works on the decimal, since 0.07 × 100 is not 7 in floating point.
func percent(share float64) string {
	var exact big.Rat
	exact.SetString(shortest(share))
	exact.Mul(&exact, big.NewRat(100, 1))
	places, _ := exact.FloatPrec()
	return exact.FloatString(places) + "%"
}
