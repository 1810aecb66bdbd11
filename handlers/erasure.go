package handlers

import (
	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
)

func (a *api) eraseUser(c *call) error {
	id := c.param("id")
	c.note(auth.CheckUser("id", id))
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Erasure.User(c.ctx(), chat.Scope{Tenant: c.caller.Tenant, User: id}))
}

func (a *api) eraseSelf(c *call) error {
	if err := c.check(); err != nil {
		return err
	}
	err := a.Erasure.User(c.ctx(), c.scope)
	if chat.IsNotFound(err) {
		err = nil // The caller cannot have mistyped themselves.
	}
	return c.deleted(err)
}

func (a *api) eraseAuthor(c *call) error {
	author := c.id("author")
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Erasure.Author(c.ctx(), chat.Scope{Tenant: c.caller.Tenant, User: c.scope.User}, author))
}
