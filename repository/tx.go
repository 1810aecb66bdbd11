package repository

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

var errNoScope = errors.New("repository: a scope needs a tenant and a user")

// Tx is a transaction on one user's data. It is valid until the function that
// received it returns.
type Tx struct {
	querier
	store *Store
	scope chat.Scope
	now   chat.Time
	// user is 0, which owns nothing, for a reader who has never written.
	user int64

	lastEvent   int64
	events      []chat.Event
	mentions    []chat.Ref
	topics      []chat.Topic
	ledger      ledger
	provisional bool
	// summoned are the workers that it has given work which no event stands for.
	summoned []string
	// learns is false while the tenant or the user has turned extraction off.
	learns bool
	// consumed says that the tenant had a consumer when the transaction began.
	consumed bool
	// created is true if it has made the user's row, and state is what a write leaves that in.
	created     bool
	state       int
	keysChanged bool
}

// Now returns the time of the transaction.
func (tx *Tx) Now() chat.Time { return tx.now }

// Scope returns whose transaction this is.
func (tx *Tx) Scope() chat.Scope { return tx.scope }

// User returns the owner's internal number.
func (tx *Tx) User() UserID { return UserID(tx.user) }

// IgnoringExpiry returns a reader of the same snapshot that also sees what has
// expired unswept. A write that is committing at this moment may yet extend a
// TTL, so the index keeps a document until an event removes it.
func (tx *Tx) IgnoringExpiry() *Tx {
	return &Tx{querier: tx.querier, store: tx.store, scope: tx.scope, user: tx.user, lastEvent: tx.lastEvent, now: 1}
}

// View runs fn in one snapshot of the user's data.
func (s *Store) View(ctx context.Context, scope chat.Scope, fn func(*Tx) error) error {
	if scope.Tenant == 0 || scope.User == "" {
		return errNoScope
	}
	return s.read(ctx, func(q querier) error {
		tx := &Tx{querier: q, store: s, scope: scope, now: s.Now()}
		if err := tx.findUser(ctx, `SELECT id, event_seq FROM users WHERE tenant_id = ? AND name = ?`, &tx.user, &tx.lastEvent); err != nil {
			return err
		}
		return fn(tx)
	})
}

// Update runs fn as the only writer of the user's data, and commits its
// changes and events together. When it returns nil they are on disk. On SQLite
// every other write waits for fn, so fn does no I/O and no long computation.
func (s *Store) Update(ctx context.Context, scope chat.Scope, fn func(*Tx) error) error {
	if scope.Tenant == 0 || scope.User == "" {
		return errNoScope
	}
	tx := &Tx{store: s, scope: scope}
	err := s.write(ctx, func(q querier) error {
		tx.querier = q
		if err := tx.lockUser(ctx); err != nil {
			return err
		}
		tx.now = s.Now()
		before := tx.lastEvent
		if err := fn(tx); err != nil {
			return err
		}
		if err := tx.writeLedger(ctx); err != nil {
			return err
		}
		return tx.writeEvents(ctx, before)
	})
	if err != nil {
		return err
	}
	if tx.keysChanged {
		s.keys.clear()
	}
	if notify := s.onEvents.Load(); len(tx.events) > 0 && notify != nil {
		(*notify)(tx.User())
	}
	if notify := s.onSummons.Load(); notify != nil {
		for _, worker := range tx.summoned {
			(*notify)(worker, tx.User())
		}
	}
	s.wake(tx.topics...)
	return nil
}

// Read is View for a function with a result.
func Read[T any](ctx context.Context, s *Store, scope chat.Scope, fn func(*Tx) (T, error)) (result T, err error) {
	err = s.View(ctx, scope, func(tx *Tx) error {
		result, err = fn(tx)
		return err
	})
	return result, err
}

// Write is Update for the function whose result answers a request. If the
// scope carries an idempotency key, the result commits with the changes, and a
// repeat of the request gets it without fn being run.
func Write[T any](ctx context.Context, s *Store, scope chat.Scope, fn func(*Tx) (T, error)) (result T, err error) {
	err = s.Update(ctx, scope, func(tx *Tx) (err error) {
		book := receiptBook{querier: tx.querier, store: s, owner: tx.user, now: tx.now, mentions: &tx.mentions, provisional: &tx.provisional}
		result, err = once(ctx, book, scope.Retry, func() (T, error) { return fn(tx) })
		return err
	})
	return result, err
}

// UpdateInSlices commits slice again and again until it reports that it is
// done, so that other writes run in between.
func (s *Store) UpdateInSlices(ctx context.Context, scope chat.Scope, slice func(*Tx) (done bool, err error)) error {
	for done := false; !done; {
		err := s.Update(ctx, scope, func(tx *Tx) (err error) {
			done, err = slice(tx)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) findUser(ctx context.Context, query string, into ...any) error {
	return tx.each(ctx, func(rows *sql.Rows) (bool, error) { return false, rows.Scan(into...) }, query, int64(tx.scope.Tenant), tx.scope.User)
}

// lockUser takes the one lock of a transaction, making the user if need be.
// Whatever is read after it is current.
func (tx *Tx) lockUser(ctx context.Context) error {
	lock := func() error {
		return tx.findUser(ctx, `
			SELECT id, event_seq, bytes, (SELECT max_user_bytes FROM tenants WHERE id = tenant_id), (SELECT max_bytes FROM tenants WHERE id = tenant_id),
				learns AND (SELECT t.learns FROM tenants t WHERE t.id = tenant_id), EXISTS (SELECT 1 FROM consumers c WHERE c.tenant_id = users.tenant_id)
			FROM users WHERE tenant_id = ? AND name = ? FOR UPDATE`, &tx.user, &tx.lastEvent, &tx.ledger.held, &tx.ledger.userQuota, &tx.ledger.tenantQuota, &tx.learns, &tx.consumed)
	}
	if err := lock(); err != nil || tx.user != 0 {
		return err
	}
	if strings.HasPrefix(tx.scope.User, doomedPrefix) {
		return errTenantDeleted // Another process has finished its purge.
	}
	added, err := tx.affect(ctx, `
		INSERT INTO users (tenant_id, name, created_at, updated_at)
		SELECT id, ?, ?, ? FROM tenants WHERE id = ? AND name IS NOT NULL
		ON CONFLICT DO NOTHING`, tx.scope.User, tx.store.Now(), tx.store.Now(), tx.scope.Tenant)
	if tx.created = added == 1; err != nil {
		return err
	}
	if err := lock(); err != nil || tx.user != 0 {
		return err
	}
	return errTenantDeleted
}

// summon tells a worker, after the commit, of work that is due already.
func (tx *Tx) summon(worker string, due chat.Time) {
	if due <= tx.now && !slices.Contains(tx.summoned, worker) {
		tx.summoned = append(tx.summoned, worker)
	}
}

// Mention records that the answer to this request shows these things, so that
// deleting one also destroys the answer that was kept for a repeat.
func (tx *Tx) Mention(refs ...chat.Ref) {
	if tx.scope.Retry != nil {
		tx.mentions = append(tx.mentions, refs...)
	}
}

// NotYetAnswered says that the request goes on after this Write, whose result is not kept for a repeat.
func (tx *Tx) NotYetAnswered() { tx.provisional = true }

// forget removes the copies of things that are being deleted.
func (tx *Tx) forget(ctx context.Context, span chat.Span) error {
	tx.noteResidue()
	return voidReceipts(ctx, tx.querier, tx.user, span, tx.now)
}

// VoidAnswers destroys the answers, kept for repeats, that show a thing of which a part has been deleted.
func (tx *Tx) VoidAnswers(ctx context.Context, ref chat.Ref) error { return tx.forget(ctx, ref.Only()) }

func (tx *Tx) noteResidue() {
	if tx.store.writer != nil {
		tx.store.writer.residue.Store(true)
	}
}
