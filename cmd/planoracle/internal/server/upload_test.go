package server

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pipes is a listener in memory, so that the server's deadlines follow the clock of synctest.
type pipes struct {
	accepted chan net.Conn
	closed   chan struct{}
}

func (p pipes) Accept() (net.Conn, error) {
	select {
	case connection := <-p.accepted:
		return connection, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p pipes) Close() error   { close(p.closed); return nil }
func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }

// startOnPipes has one place in flight, and so room for a megabyte of uploads.
func startOnPipes(t *testing.T) *Server {
	s := newServer(Config{Jobs: 1, InFlight: 1, BodyBytes: 1e6})
	s.listener = pipes{make(chan net.Conn), make(chan struct{})}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-ended)
		time.Sleep(time.Second) // net/http lingers over a connection that it closes
	})
	return s
}

// sending posts the lamp, padded to size. It sends so many pieces of it, with a pause before each but the first.
func sending(t *testing.T, s *Server, size, pieceSize, pieces int, pause time.Duration) (status <-chan int) {
	client, server := net.Pipe()
	s.listener.(pipes).accepted <- server
	body := solving(lamp) + strings.Repeat(" ", size-len(solving(lamp)))
	go func() {
		_, err := fmt.Fprintf(client, "POST /v1/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", size)
		for i := 0; i < pieces && err == nil; i++ {
			if i > 0 {
				time.Sleep(pause)
			}
			_, err = io.WriteString(client, body[i*pieceSize:(i+1)*pieceSize])
		}
	}()
	code := make(chan int, 1)
	go func() {
		defer close(code)
		response, err := http.ReadResponse(bufio.NewReader(client), nil)
		if assert.NoError(t, err) {
			assert.NoError(t, response.Body.Close())
			assert.NoError(t, client.Close())
			code <- response.StatusCode
		}
	}()
	synctest.Wait()
	return code
}

func TestAStalledUploadHoldsNoPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, began := startOnPipes(t), time.Now()
		silent := sending(t, s, 1000, 0, 0, 0)
		stalled := sending(t, s, 1000, 10, 1, 0)
		assert.Equal(t, http.StatusOK, <-sending(t, s, 1000, 1000, 1, 0))
		assert.Zero(t, time.Since(began))
		assert.Equal(t, http.StatusRequestTimeout, <-silent)
		assert.Equal(t, http.StatusRequestTimeout, <-stalled)
		assert.Equal(t, longestStall, time.Since(began))
	})
}

func TestUploadsShareTheirRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startOnPipes(t)
		stalled := sending(t, s, 1e6, 999_999, 1, 0)
		assert.Equal(t, http.StatusServiceUnavailable, <-sending(t, s, 500_000, 500_000, 1, 0))
		assert.Equal(t, http.StatusOK, <-sending(t, s, freeBytes, freeBytes, 1, 0))
		assert.Equal(t, http.StatusRequestTimeout, <-stalled)
		assert.Equal(t, http.StatusOK, <-sending(t, s, 1e6, 1e6, 1, 0))
		assert.Zero(t, s.uploadBytes.Load())
	})
}

func TestASlowUploadMayOutlastPatienceButATrickleMayNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startOnPipes(t)
		assert.Equal(t, http.StatusOK, <-sending(t, s, 1e6, 50_000, 20, 7*time.Second)) // 133 s, of 60 + 95
		began := time.Now()
		assert.Equal(t, http.StatusRequestTimeout, <-sending(t, s, 1000, 1, 1000, 700*time.Millisecond))
		assert.Equal(t, patience, time.Since(began).Truncate(time.Second))
	})
}

func TestWorkMayOutlastTheDeadlineOfItsUpload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startOnPipes(t)
		require.True(t, s.searches.tryAcquire())
		waiting := sending(t, s, 1000, 1000, 1, 0)
		time.Sleep(time.Hour)
		s.searches.release()
		assert.Equal(t, http.StatusOK, <-waiting)
	})
}
