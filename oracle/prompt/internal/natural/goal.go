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
		switch {
		case len(terms) == 1:
			sentences = append(sentences, w.say("goal.only", w.aim(term)))
		case k == 0:
			sentences = append(sentences, w.say("goal.first", w.aim(term)))
		default:
			sentences = append(sentences, w.vary(strconv.Itoa(k), "goal.next", w.aim(term)))
		}
		if margin := w.margin(term.Tolerance); margin != "" {
			sentences = append(sentences,
				w.say("goal.margin", margin),
				w.sayIf(term.Name == model.TermFinish, "goal.margin.finish"),
				w.sayIf(k < len(terms)-1, "goal.margin.last"))
		}
	}
	return w.sentences(append(sentences, w.sayEither(w.said["goal.margin"], "goal.near", "goal.best"))...)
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
