// Package decimal converts between decimal text and fixed-point integers without rounding through floats.
package decimal

import (
	"errors"
	"math/big"
	"regexp"
	"strconv"
)

// The reasons why text is no fixed-point number.
var (
	ErrSyntax    = errors.New("not a number")
	ErrPrecision = errors.New("too many decimals")
	ErrRange     = errors.New("too large")
)

// The length and the exponent are capped so that no text makes a huge big.Rat.
const longest = 800

var syntax = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`)

// Valid reports whether text is a decimal number, such as 12, -0.5, 010 or 1e3.
func Valid(text string) bool {
	if text == "" || text[0] > '9' || len(text) > longest {
		return false
	}
	_, plain := parsePlain(text, 6)
	return plain || syntax.MatchString(text)
}

// Rat is the exact value of text, or nil if it is not Valid.
func Rat(text string) *big.Rat {
	if !Valid(text) {
		return nil
	}
	r, _ := new(big.Rat).SetString(text)
	return r
}

// Parse returns text in units of 10^-places, at most limit in size.
// A float's noise, under a millionth of one unit, is rounded away.
func Parse[T string | []byte](text T, places int, limit int64) (int64, error) {
	units, ok := parsePlain(text, places)
	if !ok {
		var err error
		units, err = parseExactly(string(text), places)
		if err != nil {
			return 0, err
		}
	}
	if units > limit || units < -limit {
		return 0, ErrRange
	}
	return units, nil
}

// parsePlain reads the usual case: a few digits, no sign and no exponent.
func parsePlain[T string | []byte](text T, places int) (int64, bool) {
	if len(text) == 0 || len(text) > 12 {
		return 0, false
	}
	var units int64
	point := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '.' && !point && i > 0:
			point = true
		case c < '0' || c > '9' || point && places == 0:
			return 0, false
		default:
			units = units*10 + int64(c-'0')
			if point {
				places--
			}
		}
	}
	return units * pow10(places), true
}

func parseExactly(text string, places int) (int64, error) {
	r := Rat(text)
	if r == nil {
		return 0, ErrSyntax
	}
	r.Mul(r, big.NewRat(pow10(places), 1))
	half := new(big.Rat).Add(r, big.NewRat(1, 2))
	nearest := new(big.Int).Div(half.Num(), half.Denom())
	if !nearest.IsInt64() {
		return 0, ErrRange
	}
	noise := r.Sub(r, new(big.Rat).SetInt(nearest))
	if noise.Abs(noise).Cmp(big.NewRat(1, 1e6)) >= 0 {
		return 0, ErrPrecision
	}
	return nearest.Int64(), nil
}

// Append writes units of 10^-places with at least keep decimals and no other trailing zeros.
func Append(out []byte, units int64, places, keep int) []byte {
	size := uint64(units)
	if units < 0 {
		out = append(out, '-')
		size = -size
	}
	scale := uint64(pow10(places))
	out = strconv.AppendUint(out, size/scale, 10)
	rest := size % scale
	if rest > 0 || keep > 0 {
		out = append(out, '.')
	}
	for ; rest > 0 || keep > 0; keep-- {
		scale /= 10
		out = append(out, byte('0'+rest/scale))
		rest %= scale
	}
	return out
}

func pow10(n int) int64 {
	return [...]int64{1, 10, 100, 1e3, 1e4, 1e5, 1e6}[n]
}
