package client

import (
	"context"
	"time"
)

// A Decision is what became of a proposal, or an automatic change.
type Decision struct {
	ID string `json:"id"`
	// Op is "add", "update", "delete", "noop" or "reject".
	Op      string `json:"op"`
	Key     string `json:"key"`
	Version int64  `json:"version"`
	Reason  string `json:"reason"`
	Actor   string `json:"actor"`
	// Entry is as the decision left it. A list leaves it out.
	Entry      *Entry    `json:"entry,omitzero"`
	RevertedAt time.Time `json:"reverted_at,omitzero"`
	CreatedAt  time.Time `json:"created_at"`
}

// ProposeOptions are for [Client.Propose].
type ProposeOptions struct {
	// Key names the entry that the proposal is for.
	Key string `json:"key,omitzero"`
}

// Propose offers an entry to the gate. A rejection is a [Decision], and not an error.
func (c *Client) Propose(ctx context.Context, namespace string, draft EntryDraft, options ProposeOptions) (Decision, error) {
	body := struct {
		EntryDraft
		ProposeOptions
	}{draft, options}
	return call[Decision](ctx, c, post(namespacePath+"/propose", namespace).json(body))
}

// ListDecisionsOptions filter decisions.
type ListDecisionsOptions struct {
	Op       string `query:"op"`
	Key      string `query:"key"`
	PageSize int    `query:"limit"`
}

// ListDecisions lists the newest first.
func (c *Client) ListDecisions(namespace string, options ListDecisionsOptions) List[Decision] {
	return list[Decision](c, get(namespacePath+"/decisions", namespace).params(options))
}

// RevertDecision undoes a decision. [ErrConflict] says that the entry has changed since.
func (c *Client) RevertDecision(ctx context.Context, namespace, id string) (Decision, error) {
	return call[Decision](ctx, c, post(namespacePath+"/decisions/%s/revert", namespace, id))
}

// Captured counts what came of the learnings in an agent's output.
type Captured struct {
	Extracted  int `json:"extracted"`
	Saved      int `json:"saved"`
	Duplicates int `json:"duplicates"`
	Rejected   int `json:"rejected"`
}

// Capture proposes the learnings in an agent's output, which is the draft's Content. Its other fields go to each.
func (c *Client) Capture(ctx context.Context, namespace string, draft EntryDraft) (Captured, error) {
	return call[Captured](ctx, c, post(namespacePath+"/capture", namespace).json(draft))
}

// SuggestKeyOptions describe a topic, by its Title or its Content.
type SuggestKeyOptions struct {
	Title   string `json:"title,omitzero"`
	Content string `json:"content,omitzero"`
	Kind    string `json:"kind,omitzero"`
}

// SuggestKey returns a stable key for a topic.
func (c *Client) SuggestKey(ctx context.Context, namespace string, options SuggestKeyOptions) (string, error) {
	reply, err := call[struct{ Key string }](ctx, c, post(namespacePath+"/suggest-key", namespace).json(options).readOnly())
	return reply.Key, err
}

// Preferences are a user's own settings.
type Preferences struct {
	// Extract says whether anything is learned from the messages that come.
	Extract bool `json:"extract"`
}

// A PreferencesPatch changes the fields that it has.
type PreferencesPatch struct {
	Extract Optional[bool] `json:"extract,omitzero"`
}

// GetPreferences returns the user's settings.
func (c *Client) GetPreferences(ctx context.Context) (Preferences, error) {
	return call[Preferences](ctx, c, get("/v1/preferences"))
}

// PatchPreferences changes the user's settings.
func (c *Client) PatchPreferences(ctx context.Context, changes PreferencesPatch) (Preferences, error) {
	return call[Preferences](ctx, c, patch("/v1/preferences").json(changes))
}
