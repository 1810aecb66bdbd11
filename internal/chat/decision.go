package chat

// Verdict is what came of a proposal.
type Verdict string

// The verdicts.
const (
	VerdictAdd    Verdict = "add"
	VerdictUpdate Verdict = "update"
	VerdictDelete Verdict = "delete"
	VerdictNoop   Verdict = "noop"
	VerdictReject Verdict = "reject"
)

// Decision records a proposal, or a change that no caller made. It holds none of the entry's text.
type Decision struct {
	ID  string   `json:"id"`
	Op  Verdict  `json:"op"`
	Key Nullable `json:"key"`
	// Version is the one that it left current.
	Version    Cap    `json:"version"`
	Reason     string `json:"reason"`
	Actor      string `json:"actor"`
	RevertedAt Time   `json:"reverted_at"`
	CreatedAt  Time   `json:"created_at"`

	Row   int64 `json:"-"`
	Entry Ref   `json:"-"`
	// Previous is the version that a revert brings back: 0 for none, and Irreversible if there can be no revert.
	Previous int64 `json:"-"`
}

// Irreversible is the Previous of a decision that changed no version, or that follows from a message's fate.
const Irreversible = -1

// Outcome is a decision with the entry as it left it.
type Outcome struct {
	Decision
	Result *Entry `json:"entry,omitzero"`
}

// Consolidation is one run over a namespace.
type Consolidation struct {
	ID string `json:"id"`
	// Status is running, done or interrupted.
	Status string `json:"status"`
	// Trigger is schedule or request.
	Trigger  string `json:"trigger"`
	DryRun   bool   `json:"dry_run"`
	Promoted int64  `json:"promoted"`
	Merged   int64  `json:"merged"`
	Archived int64  `json:"archived"`
	// Unfinished says that it left work for the next run.
	Unfinished bool `json:"unfinished"`
	StartedAt  Time `json:"started_at"`
	FinishedAt Time `json:"finished_at"`

	Row int64 `json:"-"`
}

// Preferences are a user's own settings.
type Preferences struct {
	Extract bool `json:"extract"`
}
