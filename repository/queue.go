package repository

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
)

// defaultQueueTime is how long work waits for the database before it is turned away.
const defaultQueueTime = 10 * time.Second

// ticket is a place in a queue. Either its server or its holder ends the wait, whichever claims it first.
type ticket struct {
	claimed atomic.Bool
	// done is closed once it has been served.
	done chan struct{}
}

func (t *ticket) claim() bool { return t.claimed.CompareAndSwap(false, true) }

// await gives up if the turn does not come in time. A turn that has begun is waited out, so the holder always knows what came of it.
func (t *ticket) await(ctx context.Context, patience time.Duration) error {
	timer := time.NewTimer(patience)
	defer timer.Stop()
	var err error
	select {
	case <-t.done:
		return nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-timer.C:
		err = &chat.Outage{Trouble: chat.Overloaded, Cause: fmt.Errorf("no turn at the database within %s", patience)}
	}
	if t.claim() {
		return err
	}
	<-t.done
	return nil
}

// lanes is a queue that serves its lanes in turn, and each in order. Its owner locks it.
type lanes[T interface{ claim() bool }] struct {
	waiting map[chat.Lane][]T
	turns   []chat.Lane
}

func (l *lanes[T]) push(lane chat.Lane, item T) {
	if l.waiting == nil {
		l.waiting = map[chat.Lane][]T{}
	}
	queued := l.waiting[lane]
	if len(queued) == 0 {
		l.turns = append(l.turns, lane)
	}
	l.waiting[lane] = append(queued, item)
}

// pop claims the next item whose holder is still waiting.
func (l *lanes[T]) pop() (next T, ok bool) {
	var none T
	for !ok && len(l.turns) > 0 {
		lane := l.turns[0]
		queued := l.waiting[lane]
		next, queued[0], l.turns = queued[0], none, l.turns[1:]
		if len(queued) == 1 {
			delete(l.waiting, lane)
		} else {
			l.waiting[lane], l.turns = queued[1:], append(l.turns, lane)
		}
		ok = next.claim()
	}
	return next, ok
}

// gate hands out a pool's connections by lane. A nil gate admits everyone.
type gate struct {
	patience time.Duration

	mu    sync.Mutex
	free  int
	queue lanes[*ticket]
}

func (g *gate) enter(ctx context.Context) error {
	if g == nil {
		return nil
	}
	g.mu.Lock()
	if g.free > 0 {
		g.free--
		g.mu.Unlock()
		return nil
	}
	t := &ticket{done: make(chan struct{})}
	g.queue.push(chat.LaneOf(ctx), t)
	g.mu.Unlock()
	return t.await(ctx, g.patience)
}

func (g *gate) leave() {
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if next, ok := g.queue.pop(); ok {
		close(next.done)
	} else {
		g.free++
	}
}

// limitPool bounds the pool, and puts a gate before it.
func (s *Store) limitPool(connections int) {
	s.pool.SetMaxOpenConns(connections)
	s.pool.SetMaxIdleConns(connections)
	s.gate = &gate{free: connections, patience: s.queueTime}
}
