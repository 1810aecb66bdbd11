package workers

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	// pollWait is how long a pull waits, and so how soon a consumer that NATS has lost is missed.
	pollWait   = 5 * time.Second
	retryWait  = time.Second
	maxBackoff = time.Minute
)

// worker does one kind of work, for one user at a time in each of its lanes.
type worker struct {
	name  string
	topic topic
	lanes int
	// step does a bounded piece of a user's work. If more is left, the user
	// goes to the back of the queue, so one's backlog does not hold up another.
	step func(context.Context, repository.UserID) (more bool, err error)

	mu sync.Mutex
	// busy holds the users in a lane, and whether each was announced again meanwhile.
	busy map[repository.UserID]bool
}

// consumer names the worker's share of the stream.
func (w *worker) consumer() string { return w.name + "_" + string(w.topic) }

// forUser adapts a step that needs a user's scope. A deleted user has no work.
func (p *Pool) forUser(name string, step func(context.Context, chat.Scope) (bool, error)) func(context.Context, repository.UserID) (bool, error) {
	return func(ctx context.Context, user repository.UserID) (bool, error) {
		scope, err := p.store.ScopeOf(ctx, user)
		if chat.IsNotFound(err) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		return step(ctx, scope.AsWorker(name))
	}
}

// jobWorker returns a worker that follows no events. It has a topic of its own name, on which the scheduler announces what is due.
func (p *Pool) jobWorker(name string, lanes int, step func(context.Context, chat.Scope) (bool, error)) *worker {
	return &worker{name: name, topic: topic(name), lanes: lanes, step: p.forUser(name, step)}
}

// consume runs a worker until the context ends, setting it up again whenever NATS has lost it.
func (p *Pool) consume(ctx context.Context, w *worker) {
	w.busy = map[repository.UserID]bool{}
	lanes := make(chan struct{}, w.lanes)
	var working sync.WaitGroup
	defer working.Wait()
	for warned := false; ctx.Err() == nil; sleep(ctx, retryWait) {
		consumer, err := p.subscribe(ctx, w)
		if err == nil {
			warned = false
			p.Nudge() // Whatever was announced before now went unheard.
		}
		for err == nil {
			lanes <- struct{}{}
			var message jetstream.Msg
			if message, err = pull(ctx, consumer); message == nil {
				<-lanes
				continue
			}
			working.Go(func() {
				defer func() { <-lanes }()
				p.handle(ctx, w, message)
			})
		}
		if ctx.Err() == nil && !warned {
			warned = true
			slog.Warn("NATS JetStream is out of reach; work waits for it", "worker", w.name, "error", err)
		}
	}
}

func (p *Pool) subscribe(ctx context.Context, w *worker) (jetstream.Consumer, error) {
	if !p.bus.conn.IsConnected() {
		return nil, nats.ErrDisconnected
	}
	ctx, cancel := context.WithTimeout(ctx, pollWait)
	defer cancel()
	return p.bus.consumer(ctx, w.consumer(), w.topic)
}

// pull returns no message and no error when there is no work.
func pull(ctx context.Context, consumer jetstream.Consumer) (jetstream.Msg, error) {
	waiting, cancel := context.WithTimeout(ctx, pollWait)
	defer cancel()
	message, err := consumer.Next(jetstream.FetchContext(waiting))
	if !errors.Is(err, nats.ErrTimeout) && !errors.Is(err, context.DeadlineExceeded) {
		return message, err
	}
	// Silence is also what a consumer that no longer exists gives.
	checking, cancel := context.WithTimeout(ctx, pollWait)
	defer cancel()
	_, err = consumer.Info(checking)
	return nil, err
}

func (p *Pool) handle(ctx context.Context, w *worker, message jetstream.Msg) {
	user, err := userOf(message)
	if err != nil || !w.enter(user) {
		_ = message.Ack()
		return
	}
	more, err := p.work(ctx, w, user)
	if again := w.leave(user); err == nil {
		if more || again {
			p.bus.announce(w.topic, user)
		}
		_ = message.Ack()
		return
	}
	if later, ok := errors.AsType[chat.Later](err); ok {
		_ = message.NakWithDelay(min(later.After.Std(), maxBackoff))
		return
	}
	if ctx.Err() != nil {
		_ = message.Nak()
		return
	}
	slog.Error("a worker's step failed, and will be tried again", "worker", w.name, "user", user, "error", err)
	_ = message.NakWithDelay(backoff(message))
}

// work takes a step, unless another process is taking it.
func (p *Pool) work(ctx context.Context, w *worker, user repository.UserID) (more bool, err error) {
	release, ours := p.bus.claim(ctx, w, user)
	if !ours {
		return false, nil
	}
	defer release()
	began := time.Now()
	more, err = w.try(ctx, user)
	p.config.Metrics.Step(w.name, time.Since(began), err)
	return more, err
}

func backoff(message jetstream.Msg) time.Duration {
	metadata, err := message.Metadata()
	if err != nil {
		return retryWait
	}
	return min(retryWait<<min(metadata.NumDelivered-1, 10), maxBackoff)
}

// try keeps one user's poison from ending the process.
func (w *worker) try(ctx context.Context, user repository.UserID) (more bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return w.step(ctx, user)
}

// enter reports false if another lane has the user, which then goes round again.
func (w *worker) enter(user repository.UserID) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, taken := w.busy[user]
	w.busy[user] = taken
	return !taken
}

// repeat has a user who is in a lane go round again, and reports false for any other.
func (w *worker) repeat(user repository.UserID) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, taken := w.busy[user]
	if taken {
		w.busy[user] = true
	}
	return taken
}

func (w *worker) leave(user repository.UserID) (again bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	again = w.busy[user]
	delete(w.busy, user)
	return again
}
