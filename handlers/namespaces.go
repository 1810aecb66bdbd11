package handlers

import (
	"net/http"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
)

func (c *call) namespaceID() string {
	id := c.id("namespace")
	c.note(chat.CheckNamespace("namespace", id))
	return id
}

func (a *api) listNamespaces(c *call) error {
	prefix, paging := strings.TrimSuffix(c.label("prefix"), "."), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Memory.Namespaces(c.ctx(), c.scope, prefix, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) getNamespace(c *call) error {
	id := c.namespaceID()
	if err := c.check(); err != nil {
		return err
	}
	namespace, err := a.Memory.Namespace(c.ctx(), c.scope, id)
	return c.reply(http.StatusOK, namespace, err)
}

func (a *api) putNamespace(c *call) error {
	id, expect := c.namespaceID(), c.precondition()
	var settings namespaces.Settings
	if err := c.decode(&settings); err != nil {
		return err
	}
	saved, err := a.Memory.PutNamespace(c.ctx(), c.scope, id, settings, expect)
	return c.reply(createdOrOK(saved.Created), saved.Value, err)
}

func (a *api) patchNamespace(c *call) error {
	id := c.namespaceID()
	var settings namespaces.Settings
	if err := c.decode(&settings); err != nil {
		return err
	}
	namespace, err := a.Memory.PatchNamespace(c.ctx(), c.scope, id, settings)
	return c.reply(http.StatusOK, namespace, err)
}

func (a *api) deleteNamespace(c *call) error {
	id := c.namespaceID()
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Memory.DeleteNamespace(c.ctx(), c.scope, id))
}
