package lp

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// sum is a linear expression.
type sum []term

type term struct {
	coef     float64
	variable int
}

func (s sum) times(factor float64) sum { return sum{}.plus(factor, s) }

// plus returns s + factor × other.
func (s sum) plus(factor float64, other sum) sum {
	s = slices.Grow(slices.Clip(s), len(other))
	for _, t := range other {
		s = append(s, term{factor * t.coef, t.variable})
	}
	return s
}

// minus returns s − other.
func (s sum) minus(other sum) sum { return s.plus(-1, other) }

// program is variables from 0 to their limits, and rows.
type program struct {
	variables   []variable
	notes, rows bytes.Buffer
	count       int
}

type variable struct {
	name  string
	most  float64
	whole bool
}

// notef writes a comment. A user's text goes in by %q, and so stays on its line.
func (p *program) notef(format string, args ...any) {
	const longest = 200 // some readers take no longer lines
	note := []rune(fmt.Sprintf(format, args...))
	fmt.Fprintf(&p.notes, "\\ %s\n", string(note[:min(len(note), longest)]))
}

// continuous adds a variable from 0 to most.
func (p *program) continuous(name string, most float64) sum {
	p.variables = append(p.variables, variable{fmt.Sprint(name, "_", len(p.variables)), most, false})
	return sum{{1, len(p.variables) - 1}}
}

// integer adds a variable of whole numbers from 0 to most.
func (p *program) integer(name string, most float64) sum {
	v := p.continuous(name, most)
	p.variables[v[0].variable].whole = true
	return v
}

// binary adds a variable that is 0 or 1.
func (p *program) binary(name string) sum { return p.integer(name, 1) }

// explain says what a variable stands for, and returns it.
func (p *program) explain(v sum, format string, args ...any) sum {
	p.notef("%s: %s", p.variables[v[0].variable].name, fmt.Sprintf(format, args...))
	return v
}

// most is the highest that a sum can be by its variables' limits.
func (p *program) most(s sum) (most float64) {
	for _, t := range s {
		most += max(0, t.coef) * p.variables[t.variable].most
	}
	return most
}

func (p *program) atMost(s sum, limit float64)  { p.row(s, "<=", limit) }
func (p *program) atLeast(s sum, limit float64) { p.row(s, ">=", limit) }
func (p *program) equal(s sum, value float64)   { p.row(s, "=", value) }

// atMostIf requires s ≤ limit where a flag, or a sum of flags, is 1. It is a big-M row, with the least M that will do.
func (p *program) atMostIf(flag, s sum, limit float64) {
	if slack := p.most(s) - limit; slack > 0 {
		p.atMost(s.plus(slack, flag), limit+slack)
	}
}

// atMostUnless requires s ≤ limit where a flag is 0.
func (p *program) atMostUnless(flag, s sum, limit float64) {
	if slack := p.most(s) - limit; slack > 0 {
		p.atMost(s.plus(-slack, flag), limit)
	}
}

// any is 1 exactly where a sum of whole numbers is above 0.
func (p *program) any(name string, s sum) sum {
	flag := p.binary(name)
	p.atMostUnless(flag, s, 0)
	p.atLeast(s.minus(flag), 0)
	return flag
}

func (p *program) row(s sum, relation string, side float64) {
	p.count++
	fmt.Fprintf(&p.rows, " r%d:%s %s %s\n", p.count, p.spell(s), relation, number(side))
}

// number writes no exponent, and no zeros after the last decimal.
func number(n float64) string {
	const decimals = 6
	written := strconv.FormatFloat(n+0, 'f', decimals, 64) // adding 0 turns -0 into 0
	return strings.TrimSuffix(strings.TrimRight(written, "0"), ".")
}

// merged has each variable once, as the format wants, and in order.
func (s sum) merged() sum {
	byVariable := func(a, b term) int { return a.variable - b.variable }
	var merged sum
	for _, t := range slices.SortedStableFunc(slices.Values(s), byVariable) {
		last := len(merged) - 1
		if last >= 0 && merged[last].variable == t.variable {
			merged[last].coef += t.coef
		} else {
			merged = append(merged, t)
		}
	}
	return merged
}

// spell writes a sum. The format has no empty one, so that is written as the variable "nothing", which is held at 0.
func (p *program) spell(s sum) string {
	const termsPerLine = 6 // some readers take no long lines
	var out strings.Builder
	written := 0
	for _, t := range s.merged() {
		size := number(math.Abs(t.coef))
		if size == "0" {
			continue
		}
		written++
		if written%termsPerLine == 0 {
			out.WriteString("\n  ")
		}
		sign := "+"
		if t.coef < 0 {
			sign = "-"
		}
		fmt.Fprintf(&out, " %s %s %s", sign, size, p.variables[t.variable].name)
	}
	if written == 0 {
		return " + 1 nothing"
	}
	return out.String()
}

func (p *program) write(sense model.Sense, objective sum) []byte {
	out := bytes.NewBuffer(p.notes.Bytes())
	heading := "Minimize"
	if sense == model.Maximize {
		heading = "Maximize"
	}
	fmt.Fprintf(out, "%s\n value:%s\n", heading, p.spell(objective))
	fmt.Fprintf(out, "Subject To\n r0: + 1 nothing = 0\n%s", p.rows.Bytes())
	out.WriteString("Bounds\n")
	for _, v := range p.variables {
		fmt.Fprintf(out, " 0 <= %s <= %s\n", v.name, number(v.most))
	}
	out.WriteString("General\n nothing\n")
	for _, v := range p.variables {
		if v.whole {
			fmt.Fprintf(out, " %s\n", v.name)
		}
	}
	out.WriteString("End\n")
	return out.Bytes()
}
