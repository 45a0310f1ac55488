package server

import (
	"errors"
	"io"
	"net/http"
	"os"
	"time"
)

const (
	// longestStall is how long a body may bring nothing.
	longestStall = 10 * time.Second
	// Beyond patience, a body gets timePerByte for what it has brought: 10 kB a second keeps it going.
	timePerByte = 100 * time.Microsecond
	// freeBytes of a body are not counted, as its headers are not, so that large uploads never keep a small request out.
	freeBytes = 64 << 10
)

var errNoRoom = errors.New("no room for the body")

// upload is a body on its way. It holds no place in flight, but its bytes count against the room that all uploads share.
type upload struct {
	server     *Server
	body       io.Reader
	connection *http.ResponseController
	began      time.Time
	received   int64
	counted    int64
}

func (u *upload) Read(p []byte) (int, error) {
	allowed := patience + time.Duration(u.received)*timePerByte
	wait := min(longestStall, allowed-time.Since(u.began))
	if err := u.connection.SetReadDeadline(time.Now().Add(wait)); err != nil {
		return 0, err
	}
	n, err := u.body.Read(p)
	u.received += int64(n)
	more := max(0, u.received-freeBytes) - u.counted
	u.counted += more
	room := int64(u.server.config.InFlight) * u.server.config.BodyBytes
	if more > 0 && u.server.uploadBytes.Add(more) > room {
		return n, errNoRoom
	}
	return n, err
}

func (s *Server) readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	limit := s.config.BodyBytes
	if r.ContentLength > limit {
		return nil, bodyTooLong(limit)
	}
	u := &upload{server: s, body: http.MaxBytesReader(w, r.Body, limit), connection: http.NewResponseController(w), began: time.Now()}
	body, err := io.ReadAll(u)
	s.uploadBytes.Add(-u.counted)
	if err == nil {
		return body, u.connection.SetReadDeadline(time.Time{}) // or its passing would cancel the work
	}
	w.Header().Set("Connection", "close") // or net/http would wait for the rest before it answers
	_, tooLong := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLong:
		return nil, bodyTooLong(limit)
	case errors.Is(err, errNoRoom):
		return nil, refuse(http.StatusServiceUnavailable, "the server has no room for more uploads; try again")
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refuse(http.StatusRequestTimeout, "request: the body stalled, or came too slowly, after %d bytes", u.received)
	}
	return nil, refuse(http.StatusBadRequest, "request: %v", err)
}

func bodyTooLong(limit int64) error {
	return refuse(http.StatusRequestEntityTooLarge, "request: the body is over the limit of %d bytes", limit)
}
