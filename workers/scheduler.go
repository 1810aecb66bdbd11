package workers

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// How often the scheduler does what costs a row for every user, in rounds.
const (
	reconcileRounds = 5
	ageRounds       = 300
	usersPerQuery   = 1000
)

// schedule announces the work that no write announces: what has fallen due,
// and what was announced in vain.
func (p *Pool) schedule(ctx context.Context) {
	ticker := time.NewTicker(p.config.SweepEvery)
	defer ticker.Stop()
	for round := 1; ; round++ {
		nudged := false
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-p.nudges:
			nudged = true
		}
		err := p.store.Scrub(ctx)
		if p.config.Work {
			err = errors.Join(err, p.announceDue(ctx, nudged || round%reconcileRounds == 0, nudged || round%ageRounds == 0))
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("the scheduler's round failed, and will be tried again", "error", err)
		}
	}
}

func (p *Pool) announceDue(ctx context.Context, reconcile, age bool) error {
	if !p.bus.conn.IsConnected() {
		return nil
	}
	p.bus.announce(topicChores, 0)
	err := p.announceAll(topicImports)(p.store.ImportingUsers(ctx))
	for _, worker := range []string{chat.WorkerSweeper, chat.WorkerReader, chat.WorkerSummariser, chat.WorkerConsolidator, chat.WorkerEraser} {
		err = errors.Join(err, p.announceAll(topic(worker))(p.store.UsersWithJobs(ctx, worker)))
	}
	if reconcile {
		err = errors.Join(err, p.reconcile(ctx))
	}
	if age {
		err = errors.Join(err, p.announceAll(topicAge)(p.store.UsersToAge(ctx)))
	}
	return err
}

func (p *Pool) announceAll(t topic) func([]repository.UserID, error) error {
	return func(users []repository.UserID, err error) error {
		for _, user := range users {
			p.bus.announce(t, user)
		}
		return err
	}
}

// reconcile announces every user whose events a worker has not handled.
func (p *Pool) reconcile(ctx context.Context) error {
	for after := repository.UserID(0); ; {
		users, err := p.store.LaggingUsers(ctx, after, usersPerQuery)
		for _, user := range users {
			p.announcer.add(user)
			after = user
		}
		if err != nil || len(users) < usersPerQuery {
			return err
		}
	}
}
