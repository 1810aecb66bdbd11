package repository

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	receiptLife = 24 * chat.Hour
	// tombstoneLife is how long a late retry is kept from restoring what was deleted.
	tombstoneLife = 30 * chat.Day
)

// receiptBook is one owner's answers to requests that had an idempotency key.
// The key is stored as a keyed hash, and the answer is encrypted under it.
type receiptBook struct {
	querier
	store    *Store
	owner    int64
	now      chat.Time
	mentions *[]chat.Ref
	// provisional, once true, says that the result is not the request's answer yet.
	provisional *bool
}

type receipt struct {
	ID        int64
	Request   []byte
	Answer    []byte
	ExpiresAt chat.Time `db:"expires_at"`
}

// once runs fn unless the request has been answered before. It runs under the
// owner's lock, so of two simultaneous repeats the second sees the first's answer.
func once[T any](ctx context.Context, book receiptBook, retry *chat.Retry, fn func() (T, error)) (result T, err error) {
	if retry == nil {
		return fn()
	}
	answer, err := book.find(ctx, retry)
	if err != nil {
		return result, err
	}
	if answer != nil {
		err = json.Unmarshal(answer, &result)
		return result, err
	}
	if result, err = fn(); err != nil || (book.provisional != nil && *book.provisional) {
		return result, err
	}
	if answer, err = json.Marshal(result); err != nil {
		return result, fmt.Errorf("encode an answer: %w", err)
	}
	return result, book.keep(ctx, retry, answer)
}

func (b receiptBook) derive(purpose string, retry *chat.Retry, more []byte) []byte {
	return chat.Digest(b.store.Secret(purpose), []byte(retry.Key), []byte(retry.Secret), more)
}

func (b receiptBook) cipher(retry *chat.Retry) (cipher.AEAD, error) {
	block, err := aes.NewCipher(b.derive("receipt answer", retry, nil))
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// find returns the first answer, or nil if the request is new.
func (b receiptBook) find(ctx context.Context, retry *chat.Retry) ([]byte, error) {
	var kept receipt
	err := b.get(ctx, &kept, `SELECT id, request, answer, expires_at FROM receipts WHERE owner = ? AND key_hash = ?`,
		b.owner, b.derive("receipt key", retry, nil))
	switch {
	case isNoRows(err):
		return nil, nil
	case err != nil:
		return nil, err
	case kept.ExpiresAt.Passed(b.now):
		return nil, b.exec(ctx, `DELETE FROM receipts WHERE id = ?`, kept.ID)
	case !hmac.Equal(kept.Request, b.derive("receipt request", retry, retry.Request)):
		return nil, chat.FieldErrorf(chat.CodeConflict, "Idempotency-Key", "was used for a different request; use a new key for each new request")
	}
	lapsed, err := b.showsLapsed(ctx, kept.ID)
	if err != nil {
		return nil, err
	}
	if lapsed || kept.Answer == nil {
		return nil, chat.Errorf(chat.CodeGone, "this request was carried out, and what it made has since been deleted or has expired; use a new Idempotency-Key to make it again")
	}
	aead, err := b.cipher(retry)
	if err != nil {
		return nil, err
	}
	return aead.Open(nil, nil, kept.Answer, nil)
}

// Answered reports, without taking a lock, whether a tenant's own request has an answer under its idempotency key.
func (s *Store) Answered(ctx context.Context, tenant chat.TenantID, retry *chat.Retry) (answered bool, err error) {
	if retry == nil {
		return false, nil
	}
	err = s.query(ctx, func(q querier) error {
		return q.get(ctx, &answered, `SELECT EXISTS (SELECT 1 FROM receipts WHERE owner = ? AND key_hash = ? AND expires_at > ?)`,
			-int64(tenant), receiptBook{store: s}.derive("receipt key", retry, nil), s.Now())
	})
	return answered, err
}

// showsLapsed reports whether an answer shows something that is out of sight
// but has not been swept yet. The arithmetic is chat.Ref's.
func (b receiptBook) showsLapsed(ctx context.Context, receipt int64) (lapsed bool, err error) {
	err = b.get(ctx, &lapsed, `
		SELECT EXISTS (
			SELECT 1 FROM receipt_refs r JOIN conversations c ON c.id = r.ref >> 32
			WHERE r.receipt_id = ? AND r.ref > 0 AND c.expires_at BETWEEN 1 AND ?
		) OR EXISTS (
			SELECT 1 FROM receipt_refs r JOIN entries e ON e.id = (-r.ref) >> 3 JOIN namespaces n ON n.id = e.namespace_id
			WHERE r.receipt_id = ? AND r.ref < 0 AND ((-r.ref) & 7) = 0 AND (e.expires_at BETWEEN 1 AND ? OR n.name IS NULL)
		)`, receipt, b.now, receipt, b.now)
	return lapsed, err
}

func (b receiptBook) keep(ctx context.Context, retry *chat.Retry, answer []byte) error {
	aead, err := b.cipher(retry)
	if err != nil {
		return err
	}
	var id int64
	err = b.get(ctx, &id, `INSERT INTO receipts (owner, key_hash, request, answer, expires_at) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		b.owner, b.derive("receipt key", retry, nil), b.derive("receipt request", retry, retry.Request),
		aead.Seal(nil, nil, answer, nil), b.now.Add(receiptLife))
	if err != nil {
		return err
	}
	slices.Sort(*b.mentions)
	return insertRows(ctx, b.querier, `INSERT INTO receipt_refs (receipt_id, ref)`, slices.Compact(*b.mentions),
		func(ref chat.Ref) []any { return []any{id, ref} })
}

// voidReceipts turns the answers that show anything in span into tombstones.
func voidReceipts(ctx context.Context, q querier, owner int64, span chat.Span, now chat.Time) error {
	return q.exec(ctx, `
		UPDATE receipts SET answer = NULL, expires_at = ?
		WHERE +owner = ? AND answer IS NOT NULL AND id IN (SELECT receipt_id FROM receipt_refs WHERE ref BETWEEN ? AND ?)`,
		now.Add(tombstoneLife), owner, span.First, span.Last)
}
