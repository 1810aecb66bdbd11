package repository

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
)

// ErrOvertaken means that another worker changed what this one had read. Its
// transaction is void, and it should read again.
var ErrOvertaken = errors.New("repository: overtaken by another worker")

// createdWhole is one row that stands for message.created and the
// message.completed after it, which is nearly every append.
const createdWhole chat.EventType = "message.created+completed"

// eventTypes gives each type its stored number: only append to it.
var eventTypes = []chat.EventType{
	createdWhole, chat.MessageCreated, chat.MessageCompleted, chat.MessageUpdated, chat.MessageDeleted,
	chat.ConversationCreated, chat.ConversationUpdated, chat.ConversationDeleted,
	chat.EntryCreated, chat.EntryUpdated, chat.EntryRemoved, chat.EntryLapsed, chat.EntryPurged,
	chat.AttachmentCreated, chat.AttachmentDeleted, chat.ConversationEnded, chat.StateUpdated, chat.AttachmentUpdated, chat.EntryWasHidden,
	chat.UserErased, chat.EntryPruned, chat.TaskCreated, chat.TaskUpdated, chat.TaskClaimed, chat.TaskWasClosed, chat.TaskCommented, chat.TaskDeleted,
}

// EventTypes lists the types that the log can hold.
func EventTypes() []chat.EventType { return slices.Clone(eventTypes[1:]) }

// Emit logs an event, which commits with the transaction, and returns its seq.
func (tx *Tx) Emit(event chat.Event) int64 {
	tx.lastEvent++
	event.Seq, event.Private = tx.lastEvent, event.Private || !tx.learns
	if n := len(tx.events) - 1; n >= 0 && event.Type == chat.MessageCompleted &&
		tx.events[n].Type == chat.MessageCreated && tx.events[n].Ref == event.Ref {
		tx.events[n].Type, tx.events[n].Seq = createdWhole, event.Seq
	} else {
		tx.events = append(tx.events, event)
	}
	return event.Seq
}

// LastEvent returns the seq of the user's newest event.
func (tx *Tx) LastEvent() int64 { return tx.lastEvent }

// writeEvents also puts the user in line at each of the tenant's consumers.
func (tx *Tx) writeEvents(ctx context.Context, before int64) error {
	if len(tx.events) == 0 {
		return nil
	}
	err := insertRows(ctx, tx.querier, `INSERT INTO events (user_id, seq, type, origin, role, ref, size, parent, name, actor, created_at)`,
		tx.events, func(e chat.Event) []any {
			// An event has at most one of each set of names.
			parent, name := e.ConversationID+e.Namespace, e.MessageID+e.Key+e.AttachmentID+e.TaskID
			return []any{
				tx.user, e.Seq, int64(slices.Index(eventTypes, e.Type)), int64(tx.scope.Origin) | flagsOf(&e), roleNumber(e.Role),
				int64(e.Ref), e.Size, parent, name, tx.scope.Actor, int64(tx.now),
			}
		})
	// On PostgreSQL a consumer may have been made meanwhile.
	if tx.topics = append(tx.topics, chat.UserTopic(tx.scope)); err != nil || (tx.dialect.embedded && !tx.consumed) {
		return err
	}
	queued, err := tx.affect(ctx, `
		INSERT INTO consumer_cursors (user_id, consumer_id, seq, ready_at) SELECT ?, id, ?, ? FROM consumers WHERE tenant_id = ? AND name IS NOT NULL ORDER BY id
		ON CONFLICT (user_id, consumer_id) DO UPDATE SET ready_at = excluded.ready_at WHERE consumer_cursors.ready_at = 0`,
		tx.user, before, int64(tx.now), int64(tx.scope.Tenant))
	if queued > 0 {
		tx.topics = append(tx.topics, chat.TenantTopic(tx.scope.Tenant))
	}
	return err
}

// Events returns up to limit of the user's events after a seq, in order.
func (tx *Tx) Events(ctx context.Context, after int64, limit int) (events []chat.Event, err error) {
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		event, err := tx.scanEvent(rows)
		if event.Type == createdWhole {
			if created := event; created.Seq-1 > after {
				created.Type, created.Seq = chat.MessageCreated, created.Seq-1
				events = append(events, created)
			}
			event.Type = chat.MessageCompleted
		}
		events = append(events, event)
		return len(events) < limit, err
	}, `SELECT seq, type, origin, role, ref, size, parent, name, actor, created_at
		FROM events WHERE user_id = ? AND seq > ? ORDER BY seq LIMIT ?`, tx.user, after, limit)
	return events[:min(len(events), limit)], err
}

func (tx *Tx) scanEvent(rows *sql.Rows) (chat.Event, error) {
	var kind, origin, role, ref, created int64
	var parent, name string
	e := chat.Event{User: tx.scope.User}
	if err := rows.Scan(&e.Seq, &kind, &origin, &role, &ref, &e.Size, &parent, &name, &e.Actor, &created); err != nil {
		return e, err
	}
	if kind < 0 || kind >= int64(len(eventTypes)) {
		return e, fmt.Errorf("event %d has the unknown type %d", e.Seq, kind)
	}
	e.Type, e.Origin, e.Ref, e.CreatedAt = eventTypes[kind], chat.Origin(origin&originBits), chat.Ref(ref), chat.Time(created)
	e.Streamed = e.Type == chat.MessageCompleted
	e.Reworded, e.Private = origin&flagReworded != 0, origin&flagPrivate != 0
	switch e.Ref.Kind() {
	case chat.KindEntry:
		e.Namespace, e.Key = parent, name
	case chat.KindTask:
		e.Namespace, e.TaskID = parent, name
	case chat.KindAttachment:
		e.AttachmentID = name
	case chat.KindMessage:
		e.ConversationID, e.MessageID, e.Role = parent, name, chat.Roles[role]
	default:
		e.ConversationID = parent
	}
	return e, nil
}

// The flags that are stored with an event's origin.
const (
	flagReworded = 16 << iota
	flagPrivate
	originBits = flagReworded - 1
)

func flagsOf(e *chat.Event) (flags int64) {
	if e.Reworded {
		flags |= flagReworded
	}
	if e.Private {
		flags |= flagPrivate
	}
	return flags
}

func roleNumber(role chat.Role) int64 { return int64(max(0, slices.Index(chat.Roles, role))) }

// Cursor returns the seq of the last event that a consumer has handled.
func (tx *Tx) Cursor(ctx context.Context, consumer string) (seq int64, err error) {
	err = tx.get(ctx, &seq, `SELECT coalesce(max(seq), 0) FROM cursors WHERE user_id = ? AND consumer = ?`, tx.user, consumer)
	return seq, err
}

// MoveCursor commits a consumer's progress with its results, so that each
// event has its effect once. If the cursor is no longer at from, it returns
// ErrOvertaken.
func (tx *Tx) MoveCursor(ctx context.Context, consumer string, from, to int64) error {
	moved, err := tx.affect(ctx, `
		INSERT INTO cursors (user_id, consumer, seq) VALUES (?, ?, ?)
		ON CONFLICT (user_id, consumer) DO UPDATE SET seq = excluded.seq WHERE cursors.seq = ?`, tx.user, consumer, to, from)
	if err == nil && moved == 0 {
		return ErrOvertaken
	}
	return err
}

// DropCursors removes the user's cursors whose names start with a prefix, except one.
func (tx *Tx) DropCursors(ctx context.Context, prefix, except string) error {
	return tx.exec(ctx, `DELETE FROM cursors WHERE user_id = ? AND consumer >= ? AND consumer < ? AND consumer <> ?`, tx.user, prefix, prefix+"~", except)
}

// PruneEvents drops up to limit of the oldest events, if they are from before
// a time and every built-in worker has handled them.
func (tx *Tx) PruneEvents(ctx context.Context, before chat.Time, limit int) (done bool, err error) {
	handled := tx.lastEvent
	for _, worker := range chat.Followers {
		seq, err := tx.Cursor(ctx, worker)
		if err != nil {
			return false, err
		}
		handled = min(handled, seq)
	}
	var last int64
	count := 0
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var seq int64
		var created chat.Time
		if err := rows.Scan(&seq, &created); err != nil || created >= before {
			return false, err
		}
		last, count = seq, count+1
		return true, nil
	}, `SELECT seq, created_at FROM events WHERE user_id = ? AND seq <= ? ORDER BY seq LIMIT ?`, tx.user, handled, limit)
	if err != nil {
		return false, err
	}
	return count < limit, tx.exec(ctx, `DELETE FROM events WHERE user_id = ? AND seq <= ?`, tx.user, last)
}
