package namespaces

import (
	"context"
	"errors"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// The gates of a nightly run, and its lease, which each commit renews.
const (
	runEvery       = chat.Day
	endedNeeded    = 3
	recalledNeeded = 5
	runLease       = 5 * chat.Minute
)

// Gates says whether a namespace's nightly run would go ahead.
type Gates struct {
	Open bool `json:"open"`
	// Rested is true once a day has passed since the last run.
	Rested             bool      `json:"rested"`
	EndedConversations int64     `json:"ended_conversations"`
	RecalledEntries    int64     `json:"recalled_entries"`
	Running            bool      `json:"running"`
	LastRunAt          chat.Time `json:"last_run_at"`
	NextCheckAt        chat.Time `json:"next_check_at"`
}

func (g *Gates) hasNews() bool {
	return g.EndedConversations >= endedNeeded || g.RecalledEntries >= recalledNeeded
}

func gatesOf(ctx context.Context, tx *repository.Tx, namespace int64, s repository.Schedule) (g Gates, err error) {
	g = Gates{Rested: s.LastAt.Add(runEvery) <= tx.Now(), EndedConversations: s.Ended, Running: s.LeasedUntil > tx.Now(), LastRunAt: s.LastAt, NextCheckAt: s.DueAt}
	g.RecalledEntries, err = tx.CountRecalled(ctx, namespace, s.LastAt, chat.MaxPageSize)
	g.Open = g.Rested && g.hasNews() && !g.Running
	return g, err
}

// History is a page of a namespace's runs, and its gates.
type History struct {
	chat.Page[chat.Consolidation]
	Gates Gates `json:"gates"`
}

// Consolidations returns past runs, newest first.
func (s *Service) Consolidations(ctx context.Context, scope chat.Scope, namespace string, paging chat.Paging) (History, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (h History, err error) {
		var schedule repository.Schedule
		n, err := orUnused(tx.Namespace(ctx, namespace))
		if err == nil && n.Row != 0 {
			schedule, err = tx.Schedule(ctx, n.Row)
		}
		if err == nil {
			h.Gates, err = gatesOf(ctx, tx, n.Row, schedule)
		}
		if err == nil {
			h.Page, err = tx.Consolidations(ctx, n.Row, paging)
		}
		return h, err
	})
}

// Report is a run with what it did, or would do. Only its counts are kept.
type Report struct {
	chat.Consolidation
	Actions []Action `json:"actions"`
}

// consolidator is one run.
type consolidator struct {
	*Service
	Report
	scope     chat.Scope
	namespace chat.Namespace
	schedule  repository.Schedule
}

// Consolidate runs now, whatever the gates say, unless another run holds the lease. A dry run changes and records nothing.
func (s *Service) Consolidate(ctx context.Context, scope chat.Scope, namespace string, dryRun bool) (Report, error) {
	c := &consolidator{Service: s, scope: scope.AsWorker(chat.WorkerConsolidator)}
	repeated, err := repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (_ Report, err error) {
		tx.NotYetAnswered()
		if c.namespace, err = tx.Namespace(ctx, namespace); err != nil {
			return Report{}, err
		}
		if c.schedule, err = tx.Schedule(ctx, c.namespace.Row); err != nil {
			return Report{}, err
		}
		if c.schedule.LeasedUntil > tx.Now() && !dryRun {
			return Report{}, chat.Errorf(chat.CodeConflict, "the namespace is being consolidated; GET …/consolidations shows that run")
		}
		return Report{}, c.begin(ctx, tx, "request", dryRun)
	})
	if err != nil || c.ID == "" {
		return repeated, err
	}
	// Once begun, it does not stop because the caller has left.
	if err = c.run(context.WithoutCancel(ctx)); errors.Is(err, repository.ErrOvertaken) {
		err = chat.Errorf(chat.CodeConflict, "the namespace was deleted during the run, or another run took it over")
	}
	if err != nil {
		return Report{}, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (Report, error) {
		for _, action := range c.Actions {
			tx.Mention(action.entry.Ref)
		}
		return c.Report, nil
	})
}

// ConsolidateDue looks at the gates of one namespace whose night has come, runs if they are open, and reports whether another may wait.
func (s *Service) ConsolidateDue(ctx context.Context, scope chat.Scope) (more bool, err error) {
	c := &consolidator{Service: s, scope: scope}
	err = s.store.Update(ctx, scope, func(tx *repository.Tx) (err error) {
		if c.schedule, err = tx.NextDueSchedule(ctx); err != nil {
			return err
		}
		if c.namespace, err = tx.Namespace(ctx, c.schedule.Namespace); err != nil {
			return err
		}
		switch gates, err := gatesOf(ctx, tx, c.namespace.Row, c.schedule); {
		case err != nil:
			return err
		case gates.Running:
			c.schedule.DueAt = c.schedule.LeasedUntil
		case gates.Open, c.schedule.Run != 0 && gates.Rested: // The last run was cut off, or left work.
			return c.begin(ctx, tx, "schedule", false)
		case !gates.hasNews() && c.schedule.Run == 0:
			c.schedule.DueAt = 0
		case c.schedule.LastAt.Add(runEvery) < tx.Now().Add(chat.Hour):
			c.schedule.DueAt = c.schedule.LastAt.Add(runEvery) // Last night's run began a little late.
		default:
			c.schedule.DueAt = tx.NextNight()
		}
		return tx.SaveSchedule(ctx, c.namespace.Row, c.schedule)
	})
	if err == nil && c.ID != "" {
		err = c.run(ctx)
	}
	if chat.IsNotFound(err) || errors.Is(err, repository.ErrOvertaken) {
		return false, nil
	}
	return true, err
}

func (c *consolidator) begin(ctx context.Context, tx *repository.Tx, trigger string, dryRun bool) error {
	c.Consolidation = chat.Consolidation{ID: chat.NewID("run"), Status: "running", Trigger: trigger, DryRun: dryRun, StartedAt: tx.Now()}
	if dryRun {
		return nil
	}
	if err := tx.InsertConsolidation(ctx, c.namespace.Row, &c.Consolidation); err != nil {
		return err
	}
	c.schedule.Run, c.schedule.LeasedUntil, c.schedule.DueAt = c.Row, tx.Now().Add(runLease), tx.Now().Add(runLease)
	return tx.SaveSchedule(ctx, c.namespace.Row, c.schedule)
}

func (c *consolidator) run(ctx context.Context) error {
	planned, mergedThrough, err := c.plan(ctx)
	for i := 0; err == nil && i < len(planned); i++ {
		if c.DryRun {
			c.count(planned[i])
			continue
		}
		err = c.leased(ctx, func(tx *repository.Tx, _ *repository.Schedule) error { return c.apply(ctx, tx, planned[i]) })
	}
	if c.Status, c.FinishedAt = "done", c.store.Now(); err != nil || c.DryRun {
		return err
	}
	return c.leased(ctx, func(tx *repository.Tx, s *repository.Schedule) error {
		s.LastAt, s.LeasedUntil, s.DueAt, s.Ended, s.MergedThrough = c.StartedAt, 0, tx.NextNight(), s.Ended-c.schedule.Ended, mergedThrough
		if !c.Unfinished {
			s.Run = 0
		}
		return nil
	})
}

// leased commits a step with the run's record, if the run still holds the namespace.
func (c *consolidator) leased(ctx context.Context, step func(*repository.Tx, *repository.Schedule) error) error {
	return c.store.Update(ctx, c.scope, func(tx *repository.Tx) error {
		s, err := tx.Schedule(ctx, c.namespace.Row)
		if err != nil {
			return err
		} else if s.Run != c.Row {
			return repository.ErrOvertaken
		}
		s.LeasedUntil = tx.Now().Add(runLease)
		if err := step(tx, &s); err != nil {
			return err
		}
		return errors.Join(tx.SaveSchedule(ctx, c.namespace.Row, s), tx.SaveConsolidation(ctx, &c.Consolidation))
	})
}
