package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model"
)

// refusal is the body of every response but a success, and stands in a batch for a request that failed.
type refusal struct {
	Code    int    `json:"code"`
	Message string `json:"error"`
}

func (r *refusal) Error() string { return r.Message }

func (r *refusal) body() jsontext.Value {
	body, _ := marshal(r) // a number and a string always marshal
	return body
}

func refuse(code int, format string, args ...any) *refusal {
	return &refusal{code, fmt.Sprintf(format, args...)}
}

func refusalOf(err error) *refusal {
	if known, ok := errors.AsType[*refusal](err); ok {
		return known
	}
	if errors.Is(err, context.Canceled) { // if the client has left, nobody reads this
		return refuse(http.StatusServiceUnavailable, "the server is shutting down")
	}
	if fault, ok := errors.AsType[*model.Error](err); ok {
		return refuse(http.StatusUnprocessableEntity, "%v", fault)
	}
	return refuse(http.StatusInternalServerError, "%v", err)
}

// marshal writes what the commands do with --json.
func marshal(v any) (jsontext.Value, error) {
	return json.Marshal(v, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

// respond sends the body or, if there is one, the error. There is nobody to tell of a failure to send.
func respond(w http.ResponseWriter, body jsontext.Value, err error) {
	code := http.StatusOK
	if err != nil {
		refusal := refusalOf(err)
		code = refusal.Code
		body = refusal.body()
	}
	if code == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
	// Server.WriteTimeout would count the search too.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(patience))
	w.WriteHeader(code)
	_, _ = w.Write(append(body, '\n'))
}
