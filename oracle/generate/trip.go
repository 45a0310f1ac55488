package generate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

var cities = strings.Fields("Aldmouth Brackwater Carrowby Dunhollow Eastmere Fallowick Glenmarrow Highcombe Ivelstoke Kelderby Larkhaven Millbrent")

const (
	// costSlackPercent is how far the budget may be above the least where cost is also the objective: near enough to bind.
	costSlackPercent = 8

	tripLodgings       = 5
	tripTrains         = 8
	tripRequiredSights = 2
)

// draftTrip makes a trip of two to four days that minimises cost.
func draftTrip(d dice) *draft {
	days := d.between(2, 4)
	people := d.between(1, 5)
	pair := some(d, 2, cities)
	homeCity, destination := pair[0], pair[1]
	home := homeCity + " Central"
	town := newTown(d)
	firstDay := fmt.Sprintf("2030-%02d-%02d", d.between(4, 10), d.between(1, 28))
	task := &model.Task{Objective: []model.Term{minimize(model.TermCost)}, Fixed: []string{"activities.*.minutes", "daily.*"}}
	task.Party = model.Party{People: &people}
	task.KeepLodging = true
	task.Days = &model.Days{Count: days, First: firstDay, From: new(oClock(8)), Until: new(oClock(22))}
	task.Start = model.Start{At: home}
	task.End = model.End{At: home}
	task.Cities = []model.City{{ID: homeCity, Places: []string{home}}, {ID: destination}}
	task.Daily = []model.DailyRule{dailyRule(sight, 2, 13, 14), dailyRule(meal, 1, 18, 14)}
	stations := []string{town.addPlace("Station"), town.addPlace("Station")}
	task.Services = drawTrains(d, home, stations, days)
	task.Lodging = drawLodgings(town)
	task.Activities = drawTripActivities(town, days)
	leastStars := number(d.between(2, 3))
	task.Wishes = []model.Wish{{ID: "comfort", Every: model.Lodgings, Where: model.Where{"stars": {Gte: leastStars}}}}
	task.Matrices = []model.Matrix{town.matrix(destination)}

	hideFacts := func() {
		task.Lodging[d.below(len(task.Lodging))].Rooms = unknown[int]()
		task.Services[d.below(len(task.Services))].Seats = unknown[int]()
	}
	return &draft{task: task, limited: model.TermCost, slackPercent: costSlackPercent, hideFacts: hideFacts}
}

// dailyRule asks for some activities with a tag on each full day. A day of travel needs one, if the party arrives
// before the hour arriveBefore, or leaves no sooner than leaveFrom.
func dailyRule(tag string, onFullDay, arriveBefore, leaveFrom int) model.DailyRule {
	one := model.Quota{Min: 1}
	return model.DailyRule{
		ID:       tag + "s",
		Tag:      tag,
		Quota:    model.Quota{Min: onFullDay},
		Arriving: []model.QuotaCase{{Before: new(oClock(arriveBefore)), Quota: one}, {}},
		Leaving:  []model.QuotaCase{{Before: new(oClock(leaveFrom))}, {Quota: one}},
	}
}

// drawLodgings has double rooms of two to four stars, which mostly cost more with each star.
func drawLodgings(town *town) (lodgings []model.Lodging) {
	d := town.dice
	for k := range tripLodgings {
		stars := 2 + k%3
		name := town.addPlace(pick(d, "Hotel", "Inn", "Lodge"))
		lodgings = append(lodgings, model.Lodging{
			ID:         name,
			Price:      whole(40 + 15*stars + d.below(25)),
			Capacity:   new(2),
			Attributes: model.Attributes{"stars": number(stars)},
		})
	}
	return lodgings
}

// drawTripActivities has a few more sights and meals than the days need. Each is at the place that its id names.
func drawTripActivities(town *town, days int) (activities []model.Activity) {
	d := town.dice
	for k := range 2*days + 2 {
		activity := town.addActivity(pick(d, sights...), sight)
		activity.At = ""
		activity.Optional = k >= tripRequiredSights
		if d.chance(20) {
			activity.Closed = []model.Day{"monday"}
		}
		activities = append(activities, activity)
	}
	for range days + 3 {
		activity := town.addActivity(pick(d, eateries...), meal)
		activity.At = ""
		activities = append(activities, activity)
	}
	return activities
}

// drawTrains has half of them go out on the first day, and half come back on the last.
func drawTrains(d dice, home string, stations []string, lastDay int) (trains []model.Service) {
	usualMinutes := d.between(70, 200)
	usualFare := d.between(25, 70)
	for k := range tripTrains {
		id := fmt.Sprint(pick(d, "IC", "RE", "EX"), 100*(k+1)+d.below(100))
		station := pick(d, stations...)
		train := model.Service{ID: id, Mode: "train", From: home, To: station, Before: minutes(10)}
		train.Days = []model.Day{model.DayNumber(1)}
		train.Depart = new(clock(d.between(6*60, 15*60)))
		if k%2 == 1 {
			train.From, train.To = station, home
			train.Days = []model.Day{model.DayNumber(lastDay)}
			train.Depart = new(clock(d.between(10*60, 19*60)))
		}
		arrival := train.Depart.Add(minutes(d.percentOf(usualMinutes, 90, 130)))
		delay := minutes(5 * d.below(4))
		train.Arrive = &model.Arrival{Min: arrival, Max: arrival.Add(delay)}
		train.Fare = whole(d.percentOf(usualFare, 80, 130))
		train.Seats = model.Known(d.between(2, 30))
		trains = append(trains, train)
	}
	slices.SortStableFunc(trains, func(a, b model.Service) int {
		return cmp.Or(cmp.Compare(a.Days[0], b.Days[0]), cmp.Compare(*a.Depart, *b.Depart))
	})
	return trains
}
