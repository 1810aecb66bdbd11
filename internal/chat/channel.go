package chat

// ChannelUserPrefix starts the id of the user that a channel has to itself.
const ChannelUserPrefix = "channel:"

// Channel is a bot's chat, bound to the user who owns what is said in it.
type Channel struct {
	Key  string `json:"key"`
	User string `json:"user"`
	// ConversationID is empty while the channel's last conversation is deleted or expired.
	ConversationID Nullable `json:"conversation_id" db:"conversation_id"`
	CreatedAt      Time     `json:"created_at" db:"created_at"`

	Row int64 `json:"-"`
	// TTL is that of its last conversation.
	TTL Duration `json:"-"`
}

// Mark is what a channel knows of one external id.
type Mark struct {
	Channel int64 `db:"channel_id"`
	Hash    []byte
	// Message is zero before the message comes, and after it is deleted.
	Message Ref `db:"message_id"`
	Deleted bool
	// Answered says that a reply to it was stored, and Reset that it has started a new conversation.
	Answered, Reset bool
	LeaseUntil      Time `db:"lease_until"`
	EditedAt        Time `db:"edited_at"`
	// EarlyEdit is the content, as JSON, of an edit that came before its message.
	EarlyEdit []byte `db:"early_edit"`
}
