package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/server"
)

const tokenVariable = "PLANORACLE_TOKEN"

// serving is a run of serve.
type serving struct {
	settings
	address, tokenFile                      string
	inFlight, bodyMegabytes, cacheMegabytes int
	grace                                   time.Duration
	episodes                                server.EpisodeLimits
	episodeMegabytes                        int
	withStdin                               bool
	allowedHosts                            []string
}

// addressLine tells a parent process where to call.
type addressLine struct {
	URL string `json:"url"`
}

func (a *app) serveCommand() *cobra.Command {
	var s serving
	command := &cobra.Command{
		Use:   "serve [flags]",
		Short: "Solve and grade over HTTP",
		Long: `Serve prints its address, and answers until it is interrupted.

  POST /v1/solve           /v1/batch/solve           a task's result
  POST /v1/grade           /v1/batch/grade           an answer's grade
  POST /v1/replan          /v1/batch/replan          the rest of a plan, under new facts
  POST /v1/adherence       /v1/batch/adherence       how closely a run kept to its plan
  POST /v1/episode/open    /v1/batch/episode/open    an episode's id, request and tools
  POST /v1/episode/call    /v1/batch/episode/call    the replies to a turn, or the grade
  POST /v1/episode/close   /v1/batch/episode/close   the grade of one that is given up
  GET  /health                                       the load
  GET  /openapi.json                                 a description of all these

An address other than loopback needs a token, in ` + tokenVariable + ` or in --token-file. Clients
then send "Authorization: Bearer TOKEN". On loopback, a request for any other host is refused;
behind a proxy, name the proxy's host with --allow-host.`,
		Example: `  planoracle serve
  planoracle serve --listen 127.0.0.1:0 --json --stop-with-stdin
  planoracle serve --listen :8642 --token-file token.txt
  planoracle serve --allow-host oracle.example.com --token-file token.txt`,
		Args: takes(),
		RunE: action(func(ctx context.Context, _ []string) error { return a.serve(ctx, &s) }),
	}
	s.register(command)
	flags := command.Flags()
	flags.Lookup("json").Usage = `print the address as {"url": "..."}`
	flags.Lookup("jobs").Usage = "how many searches may run at once (default: one for each core)"
	flags.BoolVar(&s.options.NoExplain, "no-explain", false, "leave out conflicts and repairs")
	flags.StringVar(&s.address, "listen", "127.0.0.1:8642", "the `HOST:PORT` to listen on; port 0 takes a free one")
	flags.StringVar(&s.tokenFile, "token-file", "", "a `FILE` with the token that clients must send (default: $"+tokenVariable+")")
	flags.StringArrayVar(&s.allowedHosts, "allow-host", nil, "on loopback, also answer requests for this `HOST`, as a proxy passes it on; may be repeated")
	flags.IntVar(&s.inFlight, "max-in-flight", 128, "the most requests at work or waiting; more are answered 503")
	flags.IntVar(&s.bodyMegabytes, "max-body", 16, "the most megabytes in a request; more are answered 413")
	flags.IntVar(&s.cacheMegabytes, "cache", 256, "the megabytes of tasks and their results to keep")
	flags.IntVar(&s.episodes.Count, "max-episodes", 10_000, "the most episodes that are open at once; more are answered 503")
	flags.IntVar(&s.episodeMegabytes, "episode-memory", 1000, "the most megabytes of tasks that open episodes hold; more are answered 503")
	flags.DurationVar(&s.episodes.Expiry, "episode-expiry", 30*time.Minute, "how long an episode stays open without a call")
	flags.DurationVar(&s.grace, "grace", 5*time.Second, "how long a shutdown waits for the requests in flight")
	flags.BoolVar(&s.withStdin, "stop-with-stdin", false, "shut down when standard input closes, as it does when a parent process ends")
	return command
}

func (a *app) serve(ctx context.Context, s *serving) error {
	config, err := s.config()
	if err != nil {
		return err
	}
	web, err := server.Listen(config)
	if errors.Is(err, server.ErrNoToken) {
		return fmt.Errorf("--listen %w; set %s or --token-file", err, tokenVariable)
	} else if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	tuneCollector(s.jobs*s.options.MemoryLimit + int(config.CacheBytes))
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if s.withStdin {
		go func() {
			_, _ = io.Copy(io.Discard, a.stdin) // a failure to read is as good as the end
			stop()
		}()
	}
	line := []byte("listening on " + web.URL() + "\n")
	if s.json {
		line = jsonLine(addressLine{web.URL()})
	}
	_, err = a.stdout.Write(line)
	if err != nil {
		stop()
	}
	a.endsBySignal = true
	return errors.Join(err, web.Serve(ctx))
}

func (s *serving) config() (server.Config, error) {
	const most = 1_000_000
	var hosts []string
	for _, written := range s.allowedHosts {
		host, err := server.HostName(written)
		if err != nil {
			return server.Config{}, fmt.Errorf("--allow-host: %w", err)
		}
		hosts = append(hosts, host)
	}
	token, err := s.token()
	switch {
	case s.inFlight < 1 || s.inFlight > most:
		err = fmt.Errorf("--max-in-flight must be from 1 to %d", most)
	case s.bodyMegabytes < 1 || s.bodyMegabytes > most:
		err = fmt.Errorf("--max-body must be from 1 to %d megabytes", most)
	case s.cacheMegabytes < 0 || s.cacheMegabytes > most:
		err = fmt.Errorf("--cache must be from 0 to %d megabytes", most)
	case s.episodes.Count < 1 || s.episodes.Count > most:
		err = fmt.Errorf("--max-episodes must be from 1 to %d", most)
	case s.episodeMegabytes < 1 || s.episodeMegabytes > most:
		err = fmt.Errorf("--episode-memory must be from 1 to %d megabytes", most)
	case s.episodes.Expiry <= 0:
		err = errors.New("--episode-expiry must be above 0")
	case s.grace < 0 || s.grace > 24*time.Hour:
		err = errors.New("--grace must be from 0 to 24h")
	}
	s.episodes.Bytes = int64(s.episodeMegabytes) * bytesPerMegabyte
	return server.Config{
		Options: s.options, Address: s.address, Token: token, AllowedHosts: hosts, Jobs: s.jobs, InFlight: s.inFlight, Grace: s.grace,
		BodyBytes: int64(s.bodyMegabytes) * 1e6, CacheBytes: int64(s.cacheMegabytes) * 1e6, Episodes: s.episodes,
	}, err
}

// token is never a flag's value, which anyone who lists the processes could read.
func (s *serving) token() (string, error) {
	place, token := tokenVariable, os.Getenv(tokenVariable)
	if s.tokenFile != "" {
		text, err := os.ReadFile(s.tokenFile)
		if err != nil {
			return "", fmt.Errorf("--token-file: %w", err)
		}
		place = s.tokenFile
		token = string(text)
	} else if token == "" {
		return "", nil
	}
	token = strings.TrimSpace(token)
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("%s: a token is one word of printable ASCII", place)
	}
	return token, nil
}
