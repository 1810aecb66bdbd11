package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/hansard-db/hansard/internal/chat"
)

type searchCommand struct {
	Server       userRemote `embed:""`
	Words        []string   `arg:"" name:"word" help:"Every word must occur, the last as a prefix. '\"Two words\"' is a phrase."`
	In           []string   `placeholder:"KIND" help:"Search only messages, entries, conversations or attachments."`
	Conversation string     `placeholder:"ID" help:"Search only this conversation."`
	Limit        int        `default:"10" help:"How many results to show."`
}

type hit struct {
	Type       string   `json:"type"`
	Snippet    string   `json:"snippet"`
	Highlights [][2]int `json:"highlights"`
	Title      string   `json:"conversation_title"`
	Message    struct {
		ConversationID string    `json:"conversation_id"`
		Role           string    `json:"role"`
		Author         string    `json:"author"`
		CreatedAt      chat.Time `json:"created_at"`
	} `json:"message"`
	Entry        chat.Entry        `json:"entry"`
	Conversation chat.Conversation `json:"conversation"`
	Attachment   chat.Attachment   `json:"attachment"`
}

func (c *searchCommand) Run(ctx context.Context) error {
	query := url.Values{"q": {strings.Join(c.Words, " ")}, "in": c.In, "conversation_id": {c.Conversation}, "limit": {strconv.Itoa(c.Limit)}}
	var results struct {
		chat.Page[hit]
		Complete bool `json:"complete"`
	}
	reply, err := c.Server.Remote.send(ctx, request{method: http.MethodGet, path: "/v1/search?" + query.Encode(), user: c.Server.User}, &results)
	return c.Server.Remote.show(reply, err, func() {
		bold := isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
		for _, h := range results.Items {
			fmt.Printf("%s\n    %s\n", printable(h.heading()), h.snippet(bold))
		}
		switch {
		case len(results.Items) == 0:
			fmt.Fprintln(os.Stderr, "Nothing found.")
		case results.Next != "":
			fmt.Fprintln(os.Stderr, "There is more; raise --limit to see it.")
		}
		if !results.Complete {
			fmt.Fprintln(os.Stderr, "Recent writes are still being indexed, and may be missing here.")
		}
	})
}

func (h hit) heading() string {
	switch m := h.Message; h.Type {
	case "message":
		return fmt.Sprintf("%s  %s in %s", day(m.CreatedAt), cmp.Or(m.Author, m.Role), titled(h.Title, m.ConversationID))
	case "entry":
		return fmt.Sprintf("%s  entry %s/%s", day(h.Entry.UpdatedAt), h.Entry.Namespace, h.Entry.Key)
	case "conversation":
		return fmt.Sprintf("%s  title of %s", day(h.Conversation.CreatedAt), h.Conversation.ID)
	}
	return fmt.Sprintf("%s  attachment %s", day(h.Attachment.CreatedAt), h.Attachment.ID)
}

func titled(title, id string) string {
	if title == "" {
		return id
	}
	return fmt.Sprintf("“%s” (%s)", title, id)
}

func day(t chat.Time) string { return time.UnixMicro(int64(t)).Format(time.DateOnly) }

func (h hit) snippet(bold bool) string {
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
