package consumers

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	defaultMax = 100
	maxWait    = chat.Minute
	// One transaction of a pull looks at this many users, and reads about this many events.
	pullUsers  = 100
	pullEvents = 4000
	// pause gathers a flood's writes, so that a waiting pull does not run a transaction for each.
	pause = 10 * time.Millisecond
)

// Call names a consumer, for a request that may be repeated.
type Call struct {
	Tenant chat.TenantID
	Name   string
	Retry  *chat.Retry
}

// Request says how much to pull, and how long to wait while there is nothing.
type Request struct {
	Max  chat.Optional[int] `json:"max"`
	Wait chat.Duration      `json:"wait"`
}

// Pull hands out events. A user's come in order, and none while earlier ones are with another pull.
func (s *Service) Pull(ctx context.Context, call Call, request Request) ([]chat.JSON, error) {
	most := defaultMax
	if request.Max.Patch(&most, defaultMax); most < 1 || most > chat.MaxPageSize {
		return nil, chat.Invalid("max", "must be from 1 to %d", chat.MaxPageSize)
	}
	watch := s.hub.Watch(chat.TenantTopic(call.Tenant))
	defer watch.Stop()
	began, timeout := s.store.Now(), time.After(min(request.Wait, maxWait).Std())
	for {
		handed, next, err := s.pullNow(ctx, call, most)
		if err != nil || len(handed) > 0 {
			return handed, err
		}
		if next.Passed(began) {
			continue // Users who were ready when the pull began are looked at, however long it may wait.
		}
		var due <-chan time.Time
		if next != 0 {
			due = time.After(chat.Duration(next - s.store.Now()).Std())
		}
		select {
		case <-watch.Woken:
		case <-due:
		case <-timeout:
			return nil, nil
		case <-watch.Closing:
			return nil, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		time.Sleep(pause)
	}
}

// pullNow hands out what is ready. With nothing, it says when to look again, if a time is known.
func (s *Service) pullNow(ctx context.Context, call Call, most int) (handed []chat.JSON, next chat.Time, err error) {
	nextReady := func(tx *repository.AdminTx) (chat.Time, error) {
		c, err := tx.Consumer(ctx, call.Tenant, call.Name)
		if err != nil {
			return 0, err
		}
		return tx.NextReady(ctx, c.Row)
	}
	if next, err = repository.Inspect(ctx, s.store, nextReady); err != nil {
		return nil, next, err
	}
	// An idle consumer costs no write. A repeated request may have an answer all the same.
	if !next.Passed(s.store.Now()) {
		if answered, err := s.store.Answered(ctx, call.Tenant, call.Retry); err != nil || !answered {
			return nil, next, err
		}
	}
	handed, err = repository.Consume(ctx, s.store, call.Tenant, call.Name, call.Retry, func(tx *repository.ConsumerTx) ([]chat.JSON, error) {
		p := &pull{ConsumerTx: tx, room: most, budget: pullEvents}
		err := p.run(ctx)
		if len(p.handed) == 0 {
			tx.NotYetAnswered()
		}
		return p.handed, err
	})
	if err == nil && len(handed) == 0 {
		next, err = repository.Inspect(ctx, s.store, nextReady)
	}
	return handed, next, err
}

// pull is one transaction of a Pull.
type pull struct {
	*repository.ConsumerTx
	room, budget int
	handed       []chat.JSON
}

func (p *pull) run(ctx context.Context) error {
	turns, err := p.ReadyTurns(ctx, pullUsers)
	for i := 0; err == nil && i < len(turns) && p.room > 0 && p.budget > 0; i++ {
		err = p.serve(ctx, turns[i])
	}
	return err
}

// serve hands out a user's deliveries that are due again or, with none, new events.
func (p *pull) serve(ctx context.Context, turn repository.Turn) error {
	log, err := p.Log(ctx, turn, min(4*p.room+64, p.budget))
	if err != nil {
		return err
	}
	p.budget -= len(log.Events)
	due, err := p.Outstanding(ctx, turn.User)
	if err == nil {
		due, err = p.countTimeout(ctx, due)
	}
	if err != nil {
		return err
	}
	if len(due) > 0 {
		err = p.redeliver(ctx, due)
	} else {
		err = p.deliver(ctx, &turn, log)
	}
	if err != nil {
		return err
	}
	if turn.Seq >= log.Last {
		turn.ReadyAt = 0
	}
	return p.Reschedule(ctx, turn.User, turn.ReadyAt)
}

// countTimeout blames silence on a user's first event. A replica that failed on
// it never reached the rest, which must not die with it.
func (p *pull) countTimeout(ctx context.Context, due []chat.Delivery) ([]chat.Delivery, error) {
	if len(due) == 0 || due[0].State != chat.DeliveryOut {
		return due, nil
	}
	if fail(p.ConsumerTx, &due[0]); due[0].State != chat.DeliveryDead {
		return due, nil
	}
	return due[1:], p.Save(ctx, due[0])
}

func (p *pull) redeliver(ctx context.Context, due []chat.Delivery) error {
	for _, d := range due {
		if d.State, d.DueAt = chat.DeliveryWaiting, p.Now(); p.room > 0 {
			p.hand(&d)
		}
		if err := p.Save(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

func (p *pull) deliver(ctx context.Context, turn *repository.Turn, log repository.Log) error {
	var fresh []chat.Delivery
	for _, event := range p.withGap(turn.Seq, log) {
		if event.Type == chat.Gap || p.Wants(event.Type, event.Origin) {
			if p.room == 0 {
				break
			}
			encoded, err := json.Marshal(event)
			if err != nil {
				return err
			}
			fresh = append(fresh, chat.Delivery{User: turn.User, Seq: event.Seq, Event: encoded})
			p.hand(&fresh[len(fresh)-1])
		}
		turn.Seq = event.Seq
	}
	if err := p.Insert(ctx, fresh); err != nil {
		return err
	}
	return p.MoveCursor(ctx, *turn)
}

// withGap puts a gap event first if some after the cursor are no longer kept. Its seq is the last of them.
func (p *pull) withGap(cursor int64, log repository.Log) []chat.Event {
	lost := log.Last
	if len(log.Events) > 0 {
		lost = log.Events[0].Seq - 1
	}
	if lost <= cursor {
		return log.Events
	}
	return slices.Insert(log.Events, 0, chat.Event{Seq: lost, Type: chat.Gap, Origin: chat.OriginWorker, User: log.User, CreatedAt: p.Now()})
}

// hand starts an attempt. Its new id voids the last one's.
func (p *pull) hand(d *chat.Delivery) {
	d.ID, d.State, d.DueAt = chat.NewID("dlv"), chat.DeliveryOut, p.Now().Add(p.AckWait)
	if d.Failures > 0 && d.Failures+1 < p.MaxAttempts {
		d.DueAt = d.DueAt.Add(backoff(&p.Consumer, d.Failures))
	}
	p.handed, p.room = append(p.handed, shown(*d, d.Failures+1)), p.room-1
}

func shown(d chat.Delivery, attempt int64) chat.JSON {
	return chat.ObjectOf(d.Event).With("delivery_id", chat.Quote(d.ID)).With("attempt", strconv.AppendInt(nil, attempt, 10)).JSON()
}
