package server

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// route is a path, how it is served, and how it is described.
type route struct {
	method, path string
	serve        http.HandlerFunc
	description  endpoint
}

func (s *Server) routes() []route {
	routes := []route{
		{http.MethodGet, "/health", s.serveHealth, describe("health", "Tell the server's load", nil, healthSchema)},
		{http.MethodGet, "/openapi.json", s.serveOpenAPI, describe("openapi", "Give this description", nil, &schema{Type: "object"})},
	}
	for _, o := range operations {
		routes = append(routes,
			route{http.MethodPost, "/v1/" + o.name, s.limited(o.answer), o.describe()},
			route{http.MethodPost, "/v1/batch/" + o.name, s.limited(o.answerBatch), o.describeBatch()})
	}
	return routes
}

// handler does without a ServeMux, whose refusals are not JSON.
func (s *Server) handler() http.Handler {
	routes := s.routes()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		i := slices.IndexFunc(routes, func(route route) bool { return route.path == r.URL.Path })
		switch err := s.admit(w, r); {
		case err != nil:
			respond(w, nil, err)
		case i < 0:
			respond(w, nil, refuse(http.StatusNotFound, "%.100q: there is no such path; /openapi.json lists them", r.URL.Path))
		case !slices.Contains(routes[i].methods(), r.Method):
			w.Header().Set("Allow", strings.Join(routes[i].methods(), ", "))
			respond(w, nil, refuse(http.StatusMethodNotAllowed, "%s: use %s", routes[i].path, routes[i].method))
		default:
			routes[i].serve(w, r)
		}
	})
}

// methods are those that the route answers. net/http leaves out the body of a response to HEAD.
func (r route) methods() []string {
	if r.method == http.MethodGet {
		return []string{http.MethodGet, http.MethodHead}
	}
	return []string{r.method}
}

// limited gives a request its place in flight only once the body is there, so that an upload that stalls holds none.
func (s *Server) limited(answer func(context.Context, *Server, []byte) (jsontext.Value, error)) http.HandlerFunc {
	full := refuse(http.StatusServiceUnavailable, "the server is at its limit of %d requests in flight; try again", s.config.InFlight)
	return func(w http.ResponseWriter, r *http.Request) {
		if s.inFlight.isFull() {
			w.Header().Set("Connection", "close") // or net/http would wait for the body before it answers
			respond(w, nil, full)
			return
		}
		body, err := s.readBody(w, r)
		if err != nil {
			respond(w, nil, err)
			return
		}
		if !s.inFlight.tryAcquire() {
			respond(w, nil, full)
			return
		}
		defer s.inFlight.release()
		output, err := answer(r.Context(), s, body)
		respond(w, output, err)
	}
}
