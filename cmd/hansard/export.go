package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"github.com/hansard-db/hansard/client"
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
	return c.Server.run(func(server *caller) error { return c.export(ctx, server) })
}

func (c *exportCommand) export(ctx context.Context, server *caller) error {
	content, err := server.Export(ctx, client.ExportOptions{Format: c.Format, ConversationID: c.ConversationID})
	if err != nil {
		return err
	}
	defer content.Close()
	if c.Out == "" || c.Out == "-" {
		_, err = io.Copy(os.Stdout, content)
		return err
	}
	size, err := saveWhole(c.Out, content)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", c.Out, err)
	}
	err = server.setReply(map[string]any{"path": c.Out, "bytes": size})
	return server.show(err, func() { fmt.Printf("wrote %s (%s)\n", printable(c.Out), humanize.IBytes(uint64(size))) })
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
