package handlers

import (
	"cmp"
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
)

func (a *api) propose(c *call) error {
	namespace := c.namespaceID()
	var proposal namespaces.Proposal
	if err := c.decode(&proposal); err != nil {
		return err
	}
	outcome, err := a.Curator.Propose(c.ctx(), c.scope, namespace, proposal)
	return c.reply(http.StatusOK, outcome, err)
}

func (a *api) listDecisions(c *call) error {
	namespace, op, key, paging := c.namespaceID(), c.choice("op", "add", "update", "delete", "noop", "reject"), c.label("key"), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Memory.Decisions(c.ctx(), c.scope, namespace, chat.Verdict(op), key, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) revertDecision(c *call) error {
	namespace, id := c.namespaceID(), c.id("id")
	if err := c.decode(&struct{}{}); err != nil {
		return err
	}
	outcome, err := a.Memory.RevertDecision(c.ctx(), c.scope, namespace, id)
	return c.reply(http.StatusOK, outcome, err)
}

func (a *api) capture(c *call) error {
	namespace := c.namespaceID()
	var draft namespaces.Draft
	if err := c.decode(&draft); err != nil {
		return err
	}
	counts, err := a.Memory.Capture(c.ctx(), c.scope, namespace, draft)
	return c.reply(http.StatusOK, counts, err)
}

func (a *api) suggestKey(c *call) error {
	c.namespaceID()
	var body struct {
		Kind    string `json:"kind"`
		Type    string `json:"type"`
		Title   string `json:"title"`
		Content string `json:"content"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	key, err := a.Memory.SuggestKey(cmp.Or(body.Kind, body.Type), body.Title, body.Content)
	return c.reply(http.StatusOK, map[string]string{"key": key}, err)
}

func (a *api) reinforceEntry(c *call) error {
	ref := c.entryRef()
	if err := c.decode(&struct{}{}); err != nil {
		return err
	}
	entry, err := a.Memory.Reinforce(c.ctx(), c.scope, ref)
	return c.replyEntry(http.StatusOK, entry, err)
}

func (a *api) getTimeline(c *call) error {
	ref, sides := c.entryRef(), map[string]int64{"before": 5, "after": 5}
	for name, count := range sides {
		c.integer(name, 0, 100).Patch(&count, 0)
		sides[name] = count
	}
	if err := c.check(); err != nil {
		return err
	}
	timeline, err := a.Memory.Timeline(c.ctx(), c.scope, ref, int(sides["before"]), int(sides["after"]))
	return c.reply(http.StatusOK, timeline, err)
}

func (a *api) addNote(c *call) error {
	namespace := c.namespaceID()
	var body struct {
		Date string `json:"date"`
		namespaces.Draft
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	entry, err := a.Memory.AddNote(c.ctx(), c.scope, namespace, body.Date, body.Draft)
	return c.replyEntry(http.StatusCreated, entry, err)
}

func (a *api) listDays(c *call) error {
	namespace, paging := c.namespaceID(), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Memory.Days(c.ctx(), c.scope, namespace, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) listNotes(c *call) error {
	namespace, date, paging := c.namespaceID(), c.id("date"), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Memory.Notes(c.ctx(), c.scope, namespace, date, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) consolidate(c *call) error {
	namespace := c.namespaceID()
	var body struct {
		DryRun bool `json:"dry_run"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	report, err := a.Memory.Consolidate(c.ctx(), c.scope, namespace, body.DryRun)
	return c.reply(http.StatusOK, report, err)
}

func (a *api) listConsolidations(c *call) error {
	namespace, paging := c.namespaceID(), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	history, err := a.Memory.Consolidations(c.ctx(), c.scope, namespace, paging)
	return c.reply(http.StatusOK, history, err)
}

func (a *api) getPreferences(c *call) error {
	if err := c.check(); err != nil {
		return err
	}
	preferences, err := a.Memory.Preferences(c.ctx(), c.scope)
	return c.reply(http.StatusOK, preferences, err)
}

func (a *api) patchPreferences(c *call) error {
	var body struct {
		Extract chat.Optional[bool] `json:"extract"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	preferences, err := a.Memory.PatchPreferences(c.ctx(), c.scope, body.Extract)
	return c.reply(http.StatusOK, preferences, err)
}
