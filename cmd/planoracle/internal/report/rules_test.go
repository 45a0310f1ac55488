package report

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

func drawnFor(t *testing.T, source, plan string) *sheet {
	t.Helper()
	task, err := model.ParseTask([]byte(source))
	require.NoError(t, err)
	answer := model.ParseAnswer([]byte(`{"plan":` + plan + `}`))
	grade, err := oracle.Grade(t.Context(), task, answer, oracle.Options{})
	require.NoError(t, err)
	g := Graded{Answer: answer, Grade: grade, Task: task}
	require.False(t, g.unreadable(), grade.Checks[0].Detail)
	return newArtist(task).answer("Answer", g)
}

func TestReceiptShowsSetsBreaksAndWhatLimitsLack(t *testing.T) {
	s := drawnFor(t, `
version: 1
id: shop
kind: shopping
extras: true
products: [{id: red, price: 4, store: north}, {id: blue, price: 5, store: north}, {id: paper, name: Paper, price: 5, kg: 2, store: south}]
needs: [{id: stack, measure: kg, quantity: {min: 25}}]
bundles: [{id: deal, units: 3, free: 1}]
pricing: [{product: paper, breaks: [{from: 10, price: 4}]}]
limits: [{id: parcel, sum: units, per: store, min: 5, max: 9}]
`, `{"items":[{"product":"paper","quantity":10}],"bundles":[{"bundle":"deal","items":{"red":2,"blue":1}}]}`)
	lines := s.lines()
	assert.Equal(t, []string{"Paper, 4.00 each from 10", "1 x blue, 2 x red"}, []string{lines[0].Note, lines[1].Note})
	assert.Equal(t, []string{"10 x paper", "missing: 5 kg for the need stack", "missing: 2 for the limit parcel, in north"}, marked(s))
}

func TestTimelineShowsPlacesAndTheLegThatRuns(t *testing.T) {
	s := drawnFor(t, `
version: 1
id: errand
kind: travel
start: {at: home}
legs:
  - {id: quiet, from: home, to: east, mode: car, minutes: {min: 5, max: 10}, hours: [["10:00", "16:00"]]}
  - {id: rush, from: home, to: east, mode: car, minutes: {min: 20, max: 30}}
  - {from: east, to: west, mode: ferry, minutes: 10, hours: [["09:00", "18:00"]], every: 60}
activities: [{id: cash, at: [east, west], minutes: 10}]
`, `{"steps":[{"mode":"car","to":"east","start":"09:00","end":"09:30"},{"activity":"cash","start":"09:30","end":"09:40"},
	{"mode":"ferry","to":"west","start":"09:40","end":"09:50"}]}`)
	lines := s.lines()
	assert.Equal(t, []string{"takes 20 to 30 minutes", "at east"}, []string{lines[1].Note, lines[2].Note})
	assert.Equal(t, []string{"ferry to west"}, marked(s))
	assert.Equal(t, []float64{600}, lines[3].Track.Due) // the next ferry
}

func TestTripShowsTheHoursOfTheDay(t *testing.T) {
	s := drawnFor(t, `
version: 1
id: stay
kind: travel
days: {count: 1}
start: {at: inn}
end: {at: inn}
activities: [{id: bath, at: inn, minutes: 60, hours: [{days: [1], windows: [["11:00", "15:00"]]}]}]
limits: [{id: pace, of: activity, sum: minutes, per: day, max: 59}]
`, `{"steps":[{"activity":"bath","start":"11:00","end":"12:00"}]}`)
	assert.Equal(t, []span{{660, 900}}, s.lines()[1].Track.Windows)
	assert.Equal(t, []string{"bath"}, marked(s))
	assert.Equal(t, []mark{{Tone: bad, Label: "limits.pace.max"}}, s.Days[0].Marks)
}
