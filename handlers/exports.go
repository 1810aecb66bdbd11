package handlers

import (
	"errors"
	"net/http"
)

func (a *api) export(c *call) error {
	format, conversation := c.text("format"), c.label("conversation_id")
	if err := c.check(); err != nil {
		return err
	}
	export, err := a.Exports.Prepare(c.ctx(), c.scope, format, conversation)
	if err != nil {
		return err
	}
	header := c.Response().Header()
	header.Set("Content-Type", export.MediaType)
	header.Set("Content-Disposition", `attachment; filename="hansard-export.`+export.Extension+`"`)
	header.Set("X-Content-Type-Options", "nosniff")
	c.Response().WriteHeader(http.StatusOK)
	if err := export.Write(c.ctx(), c.Response()); err != nil {
		return errors.Join(errCutShort, err)
	}
	return nil
}
