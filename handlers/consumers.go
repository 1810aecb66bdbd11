package handlers

import (
	"context"
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/consumers"
)

func (a *api) putConsumer(c *call) error {
	name, expect := c.id("name"), c.precondition()
	var draft consumers.Draft
	if err := c.decode(&draft); err != nil {
		return err
	}
	saved, err := a.Consumers.Put(c.ctx(), c.caller.Tenant, name, draft, expect)
	return c.reply(createdOrOK(saved.Created), saved.Value, err)
}

func (a *api) getConsumer(c *call) error {
	name := c.id("name")
	if err := c.check(); err != nil {
		return err
	}
	consumer, err := a.Consumers.Get(c.ctx(), c.caller.Tenant, name)
	return c.reply(http.StatusOK, consumer, err)
}

func (a *api) listConsumers(c *call) error {
	paging := c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Consumers.List(c.ctx(), c.caller.Tenant, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) deleteConsumer(c *call) error {
	name := c.id("name")
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Consumers.Delete(c.ctx(), c.caller.Tenant, name))
}

func (a *api) listDeadLetters(c *call) error {
	name, paging := c.id("name"), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Consumers.DeadLetters(c.ctx(), c.caller.Tenant, name, paging)
	return c.reply(http.StatusOK, page, err)
}

func (c *call) decodeForConsumer(into any) (consumers.Call, error) {
	name := c.id("name")
	err := c.decode(into)
	return consumers.Call{Tenant: c.caller.Tenant, Name: name, Retry: c.scope.Retry}, err
}

func (a *api) pull(c *call) error {
	var request consumers.Request
	call, err := c.decodeForConsumer(&request)
	if err != nil {
		return err
	}
	events, err := a.Consumers.Pull(c.ctx(), call, request)
	if err == nil && request.Wait > 0 && len(events) > 0 {
		_, err = a.Auth.Authenticate(c.ctx(), c.secret) // The key may have been revoked during the wait.
	}
	return c.reply(http.StatusOK, map[string][]chat.JSON{"data": events}, err)
}

// settle serves ack, nack and redrive.
func settle(do func(context.Context, consumers.Call, []string) (int, error)) func(*call) error {
	return func(c *call) error {
		var body struct {
			IDs []string `json:"ids"`
		}
		call, err := c.decodeForConsumer(&body)
		if err != nil {
			return err
		}
		count, err := do(c.ctx(), call, body.IDs)
		return c.reply(http.StatusOK, map[string]int{"count": count}, err)
	}
}
