package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/go-json-experiment/json"
)

type exportCommand struct {
	Server         userRemote `embed:""`
	Out            string     `short:"o" placeholder:"PATH" help:"The file to write. Without it, the export goes to standard output."`
	Format         string     `env:"-" default:"zip" enum:"zip,jsonl,markdown" help:"zip, jsonl or markdown. Only a ZIP has the attachments."`
	ConversationID string     `placeholder:"ID" help:"Export only this conversation."`
}

func (c *exportCommand) Run(ctx context.Context) error {
	if c.Out == "" && c.Format == "zip" && isTerminal(os.Stdout) {
		c.Out = "hansard-export.zip"
	}
	query := url.Values{"format": {c.Format}, "conversation_id": {c.ConversationID}}
	response, err := c.Server.Remote.open(ctx, request{method: http.MethodGet, path: "/v1/export?" + query.Encode(), user: c.Server.User})
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		body, _ := io.ReadAll(io.LimitReader(response.Body, 1<<20))
		return c.Server.Remote.refusal(response, body)
	}
	if c.Out == "" || c.Out == "-" {
		_, err = io.Copy(os.Stdout, response.Body)
		return err
	}
	size, err := saveWhole(c.Out, response.Body)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", c.Out, err)
	}
	reply, err := json.Marshal(map[string]any{"path": c.Out, "bytes": size}, json.Deterministic(true))
	return c.Server.Remote.show(append(reply, '\n'), err, func() { fmt.Printf("wrote %s (%s)\n", printable(c.Out), humanize.IBytes(uint64(size))) })
}

// saveWhole leaves any file that is at the path alone unless all of the new one arrives.
func saveWhole(path string, source io.Reader) (size int64, err error) {
	file, err := os.CreateTemp(filepath.Dir(path), ".hansard-export-")
	if err != nil {
		return 0, err
	}
	defer os.Remove(file.Name())
	size, err = io.Copy(file, source)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return 0, err
	}
	return size, os.Rename(file.Name(), path)
}
