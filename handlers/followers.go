package handlers

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/formats"
)

// resumption is where a client left a stream. An id is "MESSAGE:start", "MESSAGE:INDEX" or "MESSAGE:end".
type resumption struct {
	messageID string
	next      int64
	sawEnd    bool
}

func eventID(messageID, place string) string { return url.QueryEscape(messageID) + ":" + place }

func (c *call) resumption() (r resumption) {
	const header = "Last-Event-ID"
	last := c.Request().Header.Get(header)
	if last == "" {
		return r
	}
	escaped, place, _ := strings.Cut(last, ":")
	if r.messageID, _ = url.QueryUnescape(escaped); place == "" || chat.CheckID("", r.messageID) != nil {
		c.note(chat.Invalid(header, "is not the id of an event of this stream; send it as it came"))
	} else if r.sawEnd = place == "end"; !r.sawEnd && place != "start" {
		r.next = c.parseInteger(header, place, 0, math.MaxInt32).Value + 1
	}
	return r
}

func (a *api) followStream(c *call) error {
	id, wanted, forUI, resumed := c.id("id"), c.label("message_id"), c.choice("format", string(formats.AISDK)) != "", c.resumption()
	if err := c.check(); err != nil {
		return err
	}
	if !resumed.sawEnd && !forUI {
		wanted = cmp.Or(wanted, resumed.messageID)
	}
	followed, err := a.Conversations.FindStream(c.ctx(), c.scope, id, wanted)
	if err != nil {
		return err
	}
	if followed.ID != resumed.messageID || forUI {
		resumed = resumption{}
	}
	// 204 is also what stops an EventSource from connecting again.
	if followed.Ref == 0 || resumed.sawEnd || (forUI && !followed.Streaming) {
		return c.NoContent(http.StatusNoContent)
	}
	if !followed.Streaming {
		resumed.next = math.MaxInt64
	}
	var writer streamWriter = &nativeWriter{messageID: followed.ID, atStart: resumed.next == 0}
	if forUI {
		c.Response().Header().Set("X-Vercel-AI-UI-Message-Stream", "v1")
		writer = &uiWriter{messageID: followed.ID}
	}
	return a.follow(c, a.Hub.Watch(chat.StreamTopic(followed.Ref), chat.UserTopic(c.scope)), a.chunks(c.scope, followed.Ref, resumed.next, writer))
}

func (a *api) chunks(scope chat.Scope, message chat.Ref, next int64, writer streamWriter) source {
	at := conversations.Bookmark{Next: next}
	return func(ctx context.Context) (b batch, err error) {
		step, err := a.Conversations.ReadStream(ctx, scope, message, &at)
		if chat.IsNotFound(err) {
			b.last = true
			return b, writer.lost(&b, err)
		} else if err != nil {
			return b, err
		}
		b.more, b.last, b.dueAt = step.More, step.End != nil, step.DueAt
		return b, writer.write(&b, step)
	}
}

// streamWriter speaks one protocol for following a message.
type streamWriter interface {
	write(*batch, conversations.StreamStep) error
	// lost says that the message has been deleted.
	lost(*batch, error) error
}

type nativeWriter struct {
	messageID string
	// atStart says that the client has yet to be told which message it follows, without which it could not resume.
	atStart bool
}

func (w *nativeWriter) write(b *batch, step conversations.StreamStep) error {
	if w.atStart {
		b.place(eventID(w.messageID, "start"))
		w.atStart = false
	}
	if step.Text != nil {
		b.add("", "text", chat.Object{{Name: "message_id", Value: chat.Quote(w.messageID)}, {Name: "text", Value: chat.Quote(*step.Text)}}.JSON())
	}
	for _, chunk := range step.Chunks {
		data, err := appendJSON(nil, struct {
			MessageID string `json:"message_id"`
			chat.Chunk
		}{w.messageID, chunk})
		if err != nil {
			return err
		}
		b.add(eventID(w.messageID, strconv.FormatInt(chunk.Index, 10)), "chunk", data)
	}
	if step.End == nil {
		return nil
	}
	data, err := appendMessage(nil, step.End, false)
	b.add(eventID(w.messageID, "end"), "end", data)
	return err
}

func (w *nativeWriter) lost(b *batch, cause error) error {
	known, _ := classify(cause)
	data, err := appendJSON(nil, errorReply{known})
	b.add(eventID(w.messageID, "end"), "error", data)
	return err
}

type uiWriter struct {
	messageID string
	stream    formats.UIStream
	started   bool
}

func (w *uiWriter) write(b *batch, step conversations.StreamStep) error {
	var chunks []chat.JSON
	if !w.started {
		chunks, w.started = []chat.JSON{formats.UIStart(w.messageID)}, true
	}
	if step.Text != nil {
		chunks = append(chunks, w.stream.CatchUp(*step.Text)...)
	}
	for _, chunk := range step.Chunks {
		chunks = append(chunks, w.stream.Chunk(chunk)...)
	}
	if step.End != nil {
		chunks = append(append(chunks, w.stream.End(step.End)...), chat.JSON("[DONE]"))
	}
	for _, chunk := range chunks {
		b.add("", "", chunk)
	}
	return nil
}

func (w *uiWriter) lost(b *batch, _ error) error {
	b.add("", "", formats.UIError("The message has been deleted."))
	b.add("", "", []byte("[DONE]"))
	return nil
}
