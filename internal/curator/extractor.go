package curator

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// lookBack is how many messages back "forget that" looks for the speaker's last.
const lookBack = 4

// Extract handles one step of a user's events, and reports whether more wait. What it learns
// commits with its cursor, so any number of callers may race or be cut off: each event has its effect once.
func (s *Service) Extract(ctx context.Context, scope chat.Scope) (more bool, err error) {
	r, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (*reading, error) { return s.read(ctx, tx) })
	if err != nil || (r.from == r.to && len(r.items) == 0) {
		return false, err
	}
	r.bound()
	if err := s.consult(ctx, scope, r); err != nil {
		return false, err
	}
	for _, it := range r.items {
		if err := s.findForgotten(ctx, scope, it); err != nil {
			return false, err
		}
	}
	err = s.store.Update(ctx, scope, func(tx *repository.Tx) error { return s.commit(ctx, tx, r) })
	if errors.Is(err, repository.ErrOvertaken) {
		return true, nil
	}
	return r.to < r.last, err
}

// findForgotten gives each request to forget the entries that it may mean.
func (s *Service) findForgotten(ctx context.Context, scope chat.Scope, it *item) (err error) {
	for i := 0; err == nil && i < len(it.Lessons); i++ {
		switch l := &it.Lessons[i]; {
		case !l.Forget || l.ByModel || it.offBranch:
		case l.Content == "":
			l.Known, err = repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]chat.Ref, error) { return learnedLast(ctx, tx, it) })
		default:
			var found []*chat.Entry
			found, err = s.nearest(ctx, scope, it.Namespace, l.Content, forgetCandidates, true)
			l.Known = refsOf(found)
		}
	}
	return err
}

// learnedLast returns the entries that the speaker's message before an item taught.
func learnedLast(ctx context.Context, tx *repository.Tx, it *item) (entries []chat.Ref, err error) {
	var last chat.Ref
	before := chat.Span{First: it.Source.Ref.At(max(1, it.Source.Ref.Seq()-lookBack)), Last: it.Source.Ref - 1}
	err = tx.ScanMessages(ctx, repository.MessageScan{Span: before, Role: chat.RoleUser, NewestFirst: true, Limit: lookBack}, func(m chat.Message) bool {
		if m.Body.Author() == it.Author {
			last = m.Ref
		}
		return last == 0
	})
	if err != nil || last == 0 {
		return nil, err
	}
	versions, err := tx.VersionsCiting(ctx, last)
	for _, version := range versions {
		if version.Status == chat.EntryActive && !namespaces.Recounts(&version) {
			entries = append(entries, version.Ref)
		}
	}
	return entries, err
}

func (s *Service) commit(ctx context.Context, tx *repository.Tx, r *reading) error {
	err := tx.MoveCursor(ctx, chat.WorkerExtractor, r.from, r.to)
	for i := 0; err == nil && i < len(r.items); i++ {
		err = s.learn(ctx, tx, r.items[i])
	}
	calls := r.calls(int64(s.summaryEvery()))
	for _, ref := range slices.Sorted(maps.Keys(calls)) {
		switch c := calls[ref]; {
		case err != nil:
		case c.now:
			err = tx.CallSummariser(ctx, ref, tx.Now())
		case c.whenIdle:
			err = tx.CallSummariser(ctx, ref, max(1, r.homes[ref].LastMessageAt.Add(s.limits.IdleAfter)))
		}
		if private := calls[ref].private; err == nil && private > 0 {
			err = tx.LeaveUntold(ctx, ref.At(private))
		}
	}
	return err
}

// learn stores an item's lessons if its message still stands as it was read. If it was edited, a later event says so.
func (s *Service) learn(ctx context.Context, tx *repository.Tx, it *item) error {
	ref := it.Source.Ref
	if waited, err := tx.TakeUp(ctx, ref); err != nil || (it.seq == 0 && !waited) {
		return err
	}
	homes, err := tx.ConversationsAt(ctx, []chat.Ref{ref})
	if err != nil || len(homes) == 0 {
		return err
	}
	m, err := tx.Message(ctx, homes[0].Ref, it.Source.MessageID)
	if chat.IsNotFound(err) || (err == nil && (m.Ref != ref || m.Body.Text() != it.text || m.Body.Author() != it.Author)) {
		return nil
	} else if err != nil {
		return err
	}
	off, err := tx.OffBranch(ctx, []chat.Ref{ref})
	if err == nil && (it.offBranch || len(off) > 0) && it.learns {
		it.Lessons, err = nil, tx.PassOver(ctx, ref)
	}
	if err != nil {
		return err
	}
	return s.memory.Learn(ctx, tx, &it.Teaching)
}
