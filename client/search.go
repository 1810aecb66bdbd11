package client

import (
	"context"
	"time"
)

// A Hit is one result of a search or a recall.
type Hit struct {
	// Type names the field that is set: "message", "entry", "conversation" or "attachment".
	Type    string  `json:"type"`
	Score   float64 `json:"score"`
	Snippet string  `json:"snippet"`
	// Highlights are [start, end) pairs in the snippet, in UTF-16 units.
	Highlights [][2]int `json:"highlights"`
	Message    *Message `json:"message,omitzero"`
	// ConversationTitle comes with a message.
	ConversationTitle string `json:"conversation_title,omitzero"`
	Entry             *Entry `json:"entry,omitzero"`
	// Shared is true for an entry of the tenant's user "_shared".
	Shared       bool          `json:"shared,omitzero"`
	Conversation *Conversation `json:"conversation,omitzero"`
	Attachment   *Attachment   `json:"attachment,omitzero"`
	// Explanation holds the parts of the score by name, after a recall with Explain.
	Explanation map[string]float64 `json:"explanation,omitzero"`
}

// A Filter narrows a search or a recall. A field leaves out the kinds of thing that it cannot apply to.
type Filter struct {
	// In is any of "messages", "entries", "conversations" and "attachments": all by default.
	In             []string `json:"in,omitzero" query:"in,"`
	ConversationID string   `json:"conversation_id,omitzero" query:"conversation_id"`
	Role           string   `json:"role,omitzero" query:"role"`
	Author         string   `json:"author,omitzero" query:"author"`
	// Namespaces include those below them.
	Namespaces    []string          `json:"namespaces,omitzero" query:"namespaces,"`
	Kinds         []string          `json:"kinds,omitzero" query:"kinds,"`
	Categories    []string          `json:"categories,omitzero" query:"categories,"`
	Tags          []string          `json:"tags,omitzero" query:"tags,"`
	Source        string            `json:"source,omitzero" query:"source"`
	Metadata      map[string]string `json:"metadata,omitzero" query:"metadata"`
	Since         time.Time         `json:"since,omitzero" query:"since"`
	Until         time.Time         `json:"until,omitzero" query:"until"`
	MinImportance float64           `json:"min_importance,omitzero" query:"min_importance"`
	MinScore      float64           `json:"min_score,omitzero" query:"min_score"`
}

// SearchOptions are for [Client.Search].
type SearchOptions struct {
	Filter
	PageSize int `query:"limit"`
}

// Search lists what has every word, the last as a prefix and "quoted words" as a phrase, best first.
func (c *Client) Search(words string, options SearchOptions) List[Hit] {
	r := get("/v1/search").params(options)
	r.query.Set("q", words)
	return list[Hit](c, r)
}

// RecallOptions are for [Client.Recall].
type RecallOptions struct {
	Filter
	// Limit is 10 by default.
	Limit int `json:"limit,omitzero"`
	// Embedding is your own vector of the question, which may then be empty.
	Embedding []float32 `json:"embedding,omitzero"`
	Explain   bool      `json:"explain,omitzero"`
}

// Recalled is what answers a question, best first.
type Recalled struct {
	Hits []Hit `json:"data"`
	// Hybrid says that vectors took part.
	Hybrid bool `json:"hybrid"`
	// Complete is as in [Page].
	Complete bool `json:"complete"`
}

// Recall ranks what answers a question, whether or not its words occur.
func (c *Client) Recall(ctx context.Context, question string, options RecallOptions) (Recalled, error) {
	body := struct {
		Query string `json:"query,omitzero"`
		RecallOptions
	}{question, options}
	return call[Recalled](ctx, c, post("/v1/recall").json(body).readOnly())
}
