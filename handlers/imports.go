package handlers

import (
	"cmp"
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/importers"
)

func (a *api) startImport(c *call) error {
	options := importers.Options{Name: c.text("name"), ImportOptions: chat.ImportOptions{
		Format: c.text("format"), Timezone: c.text("timezone"), DateOrder: c.text("date_order"), Extract: c.flag("extract"), Embed: c.flag("embed"),
	}}
	c.note(options.Check())
	staging := a.Files.Stage(c.scope)
	defer staging.Close(c.ctx())
	u, err := c.receive(staging, c.limits.ImportBytes)
	if err != nil {
		return err
	}
	options.Name = cmp.Or(options.Name, u.name)
	job, err := a.Imports.Start(c.ctx(), c.scope, staging, u.file, options)
	if err == nil {
		c.Response().Header().Set("Location", "/v1/imports/"+job.ID)
	}
	return c.reply(http.StatusAccepted, job, err)
}

func (a *api) getImport(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	job, err := a.Imports.Get(c.ctx(), c.scope, id)
	return c.reply(http.StatusOK, job, err)
}

func (a *api) listImports(c *call) error {
	paging := c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Imports.List(c.ctx(), c.scope, paging)
	return c.reply(http.StatusOK, page, err)
}
