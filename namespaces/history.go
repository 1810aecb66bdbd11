package namespaces

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Kept is one version of an entry in an export. Its JSON form is stored.
type Kept struct {
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	chat.EntryBody
	Version   int64            `json:"version"`
	Stamp     chat.Stamp       `json:"stamp"`
	Basis     chat.Stamp       `json:"basis,omitzero"`
	Op        chat.Op          `json:"op"`
	Status    chat.EntryStatus `json:"status"`
	Actor     string           `json:"actor"`
	Reason    string           `json:"reason"`
	Sources   []Citation       `json:"sources"`
	Learned   bool             `json:"learned,omitzero"`
	Quotes    bool             `json:"quotes,omitzero"`
	Embedding []float32        `json:"embedding,omitzero"`
	ExpiresAt chat.Time        `json:"expires_at"`
	CreatedAt chat.Time        `json:"created_at"`
	UpdatedAt chat.Time        `json:"updated_at"`
	// Head comes with an entry's last version.
	Head *Head `json:"head,omitzero"`

	Row int64 `json:"-"`
}

// Head is what an entry has beside its versions.
type Head struct {
	// Version is the current one, which is not the last if later ones are hidden.
	Version            int64     `json:"version"`
	LastVersion        int64     `json:"last_version"`
	Confidence         float64   `json:"confidence"`
	ConfidenceAt       chat.Time `json:"confidence_at"`
	Relevance          float64   `json:"relevance"`
	AccessCount        int64     `json:"access_count"`
	DuplicateCount     int64     `json:"duplicate_count"`
	ReinforcementCount int64     `json:"reinforcement_count"`
	RecalledAt         chat.Time `json:"recalled_at"`
}

// Decided is a decision in an export.
type Decided struct {
	Namespace string `json:"namespace"`
	chat.Decision
	Previous int64 `json:"previous"`
}

func keptOf(v *chat.Entry) Kept {
	k := Kept{
		Namespace: v.Namespace, Key: v.Key, EntryBody: v.EntryBody, Version: v.Version, Stamp: v.Stamp, Basis: v.Basis, Op: v.Op, Status: v.Status, Actor: v.Actor, Reason: v.Reason,
		Learned: v.Learned, Quotes: v.Quotes, ExpiresAt: v.ExpiresAt, CreatedAt: v.CreatedAt, UpdatedAt: v.UpdatedAt, Row: v.Ref.Row(),
	}
	for _, source := range v.Sources {
		k.Sources = append(k.Sources, Citation{chat.ID(source.ConversationID), chat.ID(source.MessageID)})
	}
	for rest := v.Embedding; len(rest) >= 4; rest = rest[4:] {
		k.Embedding = append(k.Embedding, math.Float32frombits(binary.LittleEndian.Uint32(rest)))
	}
	return k
}

// become makes an entry this version, but for its number and its sources.
func (k *Kept) become(e *chat.Entry) {
	e.EntryBody, e.Stamp, e.Basis, e.Op, e.Actor, e.Reason, e.ExpiresAt, e.UpdatedAt = k.EntryBody, k.Stamp, k.Basis, k.Op, k.Actor, k.Reason, k.ExpiresAt, k.UpdatedAt
	e.Sources, e.Learned, e.Quotes, e.Withheld, e.Trusted, e.TrustedAt, e.Embedding = nil, false, false, false, k.Confidence, k.UpdatedAt, nil
	for _, number := range k.Embedding {
		e.Embedding = binary.LittleEndian.AppendUint32(e.Embedding, math.Float32bits(number))
	}
}

// KeptAfter returns up to limit versions of a namespace's entries, oldest first, from after one of them.
func KeptAfter(ctx context.Context, tx *repository.Tx, namespace, entry, version int64, limit int) (kept []Kept, err error) {
	versions, err := tx.VersionsAfter(ctx, namespace, entry, version, limit+1)
	for i := 0; err == nil && i < min(limit, len(versions)); i++ {
		v := &versions[i]
		k := keptOf(v)
		if i+1 == len(versions) || versions[i+1].Ref != v.Ref {
			var e chat.Entry
			e, err = tx.Entry(ctx, chat.EntryRef{Namespace: v.Namespace, Key: v.Key})
			k.Head = &Head{e.Version, e.LastVersion, e.Trusted, e.TrustedAt, e.Relevance, e.AccessCount, e.DuplicateCount, e.ReinforcementCount, e.RecalledAt}
		}
		kept = append(kept, k)
	}
	return kept, err
}

// Outcome says what became of an imported version.
type Outcome int

// The outcomes. Outdated is one that is older than the entry here.
const (
	Known Outcome = iota
	Added
	Outdated
)

// RestoreNamespace makes a namespace with an export's settings, unless it is there.
func RestoreNamespace(ctx context.Context, tx *repository.Tx, n chat.Namespace) error {
	if err := cmp.Or(chat.CheckNamespace("id", n.ID), Settings{}.apply(&n)); err != nil {
		return err
	}
	if _, err := tx.Namespace(ctx, n.ID); !chat.IsNotFound(err) {
		return err
	}
	return tx.SaveNamespace(ctx, &n)
}

func (k *Kept) check(limits chat.Limits) error {
	b := &k.EntryBody
	draft := Draft{
		Kind: chat.Some(b.Kind), Title: chat.Some(b.Title), Category: chat.Some(b.Category), Tags: chat.Some(b.Tags), Related: chat.Some(b.Related),
		Metadata: chat.Some(b.Metadata), Subject: chat.Some(chat.ID(b.Subject)), Attribute: chat.Some(b.Attribute), Importance: chat.Some(b.Importance),
		Confidence: chat.Some(b.Confidence), Source: chat.Some(b.Source), Index: chat.Some(b.Index), Note: Note{chat.ID(k.Actor), k.Reason},
	}
	b.Metadata = chat.OrEmptyObject(b.Metadata)
	switch {
	case !slices.Contains([]chat.Op{chat.OpCreate, chat.OpUpdate, chat.OpDelete, chat.OpRevert, chat.OpArchive}, k.Op):
		return chat.Invalid("op", "%q is not an operation", chat.Excerpt(string(k.Op)))
	case k.Version > math.MaxInt32, k.Head != nil && (k.Head.LastVersion > math.MaxInt32 || checkFraction("", k.Head.Confidence) != nil):
		return chat.Invalid("version", "has a number that is out of range")
	case k.Stamp != "" && chat.CheckStamps("stamp", k.Stamp) != nil:
		return chat.CheckStamps("stamp", k.Stamp)
	case k.Basis != "" && chat.CheckStamps("basis", k.Basis) != nil:
		return chat.CheckStamps("basis", k.Basis)
	case len(k.Embedding) > chat.MaxDimensions:
		return chat.Invalid("embedding", "has more than %d numbers", chat.MaxDimensions)
	}
	return cmp.Or(chat.CheckNamespace("namespace", k.Namespace), chat.CheckID("key", k.Key), draft.check(limits), checkBody(b, limits), limits.CheckDepth(b.Metadata))
}

// Restore adds a version with its own number and times. It is Added only if it is its entry's last.
func (s *Service) Restore(ctx context.Context, tx *repository.Tx, k Kept) (Outcome, error) {
	if err := k.check(s.limits); err != nil {
		return Known, err
	}
	n, err := Ensure(ctx, tx, k.Namespace)
	if err != nil {
		return Known, err
	}
	k.UpdatedAt = min(cmp.Or(k.UpdatedAt, k.CreatedAt, tx.Now()), tx.Now())
	entry, outcome, err := k.meet(ctx, tx, n)
	if err != nil || outcome != Added {
		return outcome, err
	}
	sources, stands, err := k.ground(ctx, tx)
	if err != nil || !stands {
		return Known, err
	}
	event := chat.EntryUpdated
	if entry.Status != chat.EntryActive {
		event = chat.EntryCreated
	}
	entry.LastVersion = max(entry.LastVersion+1, k.Version)
	// What is imported after it was destroyed here is a new version, which no sync may destroy again.
	if grave, err := tx.Grave(ctx, chat.KindEntry, chat.EntryRef{Namespace: n.ID, Key: k.Key}); err != nil {
		return Known, err
	} else if grave.Holds(k.Stamp) || (k.Basis != "" && grave.Holds(k.Basis)) {
		k.Stamp, k.Basis = "", ""
	}
	k.become(&entry)
	entry.Version, entry.Sources, entry.Learned, entry.Quotes = entry.LastVersion, sources, k.Learned && len(sources) > 0, k.Quotes
	hidden := k.Status == chat.EntryHidden && entry.Learned
	event = settleHead(&entry, hidden, event)
	if err = tx.AddVersion(ctx, &entry); err == nil && hidden {
		err = tx.HideVersion(ctx, repository.Citing{Entry: entry.Ref, Version: entry.Version, Hidden: true})
	}
	if emit(tx, event, headOf(&entry), entry.Size()); err != nil || k.Head == nil {
		return Known, err
	}
	return Added, k.restoreHead(ctx, tx, entry)
}

// settleHead sets what follows from an entry's current version, and returns the event that tells of it.
func settleHead(e *chat.Entry, hidden bool, shown chat.EventType) chat.EventType {
	switch e.Status, e.Fingerprint, e.Slot = chat.EntryActive, fingerprint(&e.EntryBody), slotOf(&e.EntryBody); {
	case e.Op == chat.OpDelete:
		e.Status, shown = chat.EntryDeleted, chat.EntryRemoved
	case e.Op == chat.OpArchive:
		e.Status, shown = chat.EntryArchived, chat.EntryRemoved
	case hidden:
		e.Status, shown = chat.EntryHidden, chat.EntryWasHidden
	}
	return shown
}

// meet returns the entry that the version belongs to, and whether it is to be added.
func (k *Kept) meet(ctx context.Context, tx *repository.Tx, n chat.Namespace) (chat.Entry, Outcome, error) {
	entry, err := tx.Entry(ctx, chat.EntryRef{Namespace: n.ID, Key: k.Key})
	if chat.IsNotFound(err) {
		return chat.Entry{Namespace: n.ID, NamespaceRow: n.Row, Key: k.Key, CreatedAt: cmp.Or(k.CreatedAt, k.UpdatedAt)}, Added, nil
	}
	for _, below := range []int64{k.Version + 1, math.MaxInt64} {
		if err != nil || k.Version > entry.LastVersion {
			break
		}
		var versions []chat.Entry
		versions, err = tx.EntryVersions(ctx, entry.Ref, below, int(min(max(1, below-k.Version), 50)))
		if slices.ContainsFunc(versions, func(v chat.Entry) bool { return v.Op.Retires() == k.Op.Retires() && k.isLike(&v) }) {
			return entry, Known, nil
		}
	}
	if entry.UpdatedAt > k.UpdatedAt {
		return entry, Outdated, err
	}
	return entry, Added, err
}

func (k *Kept) isLike(v *chat.Entry) bool {
	return v.UpdatedAt == k.UpdatedAt && v.Content == k.Content || sameBody(&v.EntryBody, &k.EntryBody) && v.UpdatedAt >= k.UpdatedAt
}

// ground finds the version's sources. It no longer stands if they were deleted here; it does if their conversation has expired.
func (k *Kept) ground(ctx context.Context, tx *repository.Tx) (sources []chat.Source, stands bool, err error) {
	lost := false
	for _, cited := range k.Sources {
		if cmp.Or(chat.CheckID("", string(cited.ConversationID)), chat.CheckID("", string(cited.MessageID))) != nil {
			continue
		}
		found, err := resolve(ctx, tx, []Citation{cited})
		if chat.CodeOf(err) == chat.CodeRejected {
			_, err = tx.Conversation(ctx, string(cited.ConversationID))
			lost = lost || err == nil
		}
		if sources = append(sources, found...); err != nil && !chat.IsNotFound(err) {
			return nil, false, err
		}
	}
	return inOrder(sources), !lost || !k.Learned || k.Pinned || (len(sources) > 0 && !k.Quotes), nil
}

func (k *Kept) restoreHead(ctx context.Context, tx *repository.Tx, entry chat.Entry) error {
	h := k.Head
	if h.Version != k.Version && entry.Version == k.Version {
		current, err := tx.EntryVersion(ctx, chat.EntryRef{Namespace: k.Namespace, Key: k.Key}, h.Version)
		if err == nil {
			entry = current
			emit(tx, settleHead(&entry, current.Status == chat.EntryHidden && current.Learned, chat.EntryCreated), headOf(&entry), entry.Size())
		} else if !chat.IsNotFound(err) {
			return err
		}
	}
	entry.LastVersion, entry.Trusted, entry.TrustedAt, entry.Relevance = max(entry.LastVersion, h.LastVersion), h.Confidence, h.ConfidenceAt, h.Relevance
	entry.AccessCount, entry.DuplicateCount, entry.ReinforcementCount, entry.RecalledAt = h.AccessCount, h.DuplicateCount, h.ReinforcementCount, h.RecalledAt
	if err := tx.SaveEntry(ctx, &entry); err != nil {
		return err
	}
	return tx.SaveAccesses(ctx, &entry)
}

// RestoreDecision logs an export's decision, unless it is there. It can be reverted only if its entry came with it.
func RestoreDecision(ctx context.Context, tx *repository.Tx, d Decided) error {
	err := cmp.Or(chat.CheckNamespace("namespace", d.Namespace), chat.CheckID("id", d.ID), chat.CheckLabel("key", string(d.Key)),
		chat.CheckLabel("op", string(d.Op)), chat.CheckLabel("actor", d.Actor), checkReason(d.Reason))
	if err != nil {
		return err
	}
	n, err := Ensure(ctx, tx, d.Namespace)
	if err != nil {
		return err
	}
	if _, err := tx.Decision(ctx, n.Row, d.ID); !chat.IsNotFound(err) {
		return err
	}
	entry, err := tx.Entry(ctx, chat.EntryRef{Namespace: n.ID, Key: string(d.Key)})
	if err != nil && !chat.IsNotFound(err) {
		return err
	}
	if d.Entry, d.Decision.Previous = chat.RefOf(chat.KindEntry, 0), chat.Irreversible; err == nil && entry.CreatedAt <= d.CreatedAt {
		d.Entry, d.Decision.Previous = entry.Ref, d.Previous
	}
	return tx.InsertDecision(ctx, n.Row, &d.Decision)
}

func checkReason(reason string) error {
	if slices.Contains([]byte(reason), 0) {
		return chat.Invalid("reason", "holds a NUL")
	}
	return chat.CheckSize("reason", len(reason), chat.MaxTitleBytes)
}

// Observation is an entry as another product's export has it.
type Observation struct {
	chat.EntryRef
	Draft
	CreatedAt, UpdatedAt, DeletedAt chat.Time
}

// Observe restores an observation as a version and, if it was deleted, its deletion as the next.
func (s *Service) Observe(ctx context.Context, tx *repository.Tx, o Observation) (Outcome, error) {
	k := Kept{
		Namespace: o.Namespace, Key: o.Key, EntryBody: o.body(chat.Namespace{}), Op: chat.OpCreate, Actor: "import",
		CreatedAt: o.CreatedAt, UpdatedAt: cmp.Or(o.UpdatedAt, o.CreatedAt, 2),
	}
	k.Head = &Head{Confidence: k.Confidence, ConfidenceAt: k.UpdatedAt}
	outcome, err := s.Restore(ctx, tx, k)
	if err == nil && o.DeletedAt != 0 {
		k.Op, k.UpdatedAt = chat.OpDelete, max(o.DeletedAt, k.UpdatedAt)
		_, err = s.Restore(ctx, tx, k)
	}
	return outcome, err
}
