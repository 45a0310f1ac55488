package tour

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// The modes of a service.
const (
	train  = "train"
	flight = "flight"
)

var modeNames = map[string][]string{train: {"train", "railway", "gaotie", "火车", "高铁"}, flight: {"flight", "plane", "airplane", "飞机"}}

func modeOf(word string) string {
	for mode, names := range modeNames {
		if slices.Contains(names, strings.ToLower(word)) {
			return mode
		}
	}
	return ""
}

// timetableColumns are those that the evaluator needs. It looks at no time.
const timetableColumns = "origin_city destination_city dep_station_name arr_station_name price"

// segment is a row of a timetable.
type segment struct {
	route
	number, from, to   string
	fromCode, toCode   string
	departure, arrival time.Time
	price              *model.Money
	order              int
	// operator is the type of a train, or the airline.
	operator, maker, class, seats string
}

// route is what the rows of one journey share.
type route struct {
	mode, origin, destination, date, index string
}

var dateTimes = []string{"2006-1-2 15:04:05", "2006-1-2 15:04", "2006/1/2 15:04:05", "2006/1/2 15:04", "2006-1-2T15:04:05"}

func readMoment(row files.Row, column string) time.Time {
	for _, layout := range dateTimes {
		if moment, err := time.Parse(layout, row.Text(column)); err == nil {
			return moment
		}
	}
	row.Refusef(column, "expected a date and time with the year first, such as 2025-11-12 06:19:00, found %q", row.Text(column))
	return time.Time{}
}

func (t *tables) segmentReader(mode string) func(files.Row) {
	return func(row files.Row) {
		s := &segment{
			route:  route{mode, plainCity(row.Text("origin_city")), plainCity(row.Text("destination_city")), row.Text("dep_date"), row.Text("route_index")},
			number: row.Text(mode + "_no"), from: row.Text("dep_station_name"), to: row.Text("arr_station_name"),
			fromCode: row.Text("dep_station_code"), toCode: row.Text("arr_station_code"),
			departure: readMoment(row, "dep_datetime"), arrival: readMoment(row, "arr_datetime"), price: files.Read[model.Money](row, "price"),
			operator: cmp.Or(row.Text("train_type"), row.Text("airline")), maker: row.Text("manufacturer"), class: row.Text("seat_class"), seats: row.Text("seat_status"),
		}
		order, _ := strconv.ParseFloat(row.Text("segment_index"), 64)
		s.order = int(order)
		if s.index == "" {
			s.index = fmt.Sprint("row ", len(t.segments)+1)
		}
		if s.number == "" || s.from == "" || s.to == "" {
			row.Refusef("", "the number or a station is empty")
		}
		add(row, &t.segments, s)
	}
}

// journey is the rows of a route, which are bought as one ticket.
type journey struct {
	id       string
	segments []*segment
	outbound bool
	// barred is set if a wish rules it out.
	barred bool
}

func (j *journey) first() *segment { return j.segments[0] }
func (j *journey) last() *segment  { return j.segments[len(j.segments)-1] }
func (j *journey) isDirect() bool  { return len(j.segments) == 1 }

// station is the one at the destination.
func (j *journey) station() string {
	if j.outbound {
		return j.last().to
	}
	return j.first().from
}

func (j *journey) numbers() (numbers []string) {
	for _, s := range j.segments {
		numbers = append(numbers, s.number)
	}
	return numbers
}

// seats is the fewest on any segment, or many where the table says that there are enough.
func (j *journey) seats() int {
	const many = 1000
	fewest := many
	for _, s := range j.segments {
		if count, err := strconv.ParseFloat(s.seats, 64); err == nil {
			fewest = min(fewest, int(max(0, min(many, count))))
		} else if slices.Contains([]string{"sold out", "售罄", "已售罄", "无票", "无"}, model.Fold(s.seats)) {
			fewest = 0
		}
	}
	return fewest
}

// journeys groups the rows. A second row with a segment's index is another offer for that route, and a journey of its own.
func (t *tables) journeys() (all []*journey) {
	byRoute := map[route][]*journey{}
	ordered := slices.SortedStableFunc(slices.Values(t.segments), func(a, b *segment) int { return cmp.Compare(a.order, b.order) })
	for _, s := range ordered {
		k := slices.IndexFunc(byRoute[s.route], func(j *journey) bool { return j.last().order < s.order })
		switch {
		case k >= 0:
			byRoute[s.route][k].segments = append(byRoute[s.route][k].segments, s)
		case s.order <= 1:
			j := &journey{segments: []*segment{s}}
			byRoute[s.route] = append(byRoute[s.route], j)
			all = append(all, j)
		}
	}
	return all
}
