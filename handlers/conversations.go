package handlers

import (
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

func (a *api) createConversation(c *call) error {
	expect := c.precondition()
	var draft conversations.Draft
	if err := c.decode(&draft); err != nil {
		return err
	}
	saved, err := a.Conversations.Create(c.ctx(), c.scope, draft, expect)
	return c.replyTagged(createdOrOK(saved.Created), saved.Value, saved.Value.Revision, err)
}

func (a *api) listConversations(c *call) error {
	title, paging := c.text("q"), c.paging()
	filter := chat.ConversationFilter{Namespace: c.namespace("namespace"), Metadata: c.metadata()}
	if archived := c.text("archived"); archived != "all" {
		filter.Archived = chat.Some(c.parseFlag("archived", archived))
	}
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Conversations.List(c.ctx(), c.scope, title, filter, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) getConversation(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	conversation, err := a.Conversations.Get(c.ctx(), c.scope, id)
	return c.replyTagged(http.StatusOK, conversation, conversation.Revision, err)
}

func (a *api) patchConversation(c *call) error {
	id, expect := c.id("id"), c.precondition()
	var patch conversations.Patch
	if err := c.decode(&patch); err != nil {
		return err
	}
	conversation, err := a.Conversations.Update(c.ctx(), c.scope, id, patch, expect)
	return c.replyTagged(http.StatusOK, conversation, conversation.Revision, err)
}

func (a *api) deleteConversation(c *call) error {
	id, keepEntries, expect := c.id("id"), c.flag("keep_entries"), c.precondition()
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Conversations.Delete(c.ctx(), c.scope, id, keepEntries, expect))
}

func (a *api) autoTitle(c *call) error {
	id := c.id("id")
	var body struct {
		Title string `json:"title"`
		Final bool   `json:"final"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	applied, err := a.Conversations.AutoTitle(c.ctx(), c.scope, id, body.Title, body.Final)
	return c.reply(http.StatusOK, map[string]bool{"applied": applied}, err)
}

func (a *api) forkConversation(c *call) error {
	id := c.id("id")
	var draft conversations.ForkDraft
	if err := c.decode(&draft); err != nil {
		return err
	}
	saved, err := a.Conversations.Fork(c.ctx(), c.scope, id, draft)
	return c.replyTagged(createdOrOK(saved.Created), saved.Value, saved.Value.Revision, err)
}

func (a *api) endConversation(c *call) error {
	id := c.id("id")
	var body struct {
		Summary string `json:"summary"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	conversation, err := a.Conversations.End(c.ctx(), c.scope, id, body.Summary)
	return c.replyTagged(http.StatusOK, conversation, conversation.Revision, err)
}
