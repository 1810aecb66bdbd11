package handlers

import (
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/replicas"
)

func (a *api) listSyncRecords(c *call) error {
	namespace, paging := c.namespace("namespace"), c.paging()
	if namespace == "" {
		c.note(chat.Invalid("namespace", "is missing; name the one whose records to list"))
	}
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Replicas.Records(c.ctx(), c.scope, namespace, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) exchange(c *call) error {
	var body struct {
		Records []replicas.Record `json:"records"`
	}
	// What a record holds has passed the limit once, and now lies a few levels deeper.
	c.limits.Depth += 6
	err := c.decode(&body)
	if err == nil {
		body.Records, err = a.Replicas.Exchange(c.ctx(), c.scope, body.Records)
	}
	return c.reply(http.StatusOK, body, err)
}

func (a *api) listLinks(c *call) error {
	if err := c.check(); err != nil {
		return err
	}
	links, err := a.Replicas.Links(c.ctx(), c.scope)
	return c.reply(http.StatusOK, links, err)
}

func (a *api) holdLink(c *call) error {
	name := c.id("name")
	var hold replicas.Hold
	if err := c.decode(&hold); err != nil {
		return err
	}
	saved, err := a.Replicas.Hold(c.ctx(), c.scope, name, hold)
	return c.reply(createdOrOK(saved.Created), saved.Value, err)
}

func (a *api) deleteLink(c *call) error {
	name := c.id("name")
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Replicas.DeleteLink(c.ctx(), c.scope, name))
}
