package read

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/decimal"
)

// scanner reads plain JSON: no exponents, and no faults. At anything else it gives up, for good.
type scanner struct {
	text   string
	at     int
	failed bool
}

func (s *scanner) fail() {
	s.failed = true
	s.at = len(s.text)
}

// peek skips spaces, and gives the next byte or 0.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

// takes passes over the very next byte, if it is c. It spares the commonest marks a call of expect.
func (s *scanner) takes(c byte) bool {
	if s.at < len(s.text) && s.text[s.at] == c {
		s.at++
		return true
	}
	return false
}

func (s *scanner) expect(c byte) {
	if s.peek() != c {
		s.fail()
		return
	}
	s.at++
}

// open enters a list or an object, and reports whether it has an entry.
func (s *scanner) open(opening, closing byte) bool {
	s.expect(opening)
	if s.peek() == closing {
		s.at++
		return false
	}
	return !s.failed
}

// more reports whether another entry follows, and otherwise leaves the list or the object.
func (s *scanner) more(closing byte) bool {
	if s.peek() == ',' {
		s.at++
		return true
	}
	s.expect(closing)
	return false
}

// name reads a text. Unless it has escapes, it shares the memory of the whole.
func (s *scanner) name() string {
	if !s.takes('"') {
		s.expect('"')
	}
	rest := s.text[s.at:]
	if len(rest) >= 2*wordBytes {
		length := plainBytes(rest)
		if length == wordBytes {
			length += plainBytes(rest[wordBytes:])
		}
		if length < 2*wordBytes && rest[length] == '"' {
			s.at += length + 1
			return rest[:length]
		}
	}
	return s.longName()
}

const wordBytes = 8

// plainBytes counts how many of a text's first eight bytes come before any quote, backslash, control or byte beyond
// ASCII. It tests them at once, as a loop's end is mispredicted for every name. A subtraction sets the high bit of the
// first byte that is under what is taken away, and may spoil only the later ones.
func plainBytes(text string) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	word := binary.LittleEndian.Uint64([]byte(text[:wordBytes]))
	quotes := (word ^ (ones * '"')) - ones
	backslashes := (word ^ (ones * '\\')) - ones
	controls := word - ones*' '
	return bits.TrailingZeros64((quotes|backslashes|controls|word)&highBits) / wordBytes
}

// longName reads any text whose opening quote has been passed.
func (s *scanner) longName() string {
	rest, all := s.text[s.at:], byte(0)
	for i := range len(rest) {
		c := rest[i]
		if c == '"' && (all < utf8.RuneSelf || utf8.ValidString(rest[:i])) {
			s.at += i + 1
			return rest[:i]
		}
		all |= c
		if c == '\\' {
			return s.escapedName()
		}
		if c < ' ' || c == '"' {
			break
		}
	}
	s.fail()
	return ""
}

// escapedName reads a text whose opening quote has been passed.
func (s *scanner) escapedName() string {
	for end := s.at; end < len(s.text); end++ {
		switch s.text[end] {
		case '\\':
			end++
		case '"':
			name, err := jsontext.AppendUnquote(nil, s.text[s.at-1:end+1])
			s.at = end + 1
			if err != nil {
				s.fail()
			}
			return string(name)
		}
	}
	s.fail()
	return ""
}

func (s *scanner) key() string {
	key := s.name()
	if !s.takes(':') {
		s.expect(':')
	}
	return key
}

// once gives up on a field that is met twice. Each field of an object has its own bit.
func (s *scanner) once(seen *uint16, bit int) {
	if *seen&(1<<bit) != 0 {
		s.fail()
	}
	*seen |= 1 << bit
}

// digits reads a number with no sign.
func (s *scanner) digits() string {
	s.peek()
	from, point := s.at, -1
	for ; s.at < len(s.text) && (s.text[s.at]-'0' < 10 || s.text[s.at] == '.' && point < 0); s.at++ {
		if s.text[s.at] == '.' {
			point = s.at - from
		}
	}
	text := s.text[from:s.at]
	if text == "" || point == 0 || point == len(text)-1 || len(text) > 1 && text[0] == '0' && point != 1 {
		s.fail()
	}
	return text
}

func scanFixed[T ~int64 | ~int](s *scanner, places int, limit T) T {
	units, err := decimal.Parse(s.digits(), places, int64(limit))
	if err != nil {
		s.fail()
	}
	return T(units)
}

func (s *scanner) truth() bool {
	for _, word := range []string{"true", "false"} {
		s.peek()
		if strings.HasPrefix(s.text[s.at:], word) {
			s.at += len(word)
			return word == "true"
		}
	}
	s.fail()
	return false
}

// skip passes over a value, which it does not check.
func (s *scanner) skip() {
	for depth, quoted := 0, false; s.at < len(s.text); s.at++ {
		switch c := s.text[s.at]; {
		case quoted && c == '\\':
			s.at++
		case c == '"' || quoted:
			quoted = quoted != (c == '"')
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (c == ',' || c == '}' || c == ']'):
			return
		case c == '}' || c == ']':
			depth--
		}
	}
	s.fail()
}
