package repository

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"

	"github.com/hansard-db/hansard/internal/chat"
)

// groupBudget bounds how long the first write of a group waits for the rest.
const groupBudget = 20 * time.Millisecond

// writer is SQLite's one writing connection. It commits whatever has queued as
// one transaction, so many writes share one fsync, and a lone write waits for
// no timer and no other goroutine. Each write has a savepoint, so one's failure is not another's.
type writer struct {
	querier
	db       *sqlx.DB
	patience time.Duration
	// working counts the goroutine that has the connection, if one does.
	working sync.WaitGroup

	mu           sync.Mutex
	queue        lanes[*job]
	busy, closed bool

	// residue is set when the log may hold text that has been deleted.
	residue atomic.Bool
	gaps    gaps
}

type job struct {
	ticket
	ctx context.Context
	fn  func(querier) error
	// alone runs fn outside any transaction.
	alone bool
	err   error
}

func startWriter(ctx context.Context, db *sqlx.DB, patience time.Duration) (*writer, error) {
	conn, err := db.Connx(ctx)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	w := &writer{querier: querier{conn, sqliteDialect, new(error)}, db: db, patience: patience}
	w.residue.Store(true) // The last process may have been killed.
	return w, nil
}

func (w *writer) close() error {
	w.mu.Lock()
	w.closed = true
	w.mu.Unlock()
	w.working.Wait()
	return errors.Join(w.conn.Close(), w.db.Close(), w.gaps.file.Close())
}

func (w *writer) do(ctx context.Context, fn func(querier) error) error {
	return w.submit(&job{ctx: ctx, fn: fn})
}

// submit does the job itself if the connection is free, with whatever queues meanwhile.
func (w *writer) submit(j *job) error {
	j.done = make(chan struct{})
	leads, err := w.enqueue(j)
	switch {
	case err != nil:
		return err
	case leads:
		w.lead(j)
	default:
		if err := j.await(j.ctx, w.patience); err != nil {
			return err
		}
	}
	return j.err
}

func (w *writer) enqueue(j *job) (leads bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.closed:
		return false, chat.Errorf(chat.CodeUnavailable, "the server is shutting down; retry shortly")
	case w.busy:
		w.queue.push(chat.LaneOf(j.ctx), j)
		return false, nil
	}
	w.busy = true
	w.working.Add(1)
	return true, nil
}

// lead runs one group, and leaves the rest of the queue to another goroutine, since its caller has a reply to send.
func (w *writer) lead(j *job) {
	if next := w.turn(j); next != nil {
		go func() {
			for next != nil {
				next = w.turn(next)
			}
		}()
	}
}

// turn runs a group, or a job that must run alone. It returns the next job, or else gives the connection up.
func (w *writer) turn(j *job) (next *job) {
	if *w.broken = nil; j.alone {
		j.err = j.fn(querier{conn: w.conn, dialect: w.dialect})
		close(j.done)
	} else if next = w.commitGroup(j); next != nil {
		return next
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if next, w.busy = w.queue.pop(); !w.busy {
		w.working.Done()
		return nil
	}
	return next
}

// commitGroup runs next and the jobs queued behind it. If it meets one that
// must run alone, it returns that one.
func (w *writer) commitGroup(next *job) (alone *job) {
	ctx, started := context.Background(), time.Now()
	group := []*job{next}
	err := w.exec(ctx, "BEGIN IMMEDIATE")
	for err == nil {
		if err = w.apply(next, len(group) == 1); err != nil || time.Since(started) > groupBudget {
			break
		}
		if next = w.poll(); next == nil || next.alone {
			alone = next
			break
		}
		group = append(group, next)
	}
	if err == nil {
		err = w.exec(ctx, "COMMIT")
	}
	if err != nil {
		*w.broken = nil
		_ = w.exec(ctx, "ROLLBACK") // SQLite may have rolled back by itself.
	}
	for _, j := range group {
		if err != nil {
			j.err = err
		}
		close(j.done)
	}
	return alone
}

func (w *writer) poll() *job {
	w.mu.Lock()
	defer w.mu.Unlock()
	if next, ok := w.queue.pop(); ok {
		return next
	}
	return nil
}

// apply runs one job and records its result. An error means that the whole
// transaction is lost. The first of a group needs no savepoint, which would copy each page that it changes.
func (w *writer) apply(j *job, first bool) error {
	if j.err = j.ctx.Err(); j.err != nil {
		return nil //nolint:nilerr // The job's caller has left; the group goes on.
	}
	undo := "ROLLBACK; BEGIN IMMEDIATE"
	if !first {
		undo = "ROLLBACK TO job; RELEASE job"
		if err := w.exec(j.ctx, "SAVEPOINT job"); err != nil {
			return err
		}
	}
	if j.err = w.call(j); j.err != nil {
		if err := w.exec(j.ctx, undo); err != nil {
			// Not %w: the job's own error must not pass for the other jobs'.
			return fmt.Errorf("%w, after: %s", err, j.err.Error())
		}
		return nil
	} else if first {
		return w.refusal()
	}
	return w.exec(j.ctx, "RELEASE job")
}

func (w *writer) call(j *job) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a transaction: %v\n%s", cause, debug.Stack())
		}
	}()
	return j.fn(w.querier)
}

func (w *writer) scrub(ctx context.Context) (err error) {
	emptied := false
	if w.residue.Load() {
		err = w.submit(&job{ctx: ctx, alone: true, fn: func(q querier) (err error) {
			emptied, err = emptyLog(ctx, q)
			w.residue.Store(!emptied)
			return err
		}})
	}
	return errors.Join(err, w.gaps.wipe(ctx, w, emptied))
}

// emptyLog waits only briefly for readers, since every write waits for it.
func emptyLog(ctx context.Context, q querier) (emptied bool, err error) {
	if err := q.exec(ctx, "PRAGMA busy_timeout = 50"); err != nil {
		return false, err
	}
	var result struct{ Busy, Log, Checkpointed int }
	err = q.get(ctx, &result, "PRAGMA wal_checkpoint(TRUNCATE)")
	return err == nil && result.Busy == 0, errors.Join(err, q.exec(ctx, "PRAGMA busy_timeout = 5000"))
}
