package client

import (
	"context"
	"encoding/json"
	"time"
)

// A SyncRecord names an entry or a task and, from [Client.ExchangeSyncRecords], holds one server's copy of it.
type SyncRecord struct {
	// Type is "entry" or "task".
	Type      string `json:"type"`
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	// Digest is equal for equal copies.
	Digest string `json:"digest,omitzero"`
	// State is only for passing on to the other server.
	State json.RawMessage `json:"state,omitzero"`
	// Force drops a task's dependency that would close a cycle, which otherwise gives [ErrConflict].
	Force bool `json:"force,omitzero"`
	// Error says why the server could not take the other's copy.
	Error *Error `json:"error,omitzero"`
}

// ListSyncRecords names the entries, of any status, and the tasks in a namespace and below it.
func (c *Client) ListSyncRecords(namespace string, options ListOptions) List[SyncRecord] {
	return list[SyncRecord](c, get("/v1/sync/records").param("namespace", namespace).params(options))
}

// ExchangeSyncRecords merges the copies that the records hold, and returns this server's, in the same order.
func (c *Client) ExchangeSyncRecords(ctx context.Context, records []SyncRecord) ([]SyncRecord, error) {
	type body struct {
		Records []SyncRecord `json:"records"`
	}
	r := post("/v1/sync/exchange").json(body{records})
	r.keyless = true
	reply, err := call[body](ctx, c, r)
	return reply.Records, err
}

// A SyncLink is what a sync runner keeps on a server about one pairing.
type SyncLink struct {
	Name string `json:"name"`
	// Holder is the runner that has it, if any has.
	Holder      string          `json:"holder"`
	LeasedUntil time.Time       `json:"leased_until,omitzero"`
	State       json.RawMessage `json:"state"`
	// LastEvent is the Seq of the user's newest event.
	LastEvent int64     `json:"last_event"`
	UpdatedAt time.Time `json:"updated_at"`
}

// SyncLinks is all of a user's links.
type SyncLinks struct {
	Data []SyncLink `json:"data"`
	// Replica names this user on this server.
	Replica string `json:"replica"`
}

// ListSyncLinks returns the user's links.
func (c *Client) ListSyncLinks(ctx context.Context) (SyncLinks, error) {
	return call[SyncLinks](ctx, c, get("/v1/sync/links"))
}

// A SyncHold asks to have a link for a time.
type SyncHold struct {
	Holder string `json:"holder"`
	// Lease is at most an hour, and 0 lets go.
	Lease Duration `json:"lease,omitzero"`
	// State, if given, replaces the link's.
	State json.RawMessage `json:"state,omitzero"`
}

// HoldSyncLink takes, renews or lets go of a link. While another holder's lease lasts, it gives [ErrConflict].
func (c *Client) HoldSyncLink(ctx context.Context, name string, hold SyncHold) (SyncLink, error) {
	return call[SyncLink](ctx, c, put("/v1/sync/links/%s", name).json(hold))
}

// DeleteSyncLink destroys a link. What was synced stays.
func (c *Client) DeleteSyncLink(ctx context.Context, name string) error {
	return c.do(ctx, del("/v1/sync/links/%s", name))
}
