package tour

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// ReadConverted reads a plan's converted JSON. A field of the wrong type is an error, which makes it no answer. The plan
// is given all the same, for its official score, unless the evaluator would stop at it and give none.
func ReadConverted(path string) (*Plan, error) {
	text, err := files.Text(path)
	if err != nil {
		return nil, err
	}
	plan, fault := decodeConverted(text)
	if fault != nil {
		fault.File = path
		return plan, fault
	}
	return plan, nil
}

func decodeConverted(text []byte) (*Plan, *model.Error) {
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		fault := &model.Error{Cause: "it is not JSON: " + err.Error()}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			fault.Line = 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		}
		return nil, fault
	}
	var root field
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&root.value); err != nil {
		return nil, &model.Error{Cause: err.Error()}
	}
	c := &converted{plan: &Plan{}}
	c.readPlan(root)
	if c.stopped {
		return nil, c.fault
	}
	return c.plan, c.fault
}

// field is a JSON value of any type, since a language model wrote it.
type field struct {
	value any
	path  model.Path
	// absent tells a field that is left out from one that is null.
	absent bool
}

func (f field) get(name string) field {
	fields, _ := f.value.(map[string]any)
	value, has := fields[name]
	return field{value, append(slices.Clip(f.path), name), !has}
}

func (f field) entries() (entries []field) {
	list, _ := f.value.([]any)
	for i, value := range list {
		entries = append(entries, field{value: value, path: append(slices.Clip(f.path), strconv.Itoa(i))})
	}
	return entries
}

func holdsA[T any](f field) bool {
	_, holds := f.value.(T)
	return holds
}

func (f field) isObject() bool { return holdsA[map[string]any](f) }

// isEmpty holds for what is false in Python, which the evaluator mostly takes for a field that is left out.
func (f field) isEmpty() bool {
	switch value := f.value.(type) {
	case bool:
		return !value
	case string:
		return value == ""
	case json.Number:
		n, _ := value.Float64() // one that is too large is infinite
		return n == 0
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return true
}

func (f field) typeName() string {
	switch f.value.(type) {
	case bool:
		return "true or false"
	case string:
		return aText
	case json.Number:
		return aNumber
	case []any:
		return aList
	case map[string]any:
		return anObject
	}
	return "null"
}

const (
	aText    = "a text"
	aNumber  = "a number"
	aList    = "a list"
	anObject = "an object"
)

// converted reads a plan as the evaluator does, and keeps the first fault.
type converted struct {
	plan  *Plan
	fault *model.Error
	// stopped is set where the evaluator raises an exception, so that the plan scores nothing.
	stopped bool
}

// expect reports whether a field has a type, and notes a fault if not.
func (c *converted) expect(f field, typeName string) bool {
	if f.typeName() != typeName && c.fault == nil {
		c.fault = &model.Error{Path: f.path, Cause: fmt.Sprintf("expected %s, found %s", typeName, f.typeName())}
		if f.absent {
			c.fault.Cause = "it is missing"
		}
	}
	return f.typeName() == typeName
}

// require is for a field on whose type the evaluator relies, unless it is empty.
func (c *converted) require(f field, typeName string) {
	if !c.expect(f, typeName) && !f.isEmpty() {
		c.stopped = true
	}
}

func (c *converted) requiredText(f field) string {
	c.require(f, aText)
	text, _ := f.value.(string)
	return text
}

// optionalText is for a field that may be left out, or null.
func (c *converted) optionalText(f field) string {
	if f.value == nil || !c.expect(f, aText) {
		return ""
	}
	return fmt.Sprint(f.value)
}

func (c *converted) requiredAmount(f field) amount {
	c.expect(f, aNumber)
	return c.optionalAmount(f)
}

func (c *converted) optionalAmount(f field) (a amount) {
	if f.value == nil {
		return a
	}
	c.expect(f, aNumber)
	switch value := f.value.(type) {
	case json.Number:
		_ = a.UnmarshalJSON([]byte(value)) // it takes any value
	case string:
		_ = a.UnmarshalJSON(files.JSON(value))
	case bool: // Python counts it as a number
		a.form = number
		if value {
			a.value = 1
		}
	default:
		a.form = otherText
	}
	return a
}

// unjudge notes that the evaluator cannot gather the things of some subjects, and so fails each constraint on them.
func (c *converted) unjudge(subjects ...string) {
	if c.plan.unjudged == nil {
		c.plan.unjudged = map[string]bool{}
	}
	for _, about := range subjects {
		c.plan.unjudged[about] = true
	}
}

func (c *converted) readPlan(root field) {
	if !c.expect(root, anObject) {
		c.stopped = true
		return
	}
	days := root.get("daily_plans")
	bill := root.get("budget_summary")
	c.require(days, aList)
	for _, day := range days.entries() {
		c.plan.Days = append(c.plan.Days, c.readDay(day))
	}
	c.require(bill, anObject)
	c.plan.Summary = summary{
		Transportation: c.optionalAmount(bill.get("transportation")),
		Accommodation:  c.optionalAmount(bill.get("accommodation")),
		Meals:          c.optionalAmount(bill.get("meals")),
		Tickets:        c.optionalAmount(bill.get("attractions_and_tickets")),
		Other:          c.optionalAmount(bill.get("other")),
		Total:          c.optionalAmount(bill.get("total_estimated_budget")),
		Currency:       c.optionalText(bill.get("currency")),
	}
}

func (c *converted) readDay(f field) (day planDay) {
	if !c.expect(f, anObject) {
		c.stopped = true
		return day
	}
	day.Number = c.requiredAmount(f.get("day_number"))
	city := f.get("current_city")
	day.City = c.requiredText(city)
	if city.value != nil && !holdsA[string](city) {
		c.stopped = true
	}
	day.Night = c.readNight(f.get("accommodation"))

	lines := f.get("activities")
	c.require(lines, aList)
	canLoop := holdsA[[]any](lines) || holdsA[string](lines) || lines.isObject()
	if !lines.absent && !canLoop {
		c.unjudge(train, flight, "restaurant", "attraction")
	}
	hasOddType := false
	for _, entry := range lines.entries() {
		day.Lines = append(day.Lines, c.readLine(entry))
		kind := entry.get("type")
		hasOddType = hasOddType || !kind.absent && !holdsA[string](kind)
	}
	// Each type is taken for a text when the buffers between two stops are added up.
	if hasOddType && len(day.spans(hotelLine, sightLine, mealLine, intercityLine)) > 1 {
		c.stopped = true
	}
	return day
}

func (c *converted) readNight(f field) *night {
	if f.value == nil {
		return nil
	}
	isObject := c.expect(f, anObject)
	if f.isEmpty() {
		return nil
	}
	if !isObject {
		c.unjudge("hotel")
		return &night{text: true}
	}
	n := &night{Price: c.optionalAmount(f.get("price")), Cost: c.optionalAmount(f.get("cost")), PerNight: c.optionalAmount(f.get("price_per_night"))}
	if name := f.get("name"); name.value != nil {
		n.Name = c.requiredText(name)
	}
	return n
}

func (c *converted) readLine(f field) (l line) {
	if !c.expect(f, anObject) {
		c.stopped = true
		return l
	}
	kind := f.get("type")
	slot := f.get("time_slot")
	fields := f.get("details")
	c.expect(kind, aText)
	l.Type = lineType(c.optionalText(kind))
	c.expect(slot, aText)
	l.Slot = c.optionalText(slot)
	// The slots of these are searched for a dash, which a number does not allow.
	if (l.Type == mealLine || l.Type == sightLine) && !slot.isEmpty() && (holdsA[json.Number](slot) || holdsA[bool](slot)) {
		c.stopped = true
	}
	d := &l.Details
	isOdd := !fields.absent && !fields.isObject()
	switch l.Type {
	case bufferLine:
		c.expect(fields, anObject)
		d.Description = c.optionalText(fields.get("description"))
		return l
	case hotelLine, sightLine, mealLine, rideLine, intercityLine:
		c.require(fields, anObject)
	default:
		return l
	}
	if l.Type != hotelLine {
		d.Cost = c.requiredAmount(fields.get("cost"))
	}
	if l.Type == rideLine || l.Type == intercityLine {
		d.From = c.requiredText(fields.get("from"))
		d.To = c.requiredText(fields.get("to"))
	} else {
		d.Name = c.requiredText(fields.get("name"))
	}
	d.MealType = c.optionalText(fields.get("meal_type"))
	d.Activity = c.optionalText(fields.get("activity"))
	d.City = c.optionalText(fields.get("city"))
	d.Distance = c.optionalText(fields.get("distance"))
	d.Duration = c.optionalText(fields.get("duration"))
	switch {
	case l.Type == intercityLine:
		c.readService(d, fields)
	case l.Type == mealLine && isOdd:
		c.unjudge("restaurant")
	case l.Type == sightLine && isOdd:
		c.unjudge("attraction")
	}
	return l
}

func (c *converted) readService(d *details, fields field) {
	mode := fields.get("mode")
	number := fields.get("number")
	c.expect(mode, aText)
	d.Mode = c.optionalText(mode)
	if !fields.absent && !fields.isObject() || !mode.absent && !holdsA[string](mode) {
		c.unjudge(train, flight)
	}
	d.bareNumber = !c.expect(number, aText)
	if number.value != nil {
		d.Number = fmt.Sprint(number.value)
	}
}
