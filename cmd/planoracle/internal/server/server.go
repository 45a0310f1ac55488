// Package server solves and grades over HTTP, within limits on memory and on work in flight.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/planoracle/planoracle/oracle"
)

// ErrNoToken refuses to listen beyond loopback with nothing to keep strangers out.
var ErrNoToken = errors.New("an address other than loopback needs a token")

// patience is how long a client may take to send its headers or a small body, or to read a response.
const patience = time.Minute

// Config is what a server is told. Jobs and InFlight must be positive.
type Config struct {
	oracle.Options
	// Address is a host and a port. Port 0 takes a free one.
	Address string
	// Token, unless it is empty, must come with every request.
	Token string
	// AllowedHosts are the names, as HostName gives them, that a request to loopback may have in Host beside loopback's own.
	AllowedHosts []string
	// Jobs is how many searches may run at once, and InFlight how many requests may be at work or waiting.
	Jobs, InFlight        int
	BodyBytes, CacheBytes int64
	Episodes              EpisodeLimits
	// Grace is how long a shutdown waits for the requests in flight.
	Grace time.Duration
}

// Server is bound to its address, and answers once Serve is called.
type Server struct {
	config   Config
	listener net.Listener
	loopback bool
	cache    *cache
	episodes *episodes
	// A task is first solved under searches. All else is done under checks, and so never queues behind such a search.
	inFlight, searches, checks semaphore
	searchesBegun              atomic.Int64
	// uploadBytes is what the bodies on their way hold.
	uploadBytes atomic.Int64
}

// Listen binds the address.
func Listen(config Config) (*Server, error) {
	address, err := net.ResolveTCPAddr("tcp", config.Address)
	if err != nil {
		return nil, err
	}
	if !address.IP.IsLoopback() && config.Token == "" {
		return nil, fmt.Errorf("%q: %w", config.Address, ErrNoToken)
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return nil, err
	}
	s := newServer(config)
	s.listener = listener
	s.loopback = address.IP.IsLoopback()
	return s, nil
}

func newServer(config Config) *Server {
	cache := newCache(config.CacheBytes)
	return &Server{
		config: config, cache: cache, episodes: newEpisodes(cache, config.Episodes),
		inFlight: make(semaphore, config.InFlight), searches: make(semaphore, config.Jobs), checks: make(semaphore, config.Jobs),
	}
}

// URL has the port that was bound.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() }

// Serve answers until ctx ends. Requests in flight then have the grace to finish, and after that are answered 503.
func (s *Server) Serve(ctx context.Context) error {
	work, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWork()
	web := &http.Server{
		Handler:     s.handler(),
		BaseContext: func(net.Listener) context.Context { return work },
		ReadTimeout: patience, MaxHeaderBytes: 64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	defer time.AfterFunc(s.config.Grace, stopWork).Stop()
	const toAnswer = 2 * time.Second
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.config.Grace+toAnswer)
	defer cancel()
	_ = web.Shutdown(last) // a client that is still sending or reading is cut off by Close
	<-failed
	return web.Close()
}
