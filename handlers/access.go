package handlers

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

// access says which credential a route takes.
type access uint8

const (
	public access = iota
	forOperator
	forTenant
	// forChannel is forTenant on a route that acts for a channel's user.
	forChannel
	// forUser takes a user's own credential, or a tenant key that names the user.
	forUser
	// forReader is forUser on a POST that changes nothing, so a read-only credential will do.
	forReader
	// forFollower is forUser on an SSE route. An EventSource cannot send headers, so a user's credential may be in the URL.
	forFollower
	// forUserOrTenant is forUser or, with ?all_users=true, forTenant.
	forUserOrTenant
	// forCaller is forUser or, for a tenant key that names no user, forTenant.
	forCaller
)

func (a *api) authorise(c *call, r route) (err error) {
	if r.access == public {
		return nil
	}
	if err := a.authenticate(c, r); err != nil {
		return err
	}
	c.Set(tenantKey, c.caller.Tenant)
	if err := c.queueIn(chat.Lane(c.caller.Tenant)); err != nil {
		return err
	}
	if r.access == forUserOrTenant && c.flag("all_users") {
		if r.access = forTenant; c.caller.Kind == chat.KeyTenant && len(c.Request().Header["Hansard-User"]) > 0 {
			return chat.Invalid("all_users", "reaches every user, but Hansard-User names one; leave out one of them")
		}
	}
	if r.access == forCaller && c.caller.Kind == chat.KeyTenant && len(c.Request().Header["Hansard-User"]) == 0 {
		r.access = forTenant
	}
	switch kind := c.caller.Kind; {
	case r.access == forOperator && kind != chat.KeyOperator:
		return chat.Errorf(chat.CodeForbidden, "this route takes the operator key")
	case (r.access == forTenant || r.access == forChannel) && kind != chat.KeyTenant:
		return chat.Errorf(chat.CodeForbidden, "this route takes a tenant key")
	case c.caller.ReadOnly && r.method != http.MethodGet && r.method != http.MethodHead && r.access != forReader:
		return chat.Errorf(chat.CodeForbidden, "the credential is read-only; use one that can write")
	case r.access == forChannel:
		return a.admitChannel(c)
	case r.access >= forUser:
		var user string
		if user, err = c.namedUser(); err != nil {
			return err
		}
		if c.scope, err = c.caller.Scope(user); err != nil {
			return err
		}
	}
	return a.Auth.Admit(c.caller, c.scope.User)
}

func (a *api) authenticate(c *call, r route) (err error) {
	if scheme, secret, _ := strings.Cut(c.Request().Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		c.secret = strings.TrimSpace(secret)
	}
	if c.secret == "" && strings.HasPrefix(r.path, langGraphPrefix) {
		c.secret = strings.TrimSpace(c.Request().Header.Get("X-Api-Key"))
	}
	inURL := false
	if r.access == forFollower {
		if token := c.text("access_token"); c.secret == "" {
			c.secret, inURL = token, true
		}
	}
	if c.secret == "" {
		return chat.Errorf(chat.CodeUnauthenticated, `there is no credential; send the header "Authorization: Bearer KEY"`)
	}
	if err := c.queueIn(laneOfStranger(c.secret)); err != nil {
		return err
	}
	if c.caller, err = a.Auth.Authenticate(c.ctx(), c.secret); err == nil && inURL && c.caller.User == "" {
		return chat.FieldErrorf(chat.CodeForbidden, "access_token", "takes only a user's credential, since URLs get logged and shared; make one with POST /v1/tokens")
	}
	return err
}

func (c *call) namedUser() (string, error) {
	named := c.Request().Header["Hansard-User"]
	if len(named) > 1 {
		return "", chat.Invalid("Hansard-User", "is given more than once; send one")
	}
	user, err := url.PathUnescape(strings.Join(named, ""))
	if err != nil {
		return "", chat.Invalid("Hansard-User", `is not percent-encoded; write "%%" as %%25`)
	}
	return user, nil
}
