package handlers

import (
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/formats"
)

func (c *call) target() conversations.Target {
	return conversations.Target{ID: c.id("id"), Create: c.flag("create")}
}

func (c *call) lite() bool { return c.choice("view", "full", "lite") == "lite" }

func (a *api) appendMessages(c *call) error {
	target, expect := c.target(), c.precondition()
	body, err := c.body()
	if err != nil {
		return err
	}
	drafts, inBatch, err := readDrafts(chat.ObjectOf(body), c.limits)
	if err != nil {
		return err
	}
	saved, err := a.Conversations.Append(c.ctx(), c.scope, target, drafts, inBatch, expect)
	switch {
	case err != nil:
		return err
	case inBatch:
		return c.replyMessages(createdOrOK(saved.Created), chat.MessagePage{Page: chat.Page[chat.Message]{Items: saved.Value}}, false, nil)
	}
	return c.replyMessage(createdOrOK(saved.Created), saved.Value[0], nil)
}

func (a *api) listMessages(c *call) error {
	id, lite, format, paging := c.id("id"), c.lite(), c.format(), c.paging()
	view := conversations.View{
		LeafID: c.label("leaf"), AroundID: c.label("around"), Role: c.role(), WholeCalls: format == formats.AISDK,
		All: c.choice("branch", "active", "all") == "all", FromStart: c.choice("from", "start", "end") == "start",
	}
	if lite && format != "" {
		c.note(chat.Invalid("view", "cannot be lite when a format is given; send one of them"))
	}
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Conversations.History(c.ctx(), c.scope, id, view, paging)
	if err == nil && format != "" {
		return a.replyInFormat(c, page, format)
	}
	return c.replyMessages(http.StatusOK, page, lite, err)
}

func (a *api) getMessage(c *call) error {
	id, messageID := c.id("id"), c.id("message_id")
	if err := c.check(); err != nil {
		return err
	}
	message, err := a.Conversations.Message(c.ctx(), c.scope, id, messageID)
	return c.replyMessage(http.StatusOK, message, err)
}

// messageAtPath reads the body of a PUT or a PATCH, whose id must be the path's.
func (c *call) messageAtPath() (*messageReader, error) {
	id := c.id("message_id")
	body, err := c.body()
	if err != nil {
		return nil, err
	}
	r, err := readMessage(chat.ObjectOf(body))
	if err == nil && r.draft.ID != "" && r.draft.ID != id {
		err = chat.Invalid("id", "differs from the id in the path; leave it out")
	}
	r.draft.ID = id
	return r, err
}

func (a *api) putMessage(c *call) error {
	target, expect := c.target(), c.precondition()
	r, err := c.messageAtPath()
	if err != nil {
		return err
	}
	draft, err := r.whole()
	if err != nil {
		return err
	}
	saved, err := a.Conversations.Put(c.ctx(), c.scope, target, draft, expect)
	return c.replyMessage(createdOrOK(saved.Created), saved.Value, err)
}

func (c *call) patchAtPath() (messageID string, patch chat.MessagePatch, err error) {
	r, err := c.messageAtPath()
	if err == nil {
		messageID = r.draft.ID
		patch, err = r.patch()
	}
	return messageID, patch, err
}

func (a *api) patchMessage(c *call) error {
	id, expect := c.id("id"), c.precondition()
	messageID, patch, err := c.patchAtPath()
	if err != nil {
		return err
	}
	message, err := a.Conversations.Edit(c.ctx(), c.scope, id, messageID, patch, expect)
	return c.replyMessage(http.StatusOK, message, err)
}

func (a *api) listRevisions(c *call) error {
	id, messageID, paging := c.id("id"), c.id("message_id"), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Conversations.Revisions(c.ctx(), c.scope, id, messageID, paging)
	return c.replyMessages(http.StatusOK, chat.MessagePage{Page: page}, false, err)
}

func (a *api) deleteMessage(c *call) error {
	id, messageID, subtree, expect := c.id("id"), c.id("message_id"), c.flag("subtree"), c.precondition()
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Conversations.DeleteMessage(c.ctx(), c.scope, id, messageID, subtree, expect))
}

func (a *api) deleteMessages(c *call) error {
	id := c.id("id")
	var body struct {
		IDs []chat.ID `json:"ids"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	if body.IDs == nil {
		return chat.Invalid("ids", "is missing; list the messages to delete")
	}
	ids := make([]string, len(body.IDs))
	for i, id := range body.IDs {
		ids[i] = string(id)
	}
	return c.deleted(a.Conversations.DeleteMessages(c.ctx(), c.scope, id, ids))
}
