package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

const (
	lamp  = `{"version":1,"id":"lamp","kind":"shopping","products":[{"id":"a","price":5},{"id":"b","price":6}],"needs":[{"id":"n"}],"objective":[{"minimize":"cost"}]}`
	slip  = `{"version":1,"id":"slip","kind":"shopping","budgt":{}}`
	cheap = `{"plan":{"items":[{"product":"a"}]}}`
	dear  = `{"plan":{"items":[{"product":"b"}]}}`
)

func solving(task string) string         { return `{"task":` + task + `}` }
func grading(task, answer string) string { return `{"task":` + task + `,"answer":` + answer + `}` }
func batchOf(requests ...string) string  { return `{"requests":[` + strings.Join(requests, ",") + `]}` }
func quoted(text string) string          { return brute.Shown{Value: text}.String() }
func renamed(id int) string              { return strings.Replace(lamp, "lamp", fmt.Sprint("lamp", id), 1) }

// endless is a day of 150 sights with no windows, which no search proves.
func endless() string {
	var legs, sights []string
	for _, r := range brute.Seeds(1) {
		const places = 150
		for i := range places {
			sights = append(sights, fmt.Sprintf(`{"id":"s%d","at":"p%d","minutes":%d,"reward":%d,"cost":%d,"optional":true}`, i, i, r.Between(3, 9), r.Between(50, 99), r.Between(1, 30)))
			for j := range i {
				legs = append(legs, fmt.Sprintf(`{"from":"p%d","to":"p%d","minutes":%d,"both_ways":true}`, i, j, r.Between(2, 3)+(max(i/10-j/10, 0)+max(i%10-j%10, j%10-i%10))*2))
			}
		}
	}
	return `{"version":1,"id":"endless","kind":"travel","start":{"at":"p0","time":"08:00"},"end":{"at":"p0","by":"22:00"},"budget":{"max":700},"legs":[` +
		strings.Join(legs, ",") + `],"activities":[` + strings.Join(sights, ",") + `],"objective":[{"maximize":"reward"}]}`
}

// running is a server on a free port of loopback, and its client.
type running struct {
	*Server
	client *http.Client
	// stop shuts it down, and waits.
	stop func() error
}

func start(tb testing.TB, config Config) *running {
	tb.Helper()
	config.Address = "127.0.0.1:0"
	config.Jobs = cmp.Or(config.Jobs, 2)
	config.InFlight = cmp.Or(config.InFlight, 128)
	config.BodyBytes = cmp.Or(config.BodyBytes, 16e6)
	config.CacheBytes = cmp.Or(config.CacheBytes, 256e6)
	config.Episodes = cmp.Or(config.Episodes, EpisodeLimits{Count: 10_000, Bytes: 1e9, Expiry: time.Hour})
	s, err := Listen(config)
	require.NoError(tb, err)
	ctx, cancel := context.WithCancel(tb.Context())
	ended := make(chan error, 1)
	go func() { ended <- s.Serve(ctx) }()
	r := &running{s, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 128}}, sync.OnceValue(func() error {
		cancel()
		return <-ended
	})}
	tb.Cleanup(func() {
		r.client.CloseIdleConnections()
		assert.NoError(tb, r.stop())
	})
	return r
}

// reply has no code if the call failed, and then the error as its body.
type reply struct {
	code   int
	body   string
	header http.Header
}

// call posts the body, or gets if there is none.
func (r *running) call(ctx context.Context, path, body string, changes ...func(*http.Request)) reply {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, r.URL()+path, strings.NewReader(body))
	if err != nil {
		return reply{body: err.Error()}
	}
	for _, change := range changes {
		change(request)
	}
	response, err := r.client.Do(request)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{body: err.Error()}
	}
	return reply{response.StatusCode, strings.TrimSuffix(string(text), "\n"), response.Header}
}

func (r *running) begin(ctx context.Context, path, body string) <-chan reply {
	replies := make(chan reply, 1)
	go func() { replies <- r.call(ctx, path, body) }()
	return replies
}

// await has a deadline only so that a failure ends.
func (r *running) await(t *testing.T, holds func(health) bool) {
	t.Helper()
	require.Eventually(t, func() bool { return holds(r.health()) }, 2*time.Minute, time.Millisecond)
}

// exchange is a request, and what the library says to it.
type exchange struct{ path, body, want string }

// exchanges solves each of so many tasks, and grades its result, some other plans and a reply that is no answer.
func exchanges(tb testing.TB, tasks, size int) (all []exchange) {
	tb.Helper()
	add := func(path, body string, want any, err error) {
		require.NoError(tb, err)
		text, err := marshal(want)
		require.NoError(tb, err)
		all = append(all, exchange{path, body, string(text)})
	}
	for _, r := range brute.Seeds(tasks) {
		task := brute.Pick(r, brute.Travel, brute.Shopping)(r, size)
		text := brute.Shown{Value: task}.String()
		task, err := model.ParseTask([]byte(text))
		require.NoError(tb, err)
		result, err := oracle.Solve(tb.Context(), task, oracle.Options{})
		if _, refused := errors.AsType[*model.Error](err); refused { // a random objective may be unbounded
			continue
		}
		add("/v1/solve", solving(text), result, err)
		answers := []string{"Here it is:\n```json\n" + brute.Shown{Value: result}.String() + "\n```", "I give up."}
		for candidate := range brute.Candidates(task) {
			answers = append(answers, brute.Shown{Value: model.Answer{Task: task.ID, Plan: candidate.Plan()}}.String())
			if len(answers) == 7 {
				break
			}
		}
		for _, answer := range answers {
			grade, err := oracle.Grade(tb.Context(), task, model.ParseAnswer([]byte(answer)), oracle.Options{})
			add("/v1/grade", grading(text, quoted(answer)), grade, err)
		}
	}
	return all
}

func TestConcurrentClientsGetWhatTheLibrarySays(t *testing.T) {
	const clients, cacheBytes = 16, 200_000
	s := start(t, Config{CacheBytes: cacheBytes})
	all := exchanges(t, 60, 6)
	var group sync.WaitGroup
	for first := range clients {
		group.Go(func() {
			for i := first; i < len(all); i += clients {
				assert.Equal(t, all[i].want, s.call(t.Context(), all[i].path, all[i].body).body, all[i].body)
			}
		})
	}
	group.Wait()
	assert.Positive(t, s.health().CacheBytes)
	assert.LessOrEqual(t, s.health().CacheBytes, int64(cacheBytes))
}

func TestConcurrentRequestsSolveATaskOnceEvenWithNoCache(t *testing.T) {
	s := start(t, Config{CacheBytes: 1, Jobs: 1})
	require.True(t, s.searches.tryAcquire())
	var replies []<-chan reply
	for range 20 {
		replies = append(replies, s.begin(t.Context(), "/v1/grade", grading(lamp, cheap)))
	}
	slot := s.cache.borrow([]byte(lamp))
	s.await(t, func(health) bool {
		s.cache.mutex.Lock()
		defer s.cache.mutex.Unlock()
		return slot.users == len(replies)+1
	})
	s.cache.giveBack(slot)
	s.searches.release()
	for _, reply := range replies {
		assert.Contains(t, (<-reply).body, `"verdict":"pass"`)
	}
	assert.Equal(t, int64(1), s.health().SearchesBegun)
	assert.Zero(t, s.health().CachedTasks)
}

func TestCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	s := start(t, Config{CacheBytes: 3 * baseWeight}) // room for two
	for _, c := range []struct {
		id       int
		searches int64
	}{{1, 1}, {2, 2}, {1, 2}, {3, 3}, {1, 3}, {2, 4}} {
		require.Equal(t, http.StatusOK, s.call(t.Context(), "/v1/solve", solving(renamed(c.id))).code)
		require.Equal(t, c.searches, s.health().SearchesBegun, c)
	}
}

func TestConcurrentSearchDelaysNoCachedGradeAndEndsWithItsClient(t *testing.T) {
	s := start(t, Config{Jobs: 1})
	require.Contains(t, s.call(t.Context(), "/v1/grade", grading(lamp, cheap)).body, `"verdict":"pass"`)
	for _, slow := range []exchange{{path: "/v1/solve", body: solving(endless())}, {path: "/v1/batch/solve", body: batchOf(solving(endless()))}} {
		ctx, leave := context.WithCancel(t.Context())
		left := s.begin(ctx, slow.path, slow.body)
		s.await(t, func(h health) bool { return h.Searching == 1 }) // in the second round too: what was cut short is not kept
		assert.Contains(t, s.call(t.Context(), "/v1/grade", grading(lamp, dear)).body, `"failure":"objective"`)
		assert.Contains(t, s.call(t.Context(), "/v1/solve", solving(lamp)).body, `"status":"optimal"`)
		assert.Equal(t, 1, s.health().Searching)
		leave()
		assert.Zero(t, (<-left).code)
		s.await(t, func(h health) bool { return h.Searching == 0 && h.InFlight == 0 })
	}
}

func TestConcurrentOverloadIsRefusedAtOnce(t *testing.T) {
	s := start(t, Config{Jobs: 1, InFlight: 1})
	require.True(t, s.searches.tryAcquire())
	first := s.begin(t.Context(), "/v1/solve", solving(lamp))
	s.await(t, func(h health) bool { return h.InFlight == 1 })
	second := s.call(t.Context(), "/v1/solve", solving(lamp))
	assert.Equal(t, http.StatusServiceUnavailable, second.code, second.body)
	assert.Equal(t, "1", second.header.Get("Retry-After"))
	assert.Contains(t, s.call(t.Context(), "/health", "").body, `"in_flight":1`)
	s.searches.release()
	assert.Equal(t, http.StatusOK, (<-first).code)
}

func TestConcurrentShutdownFinishesWhatIsInFlight(t *testing.T) {
	s := start(t, Config{Jobs: 1, Grace: time.Hour})
	require.True(t, s.searches.tryAcquire())
	waiting := s.begin(t.Context(), "/v1/solve", solving(lamp))
	s.await(t, func(h health) bool { return h.InFlight == 1 })
	go func() { _ = s.stop() }()                                                                           // the cleanup checks its error
	s.await(t, func(health) bool { return s.listener.(*net.TCPListener).SetDeadline(time.Time{}) != nil }) // it is closed
	s.searches.release()
	assert.Contains(t, (<-waiting).body, `"status":"optimal"`)
}

func TestConcurrentShutdownRefusesWhatOutlastsTheGrace(t *testing.T) {
	s := start(t, Config{Jobs: 1})
	require.True(t, s.searches.tryAcquire())
	one := s.begin(t.Context(), "/v1/grade", grading(lamp, cheap))
	batch := s.begin(t.Context(), "/v1/batch/solve", batchOf(solving(lamp)))
	s.await(t, func(h health) bool { return h.InFlight == 2 })
	require.NoError(t, s.stop())
	assert.JSONEq(t, `{"code":503,"error":"the server is shutting down"}`, (<-one).body)
	assert.Equal(t, http.StatusServiceUnavailable, (<-batch).code)
}

func TestTasksAndAnswersMayBeText(t *testing.T) {
	s := start(t, Config{})
	yaml := quoted("version: 1\nid: lamp\nkind: shopping\nproducts: [{id: a, price: 5}]\nneeds: [{id: n}]\n")
	for body, want := range map[string]string{
		grading(lamp, cheap):                                                                      `"verdict":"pass"`,
		grading(quoted(lamp), quoted(cheap)):                                                      `"verdict":"pass"`,
		grading(yaml, quoted("So:\n```json\n"+cheap+"\n```\n")):                                   `"verdict":"pass"`,
		grading(lamp, `"\ud83d `+quoted("```\n" + cheap + "```")[1:]):                             `"verdict":"pass"`,
		grading(lamp, quoted("<think>"+dear+"</think>"+cheap)):                                    `"verdict":"pass"`,
		grading(lamp, `{"task":"lamp","id":"i","reply":`+quoted(`{"task":"lump",`+cheap[1:])+`}`): `"answer":"i","task_status":"optimal","verdict":"pass"`,
		grading(lamp, quoted(`{"task":"lump",`+cheap[1:])):                                        `"failure":"format"`,
		grading(lamp, quoted("<think>"+cheap)):                                                    `"failure":"format"`,
		grading(lamp, `""`):                                                                       `"failure":"format"`,
		grading(lamp, `null`):                                                                     `"failure":"format"`,
		grading(lamp, `{"plan":{},"plan":{}}`):                                                    `"failure":"format"`,
	} {
		assert.Contains(t, s.call(t.Context(), "/v1/grade", body).body, want, body)
	}
	assert.Equal(t, 2, s.health().CachedTasks)
}

func TestBatchKeepsABadRequestInItsPlace(t *testing.T) {
	s := start(t, Config{})
	requests := []string{grading(lamp, dear), grading(slip, cheap), `7`, grading(lamp, cheap)}
	var want []string
	for _, request := range requests {
		want = append(want, s.call(t.Context(), "/v1/grade", request).body)
	}
	assert.Equal(t, `{"responses":[`+strings.Join(want, ",")+`]}`, s.call(t.Context(), "/v1/batch/grade", batchOf(requests...)).body)
	assert.JSONEq(t, `{"responses":[]}`, s.call(t.Context(), "/v1/batch/grade", batchOf()).body)
}

func TestRefusalsNameThePlaceAndTheCause(t *testing.T) {
	s := start(t, Config{BodyBytes: 20_000})
	for _, c := range []struct {
		path, body string
		want       refusal
	}{
		{"/v1/solve", solving(slip), refusal{422, `task:1:44: budgt: unknown field; did you mean "budget"?`}},
		{"/v1/solve", solving(`""`), refusal{422, `task:1:1: the text is empty`}},
		{"/v1/solve", `{"task":`, refusal{400, `request: byte 8: unexpected EOF`}},
		{"/v1/solve", `[]`, refusal{400, `request: a request is a JSON object`}},
		{"/v1/solve", `null`, refusal{400, `request: "task" is missing`}},
		{"/v1/grade", solving(lamp), refusal{400, `request: "answer" is missing`}},
		{"/v1/grade", `{"tsak":1}`, refusal{400, `request: unknown field "tsak"; the fields are [task answer]`}},
		{"/v1/batch/solve", `{}`, refusal{400, `request: a batch is {"requests": [...]}`}},
		{"/v1/batch/solve", `{"requests":7}`, refusal{400, `request: a batch is {"requests": [...]}`}},
		{"/v1/batch/solve", `{"requests":[`, refusal{400, `request: byte 13: unexpected EOF`}},
		{"/v1/batch/solve", batchOf(strings.Repeat("0,", longestBatch) + "0"), refusal{413, `requests: a batch holds at most 4096`}},
		{"/v1/solve", strings.Repeat(" ", 20_001), refusal{413, `request: the body is over the limit of 20000 bytes`}},
		{"/v1/solve", "", refusal{405, `/v1/solve: use POST`}},
		{"/solve", "", refusal{404, `"/solve": there is no such path; /openapi.json lists them`}},
	} {
		got := s.call(t.Context(), c.path, c.body)
		var said refusal
		require.NoError(t, json.Unmarshal([]byte(got.body), &said), got.body)
		assert.Equal(t, c.want, said)
		assert.Equal(t, c.want.Code, got.code)
	}
	chunked := func(r *http.Request) { r.ContentLength = -1 }
	assert.Equal(t, http.StatusRequestEntityTooLarge, s.call(t.Context(), "/v1/solve", strings.Repeat(" ", 20_001), chunked).code)
	assert.Zero(t, s.health().CachedTasks)
}

func TestGuard(t *testing.T) {
	open := start(t, Config{})
	locked := start(t, Config{Token: "sesame"})
	host := func(name string) func(*http.Request) { return func(r *http.Request) { r.Host = name } }
	header := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	for i, c := range []struct {
		server *running
		change func(*http.Request)
		code   int
	}{
		{open, host("localhost:80"), 200},
		{open, host("[::1]"), 200},
		{open, host("localhost.example"), 403},
		{open, header("Origin", open.URL()), 200},
		{open, header("Origin", "https://page.example"), 403},
		{open, header("Origin", "null"), 403},
		{locked, header("Authorization", "Bearer sesame"), 200},
		{locked, header("Authorization", "Bearer sesam"), 401},
		{locked, header("Authorization", "Basic sesame"), 401},
		{locked, host("localhost"), 401},
	} {
		assert.Equal(t, c.code, c.server.call(t.Context(), "/v1/solve", solving(lamp), c.change).code, i)
	}
}

func TestAllowedHosts(t *testing.T) {
	var hosts []string
	for _, written := range []string{"Oracle.example", "other.example:8443", "2001:db8::1"} {
		host, err := HostName(written)
		require.NoError(t, err)
		hosts = append(hosts, host)
	}
	s := start(t, Config{AllowedHosts: hosts})
	for _, c := range []struct {
		host, origin string
		code         int
	}{
		{"oracle.example", "", 200},
		{"ORACLE.example.:443", "", 200},
		{"other.example", "", 200},
		{"[2001:db8::1]:80", "", 200},
		{"localhost", "", 200},
		{"oracle.example", "https://oracle.example", 200},
		{"oracle.example", "https://page.example", 403},
		{"page.oracle.example", "", 403},
	} {
		got := s.call(t.Context(), "/health", "", func(r *http.Request) {
			r.Host = c.host
			r.Header.Set("Origin", c.origin)
		})
		assert.Equal(t, c.code, got.code, c)
	}
}

func TestHeadAnswersWhereGetDoes(t *testing.T) {
	s := start(t, Config{})
	using := func(method string) func(*http.Request) { return func(r *http.Request) { r.Method = method } }
	for _, r := range s.routes() {
		get := s.call(t.Context(), r.path, "")
		head := s.call(t.Context(), r.path, "", using(http.MethodHead))
		assert.Equal(t, get.code, head.code, r.path)
		assert.Equal(t, get.header.Get("Content-Length"), head.header.Get("Content-Length"), r.path)
		assert.Empty(t, head.body, r.path)
	}
	assert.Equal(t, "GET, HEAD", s.call(t.Context(), "/health", "", using(http.MethodPut)).header.Get("Allow"))
}
