package chat

// EventType says what happened.
type EventType string

// The types of event.
const (
	MessageCreated      EventType = "message.created"
	MessageCompleted    EventType = "message.completed"
	MessageUpdated      EventType = "message.updated"
	MessageDeleted      EventType = "message.deleted"
	ConversationCreated EventType = "conversation.created"
	ConversationUpdated EventType = "conversation.updated"
	ConversationDeleted EventType = "conversation.deleted"
	ConversationEnded   EventType = "conversation.ended"
	StateUpdated        EventType = "state.updated"
	EntryCreated        EventType = "entry.created"
	EntryUpdated        EventType = "entry.updated"
	EntryRemoved        EventType = "entry.deleted"
	EntryLapsed         EventType = "entry.expired"
	EntryPurged         EventType = "entry.purged"
	EntryWasHidden      EventType = "entry.hidden"
	AttachmentCreated   EventType = "attachment.created"
	AttachmentUpdated   EventType = "attachment.updated"
	AttachmentDeleted   EventType = "attachment.deleted"
	UserErased          EventType = "user.erased"
	// EntryPruned says that versions other than the current one were destroyed.
	EntryPruned   EventType = "entry.pruned"
	TaskCreated   EventType = "task.created"
	TaskUpdated   EventType = "task.updated"
	TaskClaimed   EventType = "task.claimed"
	TaskWasClosed EventType = "task.closed"
	TaskCommented EventType = "task.commented"
	TaskDeleted   EventType = "task.deleted"
	// Gap tells a consumer that events were dropped before it read them. It is never logged.
	Gap EventType = "gap"
)

// Origin says what kind of work made a change.
type Origin uint8

// The origins. Their values are stored.
const (
	OriginLive Origin = iota
	OriginWorker
	OriginImport
	// OriginImportToLearn is an import that asked for extraction. Clients see
	// it as any other import.
	OriginImportToLearn
	OriginFork
	OriginSync
)

// OriginNames gives each origin the name that clients see.
var OriginNames = []string{"live", "worker", "import", "import", "fork", "sync"}

// MarshalText implements encoding.TextMarshaler.
func (o Origin) MarshalText() ([]byte, error) { return []byte(OriginNames[o]), nil }

// Event records a change: names, never content. Seq counts from 1 for each
// user, in commit order and without gaps.
type Event struct {
	Seq            int64     `json:"seq"`
	Type           EventType `json:"type"`
	Origin         Origin    `json:"origin"`
	User           string    `json:"user"`
	Actor          string    `json:"actor,omitzero"`
	ConversationID string    `json:"conversation_id,omitzero"`
	MessageID      string    `json:"message_id,omitzero"`
	Role           Role      `json:"role,omitzero"`
	Namespace      string    `json:"namespace,omitzero"`
	Key            string    `json:"key,omitzero"`
	AttachmentID   string    `json:"attachment_id,omitzero"`
	TaskID         string    `json:"task_id,omitzero"`
	CreatedAt      Time      `json:"created_at"`

	Ref Ref `json:"-"`
	// Size is roughly how many bytes there are to index.
	Size int64 `json:"-"`
	// Streamed marks a message.completed that came apart from its message.created.
	Streamed bool `json:"-"`
	// Reworded marks a message.updated that changed its text, role or author.
	Reworded bool `json:"-"`
	// Private marks an event from a time when extraction was off.
	Private bool `json:"-"`
}

// The built-in workers. The first two follow the event log, each with a cursor
// per user under its name.
const (
	WorkerIndexer      = "indexer"
	WorkerExtractor    = "extractor"
	WorkerEmbedder     = "embedder"
	WorkerReader       = "reader"
	WorkerSweeper      = "sweeper"
	WorkerSummariser   = "summariser"
	WorkerConsolidator = "consolidator"
	WorkerMirror       = "mirror"
	WorkerEraser       = "eraser"
	WorkerImporter     = "importer"
)

// Followers lists the built-in workers that follow the event log.
var Followers = []string{WorkerIndexer, WorkerExtractor}

// Backlog is what the built-in workers have yet to do for a tenant.
type Backlog struct {
	// Pending counts the events that some worker has not handled, and the files and conversations that wait to be read or summarised.
	Pending int64           `json:"pending"`
	Workers []WorkerBacklog `json:"workers"`
}

// WorkerBacklog is one worker's share of a Backlog.
type WorkerBacklog struct {
	Name    string `json:"name"`
	Pending int64  `json:"pending"`
}
