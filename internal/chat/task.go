package chat

// TaskStatus says where a task stands.
type TaskStatus string

// The statuses of a task.
const (
	TaskOpen       TaskStatus = "open"
	TaskInProgress TaskStatus = "in_progress"
	TaskBlocked    TaskStatus = "blocked"
	TaskClosed     TaskStatus = "closed"
	TaskDeferred   TaskStatus = "deferred"
)

// The choices of a task's fields. Priorities run from 0, the highest.
var (
	TaskStatuses = []string{"open", "in_progress", "blocked", "closed", "deferred"}
	TaskTypes    = []string{"task", "bug", "feature", "chore", "epic"}
)

// LowestPriority is the highest number that a priority can have.
const LowestPriority = 4

// TaskFields is what a task says. Its JSON form is stored.
type TaskFields struct {
	Title       string     `json:"title"`
	Description string     `json:"description"`
	Type        string     `json:"type"`
	Status      TaskStatus `json:"status"`
	Priority    int        `json:"priority"`
	Assignee    Nullable   `json:"assignee"`
	Labels      []string   `json:"labels"`
	// DependsOn names tasks of the same namespace, in order of their ids. One that a sync has yet to bring holds nothing up.
	DependsOn []string `json:"depends_on"`
	Metadata  JSON     `json:"metadata"`
	CreatedBy string   `json:"created_by"`
	CreatedAt Time     `json:"created_at"`
	ClosedAt  Time     `json:"closed_at"`
}

// Task is a piece of work in a namespace.
type Task struct {
	ID        string `json:"id"`
	Namespace string `json:"namespace"`
	TaskFields
	// BlockedBy is those of DependsOn that are not closed, and Blocks the tasks that depend on this one.
	BlockedBy []string  `json:"blocked_by"`
	Blocks    []string  `json:"blocks"`
	Comments  []Comment `json:"comments"`
	Revision  int64     `json:"revision"`
	UpdatedAt Time      `json:"updated_at"`

	Ref          Ref   `json:"-"`
	NamespaceRow int64 `json:"-"`
	// Turn orders tasks that changed in the same microsecond.
	Turn int64 `json:"-"`
	// Stamps has the last change of each field, by its JSON name.
	Stamps map[string]Stamp `json:"-"`
	// CommentBytes is the size of all its comments.
	CommentBytes int64 `json:"-"`
}

// Birth names the stamp of a task's creation. A task whose birth is in its grave is deleted, whatever has changed since.
const Birth = "created_at"

// LastStamp returns the stamp of the task's last change.
func (t *Task) LastStamp() (last Stamp) {
	for _, stamp := range t.Stamps {
		last = max(last, stamp)
	}
	return last
}

// Event returns an event about the task.
func (t *Task) Event(kind EventType) Event {
	return Event{Type: kind, Ref: t.Ref, Namespace: t.Namespace, TaskID: t.ID}
}

// Comment is a note on a task. It never changes.
type Comment struct {
	ID        string `json:"id"`
	Actor     string `json:"actor"`
	Text      string `json:"text"`
	CreatedAt Time   `json:"created_at"`

	// Stamp orders it, the same on every server.
	Stamp Stamp `json:"-"`
}

// TaskFilter narrows a list of tasks. Each condition that is set must hold.
type TaskFilter struct {
	Namespace   string
	Descendants bool
	Status      TaskStatus
	Type        string
	Assignee    string
	Labels      []string
	Priority    Optional[int64]
	// ReadyFor, if not empty, selects those that this actor can take now.
	ReadyFor string
	// Waiting selects those with a dependency that is not closed.
	Waiting bool
}

// Briefing says where a namespace's work stands. Only a frozen one has an id.
type Briefing struct {
	ID     Nullable `json:"id"`
	Text   string   `json:"text"`
	Tokens int      `json:"tokens"`
	Hash   string   `json:"hash"`
	// CreatedAt is when it was frozen.
	CreatedAt Time `json:"created_at"`

	Ref Ref `json:"-"`
	// Quotes is what it repeats.
	Quotes []Quoted `json:"-"`
}

// Quoted is a task, or one version of an entry.
type Quoted struct {
	Ref          Ref
	Version      int64
	NamespaceRow int64
}
