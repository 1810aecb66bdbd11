package repository

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
)

// ReserveTokens counts tokens against a tenant's model budget for a day, if it has room. A day's first
// request always has, or a budget below one request's size would stop work for good.
func (s *Store) ReserveTokens(ctx context.Context, tenant chat.TenantID, day chat.Date, tokens int64) (reserved bool, err error) {
	const fits = `(model_day < ? OR model_tokens = 0 OR model_budget = 0 OR model_tokens + ? <= model_budget)`
	// Looking first spares a tenant whose budget is spent a write at each try.
	err = s.query(ctx, func(q querier) error {
		return q.get(ctx, &reserved, `SELECT EXISTS (SELECT 1 FROM tenants WHERE id = ? AND `+fits+`)`, tenant, day, tokens)
	})
	if err != nil || !reserved {
		return false, err
	}
	err = s.write(ctx, func(q querier) error {
		changed, err := q.affect(ctx, `UPDATE tenants SET model_tokens = CASE WHEN model_day < ? THEN 0 ELSE model_tokens END + ?, model_day = greatest(model_day, ?)
			WHERE id = ? AND `+fits, day, tokens, day, tenant, day, tokens)
		reserved = changed == 1
		return err
	})
	return reserved, err
}

// SettleTokens corrects a day's count by the difference between what was used and what was reserved.
func (s *Store) SettleTokens(ctx context.Context, tenant chat.TenantID, day chat.Date, difference int64) error {
	return s.write(ctx, func(q querier) error {
		return q.exec(ctx, `UPDATE tenants SET model_tokens = greatest(0, model_tokens + ?) WHERE id = ? AND model_day = ?`, difference, tenant, day)
	})
}
