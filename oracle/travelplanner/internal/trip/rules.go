package trip

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
)

func is(text string) model.Test    { return model.Test{AnyOf: []model.Value{model.Text(text)}} }
func isNot(text string) model.Test { return model.Test{Not: new(is(text))} }
func count(n int) *model.Number    { return new(model.Number(n) * model.One) }

// addCommonsense adds the rules that every query has. They are fixed, as nobody asked for them who could give them up.
func (t *Trip) addCommonsense() {
	task := t.Task
	onTravelDays := []model.QuotaCase{{}}
	task.Daily = []model.DailyRule{
		{ID: "meals", Tag: mealTag, Quota: model.Quota{Min: mealsADay}, Arriving: onTravelDays, Leaving: onTravelDays},
		{ID: "attractions", Tag: sightTag, Quota: model.Quota{Min: 1}, Arriving: onTravelDays, Leaving: onTravelDays},
	}
	task.Fixed = []string{string(model.OnStartTime), string(model.OnDaily)}
	addFixed := func(l model.Limit) {
		task.Limits = append(task.Limits, l)
		task.Fixed = append(task.Fixed, string(model.Condition{Kind: model.OnLimitMax, Owner: l.ID}.ID()))
	}
	addFixed(model.Limit{ID: "meals", Of: model.Activities, Where: model.Where{"tags": is(mealTag)}, Sum: "units", Per: "day", Max: count(mealsADay)})
	if len(task.Services) > 0 {
		addFixed(model.Limit{ID: "car_or_not", Of: model.Services, Distinct: ownCar, Max: count(1)})
	}
	if t.query.Cities == 1 && len(t.route.Cities) == 1 {
		return
	}
	addFixed(model.Limit{ID: "no_return", Of: model.Services, Sum: "units", Per: "to_city", Max: count(1)})
	// With no return and one journey a day, each journey but the last is to a city of its own.
	outward := model.Where{"to_city": isNot(t.query.Origin)}
	task.Limits = append(task.Limits, model.Limit{ID: "cities", Of: model.Services, Where: outward, Sum: "units", Min: count(t.query.Cities), Max: count(t.query.Cities)})
}

// addWishes adds the local constraints. Each has one test, which is fixed, so that a repair gives a wish up whole.
func (t *Trip) addWishes() {
	task, wishes := t.Task, t.query.Wishes
	ofEveryLodging := func(id, field string, test model.Test) {
		if len(task.Lodging) > 0 {
			task.Wishes = append(task.Wishes, model.Wish{ID: id, Every: model.Lodgings, Where: model.Where{field: test}})
		}
	}
	if wishes.HouseRule != "" {
		ofEveryLodging("house_rule", ruleOn(wishes.HouseRule), is(allowed))
	}
	if wishes.RoomType == data.NotSharedRoom {
		ofEveryLodging(roomType, roomType, isNot(data.SharedRoom))
	} else if wishes.RoomType != "" {
		ofEveryLodging(roomType, roomType, is(data.RoomTypes[wishes.RoomType]))
	}
	if barred := barredModes[wishes.Transportation]; barred != "" {
		task.Wishes = append(task.Wishes, model.Wish{ID: "transportation", Every: model.Services, Where: model.Where{"mode": isNot(barred)}})
	}
	for _, cuisine := range wishes.Cuisines {
		tag := model.Fold(cuisine)
		wish := model.Wish{ID: tag, Some: model.Activities, Among: model.Where{"city": isNot(t.query.Origin)}, Where: model.Where{"tags": is(tag)}}
		if !slices.ContainsFunc(task.Wishes, func(other model.Wish) bool { return other.ID == wish.ID }) {
			task.Wishes = append(task.Wishes, wish)
		}
	}
	if len(task.Wishes) > 0 {
		task.Fixed = append(task.Fixed, string(model.OnWishWhere))
	}
}

var barredModes = map[string]string{data.NoFlight: byFlight, data.NoSelfDriving: byCar}
