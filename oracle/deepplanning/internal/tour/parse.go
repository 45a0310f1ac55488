package tour

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

const (
	comma     = `\s*[,，]\s*`
	colon     = `\s*[:：]\s*`
	bar       = `\s*[|｜]\s*`
	clockTime = `(\d{1,2})[:：](\d\d)`
	// nextDay may stand before or after an end past midnight.
	nextDay = `\s*(?:[(（]?(?:\+1(?: ?day)?|next day|次日)[)）]?)?\s*`
)

func pattern(text string) *lazy.Regexp { return lazy.MustCompile(`(?i)` + text) }

var (
	planTags    = pattern(`(?s).*<plan>(.*?)(?:</plan>|$)`)
	listMark    = pattern(`^(?:[-#*•|>\s]|\d{1,2}[.)]\s)+`)
	dayHeading  = pattern(`^(?:day\s*(\d+)|第\s*([\d一二三四五六七八九]+)\s*天)`)
	cityHeading = pattern(`^(?:current city|当前城市)` + colon + `(.*)`)
	inn         = pattern(`^(?:accommodation|住宿)` + colon + `(.*)`)
	noInn       = pattern(`^(?:[-–—]*|none|n/a|无)\s*(?:[(（].*)?$`)

	// typedLine is one of the timeline wherever it stands, and looksTimed one within a day.
	typedLine  = pattern(`[|｜]\s*(?:travel_\w+|attraction|meal|hotel|buffer)\s*[|｜]`)
	looksTimed = pattern(`^` + clockTime + `|` + clockTime + `.*[|｜]`)
	timedLine  = pattern(`^` + clockTime + `(?:\s*(?:[-–—~～至]|to)` + nextDay + clockTime + nextDay + `)?` + bar + `([^|｜]+?)(?:` + bar + `(.*?))?\s*[|｜]?$`)

	// plain takes markdown's marks out of a line, and writes all hyphens alike.
	plain = strings.NewReplacer("**", "", "`", "", `\_`, "_", "\u00a0", " ", "\u202f", " ", "\u2010", "-", "\u2011", "-", "\u2012", "-", "\u2212", "-")
)

// parser reads a plan's text. It knows the tables' names, since those hold commas and dashes of their own.
type parser struct {
	*Case
	// stations has those of the timetables, and modes the mode of each number.
	stations map[string]bool
	modes    map[string]string
	plan     Plan
	bill     billParser
	// heading is the number of the last day that the bill named. That begins a day only if a timeline follows.
	heading string
}

// The limits on a plan's text, each line of which meets a dozen patterns.
const (
	maxPlanBytes = 1 << 20
	maxPlanDays  = 1000
)

// Parse reads a plan as a model writes it. The error is a *model.Error, without a file. Where it is only about the
// first line that cannot be read, there is a plan too, which has an official score but is no answer.
func (c *Case) Parse(text string) (*Plan, error) {
	if len(text) > maxPlanBytes {
		return nil, &model.Error{Cause: fmt.Sprintf("the text is too large; the limit is %d MiB", maxPlanBytes>>20)}
	}
	p := &parser{Case: c, stations: map[string]bool{}, modes: map[string]string{}}
	for _, s := range c.tables.segments {
		p.stations[s.from] = true
		p.stations[s.to] = true
		p.modes[s.number] = s.mode
	}
	skipped := 0
	if at := planTags.FindStringSubmatchIndex(text); at != nil {
		skipped = strings.Count(text[:at[2]], "\n")
		text = text[at[2]:at[3]]
	}
	var fault error
	for i, raw := range strings.Split(text, "\n") {
		err := p.read(listMark.ReplaceAllString(strings.TrimSpace(plain.Replace(raw)), ""))
		if err != nil && fault == nil {
			fault = &model.Error{Line: skipped + i + 1, Cause: fmt.Sprintf("%v: %q", err, strings.TrimSpace(raw))}
		}
		if len(p.plan.Days) > maxPlanDays {
			return nil, &model.Error{Line: skipped + i + 1, Cause: fmt.Sprintf("the plan has too many days; the limit is %d", maxPlanDays)}
		}
	}
	if len(p.plan.Days) == 0 {
		return nil, &model.Error{Cause: `there is no "Day 1:" in it`}
	}
	p.plan.Summary = p.bill.summary
	return &p.plan, fault
}

func (p *parser) known(name string) bool {
	_, located := p.tables.spots[name]
	return located || p.stations[name] || p.places[name] != ""
}

func (p *parser) today() *planDay { return &p.plan.Days[len(p.plan.Days)-1] }

// read passes over prose, but not over a line of the timeline.
func (p *parser) read(text string) error {
	isTyped := typedLine.MatchString(text)
	if parts := dayHeading.FindStringSubmatch(text); parts != nil && !isTyped {
		p.heading = parts[1] + parts[2]
		if !p.bill.open {
			p.beginDay()
		}
		return nil
	}
	if p.bill.open && p.heading != "" && (isTyped || cityHeading.MatchString(text)) {
		p.beginDay()
	}
	if !isTyped {
		p.bill.read(text)
	}
	isInDay := !p.bill.open && len(p.plan.Days) > 0
	switch {
	case !isInDay && isTyped:
		return errors.New("the line belongs to no day")
	case !isInDay:
		return nil
	case isTyped || looksTimed.MatchString(text):
		return p.readTimed(text)
	}
	p.readHeader(text)
	return nil
}

func (p *parser) beginDay() {
	day := planDay{Number: parseAmount(p.heading)}
	if k := slices.Index([]rune("一二三四五六七八九"), []rune(p.heading)[0]); k >= 0 {
		day.Number.value = float64(k + 1)
	}
	if day.Number.value == 1 {
		hasLines := slices.ContainsFunc(p.plan.Days, func(d planDay) bool { return d.Lines != nil })
		switch {
		case !hasLines: // those were an overview
			p.plan.Days = nil
		case p.bill.open: // that was a whole draft, which this one replaces
			p.plan.Days = nil
			p.bill = billParser{}
		}
	}
	p.plan.Days = append(p.plan.Days, day)
	p.bill.open = false
	p.heading = ""
}

func (p *parser) readHeader(text string) {
	day := p.today()
	if parts := cityHeading.FindStringSubmatch(text); parts != nil {
		day.City = parts[1]
	}
	parts := inn.FindStringSubmatch(text)
	if parts == nil || noInn.MatchString(parts[1]) {
		return
	}
	name, price := p.withoutPrice(parts[1])
	name = p.trimmed(name)
	// After the timeline, a line that names no hotel is one of a bill that has no heading.
	if day.Lines == nil || day.Night == nil && p.known(name) {
		day.Night = &night{Name: name, PerNight: price}
	}
}

func (p *parser) readTimed(text string) error {
	malformed := errors.New("expected HH:MM-HH:MM | TYPE | DETAIL")
	parts := timedLine.FindStringSubmatch(text)
	if parts == nil {
		return malformed
	}
	isMoment := parts[3] == ""
	kind, detail := parts[5], parts[6]
	l := line{
		Slot: fmt.Sprintf("%02s:%s-%02s:%s", parts[1], parts[2], cmp.Or(parts[3], parts[1]), cmp.Or(parts[4], parts[2])),
		Type: lineType(strings.ReplaceAll(strings.ToLower(kind), " ", "_")),
	}
	if isMoment && detail == "" && !markedPrice.MatchString(kind) { // a remark, such as "18:55 | the trip ends"
		l.Type = bufferLine
		detail = kind
	}
	err := p.detail(&l, detail)
	p.today().Lines = append(p.today().Lines, l)
	return err
}
