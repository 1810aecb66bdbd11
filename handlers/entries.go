package handlers

import (
	"cmp"
	"math"
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
)

func (c *call) entryRef() chat.EntryRef {
	return chat.EntryRef{Namespace: c.namespaceID(), Key: c.id("key")}
}

func (c *call) replyEntry(status int, entry chat.Entry, err error) error {
	return c.replyTagged(status, entry, entry.Version, err)
}

func (a *api) addEntry(c *call) error {
	namespace := c.namespaceID()
	var draft namespaces.Draft
	if err := c.decode(&draft); err != nil {
		return err
	}
	saved, err := a.Memory.Add(c.ctx(), c.scope, namespace, draft)
	return c.replyEntry(createdOrOK(saved.Created), saved.Value, err)
}

func (a *api) putEntry(c *call) error {
	ref, expect := c.entryRef(), c.precondition()
	var draft namespaces.Draft
	if err := c.decode(&draft); err != nil {
		return err
	}
	saved, err := a.Memory.Put(c.ctx(), c.scope, ref, draft, expect)
	return c.replyEntry(createdOrOK(saved.Created), saved.Value, err)
}

func (a *api) patchEntry(c *call) error {
	ref, expect := c.entryRef(), c.precondition()
	var draft namespaces.Draft
	if err := c.decode(&draft); err != nil {
		return err
	}
	entry, err := a.Memory.Patch(c.ctx(), c.scope, ref, draft, expect)
	return c.replyEntry(http.StatusOK, entry, err)
}

func (a *api) getEntry(c *call) error {
	ref, moment := c.entryRef(), namespaces.Moment{Version: c.integer("version", 1, math.MaxInt64).Value, AsOf: c.time("as_of")}
	if err := c.check(); err != nil {
		return err
	}
	entry, err := a.Memory.Get(c.ctx(), c.scope, ref, moment)
	return c.replyEntry(http.StatusOK, entry, err)
}

func (a *api) deleteEntry(c *call) error {
	ref, purge, expect := c.entryRef(), c.flag("purge"), c.precondition()
	note := namespaces.Note{Actor: chat.ID(c.label("actor")), Reason: c.text("reason")}
	if err := c.check(); err != nil {
		return err
	}
	if purge {
		return c.deleted(a.Memory.Purge(c.ctx(), c.scope, ref, expect))
	}
	return c.deleted(a.Memory.Delete(c.ctx(), c.scope, ref, note, expect))
}

func (a *api) listEntries(c *call) error {
	paging := c.paging()
	filter := chat.EntryFilter{
		Namespace: c.namespaceID(), Descendants: c.flag("descendants"), KeyPrefix: c.label("key_prefix"),
		Kind: c.label("kind"), Category: c.label("category"), Source: c.label("source"), Subject: c.label("subject"),
		Tags: c.labels("tag"), Related: c.labels("related"),
		Since: c.time("since"), Until: c.time("until"), AsOf: c.time("as_of"),
	}
	if status := c.choice("status", "active", "expired", "deleted", "hidden", "archived", "all"); status != "all" {
		filter.Status = cmp.Or(chat.EntryStatus(status), chat.EntryActive)
	}
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Memory.List(c.ctx(), c.scope, filter, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) listVersions(c *call) error {
	ref, paging := c.entryRef(), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Memory.Versions(c.ctx(), c.scope, ref, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) revertEntry(c *call) error {
	ref, expect := c.entryRef(), c.precondition()
	var body struct {
		Version int64 `json:"version"`
		namespaces.Note
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	entry, err := a.Memory.Revert(c.ctx(), c.scope, ref, body.Version, body.Note, expect)
	return c.replyEntry(http.StatusOK, entry, err)
}

func (a *api) listLearned(c *call) error {
	cited, paging := namespaces.Citation{ConversationID: chat.ID(c.label("conversation_id")), MessageID: chat.ID(c.label("message_id"))}, c.paging()
	if cited.ConversationID == "" {
		c.note(chat.Invalid("conversation_id", "is missing; name the conversation whose entries to list"))
	}
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Memory.LearnedFrom(c.ctx(), c.scope, cited, paging)
	return c.reply(http.StatusOK, page, err)
}
