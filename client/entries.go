package client

import (
	"context"
	"time"
)

const entryPath = namespacePath + "/entries/%s"

// AddEntry stores an entry under a generated key. The same text as a live entry's returns that one.
func (c *Client) AddEntry(ctx context.Context, namespace string, draft EntryDraft) (Entry, error) {
	return call[Entry](ctx, c, post(namespacePath+"/entries", namespace).json(draft))
}

// PutEntryOptions are for [Client.PutEntry].
type PutEntryOptions struct {
	// IfMatch, unless 0, is the version that the entry must have.
	IfMatch int64
	// IfAbsent only creates.
	IfAbsent bool
}

// PutEntry creates an entry, or replaces it. A change makes the next version.
func (c *Client) PutEntry(ctx context.Context, namespace, key string, draft EntryDraft, options PutEntryOptions) (Entry, error) {
	return call[Entry](ctx, c, put(entryPath, namespace, key).json(draft).ifMatch(options.IfMatch).ifAbsent(options.IfAbsent))
}

// GetEntryOptions read the past.
type GetEntryOptions struct {
	Version int64     `query:"version"`
	AsOf    time.Time `query:"as_of"`
}

// GetEntry returns an entry. One that has expired or is deleted is [ErrNotFound].
func (c *Client) GetEntry(ctx context.Context, namespace, key string, options GetEntryOptions) (Entry, error) {
	return call[Entry](ctx, c, get(entryPath, namespace, key).params(options))
}

// PatchEntry changes some of an entry's fields.
func (c *Client) PatchEntry(ctx context.Context, namespace, key string, changes EntryPatch) (Entry, error) {
	return call[Entry](ctx, c, patch(entryPath, namespace, key).json(changes).ifMatch(changes.IfMatch))
}

// DeleteEntryOptions are for [Client.DeleteEntry].
type DeleteEntryOptions struct {
	// Purge destroys the history too.
	Purge  bool   `query:"purge"`
	Actor  string `query:"actor"`
	Reason string `query:"reason"`
	// IfMatch, unless 0, is the version that the entry must have.
	IfMatch int64
}

// DeleteEntry deletes an entry, and keeps its history.
func (c *Client) DeleteEntry(ctx context.Context, namespace, key string, options DeleteEntryOptions) error {
	return c.do(ctx, del(entryPath, namespace, key).params(options).ifMatch(options.IfMatch))
}

// ListEntriesOptions filter entries.
type ListEntriesOptions struct {
	// Descendants includes the namespaces below.
	Descendants bool   `query:"descendants"`
	KeyPrefix   string `query:"key_prefix"`
	Kind        string `query:"kind"`
	Category    string `query:"category"`
	Source      string `query:"source"`
	Subject     string `query:"subject"`
	// An entry must have all of Tags, and all of Related.
	Tags    []string `query:"tag"`
	Related []string `query:"related"`
	// Status is "active" by default, and may be "all".
	Status   string    `query:"status"`
	Since    time.Time `query:"since"`
	Until    time.Time `query:"until"`
	AsOf     time.Time `query:"as_of"`
	PageSize int       `query:"limit"`
}

// ListEntries lists the newest first.
func (c *Client) ListEntries(namespace string, options ListEntriesOptions) List[Entry] {
	return list[Entry](c, get(namespacePath+"/entries", namespace).params(options))
}

// ListLearnedEntriesOptions are for [Client.ListLearnedEntries].
type ListLearnedEntriesOptions struct {
	MessageID string `query:"message_id"`
	PageSize  int    `query:"limit"`
}

// ListLearnedEntries lists what was learned from a conversation, or from one of its messages.
func (c *Client) ListLearnedEntries(conversationID string, options ListLearnedEntriesOptions) List[Entry] {
	return list[Entry](c, get("/v1/entries").param("conversation_id", conversationID).params(options))
}

// ListVersions lists an entry's versions, newest first.
func (c *Client) ListVersions(namespace, key string, options ListOptions) List[Entry] {
	return list[Entry](c, get(entryPath+"/versions", namespace, key).params(options))
}

// RevertEntryOptions are for [Client.RevertEntry].
type RevertEntryOptions struct {
	Actor  string `json:"actor,omitzero"`
	Reason string `json:"reason,omitzero"`
	// IfMatch, unless 0, is the version that the entry must have now.
	IfMatch int64 `json:"-"`
}

// RevertEntry makes an earlier version the newest. It also brings back an entry that has expired or is deleted.
func (c *Client) RevertEntry(ctx context.Context, namespace, key string, version int64, options RevertEntryOptions) (Entry, error) {
	body := struct {
		Version int64 `json:"version"`
		RevertEntryOptions
	}{version, options}
	return call[Entry](ctx, c, post(entryPath+"/revert", namespace, key).json(body).ifMatch(options.IfMatch))
}

// ReinforceEntry raises an entry's confidence.
func (c *Client) ReinforceEntry(ctx context.Context, namespace, key string) (Entry, error) {
	return call[Entry](ctx, c, post(entryPath+"/reinforce", namespace, key))
}

// A Timeline is an entry among those made just before and after it, oldest first.
type Timeline struct {
	Before []Entry `json:"before"`
	Entry  Entry   `json:"entry"`
	After  []Entry `json:"after"`
}

// GetTimelineOptions say how many entries to give on each side: 5 by default.
type GetTimelineOptions struct {
	Before Optional[int] `query:"before"`
	After  Optional[int] `query:"after"`
}

// GetTimeline returns an entry with its neighbours.
func (c *Client) GetTimeline(ctx context.Context, namespace, key string, options GetTimelineOptions) (Timeline, error) {
	return call[Timeline](ctx, c, get(entryPath+"/timeline", namespace, key).params(options))
}
