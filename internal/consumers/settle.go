package consumers

import (
	"context"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const redriveStep = 500

// Ack ends deliveries, and counts them. An id that a later attempt has replaced is passed over.
func (s *Service) Ack(ctx context.Context, call Call, ids []string) (int, error) {
	return s.settle(ctx, call, ids, func(tx *repository.ConsumerTx, d chat.Delivery) (bool, error) { return true, tx.Remove(ctx, d) })
}

// Nack has deliveries come again after a backoff. The failure counts against a
// user's first event, which may become a dead letter; the rest were behind it.
func (s *Service) Nack(ctx context.Context, call Call, ids []string) (int, error) {
	firstOf := map[int64]int64{}
	return s.settle(ctx, call, ids, func(tx *repository.ConsumerTx, d chat.Delivery) (bool, error) {
		if d.State != chat.DeliveryOut {
			return false, nil
		}
		if firstOf[d.User] == 0 {
			outstanding, err := tx.Outstanding(ctx, d.User)
			if err != nil {
				return false, err
			}
			firstOf[d.User] = outstanding[0].Row
		}
		if d.State, d.DueAt = chat.DeliveryWaiting, tx.Now().Add(tx.Backoff); d.Row == firstOf[d.User] {
			fail(tx, &d)
		}
		return true, tx.Save(ctx, d)
	})
}

func fail(tx *repository.ConsumerTx, d *chat.Delivery) {
	d.Failures++
	if d.State, d.DueAt = chat.DeliveryWaiting, tx.Now().Add(backoff(&tx.Consumer, d.Failures)); d.Failures >= tx.MaxAttempts {
		d.State = chat.DeliveryDead
	}
}

func backoff(c *chat.Consumer, failures int64) chat.Duration {
	if c.Backoff >= maxBackoff {
		return c.Backoff
	}
	return min(c.Backoff<<min(failures-1, 30), maxBackoff)
}

// Redrive has some dead letters, or with nil ids all of them, delivered again with their attempts renewed.
func (s *Service) Redrive(ctx context.Context, call Call, ids []string) (total int, err error) {
	revive := func(tx *repository.ConsumerTx, d chat.Delivery) (bool, error) {
		if d.State != chat.DeliveryDead {
			return false, nil
		}
		d.State, d.Failures, d.DueAt = chat.DeliveryWaiting, 0, tx.Now()
		return true, tx.Save(ctx, d)
	}
	if ids != nil {
		return s.settle(ctx, call, ids, revive)
	}
	for after, more := int64(0), true; more && err == nil; {
		more = false // A repeat is answered without a step being run.
		total, err = repository.Consume(ctx, s.store, call.Tenant, call.Name, call.Retry, func(tx *repository.ConsumerTx) (int, error) {
			dead, err := tx.Dead(ctx, after, redriveStep)
			if err != nil {
				return 0, err
			}
			if more = len(dead) == redriveStep; more {
				after = dead[len(dead)-1].Row
				tx.NotYetAnswered()
			}
			count, err := apply(ctx, tx, dead, revive)
			return total + count, err
		})
	}
	return total, err
}

// A change does something to a delivery, and reports whether it applied.
type change func(*repository.ConsumerTx, chat.Delivery) (bool, error)

func (s *Service) settle(ctx context.Context, call Call, ids []string, do change) (int, error) {
	if ids == nil {
		return 0, chat.Invalid("ids", "is missing; list the delivery_id of each event")
	}
	err := s.limits.CheckBatch("ids", len(ids))
	for i := 0; err == nil && i < len(ids); i++ {
		err = chat.CheckID(fmt.Sprintf("ids[%d]", i), ids[i])
	}
	if err != nil {
		return 0, err
	}
	return repository.Consume(ctx, s.store, call.Tenant, call.Name, call.Retry, func(tx *repository.ConsumerTx) (int, error) {
		found, err := tx.Named(ctx, ids)
		if err != nil {
			return 0, err
		}
		return apply(ctx, tx, found, do)
	})
}

func apply(ctx context.Context, tx *repository.ConsumerTx, deliveries []chat.Delivery, do change) (int, error) {
	var users []int64
	for _, d := range deliveries {
		applied, err := do(tx, d)
		if err != nil {
			return 0, err
		}
		if applied {
			users = append(users, d.User)
		}
	}
	for _, user := range slices.Compact(slices.Sorted(slices.Values(users))) {
		if err := tx.Reschedule(ctx, user, tx.Now()); err != nil {
			return 0, err
		}
		tx.WakePulls()
	}
	return len(users), nil
}
