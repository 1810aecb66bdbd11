package handlers

import (
	"net/http"

	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
)

func (a *api) createTenant(c *call) error {
	var body struct {
		ID chat.ID `json:"id"`
		auth.TenantPatch
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	tenant, err := a.Auth.CreateTenant(c.ctx(), c.scope.Retry, string(body.ID), body.TenantPatch)
	return c.reply(http.StatusCreated, tenant, err)
}

func (a *api) listTenants(c *call) error {
	paging := c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Auth.Tenants(c.ctx(), paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) getTenant(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	tenant, err := a.Auth.Tenant(c.ctx(), id)
	return c.reply(http.StatusOK, tenant, err)
}

func (a *api) patchTenant(c *call) error {
	id := c.id("id")
	var patch auth.TenantPatch
	if err := c.decode(&patch); err != nil {
		return err
	}
	tenant, err := a.Auth.Tenant(c.ctx(), id)
	if err == nil {
		tenant, err = a.Auth.PatchTenant(c.ctx(), tenant.Row, patch)
	}
	return c.reply(http.StatusOK, tenant, err)
}

func (a *api) deleteTenant(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Auth.DeleteTenant(c.ctx(), id))
}

func (a *api) getSettings(c *call) error {
	if err := c.check(); err != nil {
		return err
	}
	tenant, err := a.Auth.TenantAt(c.ctx(), c.caller.Tenant)
	return c.reply(http.StatusOK, tenant, err)
}

func (a *api) patchSettings(c *call) error {
	var settings auth.Settings
	if err := c.decode(&settings); err != nil {
		return err
	}
	tenant, err := a.Auth.PatchTenant(c.ctx(), c.caller.Tenant, auth.TenantPatch{Settings: settings})
	return c.reply(http.StatusOK, tenant, err)
}
