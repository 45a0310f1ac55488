package convert

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model"
)

// NaturalPlan reads the meeting tasks of NATURAL PLAN: one object of records by key, or records with an id.
// A bad record gives an error in its place.
func NaturalPlan(name string, r io.Reader) iter.Seq2[*model.Task, error] {
	return convertMeetings(name, r, (*meeting).task)
}

// NaturalPlanAnswers reads the plan in one field of each record. A plan that cannot be read gives an answer with a
// Fault and no plan, which fails.
func NaturalPlanAnswers(name string, r io.Reader, field string) iter.Seq2[*model.Answer, error] {
	return convertMeetings(name, r, func(m *meeting) (*model.Answer, error) { return m.answer(field) })
}

// meeting is one record.
type meeting struct {
	id     string
	fields map[string]jsontext.Value
}

func convertMeetings[T any](name string, r io.Reader, convert func(*meeting) (*T, error)) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		for record, err := range model.Records(name, r) {
			var goOn bool
			if err != nil {
				goOn = yield(nil, err)
			} else {
				goOn = convertRecord(name, record, convert, yield)
			}
			if !goOn {
				return
			}
		}
	}
}

// convertRecord yields each meeting that a value of the file holds, and reports whether to go on.
func convertRecord[T any](name string, record model.Record, convert func(*meeting) (*T, error), yield func(*T, error) bool) bool {
	var top meeting
	keys, err := top.read(record)
	if err != nil {
		return yield(nil, err)
	}
	faults := 0
	for _, key := range keys {
		converted, err := convertMeeting(&top, key, convert)
		if fault, ok := errors.AsType[*model.Error](err); ok {
			fault.File = name
			faults++
			if faults <= mostLocated {
				err = record.Locate(err)
			}
		}
		if !yield(converted, err) {
			return false
		}
	}
	return true
}

// mostLocated is how many faults of one object get a line beside their key, as finding each reads the object anew.
const mostLocated = 20

// itself is the key of a record that stands alone.
const itself = "\x00"

// read gives the keys of the records that a value holds, in order.
func (m *meeting) read(record model.Record) (keys []string, err error) {
	if err := record.Decode(&m.fields); err != nil {
		return nil, err
	}
	if m.fields["constraints"] != nil || m.fields["id"] != nil {
		return []string{itself}, nil
	}
	var raw jsontext.Value
	_ = record.Decode(&raw) // it has just been read as an object
	return keysInOrder(raw), nil
}

// keysInOrder takes a valid object.
func keysInOrder(object jsontext.Value) (keys []string) {
	decoder := jsontext.NewDecoder(bytes.NewReader(object))
	_, err := decoder.ReadToken() // the opening brace
	for err == nil && decoder.PeekKind() == '"' {
		key, _ := decoder.ReadToken()
		keys = append(keys, key.String())
		err = decoder.SkipValue()
	}
	return keys
}

func convertMeeting[T any](top *meeting, key string, convert func(*meeting) (*T, error)) (*T, error) {
	if key == itself {
		if err := top.field("id", "the record's key", &top.id); err != nil {
			return nil, err
		}
		return convert(top)
	}
	m := &meeting{id: key}
	if err := top.field(key, "a record", &m.fields); err != nil {
		return nil, err
	}
	converted, err := convert(m)
	if fault, ok := errors.AsType[*model.Error](err); ok {
		fault.Path = slices.Insert(fault.Path, 0, key)
	}
	return converted, err
}

func (m *meeting) field(name, want string, into any) error {
	if m.fields[name] == nil {
		return &model.Error{Path: model.Path{name}, Cause: "this field is missing; only meeting tasks can be imported"}
	}
	if json.Unmarshal(m.fields[name], into) != nil {
		return &model.Error{Path: model.Path{name}, Cause: "expected " + want}
	}
	return nil
}

func (m *meeting) task() (*model.Task, error) {
	var constraints [][]jsontext.Value
	var matrix map[string]map[string]model.Duration
	if err := m.field("constraints", "a list of lists", &constraints); err != nil {
		return nil, err
	}
	if err := m.field("dist_matrix", "minutes by origin and destination", &matrix); err != nil {
		return nil, err
	}
	task := &model.Task{
		Version:   model.Version,
		ID:        m.id,
		Kind:      model.Travel,
		Objective: []model.Term{{Sense: model.Maximize, Name: model.TermCount}},
	}
	task.Transfers = true // the official evaluator lets a plan pass through other places
	for _, from := range slices.Sorted(maps.Keys(matrix)) {
		for _, to := range slices.Sorted(maps.Keys(matrix[from])) {
			task.Legs = append(task.Legs, model.Leg{From: from, To: to, Minutes: model.Known(model.Exactly(matrix[from][to]))})
		}
	}
	for i, row := range constraints {
		var err error
		if i == 0 {
			task.Start, err = readStart(row)
		} else {
			var a model.Activity
			a, err = readFriend(row)
			task.Activities = append(task.Activities, a)
		}
		if err != nil {
			return nil, &model.Error{Path: model.Path{"constraints", strconv.Itoa(i)}, Cause: err.Error()}
		}
	}
	if err := task.Validate(); err != nil {
		return nil, &model.Error{Cause: "it gives no valid task: " + err.Error()}
	}
	return task, nil
}

// unpack reads a row's entries, and reports whether they are as many and of the right kinds.
func unpack(row []jsontext.Value, into ...any) bool {
	for i := range min(len(row), len(into)) {
		if json.Unmarshal(row[i], into[i]) != nil {
			return false
		}
	}
	return len(row) == len(into)
}

func readStart(row []jsontext.Value) (start model.Start, err error) {
	var time string
	if !unpack(row, &start.At, &time) {
		return start, errors.New("expected the starting place and time")
	}
	start.Time, err = readClock(time)
	return start, err
}

func readFriend(row []jsontext.Value) (model.Activity, error) {
	var name, place, hours string
	var least model.Duration
	if !unpack(row, &name, &place, &hours, &least) {
		return model.Activity{}, errors.New("expected a name, a place, hours and the least minutes")
	}
	window, err := readHours(hours)
	if err != nil {
		return model.Activity{}, err
	}
	return model.Activity{
		ID:         name,
		At:         place,
		Optional:   true,
		Minutes:    model.Known(least),
		MaxMinutes: new(max(least, window.Close.Sub(window.Open))),
		Windows:    model.Known([]model.Window{window}),
	}, nil
}

// readHours reads "9:00AM to 1:30PM". An end before the start is on the next day.
func readHours(text string) (model.Window, error) {
	from, to, _ := strings.Cut(text, " to ")
	opens, err := readClock(from)
	if err != nil {
		return model.Window{}, err
	}
	closes, err := readClock(to)
	if err != nil {
		return model.Window{}, err
	}
	if closes < opens {
		closes = closes.Add(24 * model.Hour)
	}
	return model.Window{Open: opens, Close: closes}, nil
}

const clockPattern = `(\d{1,2}:\d\d\s*[AaPp][Mm])`

var clock = regexp.MustCompile(`^(0?[1-9]|1[0-2]):([0-5]\d)\s*([ap])m$`)

func readClock(text string) (model.Time, error) {
	parts := clock.FindStringSubmatch(model.Fold(text))
	if parts == nil {
		return 0, fmt.Errorf("%q is no time such as 9:00AM", text)
	}
	hours, _ := strconv.Atoi(parts[1])
	minutes, _ := strconv.Atoi(parts[2])
	hours %= 12 // 12:30AM is 00:30
	if parts[3] == "p" {
		hours += 12
	}
	return model.Time(model.Duration(hours*60+minutes) * model.Minute), nil
}
