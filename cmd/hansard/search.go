package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/chat"
)

type searchCommand struct {
	Server       userRemote `embed:""`
	Words        []string   `arg:"" name:"word" help:"Every word must occur, the last as a prefix. '\"Two words\"' is a phrase."`
	In           []string   `placeholder:"KIND" help:"Search only messages, entries, conversations or attachments."`
	Conversation string     `placeholder:"ID" help:"Search only this conversation."`
	Limit        int        `default:"10" help:"How many results to show."`
}

func (c *searchCommand) Run(ctx context.Context) error {
	if c.Limit < 1 || c.Limit > chat.MaxPageSize {
		return fmt.Errorf("--limit must be from 1 to %d", chat.MaxPageSize)
	}
	options := client.SearchOptions{Filter: client.Filter{In: c.In, ConversationID: c.Conversation}, PageSize: c.Limit}
	return c.Server.run(func(server *caller) error {
		results, err := server.Search(strings.Join(c.Words, " "), options).Page(ctx, "")
		return server.show(err, func() { describeHits(results) })
	})
}

func describeHits(results client.Page[client.Hit]) {
	bold := isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
	for _, h := range results.Data {
		fmt.Printf("%s\n    %s\n", printable(heading(h)), snippet(h, bold))
	}
	switch {
	case len(results.Data) == 0:
		fmt.Fprintln(os.Stderr, "Nothing found.")
	case results.NextCursor != "":
		fmt.Fprintln(os.Stderr, "There is more; raise --limit to see it.")
	}
	if !results.Complete {
		fmt.Fprintln(os.Stderr, "Recent writes are still being indexed, and may be missing here.")
	}
}

func heading(h client.Hit) string {
	switch m := h.Message; {
	case m != nil:
		return fmt.Sprintf("%s  %s in %s", day(m.CreatedAt), cmp.Or(m.Author, m.Role), titled(h.ConversationTitle, m.ConversationID))
	case h.Entry != nil:
		return fmt.Sprintf("%s  entry %s/%s", day(h.Entry.UpdatedAt), h.Entry.Namespace, h.Entry.Key)
	case h.Conversation != nil:
		return fmt.Sprintf("%s  title of %s", day(h.Conversation.CreatedAt), h.Conversation.ID)
	case h.Attachment != nil:
		return fmt.Sprintf("%s  attachment %s", day(h.Attachment.CreatedAt), h.Attachment.ID)
	}
	return h.Type
}

func titled(title, id string) string {
	if title == "" {
		return id
	}
	return fmt.Sprintf("“%s” (%s)", title, id)
}

func day(t time.Time) string { return t.Local().Format(time.DateOnly) }

func snippet(h client.Hit, bold bool) string {
	units := utf16.Encode([]rune(h.Snippet))
	piece := func(from, to int) string { return printable(string(utf16.Decode(units[from:to]))) }
	var text strings.Builder
	position := 0
	for _, span := range h.Highlights {
		if bold && position <= span[0] && span[0] <= span[1] && span[1] <= len(units) {
			text.WriteString(piece(position, span[0]) + "\x1b[1m" + piece(span[0], span[1]) + "\x1b[0m")
			position = span[1]
		}
	}
	return text.String() + piece(position, len(units))
}
