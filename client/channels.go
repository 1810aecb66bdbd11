package client

import (
	"context"
	"time"
)

const channelPath = "/v1/channels/%s"

// A Channel is a bot's name for a chat. Its methods take a tenant key. Its first use binds it to the user of
// [Client.As], or else to a user of its own.
type Channel struct {
	Key string `json:"key"`
	Place
	CreatedAt time.Time `json:"created_at"`
}

// A Place is where a channel's messages go.
type Place struct {
	User           string `json:"user"`
	ConversationID string `json:"conversation_id"`
}

// Delivered is a channel's message as it now is.
type Delivered struct {
	Place
	// Message is nil if it has been deleted, or has not come yet.
	Message *Message `json:"message"`
	Deleted bool     `json:"deleted"`
}

// DeliverMessage stores a message once for each ExternalID, which a user's message needs. Role is "user" by default.
func (c *Client) DeliverMessage(ctx context.Context, channel string, draft MessageDraft) (Delivered, error) {
	return call[Delivered](ctx, c, post(channelPath+"/messages", channel).json(draft))
}

// A ChannelEdit is a message's new text.
type ChannelEdit struct {
	Content string `json:"content"`
	// EditedAt decides among edits: the newest wins.
	EditedAt time.Time `json:"edited_at,omitzero"`
}

// EditChannelMessage edits a message, even one that has yet to come.
func (c *Client) EditChannelMessage(ctx context.Context, channel, externalID string, edit ChannelEdit) (Delivered, error) {
	return call[Delivered](ctx, c, put(channelPath+"/messages/%s", channel, externalID).json(edit))
}

// DeleteChannelMessage deletes a message, even one that has yet to come.
func (c *Client) DeleteChannelMessage(ctx context.Context, channel, externalID string) error {
	return c.do(ctx, del(channelPath+"/messages/%s", channel, externalID))
}

// ResetChannelOptions are for [Client.ResetChannel].
type ResetChannelOptions struct {
	// ExternalID is that of the command, which then takes effect once.
	ExternalID string `json:"external_id,omitzero"`
	// KeepState carries the conversation's state over.
	KeepState bool `json:"keep_state,omitzero"`
}

// ResetChannel ends a channel's conversation, and starts another.
func (c *Client) ResetChannel(ctx context.Context, channel string, options ResetChannelOptions) (Place, error) {
	return call[Place](ctx, c, post(channelPath+"/reset", channel).json(options))
}

// A Turn is the right to answer a message.
type Turn struct {
	Place
	ExpiresAt time.Time `json:"expires_at"`
}

// TakeTurnOptions are for [Client.TakeTurn].
type TakeTurnOptions struct {
	// Lease is a minute by default. Make it longer than an answer takes.
	Lease Duration `json:"lease,omitzero"`
}

// TakeTurn makes the caller the one replica that answers a message. Others get [ErrConflict] until the lease ends,
// and for good once an assistant's message has that ReplyTo. Only while it is leased has the [*Error] a RetryAfter.
func (c *Client) TakeTurn(ctx context.Context, channel, externalID string, options TakeTurnOptions) (Turn, error) {
	body := struct {
		ExternalID string `json:"external_id"`
		TakeTurnOptions
	}{externalID, options}
	return call[Turn](ctx, c, post(channelPath+"/turns", channel).json(body))
}

// GetChannel returns a channel's user and current conversation.
func (c *Client) GetChannel(ctx context.Context, channel string) (Channel, error) {
	return call[Channel](ctx, c, get(channelPath, channel))
}

// ListChannelsOptions filter channels.
type ListChannelsOptions struct {
	Prefix   string `query:"prefix"`
	PageSize int    `query:"limit"`
}

// ListChannels lists them by key.
func (c *Client) ListChannels(options ListChannelsOptions) List[Channel] {
	return list[Channel](c, get("/v1/channels").params(options))
}

// DeleteChannel forgets a channel, and leaves its conversations.
func (c *Client) DeleteChannel(ctx context.Context, channel string) error {
	return c.do(ctx, del(channelPath, channel))
}
