package main

import (
	"context"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/hansard-db/hansard/internal/upkeep"
)

type locationFlags struct {
	Data        string `default:"./hansard-data" help:"The folder for attachments and the SQLite database."`
	DatabaseURL string `name:"database-url" placeholder:"URL" help:"Use this PostgreSQL database in place of SQLite."`
	BlobURL     string `name:"blob-url" placeholder:"URL" help:"The attachments are in this S3-compatible bucket, or folder, and not in --data."`
}

type backupCommand struct {
	Store locationFlags `embed:""`
	Out   string        `required:"" placeholder:"PATH" help:"The ZIP file to write, which must not exist."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	backup, err := upkeep.Backup(ctx, upkeep.Location(c.Store), c.Out)
	if err == nil {
		fmt.Printf("Wrote %s: %s.\n", c.Out, contentsOf(backup))
	}
	return err
}

func contentsOf(backup upkeep.Summary) string {
	return fmt.Sprintf("the database and %s, %s unpacked", english.Plural(backup.Blobs, "file", ""), humanize.IBytes(uint64(backup.Bytes)))
}

type restoreCommand struct {
	From  string        `required:"" placeholder:"PATH" help:"The backup. The folder and the database that it goes to must be new or empty."`
	Store locationFlags `embed:""`
}

func (c *restoreCommand) Run(ctx context.Context) error {
	backup, err := upkeep.Restore(ctx, c.From, upkeep.Location(c.Store))
	if err == nil {
		fmt.Printf("Restored the backup of %s: %s.\n", backup.CreatedAt.Format(time.RFC3339), contentsOf(backup))
	}
	return err
}

type checkCommand struct {
	Store locationFlags `embed:""`
}

func (c *checkCommand) Run(ctx context.Context) error {
	problems := 0
	err := upkeep.Check(ctx, upkeep.Location(c.Store), func(problem string) {
		problems++
		fmt.Println(printable(problem))
	})
	if err != nil {
		return err
	}
	if problems > 0 {
		return fmt.Errorf("the store has %s", english.Plural(problems, "problem", ""))
	}
	fmt.Println("No problems found.")
	return nil
}

type copyCommand struct {
	Data        string `default:"./hansard-data" help:"The folder of the SQLite store, which is left as it is."`
	DatabaseURL string `name:"database-url" required:"" placeholder:"URL" help:"The empty PostgreSQL database to copy to."`
	BlobURL     string `name:"blob-url" placeholder:"URL" help:"The empty bucket, prefix or folder to copy attachments to. Without it they stay in --data."`
}

func (c *copyCommand) Run(ctx context.Context) error {
	copied, err := upkeep.Copy(ctx, upkeep.Location(*c))
	if err != nil {
		return err
	}
	rows := english.Plural(int(copied.Rows), "row", "") + " in " + english.Plural(copied.Tables, "table", "")
	if files := english.Plural(copied.Blobs, "file", ""); copied.InPlace {
		fmt.Printf("Copied and verified: %s.\nAttachments were not copied: keep the folder or bucket that has them (%s), and give it to the servers as before.\n", rows, files)
	} else {
		fmt.Printf("Copied and verified: %s, and %s.\n", rows, files)
	}
	return nil
}

type reindexCommand struct {
	Store locationFlags `embed:""`
}

func (c *reindexCommand) Run(ctx context.Context) error {
	users, docs, err := upkeep.Reindex(ctx, upkeep.Location(c.Store))
	if err == nil {
		fmt.Printf("Indexed %s of %s.\n", english.Plural(docs, "document", ""), english.Plural(users, "user", ""))
	}
	return err
}
