// Package text writes results and grades for people.
package text

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Safe spells out the characters that a terminal would act on, so that a user's text stays text.
func Safe(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// page is text being written. All that goes onto it is made Safe.
type page struct{ bytes.Buffer }

func (p *page) linef(format string, args ...any) {
	p.WriteString(strings.TrimRight(Safe(fmt.Sprintf(format, args...)), " ") + "\n")
}

func (p *page) notes(notes []string) {
	for _, note := range notes {
		p.linef("  %s", note)
	}
}

// Section writes a title after an empty line, and then rows in columns.
func Section(title string, rows [][]string) []byte { return section(title, rows, -1) }

// Numbers is Section, with all columns but the first set flush right.
func Numbers(title string, rows [][]string) []byte { return section(title, rows, 1) }

func section(title string, rows [][]string, right int) []byte {
	var p page
	p.linef("")
	p.linef("%s", title)
	p.table(rows, right)
	return p.Bytes()
}

// paragraph wraps text between words, after a lead and then under it.
func (p *page) paragraph(lead, text string) {
	const columns = 100
	line, empty := lead, true
	for word := range strings.SplitSeq(Safe(text), " ") {
		if !empty && cells(line)+cells(word) > columns {
			p.linef("%s", line)
			line = strings.Repeat(" ", len(lead))
		}
		line = line + word + " "
		empty = false
	}
	p.linef("%s", line)
}

// table writes rows in columns, indented. Those from the one numbered right on, if any, are set flush right.
func (p *page) table(rows [][]string, right int) {
	var widths []int
	for _, row := range rows {
		for c, cell := range row {
			if c == len(widths) {
				widths = append(widths, 0)
			}
			widths[c] = max(widths[c], cells(Safe(cell)))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for c, cell := range row {
			padding := strings.Repeat(" ", widths[c]-cells(Safe(cell)))
			if right >= 0 && c >= right {
				line.WriteString("  " + padding + cell)
			} else if widths[c] > 0 {
				line.WriteString("  " + cell + padding)
			}
		}
		p.linef("%s", line.String())
	}
}

// cells is how wide a terminal shows s.
func cells(s string) (n int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}
