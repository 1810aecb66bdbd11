// Package usage tells a tenant who its users are, what they hold, and what they have written.
package usage

import (
	"context"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Service reads a tenant's counters. It reaches no content.
type Service struct{ store *repository.Store }

// New returns the service.
func New(store *repository.Store) *Service { return &Service{store: store} }

// Users returns a page of a tenant's users, by id.
func (s *Service) Users(ctx context.Context, tenant chat.TenantID, prefix string, paging chat.Paging) (page chat.Page[chat.User], err error) {
	const list = "users"
	var after string
	if err := paging.Position(list, &after); err != nil {
		return page, err
	}
	users, err := repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) ([]chat.User, error) {
		return tx.Users(ctx, tenant, prefix, after, paging.Limit+1)
	})
	return chat.PageOf(list, users, paging.Limit, func(u chat.User) any { return u.ID }), err
}

// User returns one of a tenant's users.
func (s *Service) User(ctx context.Context, tenant chat.TenantID, id string) (chat.User, error) {
	return repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) (chat.User, error) { return tx.User(ctx, tenant, id) })
}

// Report is a page of usage by day and model, and what is held now.
type Report struct {
	chat.Page[chat.Usage]
	Stored chat.Stored `json:"stored"`
}

type position struct {
	Day   int64  `json:"d"`
	Model string `json:"m"`
}

// Report covers a tenant or one of its users, on the days that a stretch of time touches.
func (s *Service) Report(ctx context.Context, tenant chat.TenantID, user string, since, until chat.Time, paging chat.Paging) (Report, error) {
	const list = "usage"
	filter, after := repository.UsageFilter{Tenant: tenant, User: user, First: math.MinInt64, Last: math.MaxInt64}, position{Day: math.MinInt64}
	if err := paging.Position(list, &after); err != nil {
		return Report{}, err
	}
	if since != 0 {
		filter.First = since.Date()
	}
	if until != 0 {
		filter.Last = (until - 1).Date()
	}
	return repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) (report Report, err error) {
		days, err := tx.Usage(ctx, filter, chat.Date(after.Day), after.Model, paging.Limit+1)
		if err != nil {
			return report, err
		}
		report.Page = chat.PageOf(list, days, paging.Limit, func(u chat.Usage) any { return position{int64(u.Day), string(u.Model)} })
		report.Stored, err = tx.Stored(ctx, filter)
		return report, err
	})
}
