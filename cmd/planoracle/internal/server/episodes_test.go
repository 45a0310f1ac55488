package server

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/generate"
	"github.com/planoracle/planoracle/testdata/brute"
)

const listing = `{"tool":"search_products"}`

func calling(id, calls string) string { return `{"episode":` + quoted(id) + `,"calls":` + calls + `}` }
func closing(id string) string        { return `{"episode":` + quoted(id) + `}` }
func submitting(answer string) string {
	return `{"tool":"submit","arguments":{"answer":` + answer + `}}`
}

func (r *running) open(tb testing.TB, task string) (id string) {
	tb.Helper()
	got := r.call(tb.Context(), "/v1/episode/open", solving(task))
	require.Equal(tb, http.StatusOK, got.code, got.body)
	var out opened
	require.NoError(tb, json.Unmarshal([]byte(got.body), &out))
	return out.Episode
}

func TestAnEpisodeEndsWithItsGradeAndIsThenGone(t *testing.T) {
	s := start(t, Config{})
	id := s.open(t, lamp)
	assert.Contains(t, s.call(t.Context(), "/v1/episode/call", calling(id, `[`+listing+`,{"tool":"x"}]`)).body, `"price":6}]}},{"error":"there is no tool`)
	assert.Equal(t, 1, s.health().OpenEpisodes)
	assert.Contains(t, s.call(t.Context(), "/v1/episode/call", calling(id, submitting(dear))).body, `"information_gap":0,"planning_gap":1}`)
	assert.Equal(t, http.StatusNotFound, s.call(t.Context(), "/v1/episode/call", calling(id, listing)).code)
	assert.Contains(t, s.call(t.Context(), "/v1/episode/close", closing(s.open(t, lamp))).body, `"ending":"abandoned"`)
	assert.Equal(t, health{Status: "ok", CachedTasks: 1, CacheBytes: s.health().CacheBytes}, s.health())
	assert.Equal(t, http.StatusUnprocessableEntity, s.call(t.Context(), "/v1/episode/open", solving(slip)).code)
	assert.Equal(t, http.StatusBadRequest, s.call(t.Context(), "/v1/episode/open", `{"max_calls":-1,"task":`+lamp+`}`).code)
}

func TestEpisodesHaveACapAndExpire(t *testing.T) {
	s := start(t, Config{Episodes: EpisodeLimits{Count: 2, Bytes: 1e9, Expiry: time.Minute}})
	var elapsed atomic.Int64
	s.episodes.now = func() time.Time { return time.Unix(0, elapsed.Load()) }
	idle, busy := s.open(t, lamp), s.open(t, lamp)
	assert.Equal(t, http.StatusServiceUnavailable, s.call(t.Context(), "/v1/episode/open", solving(lamp)).code)

	elapsed.Add(int64(time.Minute))
	assert.Equal(t, http.StatusOK, s.call(t.Context(), "/v1/episode/call", calling(busy, listing)).code)
	assert.Equal(t, 2, s.health().OpenEpisodes)
	elapsed.Add(1)
	assert.Equal(t, http.StatusNotFound, s.call(t.Context(), "/v1/episode/call", calling(idle, listing)).code)
	assert.Equal(t, http.StatusOK, s.call(t.Context(), "/v1/episode/call", calling(busy, listing)).code)
	s.open(t, lamp)
}

func TestEpisodesOfOneTaskShareItHoweverSmallTheCache(t *testing.T) {
	s := start(t, Config{CacheBytes: 1, Episodes: EpisodeLimits{Count: 10, Bytes: 1, Expiry: time.Hour}})
	first, second := s.open(t, lamp), s.open(t, lamp)
	assert.Same(t, s.episodes.byID[first].slot, s.episodes.byID[second].slot)
	assert.Contains(t, s.call(t.Context(), "/v1/episode/open", solving(renamed(2))).body, "fill the server's memory")
	s.call(t.Context(), "/v1/batch/episode/close", batchOf(closing(first), closing(second)))
	assert.Empty(t, s.cache.slots)
	s.open(t, renamed(2))
}

func TestConcurrentCallsOfOneEpisodeAllCount(t *testing.T) {
	const calls = 40
	s := start(t, Config{})
	id := s.open(t, lamp)
	var group sync.WaitGroup
	for range calls {
		group.Go(func() { s.call(t.Context(), "/v1/episode/call", calling(id, listing)) })
	}
	group.Wait()
	assert.Contains(t, s.call(t.Context(), "/v1/episode/close", closing(id)).body, fmt.Sprintf(`"calls":%d,`, calls))
}

// BenchmarkEpisodes holds 1,000 episodes open, of 100 days and 100 orders, while 64 clients make one call in each request.
// One call in a hundred submits, and its episode is begun again. The clients share the server's process.
func BenchmarkEpisodes(b *testing.B) {
	const clients, held, tasksOfAKind, callsOfAnEpisode = 64, 1000, 100, 100
	type script struct {
		task  string
		calls []string
	}
	var scripts []script
	for _, kind := range []model.Kind{model.Travel, model.Shopping} {
		stream, err := generate.New(generate.Recipe{Kind: kind, Count: tasksOfAKind, Seed: rand.Uint64()})
		require.NoError(b, err)
		for i := range tasksOfAKind {
			task, err := stream.Task(b.Context(), i)
			require.NoError(b, err)
			calls := []string{`{"tool":"search_products","arguments":{"where":{"price":{"gt":5}},"sort":"price"}}`, listing, `{"tool":"list_offers"}`}
			if kind == model.Travel {
				calls = []string{`{"tool":"search_activities","arguments":{"sort":"-reward"}}`, `{"tool":"route","arguments":{"from":` + quoted(task.Start.At) + `}}`}
			}
			scripts = append(scripts, script{brute.Shown{Value: task}.String(), calls})
		}
	}
	s := start(b, Config{Jobs: runtime.GOMAXPROCS(0)})
	ids := make([]string, held)
	for i := range ids {
		ids[i] = s.open(b, scripts[i%len(scripts)].task)
	}

	var made atomic.Int64
	var over atomic.Bool
	var pause sync.RWMutex
	play := func(i int) {
		pause.RLock()
		defer pause.RUnlock()
		script := scripts[i%len(scripts)]
		call, ends := script.calls[rand.IntN(len(script.calls))], rand.IntN(callsOfAnEpisode) == 0
		if ends {
			call = submitting(`{"plan":{}}`)
		}
		got := s.call(b.Context(), "/v1/episode/call", calling(ids[i], call))
		if got.code != http.StatusOK || strings.HasPrefix(got.body, `{"replies":[{"error"`) {
			b.Errorf("%s: %s", call, got.body)
			over.Store(true)
		}
		if ends {
			ids[i] = s.open(b, script.task)
		}
		made.Add(1)
	}
	b.ResetTimer()
	var group sync.WaitGroup
	for client := range clients {
		group.Go(func() {
			for !over.Load() {
				for i := client; i < held; i += clients {
					play(i)
				}
			}
		})
	}
	time.Sleep(*loadTime / 6)
	early := liveMegabytes(&pause)
	time.Sleep(*loadTime * 5 / 6)
	late := liveMegabytes(&pause)
	over.Store(true)
	group.Wait()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(made.Load())/b.Elapsed().Seconds(), "calls/s")
	b.ReportMetric(float64(s.health().OpenEpisodes), "open")
	b.ReportMetric(early, "early-heap-MB")
	b.ReportMetric(late, "late-heap-MB")
}
