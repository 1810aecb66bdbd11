package client

import "context"

// An Allowance is a rate limit and a storage quota. 0 is no limit.
type Allowance struct {
	RequestsPerMinute int64 `json:"requests_per_minute,omitzero"`
	StorageBytes      int64 `json:"storage_bytes,omitzero"`
}

// An AllowancePatch changes the fields that it has. Null lifts a limit.
type AllowancePatch struct {
	RequestsPerMinute Optional[int64] `json:"requests_per_minute,omitzero"`
	StorageBytes      Optional[int64] `json:"storage_bytes,omitzero"`
}

// Retention is how long idle conversations, events, and expired or deleted entries are kept. 0 is for good.
type Retention struct {
	Conversations Duration `json:"conversations,omitzero"`
	Events        Duration `json:"events,omitzero"`
	Entries       Duration `json:"entries,omitzero"`
}

// A RetentionPatch changes the fields that it has. Null restores a default.
type RetentionPatch struct {
	Conversations Optional[Duration] `json:"conversations,omitzero"`
	Events        Optional[Duration] `json:"events,omitzero"`
	Entries       Optional[Duration] `json:"entries,omitzero"`
}

// A SettingsPatch changes those fields of a [Tenant] that it may set for itself.
type SettingsPatch struct {
	UserLimits AllowancePatch `json:"user_limits,omitzero"`
	Extract    Optional[bool] `json:"extract,omitzero"`
	Titles     Optional[bool] `json:"titles,omitzero"`
	Retention  RetentionPatch `json:"retention,omitzero"`
}

// GetSettings returns the tenant whose key is calling.
func (c *Client) GetSettings(ctx context.Context) (Tenant, error) {
	return call[Tenant](ctx, c, get("/v1/settings"))
}

// PatchSettings changes the settings of the tenant whose key is calling.
func (c *Client) PatchSettings(ctx context.Context, changes SettingsPatch) (Tenant, error) {
	return call[Tenant](ctx, c, patch("/v1/settings").json(changes))
}
