package tour

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// reader turns a plan into native steps, and holds each line against the tables.
//
// The native checker follows a plan step by step, so one slip, such as a misspelt restaurant, would fail many of its
// checks. The reader therefore reports the slip itself, and hands on the plan as it was meant, with a task that is
// amended to bear it out. Each amendment goes with a fault, or with a freedom that the benchmark's prompt gives.
type reader struct {
	*Case
	plan *Plan
	// written has the steps as the plan states them, and meant those for the amended task.
	written, meant []model.Step
	amended        *amendedTask
	slips

	day model.Count
	// lines are the day's, on a clock that goes on past midnight.
	lines []timed
	// at is where the party is, and lastNight the hotel at which it slept.
	at, lastNight string
	// invented has the names that were reported as unknown.
	invented map[string]bool
}

// slips has the faults of each check that the reader makes.
type slips struct {
	misnamed, short, timetable, facts, long, days, gaps, total model.Faults
}

func (s *slips) checks() []model.Check {
	var in model.Inspection
	in.RecordFaults("names", model.LayerInformation, s.misnamed)
	in.RecordFaults("rides", model.LayerInformation, s.short)
	in.RecordFaults("timetable", model.LayerInformation, s.timetable)
	in.RecordFaults("written.facts", model.LayerInformation, s.facts)
	in.RecordFaults("written.rides", model.LayerLocal, s.long)
	in.RecordFaults("written.days", model.LayerGlobal, s.days)
	in.RecordFaults("written.gaps", model.LayerGlobal, s.gaps)
	in.RecordFaults("written.total", model.LayerGlobal, s.total)
	return in.Checks
}

// dayFault is a fault in how the present day is written.
func (r *reader) dayFault(format string, args ...any) model.Fault {
	return model.Fault{Code: fault.Other, Day: int(r.day), Text: fmt.Sprintf(format, args...)}
}

type timed struct {
	*line
	start, end model.Time
}

// Native reads a plan's steps. The error is for a plan that has no clear ones.
func (c *Case) Native(plan *Plan) (*Reading, error) {
	if len(plan.Days) == 0 {
		return nil, errors.New("the plan has no days")
	}
	r := &reader{Case: c, plan: plan, written: []model.Step{}, meant: []model.Step{}, amended: amend(c.Task), at: c.home, invented: map[string]bool{}}
	if len(plan.Days) != c.query.Meta.Days {
		r.days.Addf("the plan has %d days, and the trip %d", len(plan.Days), c.query.Meta.Days)
		r.amended.setDays(len(plan.Days))
	}
	for d := range plan.Days {
		r.day = model.Count(d + 1)
		r.checkHeading()
		if err := r.readDay(); err != nil {
			return nil, fmt.Errorf("day %d: %w", d+1, err)
		}
		r.endDay()
	}
	r.checkTotal()
	return &Reading{Plan: &model.Plan{Steps: r.written}, task: c.Task, meant: &model.Plan{Steps: r.meant}, amended: r.amended, checks: r.checks()}, nil
}

func (r *reader) today() *planDay { return &r.plan.Days[r.day-1] }
func (r *reader) isLastDay() bool { return int(r.day) == len(r.plan.Days) }

func (r *reader) checkHeading() {
	day := r.today()
	if day.Number.value != float64(r.day) {
		r.days.Add(r.dayFault("day %d is numbered %v", r.day, day.Number))
	}
	if !strings.Contains(model.Fold(day.City), model.Fold(r.away)) {
		r.days.Add(r.dayFault("day %d is headed %q, and the trip is to %s", r.day, day.City, r.away))
	}
}

func (r *reader) checkTotal() {
	stated := r.plan.Summary.Total
	sum := r.plan.bill(r.query).Total
	switch {
	case !stated.isNumeric():
		r.total.Addf("the plan states no total")
	case math.Abs(stated.value-sum.value) >= 1:
		r.total.Addf("the plan states a total of %v, and its prices come to %v", stated, sum)
	}
}

// timeLines puts the day's lines on its clock.
func (r *reader) timeLines() error {
	r.lines = nil
	var now model.Time
	for i := range r.today().Lines {
		l := timed{line: &r.today().Lines[i]}
		var ok bool
		l.start, l.end, ok = l.clocks()
		if !ok {
			return fmt.Errorf("%q is no time slot", l.Slot)
		}
		for l.start < now-midnight/2 {
			l.start += midnight
		}
		if l.Type == hotelLine && l.start > midnight && l.end == midnight {
			l.end = l.start // the prompt ends each night at 24:00, so that is no time of the next evening
		}
		for l.end < l.start {
			l.end += midnight
		}
		if i > 0 && l.start != now {
			r.gaps.Add(r.dayFault("day %d: a line ends at %v, and the next begins at %v", r.day, now, l.start))
		}
		r.lines = append(r.lines, l)
		now = l.end
	}
	return nil
}

func (r *reader) readDay() error {
	if err := r.timeLines(); err != nil {
		return err
	}
	for i := 0; i < len(r.lines); i++ {
		switch l := r.lines[i]; l.Type {
		case bufferLine:
		case intercityLine:
			i = r.readJourney(i)
		case rideLine:
			r.readRide(l, r.lines[i+1:])
		case sightLine:
			r.readVisit(l, sight, r.tables.sights)
		case mealLine:
			r.readVisit(l, meal, r.tables.restaurants)
		case hotelLine:
			r.readStay(l)
		default:
			return fmt.Errorf("the type %q is not known", l.Type)
		}
	}
	return nil
}

const unnamed = "(no name)"

func (r *reader) timedStep(l timed, step model.Step) model.Step {
	step.Day = r.day
	step.Start = l.start
	step.End = l.end
	return step
}

func (r *reader) write(l timed, step model.Step) { r.written = append(r.written, r.timedStep(l, step)) }
func (r *reader) mean(l timed, step model.Step)  { r.meant = append(r.meant, r.timedStep(l, step)) }

func moment(t model.Time) timed { return timed{start: t, end: t} }

// lastMeant is the day's last step so far, or an empty one.
func (r *reader) lastMeant() model.Step {
	if n := len(r.meant); n > 0 && r.meant[n-1].Day == r.day {
		return r.meant[n-1]
	}
	return model.Step{}
}

// reportUnknown tells of each name once.
func (r *reader) reportUnknown(what, name string) {
	if !r.invented[name] {
		r.misnamed.Add(r.dayFault("day %d: the tables have no %s %q", r.day, what, name))
	}
	r.invented[name] = true
}

// venueNamed is nil for a name that is in no row. One with a remark in brackets is reported, and taken for the name without.
func (r *reader) venueNamed(what, name string, rows []*venue) *venue {
	if v := first(rows, name); v != nil {
		return v
	}
	r.reportUnknown(what, name)
	return first(rows, lastRemark.ReplaceAllString(name, ""))
}

func (r *reader) checkPrice(what string, stated amount, price *model.Money) {
	if price != nil && !stated.is(*price) {
		r.facts.Add(r.dayFault("day %d: %s costs %v, not %v", r.day, what, *price, stated))
	}
}

func (r *reader) readVisit(l timed, tag string, rows []*venue) {
	id := r.activityID(tag, l.name())
	if first(rows, l.name()) == nil { // a meal at a sight must not be taken for a visit
		id = fmt.Sprintf("%s (as a %s)", cmp.Or(l.name(), unnamed), tag)
	}
	r.write(l, model.Step{Activity: id})

	what := "sight"
	if tag == meal {
		what = "restaurant"
	}
	v := r.venueNamed(what, l.name(), rows)
	if v == nil {
		if r.at != r.home {
			r.mean(l, model.Step{Activity: r.amended.addActivity(id, r.at, l.end.Sub(l.start), tag)})
		}
		return
	}
	id = r.activityID(tag, v.name)
	r.checkPrice(v.name, l.Details.Cost, v.price)
	if tag == meal && r.isExtraMeal(l) {
		r.amended.untag(id)
	}
	r.reach(r.places[v.name], l.start)
	r.mean(l, model.Step{Activity: id})
}

var extraMeal = pattern(`^(?:breakfast|(?:afternoon )?tea|snack|早餐|早饭|下午茶|点心|夜宵|宵夜)`)

// isExtraMeal holds for one that is neither lunch nor dinner, which are all that the prompt counts and keeps apart.
// Only a day that leaves before 09:00 may have no meal of any kind.
func (r *reader) isExtraMeal(l timed) bool {
	leavesEarly := r.isLastDay() && slices.ContainsFunc(r.lines, func(other timed) bool {
		return other.Type == intercityLine && other.start < model.Time(9*model.Hour)
	})
	if leavesEarly || !extraMeal.MatchString(l.Details.MealType) {
		return false
	}
	// A tag holds for all visits, so a restaurant that is repeated keeps it.
	return len(having(r.plan.linesOf(mealLine), func(other *line) bool { return other.name() == l.name() })) == 1
}

func (r *reader) readStay(l timed) {
	r.write(l, model.Step{Lodging: cmp.Or(l.name(), unnamed)})
	name := l.name()
	if v := r.venueNamed("hotel", name, r.tables.hotels); v != nil {
		name = v.name
	} else if name == "" || name != r.today().Night.hotel() && name != r.lastNight {
		return // it is no night's, so the party only waits
	}
	r.reach(r.amended.lodgingPlace(name, r.at), l.start)
	r.mean(l, model.Step{Lodging: name})
}

// endDay holds the day's accommodation against where it ends.
func (r *reader) endDay() {
	night, slept := r.today().Night, ""
	billed, now := night.hotel(), midnight/2
	if n := len(r.lines); n > 0 {
		now = r.lines[n-1].end
		if r.lines[n-1].Type == hotelLine && !r.isLastDay() {
			slept = r.lines[n-1].name()
		}
	}
	switch {
	case slept == "" && !r.isLastDay():
		r.days.Add(r.dayFault("day %d does not end at a hotel", r.day))
	case billed != slept:
		r.days.Add(r.dayFault("day %d pays for the night at %q, and ends at %q", r.day, cmp.Or(billed, "-"), cmp.Or(slept, "-")))
	}
	if v := first(r.tables.hotels, billed); v != nil {
		r.checkPrice("a night at "+billed, night.price(), v.price)
	}
	// A day that ends elsewhere has had its fault, here or for an unknown name.
	hotel := cmp.Or(billed, r.lastNight)
	if last := r.lastMeant(); last.Lodging == "" && last.Service == "" && hotel != "" && r.at != r.home && !r.isLastDay() {
		r.supplyRide(r.amended.lodgingPlace(hotel, r.at), now)
		r.mean(moment(now), model.Step{Lodging: hotel})
	}
	r.lastNight = r.lastMeant().Lodging
}
