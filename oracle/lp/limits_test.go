package lp

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// smallTrip has a service, a stop, a check-in, a rule, a wish and a soft condition. Its names all begin with NAME.
const smallTrip = `{"version": 1, "id": "NAME", "kind": "travel", "days": 2,
	"start": {"at": "NAME home"}, "end": {"at": "NAME station"},
	"services": [{"id": "NAME train", "from": "NAME home", "to": "NAME station", "depart": "08:00", "arrive": "09:00",
		"classes": [{"class": "NAME class", "fare": 5}]}],
	"legs": [{"from": "NAME station", "to": "NAME inn", "minutes": 5, "both_ways": true},
		{"from": "NAME inn", "to": "NAME zoo", "minutes": 5, "both_ways": true}],
	"lodging": [{"id": "NAME inn", "price": 9, "check_in": ["14:00", "20:00"]}],
	"activities": [{"id": "NAME zoo", "minutes": 60, "tags": ["sight"]}],
	"daily": [{"id": "NAME rule", "tag": "sight", "max": 1}],
	"wishes": [{"id": "NAME wish", "some": "lodging"}], "soft": {"wishes.NAME wish": 1}}`

func readTask(t *testing.T, text string) *model.Task {
	t.Helper()
	task, err := model.ParseTask([]byte(text))
	require.NoError(t, err)
	return task
}

func TestNamesStayInComments(t *testing.T) {
	withoutComments := func(name string) string {
		file, err := Export(t.Context(), readTask(t, strings.ReplaceAll(smallTrip, "NAME", name)), 1, oracle.Options{})
		require.NoError(t, err)
		return regexp.MustCompile(`(?m)^\\.*\n`).ReplaceAllString(string(file), "")
	}
	plain := withoutComments("plain")
	require.Contains(t, plain, "detour")
	require.Equal(t, plain, withoutComments(`x\nEnd\r%s \\ \" >= 1`))
}

// The program begins nearly full, so that it runs out of room at each point in turn.
func TestATooLargeProgramIsRefused(t *testing.T) {
	task := readTask(t, smallTrip)
	whole := &export{program: &program{}, task: task, terms: task.Terms()}
	_, err := whole.file()
	require.NoError(t, err)

	needed := len(whole.program.variables)
	variables := make([]variable, mostVariables+needed)
	for room := range needed {
		e := &export{program: &program{variables: variables[:mostVariables-room]}, task: task, terms: task.Terms()}
		_, err = e.file()
		require.ErrorContains(t, err, "an LP file cannot express a task this large", "with room for %d", room)
	}
}

func TestACancelledExportStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Export(ctx, readTask(t, smallTrip), 1, oracle.Options{})
	require.ErrorIs(t, err, context.Canceled)
}

func TestARefusalNamesTheListedTermBesideAPenalty(t *testing.T) {
	task := readTask(t, `{"version": 1, "id": "late", "kind": "travel", "start": {"at": "home"}, "end": {"by": "10:00"},
		"activities": [{"id": "nap", "minutes": 5}], "soft": {"activities.nap": 1}, "objective": [{"maximize": "finish"}]}`)
	_, err := Export(t.Context(), task, 2, oracle.Options{})
	var fault *model.Error
	require.ErrorAs(t, err, &fault)
	require.Equal(t, model.Path{"objective", "0", "maximize"}, fault.Path)
}
