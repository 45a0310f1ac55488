package natural

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Phrasebook gives the wordings of each phrase, which all mean the same. In them, {1} to {9} stand for its arguments.
type Phrasebook map[string][]string

const placeholderLength = len("{1}")

// tableWords are the headers and the fixed cells of tables.
func (b Phrasebook) tableWords() map[string]bool {
	words := map[string]bool{}
	for key, wordings := range b {
		if group, _, _ := strings.Cut(key, "."); group == "field" || group == "column" || group == "cell" {
			words[wordings[0]] = true
		}
	}
	return words
}

// say words a phrase in the same way throughout a prompt.
func (w *writer) say(key string, args ...string) string { return w.vary("", key, args...) }

// sayIf is empty unless the phrase applies.
func (w *writer) sayIf(applies bool, key string, args ...string) string {
	if !applies {
		return ""
	}
	return w.say(key, args...)
}

// sayEither picks one of two phrases that take the same arguments.
func (w *writer) sayEither(holds bool, ifSo, ifNot string, args ...string) string {
	if holds {
		return w.say(ifSo, args...)
	}
	return w.say(ifNot, args...)
}

// sayOf is empty if its one argument is.
func (w *writer) sayOf(key, arg string) string { return w.sayIf(arg != "", key, arg) }

// vary words a phrase anew for each topic. No choice depends on an earlier one, so that twins read alike.
func (w *writer) vary(topic, key string, args ...string) string {
	wordings := w.book[key]
	if len(wordings) == 0 {
		w.fail(fmt.Errorf("there is no phrase %q", key))
		return ""
	}
	w.said[key] = true
	wording := wordings[0]
	if len(wordings) > 1 {
		wording = wordings[w.draw(key, topic)%uint64(len(wordings))]
	}
	text, fits := fill(wording, args)
	if !fits {
		w.fail(fmt.Errorf("the phrase %q does not take %d arguments", key, len(args)))
	}
	return text
}

func (w *writer) fail(err error) { w.err = cmp.Or(w.err, err) }

// draw is a random number that the seed, the purpose and the topic decide.
func (w *writer) draw(purpose, topic string) uint64 {
	sum := sha256.Sum256([]byte(w.seed + "\x00" + purpose + "\x00" + topic))
	return binary.BigEndian.Uint64(sum[:])
}

// fill does not fit if an argument or a placeholder is left over.
func fill(wording string, args []string) (text string, fits bool) {
	var out []byte
	used := make([]bool, len(args))
	for {
		at := nextPlaceholder(wording)
		if at < 0 {
			return string(appendSpaced(out, wording)), !slices.Contains(used, false)
		}
		k := int(wording[at+1] - '1')
		if k >= len(args) {
			return "", false
		}
		used[k] = true
		out = appendSpaced(out, wording[:at])
		out = appendSpaced(out, args[k])
		wording = wording[at+placeholderLength:]
	}
}

func nextPlaceholder(wording string) (index int) {
	for i := 0; i+placeholderLength <= len(wording); i++ {
		if wording[i] == '{' && '1' <= wording[i+1] && wording[i+1] <= '9' && wording[i+2] == '}' {
			return i
		}
	}
	return -1
}

// appendSpaced puts a space where Chinese characters meet Latin letters or digits, as is usual in print.
func appendSpaced(out []byte, text string) []byte {
	last, _ := utf8.DecodeLastRune(out)
	first, _ := utf8.DecodeRuneInString(text)
	if isHan(last) && isLatin(first) || isLatin(last) && isHan(first) {
		out = append(out, ' ')
	}
	return append(out, text...)
}

func isHan(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Han, r) }

func isLatin(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '`' || r == '%' || r == '-')
}
