package chat

import "math"

// Namespace is a set of entries with its own rules.
type Namespace struct {
	ID           string   `json:"id"`
	DefaultTTL   Duration `json:"default_ttl"`
	MaxEntries   int64    `json:"max_entries"`
	MaxSizeBytes int64    `json:"max_size_bytes"`
	EmbeddingDim *int64   `json:"embedding_dim"`
	HalfLife     Duration `json:"half_life"`
	ForgetBelow  *float64 `json:"forget_below"`
	// Stats, as stored, still counts as active what has expired unswept.
	Stats     NamespaceStats `json:"stats"`
	CreatedAt Time           `json:"created_at"`

	Row int64 `json:"-"`
}

// NamespaceStats counts a namespace's entries. Bytes is the size of the active ones.
type NamespaceStats struct {
	Active  int64 `json:"active"`
	Expired int64 `json:"expired"`
	Deleted int64 `json:"deleted"`
	Bytes   int64 `json:"bytes"`
}

// EntryStatus says whether an entry can be read without asking for its past.
type EntryStatus string

// The statuses of an entry. Only an old version is superseded.
const (
	EntryActive     EntryStatus = "active"
	EntryExpired    EntryStatus = "expired"
	EntryDeleted    EntryStatus = "deleted"
	EntrySuperseded EntryStatus = "superseded"
	// EntryHidden was learned on a branch that has been left.
	EntryHidden   EntryStatus = "hidden"
	EntryArchived EntryStatus = "archived"
)

// Op says what made a version.
type Op string

// The operations on an entry.
const (
	OpCreate  Op = "create"
	OpUpdate  Op = "update"
	OpDelete  Op = "delete"
	OpRevert  Op = "revert"
	OpArchive Op = "archive"
)

// Retires reports whether the operation puts an entry out of sight.
func (o Op) Retires() bool { return o == OpDelete || o == OpArchive }

// KindInsight is the kind of an entry that is a rule of behaviour. Its confidence halves every insightHalfLife.
const (
	KindInsight     = "insight"
	insightHalfLife = 30 * Day
)

// KindEpisode is the kind of an entry that recounts a sitting.
const KindEpisode = "episode"

// EntryRef is the address by which a caller knows an entry.
type EntryRef struct{ Namespace, Key string }

// EntryBody is what each version of an entry keeps. Its JSON form is stored.
type EntryBody struct {
	Kind        string   `json:"kind"`
	Title       string   `json:"title"`
	Content     string   `json:"content"`
	Compact     string   `json:"compact"`
	ContentType string   `json:"content_type"`
	Category    string   `json:"category"`
	Tags        []string `json:"tags"`
	Related     []string `json:"related"`
	Metadata    JSON     `json:"metadata"`
	Subject     string   `json:"subject"`
	// Attribute names what it gives the value of, for its subject.
	Attribute  string   `json:"attribute"`
	Importance float64  `json:"importance"`
	Confidence float64  `json:"confidence"`
	Pinned     bool     `json:"pinned"`
	Source     string   `json:"source"`
	TTL        Duration `json:"ttl"`
	// Index, if set, says which fields of JSON content are searched: false for none, or a list of paths.
	Index JSON `json:"index,omitzero"`
}

// Text is what an entry is found by.
func (b *EntryBody) Text() string {
	if b.ContentType == "json" {
		return joinLines(b.Title, indexedText(JSON(b.Content), b.Index))
	}
	return joinLines(b.Title, b.Content)
}

// Size is the number of the caller's bytes that count against limits and quotas.
func (b *EntryBody) Size() int64 {
	size := len(b.Title) + len(b.Content) + len(b.Compact) + len(b.Index)
	if len(b.Metadata) > len("{}") {
		size += len(b.Metadata)
	}
	for _, labels := range [][]string{b.Tags, b.Related} {
		for _, label := range labels {
			size += len(label)
		}
	}
	return int64(size)
}

// Source is a message that an entry was learned from.
type Source struct {
	ConversationID string `json:"conversation_id"`
	MessageID      string `json:"message_id"`
	Ref            Ref    `json:"-"`
}

// Entry is a memory entry at one of its versions, usually the current one.
type Entry struct {
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	EntryBody
	// Confidence is the body's, as reinforcement and time have changed it.
	Confidence         float64     `json:"confidence"`
	Sources            []Source    `json:"sources"`
	Version            int64       `json:"version"`
	Op                 Op          `json:"op"`
	Actor              string      `json:"actor"`
	Reason             string      `json:"reason"`
	Status             EntryStatus `json:"status"`
	ExpiresAt          Time        `json:"expires_at"`
	Strength           float64     `json:"strength"`
	AccessCount        int64       `json:"access_count"`
	DuplicateCount     int64       `json:"duplicate_count"`
	ReinforcementCount int64       `json:"reinforcement_count"`
	CreatedAt          Time        `json:"created_at"`
	UpdatedAt          Time        `json:"updated_at"`
	RecalledAt         Time        `json:"recalled_at"`
	DeletedAt          Time        `json:"deleted_at"`

	Ref          Ref   `json:"-"`
	NamespaceRow int64 `json:"-"`
	// LastVersion is the highest version ever made, even if it has been purged.
	LastVersion int64 `json:"-"`
	// Stamp names this version on every server.
	Stamp Stamp `json:"-"`
	// Basis, if set, is the version whose text this one only keeps, and goes with. It stands in for sources that another server has.
	Basis Stamp `json:"-"`
	// Learned marks a version that was written with sources, and so goes with them.
	Learned bool `json:"-"`
	// Quotes marks one that goes with any one of them.
	Quotes bool `json:"-"`
	// Trusted is the confidence that it had at TrustedAt.
	Trusted   float64 `json:"-"`
	TrustedAt Time    `json:"-"`
	// Relevance is the sum of the scores with which it was recalled.
	Relevance float64 `json:"-"`
	// Slot is equal for entries that give the same attribute of the same subject, and 0 without an attribute.
	Slot int64 `json:"-"`
	// Withheld keeps this version from models.
	Withheld bool `json:"-"`
	// Fingerprint is equal for entries that say the same about the same subject.
	Fingerprint int64 `json:"-"`
	// Embedding is the caller's vector for this version, as little-endian float32.
	Embedding []byte `json:"-"`
}

// StrengthAt halves with every half-life since the entry last changed or was recalled.
func (e *Entry) StrengthAt(now Time, halfLife Duration) float64 {
	since := e.UpdatedAt
	if e.RecalledAt <= now {
		since = max(since, e.RecalledAt)
	}
	if e.Pinned || now <= since {
		return 1
	}
	return math.Round(math.Exp2(-float64(now-since)/float64(halfLife))*1e6) / 1e6
}

// Trust sets the confidence, from which an insight's then fades.
func (e *Entry) Trust(confidence float64, now Time) {
	e.Trusted, e.TrustedAt = confidence, now
	e.Confidence = e.ConfidenceAt(now)
}

// ConfidenceAt returns the confidence of the current version at a time.
func (e *Entry) ConfidenceAt(now Time) float64 {
	if e.Kind != KindInsight || e.Pinned || now <= e.TrustedAt {
		return math.Round(e.Trusted*1e9) / 1e9
	}
	return math.Round(e.Trusted*math.Exp2(-float64(now-e.TrustedAt)/float64(insightHalfLife))*1e6) / 1e6
}

// LastingTrust orders insights as their confidence does, but does not change with time.
func (e *Entry) LastingTrust() float64 {
	return math.Log2(e.Trusted) + float64(e.TrustedAt)/float64(insightHalfLife)
}

// EntryFilter narrows a list of entries. Each condition that is set must hold.
type EntryFilter struct {
	Namespace   string
	Descendants bool
	// Cited, if not zero, selects entries learned from these messages.
	Cited Span

	Kind, Category, Source, Subject string
	Tags, Related                   []string
	KeyPrefix                       string
	// Status is empty for entries of any status.
	Status       EntryStatus
	Since, Until Time
	// AsOf, if not zero, lists the entries as they were then.
	AsOf Time
}
