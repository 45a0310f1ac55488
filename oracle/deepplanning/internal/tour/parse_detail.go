package tour

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

const (
	roughly = `(?:约|~|about |approx\.? )?`
	// hotelActivity is a word for what one does at a hotel.
	hotelActivity = `休息|午休|办理|入住|退房|整理|收拾|寄存|取|行李|自由活动|早餐|前|后|check[- ]?(?:in|out)|rest|relax|sleep|pack(?:ing)?(?: up)?|luggage|free time|breakfast|and`
)

var (
	// A price is the first number with a currency, or else a last field that is a number or a word for none.
	firstPrice = pattern(`^(.*?)[,，(（|｜\s]*` + roughly + marked)
	lastPrice  = pattern(`^(.*?)` + comma + `(?:` + decimals + `|free(?: admission| entry)?|免费)\s*(?:(?:/|per )[^,，]*)?(?:[(（][^)）]*[)）])?\.?$`)

	distanceField = pattern(comma + roughly + `([\d.]+\s*(?:km\b|m\b|meters\b|公里|千米|米))`)
	durationField = pattern(comma + roughly + `([\d.]+\s*(?:min(?:ute)?s?\b|分钟|小时[\d分钟]*|h(?:ours?|rs?)?(?:\s*\d+\s*min|\b)))`)
	serviceNumber = lazy.MustCompile(`[A-Z]*\d[A-Z\d]*(?:[+/][A-Z\d]+)*`)
	trainWord     = pattern(strings.Join(modeNames[train], "|"))
	flightWord    = pattern(strings.Join(modeNames[flight], "|") + "|航班")

	// oneEnded is a ride that says only where it goes.
	oneEnded   = pattern(`^(?:(?:walk|taxi|drive|return|go|back)(?: back)? to |arrive (?:at|in) |前往|返回|抵达|到达|步行至|打车至)(.+)`)
	spacedDash = pattern(`\s[-–—]\s|→|->`)

	mealLabel    = pattern(`^(?:[早午晚]餐|(?:breakfast|lunch|dinner)$)`)
	onlyActivity = pattern(`^(?:` + hotelActivity + `|[\s/、,，+&])*$`)
	lastRemark   = pattern(`\s*[(（][^(（]*[)）]$`)
	labelEnd     = pattern(comma + `|` + colon + `| at | - `)
	fieldEnd     = pattern(comma)
	dash         = lazy.MustCompile(`\s+(?:[-–—]|to)\s+|\s*(?:→|->)\s*|[-–—]`)
)

// maxFields bounds the ways to split a line that are tried.
const maxFields = 20

// detail reads what follows a line's type. What the text does not give stays empty, for the checks to find.
func (p *parser) detail(l *line, text string) error {
	d := &l.Details
	if l.Type != bufferLine && l.Type != hotelLine {
		text, d.Cost = p.withoutPrice(text)
		d.Cost.form = number // a line without a price is free, as the converter has it
	}
	switch l.Type {
	case bufferLine:
		d.Description = text
	case hotelLine:
		d.Activity, d.Name = p.hotelStay(text)
	case sightLine:
		d.Name = p.trimmed(text)
		d.City = p.away
	case mealLine:
		d.MealType, d.Name = p.withoutLabel(text)
		if d.MealType == "" && !p.known(d.Name) {
			d.MealType = mealLabel.FindString(text)
			d.Name = text[len(d.MealType):]
		}
	case rideLine:
		p.readRide(d, text)
	case intercityLine:
		p.readService(d, text)
	default:
		return fmt.Errorf("the type %q is not known", l.Type)
	}
	return nil
}

// withoutPrice prefers the reading whose name is known, as one may hold a number or a price.
func (p *parser) withoutPrice(text string) (name string, price amount) {
	if p.known(text) {
		return text, amount{}
	}
	head := p.knownHead(text)
	for _, priced := range []*lazy.Regexp{firstPrice, lastPrice} {
		if parts := priced.FindStringSubmatch(text[head:]); parts != nil {
			return text[:head] + parts[1], parseAmount(strings.Join(parts[2:], ""))
		}
	}
	return text, amount{}
}

// knownHead is where the last known name ends, of those that fill whole fields. It is 0 if there is none.
func (p *parser) knownHead(text string) int {
	starts := append(slices.Concat(labelEnd.FindAllStringIndex(text, maxFields), dash.FindAllStringIndex(text, maxFields)), []int{0, 0})
	for _, end := range slices.Backward(fieldEnd.FindAllStringIndex(text, maxFields)) {
		if slices.ContainsFunc(starts, func(start []int) bool { return start[1] < end[0] && p.known(text[start[1]:end[0]]) }) {
			return end[0]
		}
	}
	return 0
}

// trimmed drops the fields after a known name, such as ", 2 rooms".
func (p *parser) trimmed(text string) string {
	for _, at := range slices.Backward(append(fieldEnd.FindAllStringIndex(text, maxFields), []int{len(text)})) {
		if p.known(text[:at[0]]) {
			return text[:at[0]]
		}
	}
	return text
}

// firstName is the known name that a text begins with, or else its first field.
func (p *parser) firstName(text string) string {
	name := p.trimmed(text)
	if at := fieldEnd.FindStringIndex(name); at != nil && !p.known(name) {
		return name[:at[0]]
	}
	return name
}

// lastPlace is where the lines so far leave the party.
func (p *parser) lastPlace() string {
	for _, day := range slices.Backward(p.plan.Days) {
		for _, l := range slices.Backward(day.Lines) {
			if place := cmp.Or(l.to(), l.name()); place != "" {
				return place
			}
		}
	}
	return ""
}

// withoutLabel splits where a known name follows, and otherwise at the first comma.
func (p *parser) withoutLabel(text string) (label, name string) {
	if p.known(p.trimmed(text)) {
		return "", p.trimmed(text)
	}
	at := fieldEnd.FindStringIndex(text)
	for _, end := range labelEnd.FindAllStringIndex(text, maxFields) {
		if p.known(p.trimmed(text[end[1]:])) {
			at = end
			break
		}
	}
	if at == nil {
		return "", text
	}
	return strings.ToLower(strings.TrimSpace(text[:at[0]])), p.trimmed(text[at[1]:])
}

// hotelStay takes a line that says only what is done to be at the party's hotel.
func (p *parser) hotelStay(text string) (activity, name string) {
	activity, name = p.withoutLabel(text)
	if p.known(name) {
		return activity, name
	}
	// Other lines have their remarks after the price.
	bare := lastRemark.ReplaceAllString(text, "")
	if label, hotel := p.withoutLabel(bare); p.known(hotel) {
		return label, hotel
	}
	if !onlyActivity.MatchString(bare) {
		return activity, name
	}
	tonight := p.today().Night.hotel()
	lastNight := ""
	if n := len(p.plan.Days); n > 1 {
		lastNight = p.plan.Days[n-2].Night.hotel()
	}
	rides := p.today().linesOf(rideLine)
	if len(rides) == 0 || rides[len(rides)-1].to() == lastNight {
		return text, cmp.Or(lastNight, tonight)
	}
	return text, cmp.Or(tonight, lastNight)
}

func (p *parser) readRide(d *details, text string) {
	head, end := p.knownHead(text), len(text)
	measure := func(field *lazy.Regexp) string {
		at := field.FindStringSubmatchIndex(text[head:])
		if at == nil {
			return ""
		}
		end = min(end, head+at[0])
		return text[head+at[2] : head+at[3]]
	}
	d.Distance = measure(distanceField)
	d.Duration = measure(durationField)
	if parts := oneEnded.FindStringSubmatch(text[:end]); parts != nil && !spacedDash.MatchString(text[:end]) {
		d.From = p.lastPlace()
		d.To = p.firstName(parts[1])
		return
	}
	d.From, d.To = p.ends(text[:end])
	if d.From != "" {
		return
	}
	// A wait that is written as a ride, such as "Ferrow Station concourse", stays where it is.
	for station := range p.stations {
		if strings.HasPrefix(text, station) && len(station) > len(d.From) {
			d.From = station
			d.To = station
		}
	}
}

func (p *parser) readService(d *details, text string) {
	fields := append(fieldEnd.Split(text, 2), "")
	d.Number = serviceNumber.FindString(fields[0])
	switch {
	case trainWord.MatchString(fields[0]):
		d.Mode = train
	case flightWord.MatchString(fields[0]):
		d.Mode = flight
	default:
		d.Mode = p.modes[d.Number]
	}
	d.From, d.To = p.ends(fields[1])
}

// ends splits "A - B" where the most of the two are known, and otherwise at the first dash with spaces. Both are empty
// if there is no dash.
func (p *parser) ends(text string) (from, to string) {
	const spaced, named = 1, 2
	best := -1
	for _, at := range dash.FindAllStringIndex(text, maxFields) {
		a := strings.TrimSpace(text[:at[0]])
		// A field such as "Second Class" may come first.
		if field := fieldEnd.FindStringIndex(a); field != nil && !p.known(a) && p.known(a[field[1]:]) {
			a = a[field[1]:]
		}
		b := p.firstName(strings.TrimSpace(text[at[1]:]))
		score := 0
		if at[1]-at[0] > 1 {
			score += spaced
		}
		if p.known(a) {
			score += named
		}
		if p.known(b) {
			score += named
		}
		if score > best {
			from = a
			to = b
			best = score
		}
	}
	return from, to
}
