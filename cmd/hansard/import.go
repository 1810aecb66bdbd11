package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/hansard-db/hansard/client"
)

type importCommand struct {
	Server    userRemote `embed:""`
	Files     []string   `arg:"" name:"file" help:"An export: a file, a ZIP or a folder."`
	Format    string     `placeholder:"NAME" help:"The files' format. Without it, it is found from their content."`
	Timezone  string     `placeholder:"ZONE" help:"For times without a zone, such as Europe/Paris. Without it, UTC."`
	DateOrder string     `placeholder:"ORDER" help:"For WhatsApp's dates: dmy, mdy or ymd."`
	Extract   bool       `help:"Also learn memory entries from the imported messages."`
	Embed     bool       `help:"Also send them to the server's embeddings endpoint."`
}

func (c *importCommand) Run(ctx context.Context) error {
	return c.Server.run(func(server *caller) error { return c.importAll(ctx, server) })
}

// importAll goes on after a file that fails, and fails at the end if any part of any file did.
func (c *importCommand) importAll(ctx context.Context, server *caller) error {
	failures, paths := 0, withInnerZIPs(c.Files)
	for _, path := range paths {
		job, err := c.importFile(ctx, server, path)
		if err := server.show(err, func() { describeImport(path, job) }); err != nil {
			if len(paths) == 1 || ctx.Err() != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "hansard: %s: %s\n", printable(path), printable(c.Server.Remote.explain(err).Error()))
		}
		if job.Status != "done" || len(job.Errors) > 0 {
			failures++
		}
	}
	if failures > 0 {
		return fmt.Errorf("%s not imported whole", english.Plural(failures, "file was", "files were"))
	}
	return nil
}

func (c *importCommand) importFile(ctx context.Context, server *caller, path string) (job client.Import, err error) {
	file, err := os.Open(path)
	if err != nil {
		return job, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return job, err
	}
	var content io.Reader = file
	if info.IsDir() {
		zipped := zipFolder(path)
		defer zipped.Close()
		content = zipped
	}
	job, err = server.StartImport(ctx, content, client.StartImportOptions{
		Name: filepath.Base(path), Format: c.Format, Timezone: c.Timezone, DateOrder: c.DateOrder, Extract: c.Extract, Embed: c.Embed,
	})
	if err != nil {
		return job, err
	}
	return c.follow(ctx, server, job.ID)
}

// follow polls an import until it ends.
func (c *importCommand) follow(ctx context.Context, server *caller, id string) (job client.Import, err error) {
	progress := isTerminal(os.Stderr) && !c.Server.Remote.JSON
	if progress {
		defer fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	for wait := 10 * time.Millisecond; ; wait = min(2*wait, 500*time.Millisecond) {
		select {
		case <-ctx.Done():
			return job, errors.New("stopped waiting; the import goes on in the server as " + id)
		case <-time.After(wait):
		}
		job, err = server.GetImport(ctx, id)
		if err != nil || job.Status != "running" {
			return job, err
		}
		if progress {
			fmt.Fprintf(os.Stderr, "\r\x1b[Kimporting: %s", describeCounts(job))
		}
	}
}

func describeCounts(counts client.Import) string {
	text := english.Plural(int(counts.Conversations), "conversation", "") + ", " + english.Plural(int(counts.Messages), "message", "")
	if counts.Entries > 0 {
		text += ", " + english.Plural(int(counts.Entries), "entry", "entries")
	}
	if counts.Tasks > 0 {
		text += ", " + english.Plural(int(counts.Tasks), "task", "")
	}
	if counts.Attachments > 0 {
		text += ", " + english.Plural(int(counts.Attachments), "attachment", "")
	}
	return text
}

func describeImport(path string, job client.Import) {
	fmt.Printf("%s: added %s", printable(path), describeCounts(job))
	if job.Skipped > 0 {
		fmt.Printf("; skipped %s", english.Plural(int(job.Skipped), "conversation", ""))
		if len(job.Errors) == 0 {
			fmt.Print(" with nothing new")
		}
	}
	fmt.Println()
	for _, note := range job.Notes {
		fmt.Println("  note:", printable(note))
	}
	for _, problem := range job.Errors {
		fmt.Fprintf(os.Stderr, "  %s: %s\n", printable(problem.Where), printable(problem.Message))
	}
}
