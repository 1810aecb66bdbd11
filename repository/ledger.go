package repository

import (
	"context"
	"database/sql"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
)

// ledger gathers what one transaction adds to a user's holdings, or takes
// away. Each method that stores or destroys a caller's bytes tells it.
type ledger struct {
	// held is the user's bytes before the transaction.
	held, userQuota, tenantQuota int64

	conversations, messages, bytes int64
	usage                          []chat.Usage
	// allowed is how much the transaction may add even if that is past a quota.
	allowed int64
}

func (tx *Tx) charge(bytes int) { tx.ledger.bytes += int64(bytes) }

// refund takes off the bytes of rows that are about to change. size and rows are constant SQL.
func (tx *Tx) refund(ctx context.Context, size, rows string, args ...any) error {
	var bytes int64
	err := tx.get(ctx, &bytes, `SELECT coalesce(sum(`+size+`), 0) FROM `+rows, args...)
	tx.ledger.bytes -= bytes
	return err
}

// discard deletes rows, takes off their bytes, and counts them.
func (tx *Tx) discard(ctx context.Context, size, rows string, args ...any) (count int64, err error) {
	err = tx.each(ctx, func(deleted *sql.Rows) (bool, error) {
		var bytes int64
		err := deleted.Scan(&bytes)
		if count, tx.ledger.bytes = count+1, tx.ledger.bytes-bytes; bytes > 0 {
			tx.noteResidue()
		}
		return true, err
	}, `DELETE FROM `+rows+` RETURNING `+size, args...)
	return count, err
}

// WaiveQuota lets the transaction commit past a storage quota. It is for
// changes that end or remove something, which must always be possible.
func (tx *Tx) WaiveQuota() { tx.ledger.allowed = math.MaxInt64 }

// AllowPastQuota is WaiveQuota for a transaction that adds no more than some bytes.
func (tx *Tx) AllowPastQuota(bytes int) { tx.ledger.allowed = int64(bytes) }

// CountUsage adds to a day's usage. What is imported or copied is not usage.
func (tx *Tx) CountUsage(u chat.Usage) {
	if tx.scope.Origin != chat.OriginLive && tx.scope.Origin != chat.OriginWorker {
		return
	}
	for i := range tx.ledger.usage {
		if sum := &tx.ledger.usage[i]; sum.Day == u.Day && sum.Model == u.Model {
			sum.Messages, sum.Bytes, sum.TotalTokens = sum.Messages+u.Messages, sum.Bytes+u.Bytes, sum.TotalTokens+u.TotalTokens
			sum.InputTokens, sum.OutputTokens = sum.InputTokens+u.InputTokens, sum.OutputTokens+u.OutputTokens
			return
		}
	}
	tx.ledger.usage = append(tx.ledger.usage, u)
}

// writeLedger stores the user's counters, and fails the transaction if it grows past a quota.
func (tx *Tx) writeLedger(ctx context.Context) error {
	l := &tx.ledger
	if len(tx.events) == 0 && l.bytes == 0 && l.messages == 0 {
		return nil
	}
	if err := tx.checkQuotas(ctx); err != nil {
		return err
	}
	for _, u := range l.usage {
		err := tx.exec(ctx, `
			INSERT INTO daily_usage AS d (tenant_id, day, model, user_id, messages, bytes, input_tokens, output_tokens, total_tokens)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (tenant_id, day, model, user_id) DO UPDATE SET
				messages = d.messages + excluded.messages, bytes = d.bytes + excluded.bytes, input_tokens = d.input_tokens + excluded.input_tokens,
				output_tokens = d.output_tokens + excluded.output_tokens, total_tokens = d.total_tokens + excluded.total_tokens`,
			int64(tx.scope.Tenant), int64(u.Day), string(u.Model), tx.user, u.Messages, u.Bytes, u.InputTokens, u.OutputTokens, u.TotalTokens)
		if err != nil {
			return err
		}
	}
	return tx.exec(ctx, `UPDATE users SET state = ?, event_seq = ?, conversations = conversations + ?, messages = messages + ?, bytes = bytes + ?, updated_at = ? WHERE id = ?`,
		tx.state, tx.lastEvent, l.conversations, l.messages, l.bytes, int64(tx.now), tx.user)
}

func (tx *Tx) checkQuotas(ctx context.Context) error {
	l := &tx.ledger
	check := func(whose string, held, quota int64) error {
		// A worker that was refused would try again for ever.
		if l.bytes <= l.allowed || quota == 0 || held <= quota || tx.scope.Origin == chat.OriginWorker {
			return nil
		}
		return chat.Errorf(chat.CodeQuotaExceeded, "the %s would hold %d bytes, past the storage quota of %d; delete something, or have the quota raised", whose, held, quota)
	}
	if err := check("user", l.held+l.bytes, l.userQuota); err != nil || l.tenantQuota == 0 || l.bytes == 0 {
		return err
	}
	// On PostgreSQL this makes the tenant's writes commit one at a time, so only a tenant with a quota pays it.
	var held int64
	if err := tx.get(ctx, &held, `UPDATE tenants SET bytes = bytes + ? WHERE id = ? RETURNING bytes`, l.bytes, tx.scope.Tenant); err != nil {
		return err
	}
	return check("tenant", held, l.tenantQuota)
}
