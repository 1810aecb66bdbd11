package namespaces

import (
	"cmp"
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Replica is one server's copy of an entry: a set of versions, each known by
// its stamp. Two copies merge by union, less what either has destroyed, and
// the latest version in sight is the current one. So merges can come in any order, and again.
type Replica struct {
	Grave chat.Grave `json:"grave"`
	// Marks has one for each version, in order of their stamps.
	Marks []repository.Mark `json:"marks"`
	Head  ReplicaHead       `json:"head"`
	// Versions are some of those that the other server lacks, oldest first.
	Versions []ReplicaVersion `json:"versions,omitempty"`
}

// ReplicaHead is the current version's stamp, and the confidence that reinforcement has left.
type ReplicaHead struct {
	Stamp        chat.Stamp `json:"stamp"`
	Confidence   float64    `json:"confidence"`
	ConfidenceAt chat.Time  `json:"confidence_at"`
}

// ReplicaVersion is a version without its sources, whose messages the other server does not have.
type ReplicaVersion struct {
	Kept
	Withheld bool `json:"withheld,omitzero"`
}

// Summary is equal for equal copies.
func (r *Replica) Summary() any { return []any{r.Grave, r.Marks, r.Head} }

func byStamp(marks []repository.Mark) map[chat.Stamp]repository.Mark {
	found := make(map[chat.Stamp]repository.Mark, len(marks))
	for _, m := range marks {
		found[m.Stamp] = joined(m, found[m.Stamp])
	}
	return found
}

func joined(m, other repository.Mark) repository.Mark {
	m.Flips, m.ExpiresAt = max(m.Flips, other.Flips), max(m.ExpiresAt, other.ExpiresAt)
	return m
}

// Replica returns this server's copy. If the other's is known, it has the versions which that lacks, as far as there is room.
func (s *Service) Replica(ctx context.Context, tx *repository.Tx, ref chat.EntryRef, theirs *Replica, room *int64) (own *Replica, err error) {
	own = &Replica{}
	if own.Grave, err = tx.Grave(ctx, chat.KindEntry, ref); err != nil {
		return nil, err
	}
	entry, err := tx.Entry(ctx, ref)
	if chat.IsNotFound(err) {
		return own, nil
	} else if err != nil {
		return nil, err
	}
	marks, err := tx.Marks(ctx, entry.Ref)
	for _, m := range byStamp(marks) {
		own.Marks = append(own.Marks, m)
	}
	slices.SortFunc(own.Marks, func(a, b repository.Mark) int { return cmp.Compare(a.Stamp, b.Stamp) })
	if own.Head = (ReplicaHead{entry.Stamp, entry.Trusted, entry.TrustedAt}); err != nil || theirs == nil {
		return own, err
	}
	known := byStamp(theirs.Marks)
	for _, m := range own.Marks {
		if _, has := known[m.Stamp]; has || *room <= 0 || len(own.Versions) == sliceSize {
			continue
		}
		v, err := tx.EntryVersion(ctx, ref, m.Version)
		if err != nil {
			return nil, err
		}
		k := keptOf(&v)
		k.Sources, k.Learned, k.Quotes = nil, false, false
		own.Versions, *room = append(own.Versions, ReplicaVersion{k, v.Withheld}), *room-v.Size()-int64(3*len(v.Embedding))
	}
	return own, nil
}

func (r *Replica) check(ref chat.EntryRef, limits chat.Limits) error {
	err := cmp.Or(r.Grave.Check(), checkFraction("confidence", r.Head.Confidence), limits.CheckBatch("versions", len(r.Versions)))
	for i := 0; err == nil && i < len(r.Marks); i++ {
		if err = chat.CheckStamps("marks", r.Marks[i].Stamp); r.Marks[i].Flips < 0 || r.Marks[i].Flips > 1<<40 {
			err = chat.Invalid("marks", "has a count that is out of range")
		}
	}
	for i := 0; err == nil && i < len(r.Versions); i++ {
		v := &r.Versions[i]
		v.Namespace, v.Key = ref.Namespace, ref.Key
		err = cmp.Or(chat.CheckStamps("stamp", v.Stamp), v.check(limits))
	}
	return err
}

// merger takes another server's copy of one entry into this one's.
type merger struct {
	tx     *repository.Tx
	ref    chat.EntryRef
	theirs *Replica
	// before is the entry as it was, and has no Ref if there was none. entry is whichever version was stored last.
	before, entry chat.Entry
	namespace     chat.Namespace
	pruned, grew  bool
	// lostDelete says that the entry had been deleted here by a version that is now destroyed.
	lostDelete bool
}

// Merge takes in another server's copy of an entry.
func (s *Service) Merge(ctx context.Context, tx *repository.Tx, ref chat.EntryRef, theirs *Replica, _ bool) error {
	if err := theirs.check(ref, s.limits); err != nil {
		return err
	}
	grave, err := tx.Entomb(ctx, chat.KindEntry, ref, theirs.Grave)
	if err != nil {
		return err
	}
	m := merger{tx: tx, ref: ref, theirs: theirs}
	theirs.Versions = slices.DeleteFunc(theirs.Versions, func(v ReplicaVersion) bool { return grave.Holds(v.Stamp) })
	if m.before, err = tx.Entry(ctx, ref); chat.IsNotFound(err) && len(theirs.Versions) == 0 {
		return nil
	} else if err != nil && !chat.IsNotFound(err) {
		return err
	}
	if m.namespace, err = Ensure(ctx, tx, ref.Namespace); err != nil {
		return err
	}
	m.entry = m.before
	if err := m.addVersions(ctx); err != nil {
		return err
	}
	marks, err := m.reconcile(ctx, grave)
	if err != nil {
		return err
	}
	if len(marks) == 0 {
		return purge(ctx, tx, headOf(&m.entry), false)
	}
	if err = m.settle(ctx, marks); m.grew {
		tx.AllowPastQuota(0) // A delete among the versions has waived it.
	}
	return err
}

func (m *merger) addVersions(ctx context.Context) error {
	marks, err := m.tx.Marks(ctx, m.entry.Ref)
	known := byStamp(marks)
	for i := 0; err == nil && i < len(m.theirs.Versions); i++ {
		v := &m.theirs.Versions[i]
		if _, has := known[v.Stamp]; has {
			continue
		}
		if m.entry.Ref == 0 {
			m.entry = chat.Entry{Namespace: m.ref.Namespace, NamespaceRow: m.namespace.Row, Key: m.ref.Key, CreatedAt: cmp.Or(v.CreatedAt, m.tx.Now())}
		}
		v.become(&m.entry)
		m.entry.Withheld, m.grew, known[v.Stamp] = v.Withheld, m.grew || !v.Op.Retires(), repository.Mark{}
		err = m.append(ctx)
	}
	return err
}

// append stores entry as the next version, under the stamp that it has.
func (m *merger) append(ctx context.Context) error {
	m.entry.LastVersion++
	m.entry.Version = m.entry.LastVersion
	settleHead(&m.entry, false, "")
	return m.tx.AddStamped(ctx, &m.entry)
}

// reconcile destroys the versions that are in the grave, brings the marks of the others up to date, and returns those.
func (m *merger) reconcile(ctx context.Context, grave chat.Grave) (left []repository.Mark, err error) {
	marks, err := m.tx.Marks(ctx, m.entry.Ref)
	if err == nil && m.before.Ref != 0 && m.before.Stamp <= grave.Through {
		err = m.tx.Forbid(ctx, m.entry.Ref)
	}
	var echoes chat.Grave
	for _, echo := range echoesOf(marks, func(mark repository.Mark) bool { return grave.Holds(mark.Stamp) }, grave.Holds) {
		echoes.Stamps, m.lostDelete = append(echoes.Stamps, echo.Stamp), m.lostDelete || echo.Stamp == m.before.Stamp
	}
	if err == nil {
		grave, err = m.tx.Entomb(ctx, chat.KindEntry, m.ref, echoes)
	}
	own, theirs := byStamp(marks), byStamp(m.theirs.Marks)
	for i := 0; err == nil && i < len(marks); i++ {
		mark := joined(joined(marks[i], own[marks[i].Stamp]), theirs[marks[i].Stamp])
		if grave.Holds(mark.Stamp) {
			m.pruned = true
			_, err = m.tx.PurgeVersion(ctx, m.entry.Ref, mark.Version)
		} else if left = append(left, mark); mark != marks[i] {
			err = m.tx.SaveVersionMark(ctx, m.entry.Ref, mark)
		}
	}
	return left, err
}

// settle makes the latest version in sight the current one. Numbers only go up, so if an earlier edit has come after it, it is stored again on top.
func (m *merger) settle(ctx context.Context, marks []repository.Mark) (err error) {
	if shown := slices.DeleteFunc(slices.Clone(marks), repository.Mark.Hidden); len(shown) > 0 {
		marks = shown
	}
	winner := marks[len(marks)-1]
	if m.entry, err = m.tx.EntryVersion(ctx, m.ref, winner.Version); err != nil {
		return err
	}
	if m.lostDelete && winner.Version < m.before.Version && !winner.Op.Retires() {
		// What had been deleted does not come back by this.
		e, old := &m.entry, &m.before
		e.LastVersion++
		e.Version, e.Op, e.Actor, e.Reason, e.UpdatedAt, e.ExpiresAt = e.LastVersion, old.Op, old.Actor, old.Reason, old.UpdatedAt, 0
		settleHead(e, false, "")
		winner.Flips, err = 0, m.tx.AddVersion(ctx, e)
	} else if slices.ContainsFunc(marks, func(other repository.Mark) bool { return other.Version > winner.Version }) {
		err = m.append(ctx)
		if winner.Version = m.entry.Version; err == nil {
			err = m.tx.SaveVersionMark(ctx, m.entry.Ref, winner)
		}
	}
	if err != nil {
		return err
	}
	m.trust()
	return m.saveHead(ctx, winner.Hidden())
}

// trust takes the confidence from whichever server has set it last for the current version.
func (m *merger) trust() {
	heads := []ReplicaHead{{m.before.Stamp, m.before.Trusted, m.before.TrustedAt}, m.theirs.Head}
	best := ReplicaHead{m.entry.Stamp, m.entry.EntryBody.Confidence, m.entry.UpdatedAt}
	if heads = slices.DeleteFunc(heads, func(h ReplicaHead) bool { return h.Stamp != m.entry.Stamp }); len(heads) > 0 {
		best = slices.MaxFunc(heads, func(a, b ReplicaHead) int {
			return cmp.Or(cmp.Compare(a.ConfidenceAt, b.ConfidenceAt), cmp.Compare(a.Confidence, b.Confidence))
		})
	}
	m.entry.Trusted, m.entry.TrustedAt = best.Confidence, best.ConfidenceAt
}

func (m *merger) saveHead(ctx context.Context, hidden bool) error {
	e, old := &m.entry, &m.before
	added, grown, event := int64(1), e.Size(), chat.EntryCreated
	if old.Status == chat.EntryActive {
		added, grown, event = 0, grown-old.Size(), chat.EntryUpdated
	}
	if event = settleHead(e, hidden, event); e.Status == chat.EntryActive && e.ExpiresAt.Passed(m.tx.Now()) {
		e.Status, event = chat.EntryExpired, chat.EntryLapsed
	}
	if e.LastVersion == old.LastVersion && e.Version == old.Version && e.Status == old.Status && e.ExpiresAt == old.ExpiresAt && e.Trusted == old.Trusted && e.TrustedAt == old.TrustedAt {
		if m.pruned {
			emit(m.tx, chat.EntryPruned, headOf(e), 0)
		}
		return nil
	}
	var err error
	switch e.Status {
	case chat.EntryActive:
		err = checkQuota(ctx, m.tx, m.namespace, added, grown)
	case chat.EntryDeleted:
		err = m.tx.Forbid(ctx, e.Ref)
	}
	emit(m.tx, event, headOf(e), e.Size())
	return cmp.Or(err, m.tx.SaveEntry(ctx, e))
}
