package server

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/batch"
)

const (
	// longestBatch keeps a body of tiny requests from making a vast response.
	longestBatch = 4096
	// workersPerJob lets a batch reach its next task while a group of answers waits for one search.
	workersPerJob = 16
)

type batchRequest struct {
	Requests requestList `json:"requests"`
}

type batchResponse struct {
	// Responses has an output or a refusal for each request, in order.
	Responses []jsontext.Value `json:"responses"`
}

type requestList []jsontext.Value

// UnmarshalJSONFrom stops reading at the limit.
func (l *requestList) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if open, err := dec.ReadToken(); err != nil || open.Kind() != '[' {
		return errors.Join(err, errors.New("no list"))
	}
	for *l = (requestList{}); dec.PeekKind() != ']'; {
		value, err := dec.ReadValue()
		if err != nil {
			return err
		}
		if len(*l) == longestBatch {
			return refuse(http.StatusRequestEntityTooLarge, "requests: a batch holds at most %d", longestBatch)
		}
		*l = append(*l, value.Clone())
	}
	_, err := dec.ReadToken()
	return err
}

// answerBatch keeps a bad request in its place, and still answers the others.
func (o operation) answerBatch(ctx context.Context, s *Server, body []byte) (jsontext.Value, error) {
	var in batchRequest
	if err := json.Unmarshal(body, &in, tolerant, json.RejectUnknownMembers(true)); err != nil || in.Requests == nil {
		return nil, malformed(err, `a batch is {"requests": [...]}`)
	}
	var out batchResponse
	workers := max(1, min(len(in.Requests), workersPerJob*s.config.Jobs))
	err := batch.Run(ctx, workers, slices.Values(in.Requests), func(ctx context.Context, body jsontext.Value) jsontext.Value {
		output, err := o.answer(ctx, s, body)
		if err != nil {
			return refusalOf(err).body()
		}
		return output
	}, func(output jsontext.Value) error {
		out.Responses = append(out.Responses, output)
		return nil
	})
	err = errors.Join(err, ctx.Err())
	if err != nil {
		return nil, err
	}
	return marshal(out)
}
