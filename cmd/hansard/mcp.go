package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/release"
)

type mcpCommand struct {
	Server    userRemote `embed:""`
	Namespace string     `placeholder:"NS" help:"The namespace for calls that name none; \"default\" without it."`
	Actor     string     `placeholder:"NAME" help:"The agent's name, recorded with each change."`
}

// Run offers the server's own tools on standard input and output, so the two transports cannot differ.
func (c *mcpCommand) Run(ctx context.Context) error {
	if c.Server.Remote.Key == "" {
		return errNoCredential
	}
	up := &upstream{command: c}
	session, err := up.connect(ctx)
	if err != nil {
		return err
	}
	greeting := session.InitializeResult()
	server := mcp.NewServer(&mcp.Implementation{Name: "hansard", Version: release.Version()}, &mcp.ServerOptions{Instructions: greeting.Instructions})
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		server.AddTool(tool, up.forward)
	}
	if err := server.Run(ctx, &mcp.StdioTransport{}); ctx.Err() == nil && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// upstream is the session with the server. One that has failed is replaced, so an agent outlives a restart.
type upstream struct {
	command *mcpCommand

	mu      sync.Mutex
	session *mcp.ClientSession
}

func (u *upstream) connect(ctx context.Context) (session *mcp.ClientSession, err error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.session == nil {
		query := url.Values{"namespace": {u.command.Namespace}, "actor": {u.command.Actor}}
		transport := &mcp.StreamableClientTransport{
			Endpoint: u.command.Server.Remote.address() + "/mcp?" + query.Encode(), HTTPClient: &http.Client{Transport: u}, DisableStandaloneSSE: true,
		}
		u.session, err = mcp.NewClient(&mcp.Implementation{Name: "hansard mcp", Version: release.Version()}, nil).Connect(context.WithoutCancel(ctx), transport, nil)
	}
	return u.session, plainCause(err)
}

func (u *upstream) drop(failed *mcp.ClientSession) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.session == failed {
		u.session = nil
		go failed.Close() //nolint:errcheck // It waits for other calls, and has failed already.
	}
}

// forward never repeats a call: a write whose reply was lost may have been stored.
func (u *upstream) forward(ctx context.Context, request *mcp.CallToolRequest) (result *mcp.CallToolResult, err error) {
	session, err := u.connect(ctx)
	if err == nil {
		params := &mcp.CallToolParams{Name: request.Params.Name}
		if len(request.Params.Arguments) > 0 {
			params.Arguments = request.Params.Arguments
		}
		if result, err = session.CallTool(ctx, params); err != nil {
			u.drop(session)
		}
	}
	if err != nil {
		result = &mcp.CallToolResult{}
		result.SetError(plainCause(err))
		return result, nil
	}
	return &mcp.CallToolResult{Content: result.Content, StructuredContent: result.StructuredContent, IsError: result.IsError}, nil
}

// failure is why a request got no answer from MCP, in words for a person.
type failure struct{ error }

func plainCause(err error) error {
	if cause, ok := errors.AsType[failure](err); ok {
		return cause.error
	}
	return err
}

// RoundTrip adds the credential, and keeps the cause of a refusal, which the SDK would reduce to its status.
func (u *upstream) RoundTrip(request *http.Request) (*http.Response, error) {
	server := u.command.Server
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(server.Remote.Key))
	if server.User != "" {
		request.Header.Set("Hansard-User", url.PathEscape(server.User))
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, failure{fmt.Errorf("no answer from %s (%w); start \"hansard serve\", or check --url", server.Remote.URL, err)}
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	defer response.Body.Close()
	var reply struct {
		Error *chat.Error `json:"error"`
	}
	switch {
	case json.UnmarshalRead(io.LimitReader(response.Body, 1<<20), &reply) != nil || reply.Error == nil:
		return nil, failure{fmt.Errorf("%s answered %s; check --url", server.Remote.URL, response.Status)}
	case reply.Error.Field == "Hansard-User" && server.User == "":
		return nil, failure{errNoUser}
	}
	return nil, failure{reply.Error}
}
