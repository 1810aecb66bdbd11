package client

import (
	"context"
	"time"
)

// A Consolidation is one run that promotes, merges and archives a namespace's entries.
type Consolidation struct {
	ID string `json:"id"`
	// Status is "running", "done" or "interrupted".
	Status string `json:"status"`
	// Trigger is "schedule" or "request".
	Trigger  string `json:"trigger"`
	DryRun   bool   `json:"dry_run"`
	Promoted int    `json:"promoted"`
	Merged   int    `json:"merged"`
	Archived int    `json:"archived"`
	// Unfinished says that it left work for the next run.
	Unfinished bool `json:"unfinished"`
	// Actions are given only by [Client.Consolidate].
	Actions    []ConsolidationAction `json:"actions,omitzero"`
	StartedAt  time.Time             `json:"started_at"`
	FinishedAt time.Time             `json:"finished_at,omitzero"`
}

// A ConsolidationAction is what a run did to one entry.
type ConsolidationAction struct {
	// Action is "promote", "merge" or "archive".
	Action string  `json:"action"`
	Key    string  `json:"key"`
	Score  float64 `json:"score,omitzero"`
	Into   string  `json:"into,omitzero"`
}

// ConsolidateOptions are for [Client.Consolidate].
type ConsolidateOptions struct {
	// DryRun changes and records nothing.
	DryRun bool `json:"dry_run,omitzero"`
}

// Consolidate runs now, whatever the gates say. [ErrConflict] says that another run is under way.
func (c *Client) Consolidate(ctx context.Context, namespace string, options ConsolidateOptions) (Consolidation, error) {
	return call[Consolidation](ctx, c, post(namespacePath+"/consolidations", namespace).json(options))
}

// ListConsolidations lists past runs, newest first.
func (c *Client) ListConsolidations(namespace string, options ListOptions) List[Consolidation] {
	return list[Consolidation](c, get(namespacePath+"/consolidations", namespace).params(options))
}

// Gates say whether a nightly consolidation would go ahead, and why.
type Gates struct {
	Open bool `json:"open"`
	// Rested says that a day has passed since the last run. The counts are since then too.
	Rested             bool      `json:"rested"`
	EndedConversations int       `json:"ended_conversations"`
	RecalledEntries    int       `json:"recalled_entries"`
	Running            bool      `json:"running"`
	LastRunAt          time.Time `json:"last_run_at,omitzero"`
	NextCheckAt        time.Time `json:"next_check_at,omitzero"`
}

// GetGates returns the state of a namespace's gates.
func (c *Client) GetGates(ctx context.Context, namespace string) (Gates, error) {
	reply, err := call[struct{ Gates Gates }](ctx, c, get(namespacePath+"/consolidations", namespace).param("limit", 1))
	return reply.Gates, err
}
