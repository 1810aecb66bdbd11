package chat

// ImportStatus says how far an import has come.
type ImportStatus string

// The statuses of an import.
const (
	ImportRunning ImportStatus = "running"
	ImportDone    ImportStatus = "done"
	ImportFailed  ImportStatus = "failed"
)

// Import is a background job that reads one uploaded file.
type Import struct {
	ID     string       `json:"id"`
	Status ImportStatus `json:"status"`
	Name   string       `json:"name"`
	Format Nullable     `json:"format"`
	ImportCounts
	Errors []ImportError `json:"errors"`
	// Notes say what was assumed.
	Notes     []string `json:"notes"`
	CreatedAt Time     `json:"created_at"`
	UpdatedAt Time     `json:"updated_at"`

	Row int64 `json:"-"`
	// Blob holds the file until the job ends.
	Blob    Blob          `json:"-"`
	Options ImportOptions `json:"-"`
	// Position counts the file's pieces that have been dealt with.
	Position int64 `json:"-"`
	// Attempt goes up each time a process takes the job; only the latest may write.
	Attempt int64 `json:"-"`
	// LeasedUntil is when another process may take the job over.
	LeasedUntil Time `json:"-"`
}

// ImportCounts is what an import added, and how many conversations it left
// out because they were there already or could not be read.
type ImportCounts struct {
	Conversations int64 `json:"conversations"`
	Messages      int64 `json:"messages"`
	Entries       int64 `json:"entries"`
	Attachments   int64 `json:"attachments"`
	Tasks         int64 `json:"tasks"`
	Skipped       int64 `json:"skipped"`
}

// Add counts what one more step has added.
func (c *ImportCounts) Add(more ImportCounts) {
	c.Conversations, c.Messages, c.Entries = c.Conversations+more.Conversations, c.Messages+more.Messages, c.Entries+more.Entries
	c.Attachments, c.Tasks = c.Attachments+more.Attachments, c.Tasks+more.Tasks
}

// ImportError says what could not be read, and where in the file.
type ImportError struct {
	Where   string `json:"where"`
	Message string `json:"message"`
}

// ImportOptions says how to read a file. Its JSON form is stored.
type ImportOptions struct {
	// Format, if not empty, is the only format that the file may have.
	Format string `json:"format"`
	// Timezone and DateOrder are for files that do not say.
	Timezone  string `json:"timezone"`
	DateOrder string `json:"date_order"`
	// Extract lets the extractor learn from the imported messages.
	Extract bool `json:"extract"`
	// Embed lets what is imported be sent to the embeddings endpoint.
	Embed bool `json:"embed"`
}
