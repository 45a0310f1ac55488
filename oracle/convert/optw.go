package convert

import (
	"fmt"
	"io"
	"math/big"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// OPTWOptions are the conventions that an orienteering file does not state.
type OPTWOptions struct {
	// Decimals is how many a distance keeps, from 0 to 5; the rest is cut off. If nil, it is that of the file's family:
	// one for Solomon's (c, r, rc) and two for Cordeau's (pr).
	Decimals *int
	// Days is how many tours share the places. With more than one the task is a trip, with its nights at the depot.
	Days int
}

// The most decimals that a model.Duration holds, and those of the two families.
const (
	maxDecimals     = 5
	solomonDecimals = 1
	cordeauDecimals = 2
)

// The columns of a place's row. Others may follow, and the last two are its window.
const (
	idColumn = iota
	xColumn
	yColumn
	serviceColumn
	rewardColumn
	fewestColumns = rewardColumn + 3
)

type point struct{ x, y model.Number }

// OPTW reads an orienteering problem with time windows.
func OPTW(name string, r io.Reader, options OPTWOptions) (*model.Task, error) {
	if d := options.Decimals; d != nil && (*d < 0 || *d > maxDecimals) {
		return nil, fmt.Errorf("a distance keeps from 0 to %d decimals, not %d", maxDecimals, *d)
	}
	if options.Days < 0 {
		return nil, fmt.Errorf("there cannot be %d days", options.Days)
	}
	t := readTable(name, r)
	rows := t.placeRows()
	if t.fault != nil {
		return nil, t.fault
	}
	task, points := t.readPlaces(rows)
	if options.Days > 1 {
		spreadOverDays(task, options.Days)
	}
	if _, err := t.validated(task); err != nil { // before the legs, which are the square of the places
		return nil, err
	}
	decimals := familyDecimals(name, points)
	if options.Decimals != nil {
		decimals = *options.Decimals
	}
	for from, a := range points {
		for to := from + 1; to < len(points); to++ {
			minutes := model.Known(model.Exactly(distance(a, points[to], decimals)))
			task.Legs = append(task.Legs, model.Leg{From: placeName(from), To: placeName(to), Minutes: minutes, BothWays: true})
		}
	}
	return t.validated(task)
}

// readPlaces gives the task without its legs, and where the depot and each place are.
func (t *table) readPlaces(rows [][]word) (task *model.Task, points []point) {
	points = make([]point, len(rows))
	for node, row := range rows {
		t.read(row[xColumn], "x", &points[node].x)
		t.read(row[yColumn], "y", &points[node].y)
		service := t.minutes(row[serviceColumn], "the service time")
		var reward model.Number
		t.read(row[rewardColumn], "the reward", &reward)
		open, last := row[len(row)-2], row[len(row)-1]
		if node == depotNode {
			task = t.tour(t.window(open, last, 0), model.Term{Sense: model.Maximize, Name: model.TermReward})
			continue
		}
		task.Activities = append(task.Activities, model.Activity{
			ID:       placeName(node),
			At:       placeName(node),
			Optional: true,
			Minutes:  model.Known(service),
			Reward:   reward,
			Windows:  model.Known([]model.Window{t.window(open, last, service)}),
		})
	}
	return task, points
}

// spreadOverDays makes each day a tour. A day is made longer than any window, so that none reaches into the next.
func spreadOverDays(task *model.Task, count int) {
	latest := *task.End.By
	for _, a := range task.Activities {
		latest = max(latest, a.Windows.Value[0].Close)
	}
	task.Days = &model.Days{Count: count, Until: task.End.By, Turn: new(model.Time(0))}
	const day = 24 * model.Hour
	if model.Duration(latest) >= day {
		task.Days.Length = new((model.Duration(latest)/day + 1) * day)
	}
	task.Lodging = []model.Lodging{{ID: task.Start.At}}
}

// placeRows checks the file's shape, and returns the rows of the depot and the places.
func (t *table) placeRows() [][]word {
	if t.fault != nil {
		return nil
	}
	header := t.rows[0]
	if len(header) < 3 || len(t.rows) < 3 {
		t.failf(header[0].line, "expected a line whose third number counts the places, a second line, and then the depot")
		return nil
	}
	var count model.Count
	t.read(header[2], "the count of places", &count)
	rows := t.rows[2:]
	if len(rows) != int(count)+1 {
		t.failf(header[2].line, "the file should have the depot and %d places, and has %d lines for them", count, len(rows))
	}
	for i, row := range rows {
		var id model.Number
		t.read(row[idColumn], "the id", &id)
		if len(row) < fewestColumns {
			t.failf(row[0].line, "expected id, x, y, service time, reward, ..., open and close; found %d numbers", len(row))
		} else if id != model.Number(i)*model.One {
			t.failf(row[0].line, "expected place %d, found %s", i, row[0].text)
		}
	}
	return rows
}

var family = regexp.MustCompile(`(?i)^(pr|rc|r|c)_?\d`)

// familyDecimals goes by the file's name or, where that tells nothing, by its coordinates: only Solomon's are whole.
func familyDecimals(name string, points []point) int {
	cordeau := slices.ContainsFunc(points, func(p point) bool { return p.x%model.One != 0 || p.y%model.One != 0 })
	if prefix := family.FindStringSubmatch(filepath.Base(name)); prefix != nil {
		cordeau = model.Fold(prefix[1]) == "pr"
	}
	if cordeau {
		return cordeauDecimals
	}
	return solomonDecimals
}

// distance is Euclidean, cut down to some decimals. An integer root keeps 5.0 from becoming 4.9.
func distance(a, b point, decimals int) model.Duration {
	squared := new(big.Int).Add(square(a.x-b.x), square(a.y-b.y))
	root := model.Number(new(big.Int).Sqrt(squared).Int64())
	exact := model.Duration(root / model.Duration(1).Number())
	step := model.Minute
	for range decimals {
		step /= 10
	}
	return exact - exact%step
}

func square(n model.Number) *big.Int {
	factor := big.NewInt(int64(n))
	return new(big.Int).Mul(factor, factor)
}
