// Package mcpserver speaks the Model Context Protocol: for one episode, or for an assistant that plans for a person.
package mcpserver

import (
	"context"
	stdjson "encoding/json"
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// longestMessage is in bytes.
const longestMessage = 64 << 20

// Connection is to one client.
type Connection struct {
	In  io.Reader
	Out io.Writer
	// Version is the program's.
	Version string
}

func (c Connection) newServer(instructions string) *mcp.Server {
	return mcp.NewServer(&mcp.Implementation{Name: "planoracle", Version: c.Version}, &mcp.ServerOptions{Instructions: instructions})
}

// serve answers until the client leaves, or ctx ends.
func (c Connection) serve(ctx context.Context, server *mcp.Server) error {
	err := server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(c.In), Writer: unclosed{c.Out}, MaxLineLength: longestMessage})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// unclosed leaves the closing to the writer's owner.
type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// success has the value as text too, which is all that some clients show their model.
func success(value any) (*mcp.CallToolResult, error) {
	text, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}, StructuredContent: stdjson.RawMessage(text)}, nil
}

// failure goes to the model, where an error of the protocol would go only to its client.
func failure(cause string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: cause}}, IsError: true}
}
