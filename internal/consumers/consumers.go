// Package consumers hands a tenant's events to workers outside Hansard. Like a
// built-in worker, each consumer has a cursor for each user in SQL.
package consumers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/live"
	"github.com/hansard-db/hansard/repository"
)

const (
	defaultAckWait  = 30 * chat.Second
	defaultBackoff  = chat.Second
	defaultAttempts = 5
	maxAttempts     = 1000
	maxBackoff      = 10 * chat.Minute
)

// Service keeps tenants' consumers.
type Service struct {
	store  *repository.Store
	hub    *live.Hub
	limits chat.Limits
}

// New returns the service.
func New(store *repository.Store, hub *live.Hub, limits chat.Limits) *Service {
	return &Service{store: store, hub: hub, limits: limits}
}

// Draft is a consumer's settings. What it leaves out has its default.
type Draft struct {
	Types   []string `json:"types"`
	Origins []string `json:"origins"`
	// From counts only when the consumer is made.
	From        string                       `json:"from"`
	AckWait     chat.Optional[chat.Duration] `json:"ack_wait"`
	Backoff     chat.Optional[chat.Duration] `json:"backoff"`
	MaxAttempts chat.Optional[int64]         `json:"max_attempts"`
}

var (
	knownTypes   = repository.EventTypes()
	knownOrigins = slices.Compact(slices.Clone(chat.OriginNames))
)

func (d Draft) consumer(name string) (chat.Consumer, error) {
	c := chat.Consumer{Name: name, Types: []string{"*"}, Origins: []string{"live", "worker"}, AckWait: defaultAckWait, Backoff: defaultBackoff, MaxAttempts: defaultAttempts}
	d.AckWait.Patch(&c.AckWait, c.AckWait)
	d.Backoff.Patch(&c.Backoff, c.Backoff)
	d.MaxAttempts.Patch(&c.MaxAttempts, c.MaxAttempts)
	isType := func(pattern string) bool {
		return slices.ContainsFunc(knownTypes, func(t chat.EventType) bool { return t.Matches(pattern) })
	}
	err := cmp.Or(
		choose("types", d.Types, &c.Types, isType, `a type such as "message.completed", or a pattern such as "entry.*"`),
		choose("origins", d.Origins, &c.Origins, func(o string) bool { return slices.Contains(knownOrigins, o) }, strings.Join(knownOrigins, ", ")),
	)
	switch {
	case !slices.Contains([]string{"", "start", "now"}, d.From):
		return c, chat.Invalid("from", "%q is not a choice; use start or now", chat.Excerpt(d.From))
	case c.AckWait == 0:
		return c, chat.Invalid("ack_wait", "must be above 0; give the longest that handling one pull may take")
	case c.MaxAttempts < 1 || c.MaxAttempts > maxAttempts:
		return c, chat.Invalid("max_attempts", "must be from 1 to %d", maxAttempts)
	}
	return c, err
}

func choose(field string, given []string, into *[]string, known func(string) bool, cure string) error {
	for i, value := range given {
		if !known(value) {
			return chat.Invalid(fmt.Sprintf("%s[%d]", field, i), "%q is not known; use %s", chat.Excerpt(value), cure)
		}
	}
	if len(given) > 0 {
		*into = slices.Compact(slices.Sorted(slices.Values(given)))
	}
	return nil
}

// Put makes a consumer, or changes the settings of one and leaves it in its place.
func (s *Service) Put(ctx context.Context, tenant chat.TenantID, name string, draft Draft, expect chat.Precondition) (saved chat.Saved[chat.Consumer], err error) {
	c, err := draft.consumer(name)
	if err != nil {
		return saved, err
	}
	saved.Created, err = repository.Administer(ctx, s.store, tenant, nil, func(tx *repository.AdminTx) (bool, error) {
		old, err := tx.Consumer(ctx, tenant, name)
		if chat.IsNotFound(err) {
			if err := expect.CheckExistence("consumer", false); err != nil {
				return false, err
			}
			return true, tx.InsertConsumer(ctx, tenant, &c, draft.From == "start")
		}
		if err := cmp.Or(err, expect.CheckExistence("consumer", true)); err != nil {
			return false, err
		}
		c.Row = old.Row
		return false, tx.SaveConsumer(ctx, &c)
	})
	if err == nil {
		saved.Value, err = s.Get(ctx, tenant, name)
	}
	return saved, err
}

// Get returns a consumer with its lag.
func (s *Service) Get(ctx context.Context, tenant chat.TenantID, name string) (chat.Consumer, error) {
	return repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) (chat.Consumer, error) {
		c, err := tx.Consumer(ctx, tenant, name)
		if err == nil {
			err = tx.CountLag(ctx, &c)
		}
		return c, err
	})
}

// List returns a page of a tenant's consumers, by name.
func (s *Service) List(ctx context.Context, tenant chat.TenantID, paging chat.Paging) (page chat.Page[chat.Consumer], err error) {
	const list = "consumers"
	var after string
	if err := paging.Position(list, &after); err != nil {
		return page, err
	}
	return repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) (chat.Page[chat.Consumer], error) {
		found, err := tx.Consumers(ctx, tenant, after, paging.Limit+1)
		for i := 0; err == nil && i < len(found); i++ {
			err = tx.CountLag(ctx, &found[i])
		}
		return chat.PageOf(list, found, paging.Limit, func(c chat.Consumer) any { return c.Name }), err
	})
}

// Delete removes a consumer with its place and its dead letters.
func (s *Service) Delete(ctx context.Context, tenant chat.TenantID, name string) error {
	_, err := repository.Consume(ctx, s.store, tenant, name, nil, func(tx *repository.ConsumerTx) (struct{}, error) { return struct{}{}, tx.Hide(ctx) })
	return err
}

// DeadLetters returns a page of the events that a consumer has given up on.
func (s *Service) DeadLetters(ctx context.Context, tenant chat.TenantID, name string, paging chat.Paging) (page chat.Page[chat.JSON], err error) {
	const list = "dead letters"
	var after int64
	if err := paging.Position(list, &after); err != nil {
		return page, err
	}
	dead, err := repository.Inspect(ctx, s.store, func(tx *repository.AdminTx) ([]chat.Delivery, error) {
		c, err := tx.Consumer(ctx, tenant, name)
		if err != nil {
			return nil, err
		}
		return tx.DeadLetters(ctx, c.Row, after, paging.Limit+1)
	})
	rows := chat.PageOf(list, dead, paging.Limit, func(d chat.Delivery) any { return d.Row })
	for _, d := range rows.Items {
		page.Items = append(page.Items, shown(d, d.Failures))
	}
	page.Next = rows.Next
	return page, err
}
