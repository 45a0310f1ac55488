package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

// browser drives one tab of Chromium by the DevTools protocol, over a pair of pipes.
type browser struct {
	t       *testing.T
	out     *os.File
	replies *bufio.Reader
	calls   int
	session string
	loaded  bool
}

// params and reply hold the fields of the few methods that are used.
type params struct {
	URL        string `json:"url,omitzero"`
	Target     string `json:"targetId,omitzero"`
	Flatten    bool   `json:"flatten,omitzero"`
	Expression string `json:"expression,omitzero"`
	Text       string `json:"text,omitzero"`
	Width      int    `json:"width,omitzero"`
	Height     int    `json:"height,omitzero"`
	Scale      int    `json:"deviceScaleFactor,omitzero"`
	Mobile     *bool  `json:"mobile,omitzero"`
}

type reply struct {
	TargetID, SessionID string
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

type message struct {
	ID      int             `json:"id"`
	Session string          `json:"sessionId,omitzero"`
	Method  string          `json:"method"`
	Params  params          `json:"params"`
	Result  reply           `json:"result,omitzero"`
	Error   json.RawMessage `json:"error,omitzero"`
}

func newBrowser(t *testing.T) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("the report is tested in a browser, and there is no chromium on PATH")
	}
	// Chromium's helpers outlive it for a moment, and t.TempDir would fail the test on a file that they still write.
	profile, err := os.MkdirTemp("", "chromium") //nolint:usetesting // see above
	require.NoError(t, err)
	command := exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--disable-gpu",
		"--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync")
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox") // it will not start as root otherwise
	}
	theirIn, out, err := os.Pipe()
	require.NoError(t, err)
	in, theirOut, err := os.Pipe()
	require.NoError(t, err)
	command.ExtraFiles = []*os.File{theirIn, theirOut}
	require.NoError(t, command.Start())
	_, _ = theirIn.Close(), theirOut.Close()
	t.Cleanup(func() { // it ends when its pipe does
		_ = out.Close()
		_ = in.Close()
		_ = command.Wait()
		_ = os.RemoveAll(profile)
	})

	b := &browser{t: t, out: out, replies: bufio.NewReader(in)}
	tab := b.call("Target.createTarget", params{URL: "about:blank"}).TargetID
	b.session = b.call("Target.attachToTarget", params{Target: tab, Flatten: true}).SessionID
	b.call("Page.enable", params{})
	return b
}

func (b *browser) call(method string, p params) reply {
	b.t.Helper()
	b.calls++
	request, err := json.Marshal(message{ID: b.calls, Session: b.session, Method: method, Params: p})
	require.NoError(b.t, err)
	_, err = b.out.Write(append(request, 0))
	require.NoError(b.t, err)
	for {
		if m := b.receive(); m.ID == b.calls {
			require.Empty(b.t, string(m.Error)+string(m.Result.ExceptionDetails), "%s %+v", method, p)
			return m.Result
		}
	}
}

func (b *browser) receive() (m message) {
	b.t.Helper()
	raw, err := b.replies.ReadBytes(0)
	require.NoError(b.t, err, "chromium has ended")
	require.NoError(b.t, json.Unmarshal(raw[:len(raw)-1], &m))
	b.loaded = b.loaded || m.Method == "Page.loadEventFired"
	return m
}

func (b *browser) open(path string) {
	b.t.Helper()
	address := (&url.URL{Scheme: "file", Path: path}).String()
	b.call("Page.navigate", params{URL: address})
	for { // the page before may report its own load late
		b.loaded = false
		if b.eval(`location.href + " " + document.readyState`) == address+" complete" {
			return
		}
		for !b.loaded {
			b.receive()
		}
	}
}

// eval runs a script whose value is a string, or nothing.
func (b *browser) eval(script string) string {
	b.t.Helper()
	return b.call("Runtime.evaluate", params{Expression: script}).Result.Value
}

func (b *browser) text(selector string) string {
	b.t.Helper()
	return b.eval(fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

// each gives a string for each element that a selector finds, by a script in which the element is e.
func (b *browser) each(selector, script string) (values []string) {
	b.t.Helper()
	list := b.eval(fmt.Sprintf("JSON.stringify([...document.querySelectorAll(%q)].map(e => String(%s)))", selector, script))
	require.NoError(b.t, json.Unmarshal([]byte(list), &values))
	return values
}

func (b *browser) texts(selector string) []string {
	b.t.Helper()
	return b.each(selector, "e.textContent")
}

// choose picks an option of a list, which must have it.
func (b *browser) choose(selector, option string) {
	b.t.Helper()
	const script = `{ const list = document.querySelector(%q); list.value = %q; list.dispatchEvent(new Event("input", {bubbles: true})); list.value }`
	require.Equal(b.t, option, b.eval(fmt.Sprintf(script, selector, option)))
}

// in is the same tab, for a subtest.
func (b *browser) in(t *testing.T) *browser {
	outer := b.t
	b.t = t
	t.Cleanup(func() { b.t = outer })
	return b
}

// search types over what the filter holds.
func (b *browser) search(words string) {
	b.t.Helper()
	b.eval(`{ const box = document.querySelector("#search"); box.focus(); box.select() }`)
	b.call("Input.insertText", params{Text: words})
}
