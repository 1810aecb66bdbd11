package repository

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
)

var errTenantDeleted = chat.Errorf(chat.CodeUnauthenticated, "the tenant has been deleted")

// AdminTx is a transaction on tenants and credentials. It reaches no user's data.
type AdminTx struct {
	querier
	now         chat.Time
	mentions    []chat.Ref
	keysChanged bool
}

// Now returns the time of the transaction.
func (tx *AdminTx) Now() chat.Time { return tx.now }

// Administer is Write for a tenant's own affairs, or with tenant 0 the operator's.
func Administer[T any](ctx context.Context, s *Store, tenant chat.TenantID, retry *chat.Retry, fn func(*AdminTx) (T, error)) (result T, err error) {
	tx := &AdminTx{}
	err = s.write(ctx, func(q querier) (err error) {
		tx.querier = q
		if err := tx.lock(ctx, tenant); err != nil {
			return err
		}
		tx.now = s.Now()
		book := receiptBook{querier: q, store: s, owner: -int64(tenant), now: tx.now, mentions: &tx.mentions}
		result, err = once(ctx, book, retry, func() (T, error) { return fn(tx) })
		return err
	})
	if tx.keysChanged {
		s.keys.clear()
	}
	return result, err
}

// Inspect is Administer for a function that only reads.
func Inspect[T any](ctx context.Context, s *Store, fn func(*AdminTx) (T, error)) (result T, err error) {
	err = s.read(ctx, func(q querier) error {
		result, err = fn(&AdminTx{querier: q, now: s.Now()})
		return err
	})
	return result, err
}

func (tx *AdminTx) lock(ctx context.Context, tenant chat.TenantID) error {
	var name string
	if tenant == 0 {
		return tx.get(ctx, &name, `SELECT name FROM settings WHERE name = 'secret' FOR UPDATE`)
	}
	err := tx.get(ctx, &name, `SELECT name FROM tenants WHERE id = ? AND name IS NOT NULL FOR UPDATE`, tenant)
	if isNoRows(err) {
		return errTenantDeleted
	}
	return err
}

// FirstTime reports whether the named one-off step has yet to be taken, and
// records that it now is.
func (tx *AdminTx) FirstTime(ctx context.Context, step string) (bool, error) {
	added, err := tx.affect(ctx, `INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING`, step, blob("done"))
	return added == 1, err
}
