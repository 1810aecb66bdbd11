package chat

// Conversation is a tree of messages with one active branch.
type Conversation struct {
	ID         string `json:"id"`
	Title      string `json:"title"`
	TitleFinal bool   `json:"title_final"`
	Namespace  string `json:"namespace"`
	Pinned     bool   `json:"pinned"`
	Archived   bool   `json:"archived"`
	// Extract is false if nothing is to be learned from it.
	Extract       bool     `json:"extract"`
	Metadata      JSON     `json:"metadata"`
	LeafID        Nullable `json:"leaf_id"`
	MessageCount  int64    `json:"message_count"`
	Preview       string   `json:"preview"`
	Revision      int64    `json:"revision"`
	TTL           Duration `json:"ttl"`
	ExpiresAt     Time     `json:"expires_at"`
	LastMessageAt Time     `json:"last_message_at"`
	// EndedAt is when its sitting was closed; a new message clears it.
	EndedAt   Time `json:"ended_at"`
	CreatedAt Time `json:"created_at"`
	UpdatedAt Time `json:"updated_at"`

	Ref Ref `json:"-"`
	// Leaf ends the active branch. While there are no messages it equals Ref.
	Leaf Ref `json:"-"`
	// Last is the newest message ever added, even if it has been deleted.
	Last Ref `json:"-"`
	// Previewed is the message that Preview quotes.
	Previewed Ref `json:"-"`
	// Branched is false while every message follows the one before it.
	Branched bool `json:"-"`
	// Turn orders conversations that were active in the same microsecond.
	Turn int64 `json:"-"`
	// TitleFrom is the last seq that a generated title may repeat, and 0 for a caller's. TitleQuotes says that no model wrote it.
	TitleFrom   int64 `json:"-"`
	TitleQuotes bool  `json:"-"`
	// These bound the seqs that were imported, and that no model was to see.
	WithheldFrom, WithheldBelow int64 `json:"-"`
}

// Withholds reports whether one of its messages, or with its own ref its title, is kept from models.
func (c *Conversation) Withholds(ref Ref) bool {
	return c.WithheldFrom <= ref.Seq() && ref.Seq() < c.WithheldBelow
}

// Withhold widens what is kept from models to take in some of its refs.
func (c *Conversation) Withhold(span Span) {
	if c.WithheldBelow == 0 {
		c.WithheldFrom = span.First.Seq()
	}
	c.WithheldBelow = span.Last.Seq() + 1
}

// ActiveAt is the time by which conversations are listed, and from which the
// TTL runs.
func (c *Conversation) ActiveAt() Time {
	if c.LastMessageAt != 0 {
		return c.LastMessageAt
	}
	return c.CreatedAt
}

// ConversationFilter narrows a list of conversations.
type ConversationFilter struct {
	// TitleWords must each occur in the folded title.
	TitleWords []string
	// Archived, if given, selects the archived ones or the others.
	Archived  Optional[bool]
	Namespace string
	Metadata  map[string]string
}
