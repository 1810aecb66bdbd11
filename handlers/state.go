package handlers

import "net/http"

// stateHolder returns the conversation in the path, or "" on the routes of the user's own state.
func (c *call) stateHolder() string {
	if len(c.ParamNames()) == 0 {
		return ""
	}
	return c.id("id")
}

func (a *api) getState(c *call) error {
	id := c.stateHolder()
	if err := c.check(); err != nil {
		return err
	}
	states, err := a.Conversations.State(c.ctx(), c.scope, id)
	return c.reply(http.StatusOK, states, err)
}

func (a *api) patchState(c *call) error {
	id, ttl := c.stateHolder(), c.duration("ttl")
	patch, err := c.body()
	if err != nil {
		return err
	}
	states, err := a.Conversations.PatchState(c.ctx(), c.scope, id, patch, ttl)
	return c.reply(http.StatusOK, states, err)
}

func (a *api) deleteState(c *call) error {
	id := c.stateHolder()
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Conversations.ClearState(c.ctx(), c.scope, id))
}
