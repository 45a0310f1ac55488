package draft

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

const train = "train"

// line is a way between two stations on one day, with its usual minutes and fare, and the hours in which it leaves.
type line struct {
	from, to              string
	day, minutes, fare    int
	firstHour, latestHour int
}

func (r *trip) newLine(from, to string, day, firstHour, latestHour int) line {
	return line{from: from, to: to, day: day, minutes: r.dice.between(70, 170), fare: r.dice.between(25, 70), firstHour: firstHour, latestHour: latestHour}
}

func (r *trip) drawServices() {
	d, rules := r.dice, r.profile.Rules
	first, last := r.stays[0], r.stays[len(r.stays)-1]
	out := r.newLine(r.home, first.station, 1, 6, 12)
	back := out
	back.from, back.to, back.day, back.firstHour, back.latestHour = last.station, r.home, r.days, 12, 19
	hasClasses := d.chance(rules.Classes)
	for range d.within(r.profile.Sizes.Trains) {
		r.out = append(r.out, r.newTrain(out))
		r.back = append(r.back, r.newTrain(back))
	}
	for _, s := range slices.Concat(r.out[3:], r.back[2:]) {
		s.Seats = r.nearly(r.task.Party.Size(), s.Seats)
	}
	if hasClasses {
		r.addClasses(r.back[len(r.back)-1])
	}
	if first == last {
		return
	}
	across := r.newLine(first.station, last.station, 1+first.nights, 9, 15)
	r.others = append(r.others, r.newTrain(across), r.newTrain(across))
	if hasClasses {
		r.addClasses(r.others[0])
	}
}

// nearly often leaves just enough room, or just too little, so that a trap's is not the only such figure.
func (r *trip) nearly(needed int, otherwise *model.Fact[int]) *model.Fact[int] {
	return pick(r.dice, model.Known(needed), model.Known(needed-1), otherwise)
}

func (r *trip) newTrain(l line) *model.Service {
	d := r.dice
	r.trains++
	s := &model.Service{ID: fmt.Sprint(pick(d, "IC", "RE", "EX"), 100*r.trains+d.below(100)), Mode: train, From: l.from, To: l.to}
	s.Days = []model.Day{model.DayNumber(l.day)}
	s.Before = minutes(10)
	s.Depart = new(clock(d.between(l.firstHour*60, l.latestHour*60)))
	arrival := s.Depart.Add(minutes(d.percentOf(l.minutes, 90, 130)))
	s.Arrive = &model.Arrival{Min: arrival, Max: arrival.Add(minutes(5 * d.below(4)))}
	s.Fare = whole(d.percentOf(l.fare, 80, 130))
	s.Seats = model.Known(r.task.Party.Size() + d.below(20))
	return s
}

func (r *trip) addClasses(s *model.Service) {
	s.Classes = []model.Class{
		{Name: "second", Fare: s.Fare, Seats: model.Known(r.dice.between(0, 8))},
		{Name: "first", Fare: s.Fare + whole(r.dice.between(5, 25)), Seats: s.Seats},
	}
	s.Fare = 0
	s.Seats = nil
}

// drawOtherModes turns a train of the way out into a coach or a car.
func (r *trip) drawOtherModes(spare []*model.Service) {
	d, rules := r.dice, r.profile.Rules
	if s := spare[0]; d.chance(rules.Coaches) {
		const coachMinutes = 40
		s.Number = fmt.Sprint("C", d.between(10, 99))
		s.ID = "coach " + s.Number
		s.Mode = "coach"
		s.Arrive = model.ArrivesAt(s.Arrive.Max.Add(minutes(coachMinutes)))
		s.Every = new(2 * model.Hour)
		s.Last = new(s.Depart.Add(2 * *s.Every))
	}
	if s := spare[1]; d.chance(rules.Car) {
		s.ID = "hire car"
		s.Mode = "car"
		s.Capacity = new(taxiSeats)
		s.Fare *= 3
		s.Before = 0
		s.After = minutes(20)
	}
}

// drawTimeZones puts home an hour behind the other cities.
func (r *trip) drawTimeZones() {
	t := r.task
	if !r.dice.chance(r.profile.Rules.TimeZones) {
		return
	}
	for i := range t.Cities {
		t.Cities[i].UTCOffset = new(model.UTCOffset(2 * model.Hour))
	}
	t.Cities[0].UTCOffset = new(model.UTCOffset(model.Hour))
	for _, s := range slices.Concat(r.out, r.others, r.back) {
		if s.From == r.home {
			s.Depart = new(s.Depart.Add(-model.Hour))
			if s.Last != nil {
				s.Last = new(s.Last.Add(-model.Hour))
			}
		}
		if s.To == r.home {
			s.Arrive = &model.Arrival{Min: s.Arrive.Min.Add(-model.Hour), Max: s.Arrive.Max.Add(-model.Hour)}
		}
	}
}

// drawCommitment has a late service usually lose a third of the most that it can.
func (r *trip) drawCommitment() {
	if r.clashCause == model.CauseRobustness || !r.dice.chance(r.profile.Rules.Hopeful) {
		return
	}
	r.task.Commitment = model.Nominal
	for _, s := range slices.Concat(r.out, r.others, r.back) {
		if delay := s.Arrive.Max.Sub(s.Arrive.Min); delay > 0 {
			s.Arrive.Nominal = new(s.Arrive.Min.Add(roundDown(delay/3, model.Minute)))
		}
	}
}
