package handlers

import (
	"cmp"
	"net/http"

	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

const defaultLease = chat.Minute

// channelCall is for after the body has been read, which an idempotency key must cover.
func (c *call) channelCall() (conversations.ChannelCall, error) {
	call := conversations.ChannelCall{Tenant: c.caller.Tenant, Key: c.id("key"), Retry: c.scope.Retry}
	var err error
	if call.User, err = c.namedUser(); err == nil && call.User != "" {
		err = auth.CheckUser("Hansard-User", call.User)
	}
	return call, cmp.Or(err, c.check())
}

// admitChannel counts a request against the rates of the tenant and of the channel's user.
func (a *api) admitChannel(c *call) error {
	var owner string
	if c.caller.Rates.User != 0 {
		named, _ := c.namedUser()
		// If the owner cannot be found, the handler says why.
		if call := (conversations.ChannelCall{Tenant: c.caller.Tenant, Key: c.id("key"), User: named}); c.fault == nil {
			owner, _ = a.Conversations.ChannelOwner(c.ctx(), call)
		}
	}
	return a.Auth.Admit(c.caller, owner)
}

func (c *call) decodeForChannel(into any) (conversations.ChannelCall, error) {
	if err := c.decode(into); err != nil {
		return conversations.ChannelCall{}, err
	}
	return c.channelCall()
}

func (c *call) replyDelivered(d conversations.Delivered, err error) error {
	return c.reply(createdOrOK(d.Created), struct {
		conversations.Place
		Message *messageJSON `json:"message"`
		Deleted bool         `json:"deleted"`
	}{d.Place, (*messageJSON)(d.Message), d.Deleted}, err)
}

func (a *api) deliverMessage(c *call) error {
	body, err := c.body()
	if err != nil {
		return err
	}
	members := chat.ObjectOf(body)
	if members.Get("role") == nil {
		members = members.With("role", chat.Quote(string(chat.RoleUser)))
	}
	draft, unread := readDraft(members)
	call, err := c.channelCall()
	if err := cmp.Or(err, unread); err != nil {
		return err
	}
	return c.replyDelivered(a.Conversations.Deliver(c.ctx(), call, draft))
}

func (a *api) editDelivered(c *call) error {
	externalID := c.id("external_id")
	var body struct {
		Content  chat.Optional[string] `json:"content"`
		EditedAt chat.Time             `json:"edited_at"`
	}
	call, err := c.decodeForChannel(&body)
	if err != nil {
		return err
	}
	if !body.Content.Given() {
		return chat.Invalid("content", "is missing; give the message's new text")
	}
	return c.replyDelivered(a.Conversations.EditDelivered(c.ctx(), call, externalID, body.Content.Value, body.EditedAt))
}

func (a *api) deleteDelivered(c *call) error {
	externalID := c.id("external_id")
	call, err := c.channelCall()
	if err != nil {
		return err
	}
	return c.deleted(a.Conversations.DeleteDelivered(c.ctx(), call, externalID))
}

func (a *api) resetChannel(c *call) error {
	var body struct {
		ExternalID chat.ID `json:"external_id"`
		KeepState  bool    `json:"keep_state"`
	}
	call, err := c.decodeForChannel(&body)
	if err := cmp.Or(err, chat.CheckLabel("external_id", string(body.ExternalID))); err != nil {
		return err
	}
	place, err := a.Conversations.Reset(c.ctx(), call, string(body.ExternalID), body.KeepState)
	return c.reply(http.StatusOK, place, err)
}

func (a *api) takeTurn(c *call) error {
	var body struct {
		ExternalID chat.ID       `json:"external_id"`
		Lease      chat.Duration `json:"lease"`
	}
	call, err := c.decodeForChannel(&body)
	if err := cmp.Or(err, chat.CheckID("external_id", string(body.ExternalID))); err != nil {
		return err
	}
	turn, err := a.Conversations.TakeTurn(c.ctx(), call, string(body.ExternalID), cmp.Or(body.Lease, defaultLease))
	return c.reply(http.StatusCreated, turn, err)
}

func (a *api) listChannels(c *call) error {
	prefix, paging := c.label("prefix"), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.Conversations.Channels(c.ctx(), c.caller.Tenant, prefix, paging)
	return c.reply(http.StatusOK, page, err)
}

func (a *api) getChannel(c *call) error {
	key := c.id("key")
	if err := c.check(); err != nil {
		return err
	}
	channel, err := a.Conversations.Channel(c.ctx(), c.caller.Tenant, key)
	return c.reply(http.StatusOK, channel, err)
}

func (a *api) deleteChannel(c *call) error {
	key := c.id("key")
	if err := c.check(); err != nil {
		return err
	}
	return c.deleted(a.Conversations.DeleteChannel(c.ctx(), c.caller.Tenant, key))
}
