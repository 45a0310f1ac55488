package draft

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// Profile says how to draft orders, days or trips. The files in levels say what each field means.
type Profile interface {
	mix() *Mix
	// fill draws the task, and reports whether both traps found room.
	fill(*sketch) bool
	// fault is the first in the fields that Mix lacks, or nil.
	fault() *model.Error
}

// Mix is the part of a profile that all kinds of task have.
type Mix struct {
	Kind     model.Kind `json:"kind"`
	Level    string     `json:"level"`
	Causes   Weights    `json:"causes"`
	Unknowns Weights    `json:"unknowns"`

	Tightness struct {
		SlackPercent int `json:"slack_percent"`
		MissPercent  int `json:"miss_percent"`
		SlackMinutes int `json:"slack_minutes"`
		MissMinutes  int `json:"miss_minutes"`
		RoomPercent  int `json:"room_percent"`
	} `json:"tightness"`
	Grading struct {
		ChangesForLimits int `json:"changes_for_limits"`
		ChangesOtherwise int `json:"changes_otherwise"`
		Total            int `json:"total"`
		Tolerance        int `json:"tolerance"`
		User             int `json:"user"`
	} `json:"grading"`
}

func (m *Mix) mix() *Mix { return m }

// MixOf gives that part of a profile. The caller must not change it.
func MixOf(p Profile) *Mix { return p.mix() }

// Allows reports whether the profile asks for tasks with a cause.
func (m *Mix) Allows(cause model.Cause) bool { return m.Causes[cause] > 0 || m.Unknowns[cause] > 0 }

// Weights says how often each cause is drawn, relative to the others.
type Weights map[model.Cause]int

func (w Weights) total() (sum int) {
	for _, weight := range w {
		sum += weight
	}
	return sum
}

// Read changes a level's profile by a file's record. The error is a *model.Error.
func Read(level Profile, record model.Record) error {
	if err := refuseEmptyFields(record); err != nil {
		return err
	}
	mix := level.mix()
	causes, unknowns := mix.Causes, mix.Unknowns
	// Whoever lists some causes wants no others.
	mix.Causes = nil
	mix.Unknowns = nil
	if err := record.DecodeStrictly(level); err != nil {
		return err
	}
	if mix.Causes == nil {
		mix.Causes = causes
	}
	if mix.Unknowns == nil {
		mix.Unknowns = unknowns
	}
	var missFault *model.Error
	if mix.Tightness.MissMinutes < 1 {
		missFault = refuse("must be at least 1", "tightness", "miss_minutes")
	}
	for _, fault := range []*model.Error{
		mix.Causes.fault("causes", causes),
		mix.Unknowns.fault("unknowns", unknowns),
		percentsFault("tightness", mix.Tightness),
		percentsFault("grading", mix.Grading),
		missFault,
		level.fault(),
	} {
		if fault != nil {
			return record.Locate(fault)
		}
	}
	return nil
}

// refuseEmptyFields leaves no doubt whether "rules:" with nothing under it means the level's rules, or none.
func refuseEmptyFields(record model.Record) error {
	var fields map[string]model.Value
	if err := record.Decode(&fields); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		isEmpty := fields[name] == model.Value{} || fields[name].String() == ""
		if isEmpty && name != "catalogue" && name != "places" {
			return record.Locate(refuse("it is empty; leave it out to keep the level's", name))
		}
	}
	return nil
}

func refuse(cause string, path ...string) *model.Error { return &model.Error{Path: path, Cause: cause} }

const maxWeight = 1_000_000

// fault takes the level's weights, which list every cause that can be drawn.
func (w Weights) fault(field string, ofLevel Weights) *model.Error {
	for _, cause := range slices.Sorted(maps.Keys(w)) {
		if _, exists := ofLevel[cause]; !exists {
			return refuse(fmt.Sprintf("such tasks cannot have this cause; they have %v", slices.Sorted(maps.Keys(ofLevel))), field, string(cause))
		}
		if w[cause] < 0 || w[cause] > maxWeight {
			return refuse(fmt.Sprintf("a weight is from 0 to %d", maxWeight), field, string(cause))
		}
	}
	if w.total() == 0 {
		return refuse("at least one weight must be above 0", field)
	}
	return nil
}

// percentsFault takes a struct of whole numbers.
func percentsFault(name string, section any) *model.Error {
	for field, value := range reflect.ValueOf(section).Fields() {
		if value.Int() < 0 || value.Int() > 100 {
			return refuse("must be from 0 to 100", name, field.Tag.Get("json"))
		}
	}
	return nil
}

// sizesFault takes a struct of ranges. The tag "within" of each has the least and the most that can be drafted.
func sizesFault(sizes any) *model.Error {
	for field, value := range reflect.ValueOf(sizes).Fields() {
		var least, most int
		_, _ = fmt.Fscan(strings.NewReader(field.Tag.Get("within")), &least, &most)
		size, _ := reflect.TypeAssert[model.Range](value)
		switch name := field.Tag.Get("json"); {
		case size.Max == nil:
			return refuse("expected a number, or a min and a max", "sizes", name)
		case size.Min > *size.Max:
			return refuse(fmt.Sprintf("the min, %d, is above the max, %d", size.Min, *size.Max), "sizes", name)
		case size.Min < least || *size.Max > most:
			return refuse(fmt.Sprintf("must be from %d to %d", least, most), "sizes", name)
		}
	}
	return nil
}
