package handlers

import (
	"math"
	"net/http"
)

func (a *api) status(c *call) error {
	if err := c.check(); err != nil {
		return err
	}
	backlog, err := a.Events.Backlog(c.ctx(), c.caller.Tenant)
	return c.reply(http.StatusOK, backlog, err)
}

func (a *api) listEvents(c *call) error {
	after, paging := c.integer("after", 0, math.MaxInt64), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Events.Feed(c.ctx(), c.scope, after, paging)
	return c.reply(http.StatusOK, page, err)
}
