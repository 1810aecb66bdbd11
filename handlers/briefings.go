package handlers

import (
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
)

var errReadOnlyFreeze = chat.FieldErrorf(chat.CodeForbidden, "freeze", "stores the briefing, and the credential is read-only; leave it out")

func (a *api) brief(c *call) error {
	namespace := c.namespaceID()
	var request namespaces.BriefingRequest
	if err := c.decode(&request); err != nil {
		return err
	}
	if request.Freeze && c.caller.ReadOnly {
		return errReadOnlyFreeze
	}
	briefing, err := a.Memory.Brief(c.ctx(), c.scope, namespace, request)
	return c.reply(http.StatusOK, briefing, err)
}

func (a *api) getBriefing(c *call) error {
	namespace, id := c.namespaceID(), c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	briefing, err := a.Memory.Briefing(c.ctx(), c.scope, namespace, id)
	return c.reply(http.StatusOK, briefing, err)
}

func (a *api) deleteBriefing(c *call) error {
	namespace, id := c.namespaceID(), c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Memory.DeleteBriefing(c.ctx(), c.scope, namespace, id))
}
