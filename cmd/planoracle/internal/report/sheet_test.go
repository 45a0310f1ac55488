package report

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

func drawn(t *testing.T, example, plan string) *sheet {
	t.Helper()
	source, err := os.ReadFile("../../../../testdata/examples/" + example + ".yaml")
	require.NoError(t, err)
	return drawnFor(t, string(source), plan)
}

func marked(s *sheet) (what []string) {
	lines := s.lines()
	for i := range s.Rest {
		lines = append(lines, &s.Rest[i])
	}
	for _, l := range append(lines, s.Total) {
		if l.Marks != nil {
			what = append(what, l.What)
		}
	}
	return what
}

func TestTimelineShowsWindowsRidesAndFaults(t *testing.T) {
	s := drawn(t, "sightseeing", `{"steps":[
		{"to":"old town","start":"09:00","end":"09:15"},
		{"mode":"taxi","start":"09:15","end":"09:20","to":"castle"},
		{"activity":"castle tour","start":"09:40","end":"11:10"},
		{"activity":"market lunch","start":"12:00","end":"12:40"}]}`)
	// The taxi takes at least 10 minutes, and the castle opens at 10:00.
	assert.Equal(t, []string{"taxi to castle", "castle tour"}, marked(s))
	// Line 0 is the start. 09:15 is minute 555, and the taxi takes 10 to 20.
	lines := s.lines()
	assert.Equal(t, &track{Kind: "ride", Span: &span{555, 560}, Arrival: &span{565, 575}}, lines[2].Track)
	assert.Equal(t, []span{{600, 960}}, lines[3].Track.Windows)
	// The taxi back is not stated. With it: 12 + 15 + 12 + 11.
	assert.Equal(t, []line{{What: "connections left out", Amount: "12.00"}}, s.Rest)
	assert.Equal(t, "50.00", s.Total.Amount)
}

func TestTripTakesAnySteps(t *testing.T) {
	s := drawn(t, "weekend", `{"steps":[
		{"service":"G101","class":"second","start":"07:30","end":"09:25"},
		{"service":"X9","start":"12:00","end":"03:00"},
		{"activity":"Museum","day":3,"start":"11:00","end":"10:00"},
		{"lodging":"nowhere","day":900,"start":"22:00","end":"01:00"},
		{"leg":"none","day":2,"start":"00:00","end":"00:00"}]}`)
	assert.Subset(t, marked(s), []string{"X9", "Museum", "stop at nowhere", "none"})
	assert.NotContains(t, marked(s), "G101 to Station")
	assert.Equal(t, &span{550, 565}, s.Days[0].Lines[1].Track.Arrival) // 09:10 to 09:25
	monday := s.Days[2]
	assert.Equal(t, "day 3, Mon 17 May", monday.Title)
	assert.Empty(t, monday.Lines[0].Track.Windows) // it is closed on Mondays
	assert.Equal(t, "day 900, 22:00-01:00+1", monday.Lines[1].Times)
}

func TestAStepIsDrawnOnTheDayInWhichItBegins(t *testing.T) {
	s := drawn(t, "weekend", `{"steps":[{"activity":"Museum","start":"34:00","end":"35:30"},{"activity":"Skewers","day":3,"start":"01:00","end":"02:00"}]}`)
	sunday := s.Days[1].Lines
	assert.Equal(t, []string{"10:00-11:30", "01:00+1-02:00+1"}, []string{sunday[0].Times, sunday[1].Times})
}

func TestADayTakesTheStepsOfATrip(t *testing.T) {
	s := drawn(t, "morning", `{"steps":[{"service":"G1","day":4,"start":"09:00","end":"30:00"},{"lodging":"inn","start":"09:00","end":"08:00"}]}`)
	assert.Equal(t, []string{"G1", "night at inn"}, marked(s)[:2])
}

func TestReceiptKeepsWhatWasNotCounted(t *testing.T) {
	s := drawn(t, "cart", `{"items":[{"product":"pine-desk"},{"product":"unicorn","quantity":2}],"coupons":[{"coupon":"TENOFF"}],"total":1}`)
	assert.Equal(t, []string{"2 x unicorn", "1 x coupon TENOFF", "missing: 1 for the need lamp", "missing: 2 for the need bulbs", "total"}, marked(s))
	assert.Equal(t, "stated as 1.00", s.Total.Note)
}

func TestManyFaultsAreMarked(t *testing.T) {
	s := drawn(t, "cart", `{"items":[`+strings.Repeat(`{"product":"unicorn"},`, 149)+`{"product":"unicorn"}]}`)
	assert.Len(t, marked(s), 100+3) // and the three needs
	assert.Equal(t, []string{"only the first 100 of the 150 faults at names are marked"}, s.Notes)
}

// Whatever is wrong with a plan, each failed check shows somewhere on its sheet.
func TestEveryFailedCheckIsMarked(t *testing.T) {
	failed := 0
	for _, r := range brute.Seeds(150) {
		task := brute.Pick(r, brute.Travel, brute.Trip, brute.Shopping)(r, 3)
		grader, err := oracle.NewGrader(task, oracle.Options{NoExplain: true})
		if err != nil { // its objective is unbounded
			continue
		}
		result, err := grader.Result(t.Context())
		require.NoError(t, err)
		artist := newArtist(task)
		for range 20 {
			answer := &model.Answer{Plan: brute.Wrong(r, task, result.Plan)}
			grade, err := grader.Grade(t.Context(), answer)
			require.NoError(t, err)
			drawing := brute.Shown{Value: artist.answer("Answer", Graded{Answer: answer, Grade: grade, Task: task})}.String()
			for _, check := range grade.Checks {
				if check.Failed() && check.Layer != model.LayerObjective {
					failed++
					require.Contains(t, drawing, `"label":"`+check.ID+`","words":`, "%v", brute.Shown{Value: []any{task, answer}})
				}
			}
		}
	}
	assert.Greater(t, failed, 3000)
}
