package tour

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// Query is an entry of a query file.
type Query struct {
	ID string `json:"id"`
	// Text is the request in the user's words.
	Text string `json:"query"`
	Meta struct {
		Origin       string                 `json:"org"`
		Destinations []string               `json:"dest"`
		Days         int                    `json:"days"`
		Depart       string                 `json:"depart_date"`
		Weekday      int                    `json:"depart_weekday"`
		People       int                    `json:"people_number"`
		Rooms        int                    `json:"room_number"`
		Constraints  map[string]*constraint `json:"hard_constraints"`
		// Budget is one that stands outside the constraints, where the evaluator does not see it.
		Budget *constraint `json:"budget_constraint"`
	} `json:"meta_info"`
}

// constraint holds the stored answer to a wish, and some of the wish's terms.
type constraint struct {
	storedAnswer
	terms
	// unread says why the terms could not be read. The evaluator does not look at them.
	unread error
}

// UnmarshalJSON fails only for the stored answer.
func (c *constraint) UnmarshalJSON(raw []byte) error {
	c.unread = json.Unmarshal(raw, &c.terms)
	return json.Unmarshal(raw, &c.storedAnswer)
}

type storedAnswer struct {
	OutboundTrain  string       `json:"outbound_train_no"`
	InboundTrain   string       `json:"inbound_train_no"`
	OutboundFlight string       `json:"outbound_flight_no"`
	InboundFlight  string       `json:"inbound_flight_no"`
	Hotel          string       `json:"hotel_name"`
	Restaurant     string       `json:"restaurant_name"`
	Sights         []string     `json:"attraction_names"`
	Budget         *model.Money `json:"max_budget"`
}

type terms struct {
	Context   string        `json:"constraint_context"`
	Cuisine   string        `json:"cuisine_type"`
	Class     string        `json:"seat_class"`
	FromHour  *int          `json:"start_hour"`
	UntilHour *int          `json:"end_hour"`
	Stars     *model.Number `json:"hotel_star"`
	Year      *model.Number `json:"year_threshold"`
	Cheapest  *model.Money  `json:"min_price"`
	Dearest   *model.Money  `json:"max_price"`
	Service   string        `json:"required_service"`
	ServiceCN string        `json:"required_service_cn"`
	Tag       string        `json:"required_tag"`
	TagCN     string        `json:"required_tag_cn"`
	Near      string        `json:"attraction_name"`
}

// numbers gives the stored services, outbound and inbound. Either may be empty.
func (c *constraint) numbers(mode string) [2]string {
	if mode == flight {
		return [2]string{c.OutboundFlight, c.InboundFlight}
	}
	return [2]string{c.OutboundTrain, c.InboundTrain}
}

func metaFault(field, format string, args ...any) error {
	return &model.Error{Path: append(model.Path{"meta_info"}, strings.Split(field, "/")...), Cause: fmt.Sprintf(format, args...)}
}

// Check reports what keeps even the official score from being given, before any table is opened.
func (q *Query) Check() error {
	m := &q.Meta
	if m.Origin == "" {
		return metaFault("org", "expected the city of origin")
	}
	if m.Days < 1 || m.People < 1 || m.Rooms < 1 {
		return metaFault("days", "days, people_number and room_number must each be at least 1")
	}
	for _, kind := range q.kinds() {
		if c := m.Constraints[kind]; c == nil || subject(kind) == "budget" && c.Budget == nil {
			return metaFault("hard_constraints/"+kind, "the constraint has no stored answer")
		}
	}
	return nil
}

const serviceKinds = "seat_class seat_status cheapest_direct earliest_departure_direct shortest_duration_direct departure_time_range "

// knownKinds lists the kinds of constraint that can be worked out, by their subject.
var knownKinds = map[string]string{
	train:        serviceKinds + "latest_arrival_direct cheapest_train_type",
	flight:       serviceKinds + "arrival_time_range cheapest_airline_direct earliest_airline_direct cheapest_manufacturer_direct",
	"hotel":      "cheapest_brand cheapest_star highest_rated brand_highest_rated star_highest_rated newest_decoration price_range star_service_required",
	"restaurant": "must_eat_named highest_rated cheapest_nearby_attraction closest_to_attraction specific_cuisine_nearby specific_tag_nearby",
	"attraction": "must_visit_named all_of_type type_highest_rated top_rated_must_visit all_free_attractions",
	"budget":     "constraint",
}

// untranslatable reports what keeps a query that has passed its Check from becoming a task.
func (q *Query) untranslatable() error {
	m := &q.Meta
	if len(m.Destinations) != 1 {
		return metaFault("dest", "expected one destination, found %d", len(m.Destinations))
	}
	if _, err := time.Parse(time.DateOnly, m.Depart); err != nil {
		return metaFault("depart_date", "expected a date such as 2025-11-12, found %q", m.Depart)
	}
	for _, kind := range q.kinds() {
		c, field := m.Constraints[kind], "hard_constraints/"+kind
		about, what, _ := strings.Cut(kind, "_")
		switch {
		case !slices.Contains(strings.Fields(knownKinds[about]), what):
			return metaFault(field, "the constraint is of no known kind")
		case !c.hasAnswer(about):
			return metaFault(field, "the constraint has no stored answer")
		case c.unread != nil:
			return metaFault(field, "its terms cannot be read: %v", c.unread)
		}
	}
	return nil
}

func (c *constraint) hasAnswer(about string) bool {
	switch about {
	case train, flight:
		return c.numbers(about) != [2]string{}
	case "hotel":
		return c.Hotel != ""
	case "restaurant":
		return c.Restaurant != ""
	case "attraction":
		return len(c.Sights) > 0
	default:
		return c.Budget != nil
	}
}

func (q *Query) kinds() (kinds []string) {
	for kind := range q.Meta.Constraints {
		kinds = append(kinds, kind)
	}
	slices.Sort(kinds)
	return kinds
}

// subject is what a kind of constraint is about.
func subject(kind string) string {
	prefix, _, _ := strings.Cut(kind, "_")
	return prefix
}

var brackets = lazy.MustCompile(`[（(].*?[)）]`)

func plainCity(name string) string { return strings.TrimSpace(brackets.ReplaceAllString(name, "")) }

var (
	hourRange = lazy.MustCompile(`(?i)between (\d{1,2}:\d\d) ?([ap]m)? and (\d{1,2}:\d\d) ?([ap]m)?`)
	tagWords  = lazy.MustCompile(`(?i)with (.+?) service required`)
	bestRated = lazy.MustCompile(`(?i)rating high|high(?:est)? rat|评分高`)
	byArrival = lazy.MustCompile(`(?i)(?:earliest|latest)[- ]arriv|arriv\w* (?:the )?(?:earliest|latest)|最[早晚](?:到|抵)`)
	seatClass = lazy.MustCompile(`(?i)\b(first|second|business|economy|hard)[- ](?:class|seat)`)
)

// hours reads the range of a wish about a time.
func (c *constraint) hours() (w model.Window, ok bool) {
	if c.FromHour != nil && c.UntilHour != nil {
		return model.Window{Open: model.Time(model.Duration(*c.FromHour) * model.Hour), Close: model.Time(model.Duration(*c.UntilHour) * model.Hour)}, true
	}
	parts := hourRange.FindStringSubmatch(c.Context)
	if parts == nil {
		return w, false
	}
	const noon = midnight / 2
	for k, end := range []*model.Time{&w.Open, &w.Close} {
		*end, ok = parseClock(parts[1+2*k])
		if !ok {
			return w, false
		}
		if half := strings.ToLower(parts[2+2*k]); half != "" {
			*end %= noon
			if half == "pm" {
				*end += noon
			}
		}
	}
	if w.Close <= w.Open {
		w.Close += midnight
	}
	return w, true
}

// class is a word that the wanted class's name holds, or empty.
func (c *constraint) class() string {
	if parts := seatClass.FindStringSubmatch(c.Context); c.Class == "" && parts != nil {
		return parts[1]
	}
	return c.Class
}

// tag is the one that a restaurant must have, or empty.
func (c *constraint) tag() string {
	if parts := tagWords.FindStringSubmatch(c.Context); c.Tag == "" && parts != nil {
		return parts[1]
	}
	return c.Tag
}
