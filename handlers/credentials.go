package handlers

import (
	"net/http"

	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
)

type callerReply struct {
	Kind      chat.KeyKind  `json:"kind"`
	Tenant    string        `json:"tenant"`
	User      chat.Nullable `json:"user"`
	ReadOnly  bool          `json:"read_only"`
	ExpiresAt chat.Time     `json:"expires_at"`
}

func (a *api) describeCaller(c *call) error {
	if err := c.check(); err != nil {
		return err
	}
	tenant, err := a.Auth.TenantAt(c.ctx(), c.caller.Tenant)
	return c.reply(http.StatusOK, callerReply{c.caller.Kind, tenant.ID, chat.Nullable(c.scope.User), c.caller.ReadOnly, c.caller.ExpiresAt}, err)
}

func (a *api) createKey(c *call) error {
	var draft auth.KeyDraft
	if err := c.decode(&draft); err != nil {
		return err
	}
	key, err := a.Auth.CreateKey(c.ctx(), c.caller, c.scope.Retry, draft)
	return c.reply(http.StatusCreated, key, err)
}

func (a *api) listKeys(c *call) error {
	user, paging := c.label("user"), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Auth.Keys(c.ctx(), c.caller, user, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) revokeKey(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Auth.RevokeKey(c.ctx(), c.caller, id))
}

func (a *api) rotateKey(c *call) error {
	id := c.id("id")
	var body struct {
		Grace chat.Optional[chat.Duration] `json:"grace"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	key, err := a.Auth.RotateKey(c.ctx(), c.caller, c.scope.Retry, id, body.Grace)
	return c.reply(http.StatusOK, key, err)
}

type tokenReply struct {
	Token     string        `json:"token"`
	User      chat.Nullable `json:"user"`
	ReadOnly  bool          `json:"read_only"`
	ExpiresAt chat.Time     `json:"expires_at"`
}

func (a *api) createToken(c *call) error {
	var draft auth.TokenDraft
	if err := c.decode(&draft); err != nil {
		return err
	}
	token, err := a.Auth.CreateToken(c.ctx(), c.caller, c.scope.Retry, draft)
	return c.reply(http.StatusCreated, tokenReply{token.Secret, token.User, token.ReadOnly, token.ExpiresAt}, err)
}
