package exports

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/tasks"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// largeRows is how many things that may each be megabytes one transaction reads.
const largeRows = 20

func (e *Export) namespaces(ctx context.Context) error {
	paging, done := chat.Paging{Limit: stepRows}, false
	return e.steps(ctx, func(tx *repository.Tx) (records []Record, err error) {
		if done {
			return nil, nil
		}
		page, err := tx.Namespaces(ctx, "", paging)
		for i := range page.Items {
			records = append(records, Record{Type: "namespace", Namespace: &page.Items[i]})
		}
		paging.Cursor, done = page.Next, page.Next == ""
		return records, err
	}, func(r Record) error {
		for _, stage := range []func(context.Context, *chat.Namespace) error{e.entries, e.decisions, e.tasks, e.briefings} {
			if err := stage(ctx, r.Namespace); err != nil {
				return err
			}
		}
		return nil
	})
}

func (e *Export) entries(ctx context.Context, n *chat.Namespace) error {
	var entry, version int64
	return e.steps(ctx, func(tx *repository.Tx) (records []Record, err error) {
		kept, err := namespaces.KeptAfter(ctx, tx, n.Row, entry, version, stepRows/4)
		for i := range kept {
			records, entry, version = append(records, Record{Type: "entry", Entry: &kept[i]}), kept[i].Row, kept[i].Version
		}
		return records, err
	}, nil)
}

func (e *Export) decisions(ctx context.Context, n *chat.Namespace) error {
	var after int64
	return e.steps(ctx, func(tx *repository.Tx) (records []Record, err error) {
		found, err := tx.DecisionsAfter(ctx, n.Row, after, stepRows)
		for _, d := range found {
			records, after = append(records, Record{Type: "decision", Decision: &namespaces.Decided{Namespace: n.ID, Decision: d, Previous: d.Previous}}), d.Row
		}
		return records, err
	}, nil)
}

func (e *Export) tasks(ctx context.Context, n *chat.Namespace) error {
	var after int64
	return e.steps(ctx, func(tx *repository.Tx) (records []Record, err error) {
		found, err := tx.TasksAfter(ctx, n.Row, after, largeRows)
		if err == nil {
			err = tx.DescribeTasks(ctx, found, true)
		}
		for i := range found {
			records, after = append(records, Record{Type: "task", Task: tasks.Keep(&found[i])}), found[i].Ref.Row()
		}
		return records, err
	}, nil)
}

// briefings come after all that they quote, since a namespace's parents come before it.
func (e *Export) briefings(ctx context.Context, n *chat.Namespace) error {
	var after int64
	return e.steps(ctx, func(tx *repository.Tx) (records []Record, err error) {
		found, err := tx.BriefingsAfter(ctx, n.Row, after, largeRows)
		for i := 0; err == nil && i < len(found); i++ {
			kept := &namespaces.KeptBriefing{Namespace: n.ID, Briefing: found[i]}
			kept.Quotes, err = tx.QuotedIn(ctx, found[i].Ref)
			records, after = append(records, Record{Type: "briefing", Briefing: kept}), found[i].Ref.Row()
		}
		return records, err
	}, nil)
}
