package workers

import (
	"context"
	"sync"
	"time"

	"github.com/hansard-db/hansard/repository"
)

// When few users write, each is announced within a beat. When many do, each
// waits its turn, up to maxWait, and a worker's pass then covers more events
// for the same cost. Search does not wait for any of this.
const (
	beat     = 20 * time.Millisecond
	slowBeat = 60 * time.Millisecond
	// crowd is how many waiting users slow the beat.
	crowd   = 8
	maxWait = 3 * time.Second
)

// announcer turns a flood of commits into a bounded flow of announcements.
type announcer struct {
	publish func(repository.UserID)
	wake    chan struct{}

	mu     sync.Mutex
	queue  []waiting
	queued map[repository.UserID]bool
}

type waiting struct {
	user  repository.UserID
	since time.Time
}

func newAnnouncer(publish func(repository.UserID)) *announcer {
	return &announcer{publish: publish, wake: make(chan struct{}, 1), queued: map[repository.UserID]bool{}}
}

// add never blocks for long: it runs on the path of every write.
func (a *announcer) add(user repository.UserID) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.queued[user] {
		return
	}
	a.queued[user], a.queue = true, append(a.queue, waiting{user, time.Now()})
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

func (a *announcer) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-a.wake:
		}
		for due, pause := a.take(); len(due) > 0; due, pause = a.take() {
			for _, user := range due {
				a.publish(user)
			}
			if !sleep(ctx, pause) {
				return
			}
		}
	}
}

// take returns the users to announce now, and how long the next ones wait.
func (a *announcer) take() (due []repository.UserID, pause time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for len(a.queue) > 0 && (len(due) == 0 || time.Since(a.queue[0].since) >= maxWait) {
		delete(a.queued, a.queue[0].user)
		due, a.queue = append(due, a.queue[0].user), a.queue[1:]
	}
	if len(a.queue) >= crowd {
		return due, slowBeat
	}
	return due, beat
}

// sleep reports false if the context ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
