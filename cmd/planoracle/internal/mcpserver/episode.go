package mcpserver

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/episode"
)

// Episode is one that has begun.
type Episode interface {
	Play(turn []byte) []episode.Reply
	IsOver() bool
	Grade(context.Context) (*model.Grade, error)
}

// player lets one call at the episode at a time. The protocol has no turns, so each call is one.
type player struct {
	mutex   sync.Mutex
	episode Episode
}

type call struct {
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

type ending struct {
	Grade *model.Grade `json:"grade"`
}

// ServeEpisode gives the request as the server's instructions and, for clients that do not show those, as a prompt.
func (c Connection) ServeEpisode(ctx context.Context, opening episode.Opening, e Episode) error {
	p := &player{episode: e}
	server := c.newServer(opening.Request)
	for _, tool := range opening.Tools {
		server.AddTool(&mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Parameters}, p.call)
	}
	server.AddPrompt(&mcp.Prompt{Name: "request", Description: "What the user wants."}, func(context.Context, *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: opening.Request}}}}, nil
	})
	// A call of a tool that is not there must count, and be answered, as any bad call is.
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			call, isCall := request.(*mcp.CallToolRequest)
			if isCall && call.Params != nil && !slices.ContainsFunc(opening.Tools, func(t episode.Tool) bool { return t.Name == call.Params.Name }) {
				return p.call(ctx, call)
			}
			return next(ctx, method, request)
		}
	})
	err := c.serve(ctx, server)
	p.mutex.Lock() // so that no call is at work when the caller writes the log
	defer p.mutex.Unlock()
	return err
}

func (p *player) call(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	turn, err := json.Marshal(call{request.Params.Name, request.Params.Arguments})
	if err != nil {
		return nil, err
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.episode.IsOver() {
		return failure("the episode is over"), nil
	}
	replies := p.episode.Play(turn)
	switch {
	case p.episode.IsOver():
		grade, err := p.episode.Grade(ctx)
		if err != nil {
			return nil, err
		}
		return success(ending{grade})
	case replies[0].Error != "":
		return failure(replies[0].Error), nil
	}
	return success(replies[0].Result)
}
