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

// program is variables between their limits, and rows.
type program struct {
	variables   []variable
	notes, rows bytes.Buffer
	rowCount    int
	// cancelled is the caller's. stopped is set once that is closed or the program is too large: it is then never written.
	cancelled <-chan struct{}
	stopped   bool
}

type variable struct {
	name        string
	least, most float64
	whole       bool
}

// The limits of a program. Writing one of this size takes up to two gigabytes of memory.
const (
	mostVariables = 2_000_000
	mostMegabytes = 256
	megabyte      = 1 << 20
)

// hasRoomFor reports whether to go on, with some more variables. Loops that can outgrow the task ask it.
func (p *program) hasRoomFor(variables int) bool {
	select {
	case <-p.cancelled:
		p.stopped = true
	default:
	}
	if len(p.variables)+variables > mostVariables || p.notes.Len()+p.rows.Len() > mostMegabytes*megabyte {
		p.stopped = true
	}
	return !p.stopped
}

func (p *program) hasRoom() bool { return p.hasRoomFor(0) }

// notef writes a comment. A user's text goes in by %q, and so stays on its line.
func (p *program) notef(format string, args ...any) {
	const longest = 200 // some readers take no longer lines
	note := []rune(fmt.Sprintf(format, args...))
	fmt.Fprintf(&p.notes, "\\ %s\n", string(note[:min(len(note), longest)]))
}

// continuous adds a variable from 0 to most.
func (p *program) continuous(name string, most float64) sum { return p.between(name, 0, most) }

// between adds a variable from least to most.
func (p *program) between(name string, least, most float64) sum {
	p.variables = append(p.variables, variable{fmt.Sprint(name, "_", len(p.variables)), least, most, false})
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
		v := &p.variables[t.variable]
		most += max(t.coef*v.least, t.coef*v.most)
	}
	return most
}

// least is the lowest that a sum can be by its variables' limits.
func (p *program) least(s sum) float64 { return -p.most(s.times(-1)) }

func (p *program) atMost(s sum, limit float64)  { p.row(s, "<=", limit) }
func (p *program) atLeast(s sum, limit float64) { p.row(s, ">=", limit) }
func (p *program) equal(s sum, value float64)   { p.row(s, "=", value) }

// atMostIf requires s ≤ limit where a flag, or a sum of flags, is 1, and nothing where that is less. It is a big-M
// row, with the least M that will do.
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

// atLeastIf requires s ≥ limit where a flag is 1.
func (p *program) atLeastIf(flag, s sum, limit float64) { p.atMostIf(flag, s.times(-1), -limit) }

// atLeastUnless requires s ≥ limit where a flag is 0.
func (p *program) atLeastUnless(flag, s sum, limit float64) {
	p.atMostUnless(flag, s.times(-1), -limit)
}

// withinUnless holds a count to a range where a flag is 0.
func (p *program) withinUnless(flag, count sum, allowed model.Range) {
	p.atLeastUnless(flag, count, float64(allowed.Min))
	if allowed.Max != nil {
		p.atMostUnless(flag, count, float64(*allowed.Max))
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
	if !p.hasRoom() {
		return
	}
	p.rowCount++
	fmt.Fprintf(&p.rows, " r%d:%s %s %s\n", p.rowCount, p.spell(s), relation, number(side))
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

func (p *program) write(sense model.Sense, objective sum) ([]byte, error) {
	if !p.hasRoom() {
		return nil, tooLarge()
	}
	out := bytes.NewBuffer(p.notes.Bytes())
	heading := "Minimize"
	if sense == model.Maximize {
		heading = "Maximize"
	}
	fmt.Fprintf(out, "%s\n value:%s\n", heading, p.spell(objective))
	fmt.Fprintf(out, "Subject To\n r0: + 1 nothing = 0\n%s", p.rows.Bytes())
	out.WriteString("Bounds\n")
	for _, v := range p.variables {
		fmt.Fprintf(out, " %s <= %s <= %s\n", number(v.least), v.name, number(v.most))
	}
	out.WriteString("General\n nothing\n")
	for _, v := range p.variables {
		if v.whole {
			fmt.Fprintf(out, " %s\n", v.name)
		}
	}
	out.WriteString("End\n")
	return out.Bytes(), nil
}
