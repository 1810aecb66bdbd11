package handlers

import (
	"net/http"

	"github.com/hansard-db/hansard/internal/auth"
)

func (a *api) listUsers(c *call) error {
	prefix, paging := c.label("prefix"), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Usage.Users(c.ctx(), c.caller.Tenant, prefix, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) getUser(c *call) error {
	id := c.param("id")
	c.note(auth.CheckUser("id", id))
	if err := c.check(); err != nil {
		return err
	}
	user, err := a.Usage.User(c.ctx(), c.caller.Tenant, id)
	return c.reply(http.StatusOK, user, err)
}

func (a *api) getUsage(c *call) error {
	user, since, until, paging := c.text("user"), c.time("since"), c.time("until"), c.paging()
	if user != "" {
		c.note(auth.CheckUser("user", user))
	}
	if err := c.check(); err != nil {
		return err
	}
	report, err := a.Usage.Report(c.ctx(), c.caller.Tenant, user, since, until, paging)
	return c.reply(http.StatusOK, report, err)
}
