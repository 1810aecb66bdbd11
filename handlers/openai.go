package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

const openAIPrefix = "/openai/v1"

func writeOpenAIError(c echo.Context, status int, known *chat.Error) {
	kind := "invalid_request_error"
	switch {
	case status == http.StatusTooManyRequests:
		kind = "rate_limit_error"
	case status >= http.StatusInternalServerError:
		kind = "server_error"
	}
	// The SDKs retry these without an idempotency key. A conflict would only recur, and a failed POST may have been stored.
	uncertain := status == http.StatusInternalServerError || known == troubles[chat.Unreachable]
	if status == http.StatusConflict || (uncertain && c.Request().Method == http.MethodPost) {
		c.Response().Header().Set("X-Should-Retry", "false")
	}
	type detail struct {
		Message string        `json:"message"`
		Type    string        `json:"type"`
		Param   chat.Nullable `json:"param"`
		Code    chat.Code     `json:"code"`
	}
	_ = writeJSON(c, status, map[string]detail{"error": {known.Message, kind, chat.Nullable(known.Field), known.Code}})
}

func unixSeconds(t chat.Time) int64 { return t.Std().Unix() }

func (c *call) replyOpenAI(conversation chat.Conversation, err error) error {
	return c.reply(http.StatusOK, struct {
		ID        string    `json:"id"`
		Object    string    `json:"object"`
		CreatedAt int64     `json:"created_at"`
		Metadata  chat.JSON `json:"metadata"`
	}{conversation.ID, "conversation", unixSeconds(conversation.CreatedAt), chat.OrEmptyObject(conversation.Metadata)}, err)
}

func (c *call) replyOpenAIDeleted(id, object string, err error) error {
	return c.reply(http.StatusOK, struct {
		ID      string `json:"id"`
		Object  string `json:"object"`
		Deleted bool   `json:"deleted"`
	}{id, object, true}, err)
}

// openAIList is a page. Clients stop paging without its last two members.
func openAIList(data []chat.JSON, hasMore bool) chat.JSON {
	first, last, more := chat.JSON("null"), chat.JSON("null"), chat.JSON("false")
	if len(data) > 0 {
		first, last = chat.ObjectOf(data[0]).Get("id"), chat.ObjectOf(data[len(data)-1]).Get("id")
	}
	if hasMore {
		more = chat.JSON("true")
	}
	return chat.Object{
		{Name: "object", Value: chat.Quote("list")}, {Name: "data", Value: chat.ArrayOf(data)},
		{Name: "first_id", Value: first}, {Name: "last_id", Value: last}, {Name: "has_more", Value: more},
	}.JSON()
}

// badAfter blames a parameter "after" for what it names being gone.
func badAfter(noun, id string) error {
	return chat.FieldErrorf(chat.CodeNotFound, "after", "there is no %s %q, or it has been deleted; list again from the start", noun, chat.Excerpt(strings.ToValidUTF8(id, "\uFFFD")))
}

func (a *api) openAICreate(c *call) error {
	var body struct {
		Items    []chat.JSON `json:"items"`
		Metadata chat.JSON   `json:"metadata"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	if len(body.Items) == 0 {
		saved, err := a.Conversations.Create(c.ctx(), c.scope, conversations.Draft{Metadata: body.Metadata}, chat.Precondition{})
		return c.replyOpenAI(saved.Value, err)
	}
	added, err := a.appendItems(c, conversations.Target{ID: chat.NewID("conv"), Create: true, Metadata: body.Metadata}, body.Items)
	if err != nil {
		return err
	}
	return c.replyOpenAI(a.Conversations.Get(c.ctx(), c.scope, added[0].ConversationID))
}

func (a *api) openAIGet(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	return c.replyOpenAI(a.Conversations.Get(c.ctx(), c.scope, id))
}

func (a *api) openAIUpdate(c *call) error {
	id := c.id("id")
	var body struct {
		Metadata chat.Optional[chat.JSON] `json:"metadata"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.replyOpenAI(a.Conversations.Update(c.ctx(), c.scope, id, conversations.Patch{Metadata: body.Metadata, ReplaceMetadata: true}, chat.Precondition{}))
}

func (a *api) openAIDelete(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	return c.replyOpenAIDeleted(id, "conversation.deleted", a.Conversations.Delete(c.ctx(), c.scope, id, false, chat.Precondition{}))
}
