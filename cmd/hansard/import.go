package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/hansard-db/hansard/internal/chat"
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

// Run goes on after a file that fails, and fails at the end if any part of any file did.
func (c *importCommand) Run(ctx context.Context) error {
	failures, paths := 0, withInnerZIPs(c.Files)
	for _, path := range paths {
		job, reply, err := c.importFile(ctx, path)
		if err := c.Server.Remote.show(reply, err, func() { describeImport(path, job) }); err != nil {
			if len(paths) == 1 || ctx.Err() != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "hansard: %s: %s\n", printable(path), printable(err.Error()))
		}
		if job.Status != chat.ImportDone || len(job.Errors) > 0 {
			failures++
		}
	}
	if failures > 0 {
		return fmt.Errorf("%s not imported whole", english.Plural(failures, "file was", "files were"))
	}
	return nil
}

func (c *importCommand) importFile(ctx context.Context, path string) (job chat.Import, reply []byte, err error) {
	file, err := os.Open(path)
	if err != nil {
		return job, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return job, nil, err
	}
	query := url.Values{
		"name": {filepath.Base(path)}, "format": {c.Format}, "timezone": {c.Timezone}, "date_order": {c.DateOrder},
		"extract": {strconv.FormatBool(c.Extract)}, "embed": {strconv.FormatBool(c.Embed)},
	}
	upload := request{method: http.MethodPost, path: "/v1/imports?" + query.Encode(), user: c.Server.User, body: file, size: info.Size()}
	if info.IsDir() {
		zipped := zipFolder(path)
		defer zipped.Close()
		upload.body, upload.size = zipped, -1
	}
	if _, err := c.Server.Remote.send(ctx, upload, &job); err != nil {
		return job, nil, err
	}
	return c.follow(ctx, job.ID)
}

// follow polls an import until it ends.
func (c *importCommand) follow(ctx context.Context, id string) (job chat.Import, reply []byte, err error) {
	progress := isTerminal(os.Stderr) && !c.Server.Remote.JSON
	if progress {
		defer fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	for wait := 10 * time.Millisecond; ; wait = min(2*wait, 500*time.Millisecond) {
		select {
		case <-ctx.Done():
			return job, nil, errors.New("stopped waiting; the import goes on in the server as " + id)
		case <-time.After(wait):
		}
		reply, err = c.Server.Remote.send(ctx, request{method: http.MethodGet, path: "/v1/imports/" + url.PathEscape(id), user: c.Server.User}, &job)
		if err != nil || job.Status != chat.ImportRunning {
			return job, reply, err
		}
		if progress {
			fmt.Fprintf(os.Stderr, "\r\x1b[Kimporting: %s", describeCounts(job.ImportCounts))
		}
	}
}

func describeCounts(counts chat.ImportCounts) string {
	text := english.Plural(int(counts.Conversations), "conversation", "") + ", " + english.Plural(int(counts.Messages), "message", "")
	if counts.Entries > 0 {
		text += ", " + english.Plural(int(counts.Entries), "entry", "entries")
	}
	if counts.Attachments > 0 {
		text += ", " + english.Plural(int(counts.Attachments), "attachment", "")
	}
	return text
}

func describeImport(path string, job chat.Import) {
	fmt.Printf("%s: added %s", printable(path), describeCounts(job.ImportCounts))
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
