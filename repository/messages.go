package repository

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

const selectMessages = `SELECT id, name, parent_seq, digest, revision, created_at, updated_at, body FROM messages`

// offRun is the condition of the index messages_by_parent, which a query must repeat to use it.
const offRun = `parent_seq <> (id & 4294967295) - 1`

func (tx *Tx) eachMessage(ctx context.Context, visit func(chat.Message) bool, query string, args ...any) error {
	var m chat.Message
	var body sql.RawBytes
	into := []any{(*integer)(&m.Ref), &m.ID, (*integer)(&m.Parent), (*integer)(&m.Digest), (*integer)(&m.Revision), (*integer)(&m.CreatedAt), (*integer)(&m.UpdatedAt), &body}
	return tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		err := rows.Scan(into...)
		m.Parent, m.UpdatedAt, m.Body = m.Ref.At(int64(m.Parent)), cmp.Or(m.UpdatedAt, m.CreatedAt), tx.own(body)
		return err == nil && visit(m), err
	}, query, args...)
}

// Message returns a message of a conversation by its id.
func (tx *Tx) Message(ctx context.Context, conversation chat.Ref, id string) (message chat.Message, err error) {
	err = tx.eachMessage(ctx, func(m chat.Message) bool { message = m; return false },
		selectMessages+` WHERE conversation_id = ? AND name = ? AND user_id = ?`, conversation.Row(), id, tx.user)
	if err == nil && message.Ref == 0 {
		err = chat.NotFound("message", id)
	}
	return message, err
}

// MessageScan selects messages by Refs or, without any, by Span.
type MessageScan struct {
	Span chat.Span
	Refs []chat.Ref
	// Role, if not empty, leaves out other roles.
	Role        chat.Role
	NewestFirst bool
	Limit       int
}

// ScanMessages hands messages to visit in order of their refs, until it
// returns false. It does not check that their conversations are live.
func (tx *Tx) ScanMessages(ctx context.Context, scan MessageScan, visit func(chat.Message) bool) error {
	var where conditions
	if len(scan.Refs) > 0 {
		where.add(`id IN (?*) AND user_id = ?`, int64s(scan.Refs), tx.user)
	} else {
		where.add(`id BETWEEN ? AND ? AND user_id = ?`, int64(scan.Span.First), int64(scan.Span.Last), tx.user)
	}
	where.addIf(scan.Role != "", `role = ?`, roleNumber(scan.Role))
	order := ` ORDER BY id LIMIT ?`
	if scan.NewestFirst {
		order = ` ORDER BY id DESC LIMIT ?`
	}
	return tx.eachMessage(ctx, visit, selectMessages+where.String()+order, append(where.args, int64(scan.Limit))...)
}

// Node is a message's place in the tree, without its body.
type Node struct {
	Ref, Parent chat.Ref
	ID          string
	Role        chat.Role
	// Size is that of the stored body.
	Size int64
}

const selectNodes = `SELECT id, parent_seq, name, role, length(body) FROM messages`

func scanNode(rows *sql.Rows) (n Node, err error) {
	var parent, role int64
	err = rows.Scan((*int64)(&n.Ref), &parent, &n.ID, &role, &n.Size)
	n.Parent, n.Role = n.Ref.At(parent), chat.Roles[role]
	return n, err
}

// NodesAt returns those of refs that exist, in order.
func (tx *Tx) NodesAt(ctx context.Context, refs []chat.Ref) ([]Node, error) {
	return collect(ctx, tx.querier, scanNode, selectNodes+` WHERE id IN (?*) AND user_id = ? ORDER BY id`, int64s(refs), tx.user)
}

// NodesNamed returns the messages of a conversation that have these ids, in no order.
func (tx *Tx) NodesNamed(ctx context.Context, conversation chat.Ref, ids []string) ([]Node, error) {
	return collect(ctx, tx.querier, scanNode, selectNodes+` WHERE conversation_id = ? AND name IN (?*) AND user_id = ?`, conversation.Row(), ids, tx.user)
}

// NewestNodes returns up to limit messages of a span, newest first.
func (tx *Tx) NewestNodes(ctx context.Context, span chat.Span, limit int) ([]Node, error) {
	return collect(ctx, tx.querier, scanNode, selectNodes+` WHERE id BETWEEN ? AND ? AND user_id = ? ORDER BY id DESC LIMIT ?`, span.First, span.Last, tx.user, limit)
}

// Forks returns the ids of the children of parents, oldest first. The parents
// are in one conversation. One whose only child directly follows it, as most
// do, is left out.
func (tx *Tx) Forks(ctx context.Context, parents []chat.Ref) (map[chat.Ref][]string, error) {
	seqs := make([]int64, len(parents))
	for i, parent := range parents {
		seqs[i] = parent.Seq()
	}
	later, err := collect(ctx, tx.querier, scanNode,
		selectNodes+` INDEXED BY messages_by_parent WHERE conversation_id = ? AND parent_seq IN (?*) AND `+offRun+` AND user_id = ? ORDER BY +id`,
		parents[0].Row(), seqs, tx.user)
	if err != nil || len(later) == 0 {
		return nil, err
	}
	next := make([]chat.Ref, len(later))
	for i, child := range later {
		next[i] = child.Parent + 1
	}
	following, err := tx.NodesAt(ctx, next)
	families := map[chat.Ref][]string{}
	for _, child := range following {
		if child.Parent == child.Ref-1 {
			families[child.Parent] = []string{child.ID}
		}
	}
	for _, child := range later {
		families[child.Parent] = append(families[child.Parent], child.ID)
	}
	return families, err
}

// InsertMessages stores new messages at their refs.
func (tx *Tx) InsertMessages(ctx context.Context, messages []chat.Message) error {
	for i := range messages {
		tx.ledger.messages++
		tx.charge(len(messages[i].Body))
	}
	return insertRows(ctx, tx.querier, `INSERT INTO messages (id, user_id, conversation_id, name, parent_seq, role, digest, revision, created_at, updated_at, body)`,
		messages, func(m chat.Message) []any {
			return []any{
				int64(m.Ref), tx.user, m.Ref.Row(), m.ID, m.Parent.Seq(), roleNumber(m.Body.Role()), m.Digest,
				m.Revision, int64(m.CreatedAt), storedUpdatedAt(m), []byte(m.Body),
			}
		})
}

func storedUpdatedAt(m chat.Message) int64 {
	if m.UpdatedAt == m.CreatedAt {
		return 0
	}
	return int64(m.UpdatedAt)
}

// ReviseMessage stores a message's new revision, and keeps the old one.
func (tx *Tx) ReviseMessage(ctx context.Context, old, revised chat.Message) error {
	err := tx.exec(ctx, `INSERT INTO message_revisions (user_id, message_id, revision, created_at, body) VALUES (?, ?, ?, ?, ?)`,
		tx.user, old.Ref, old.Revision, old.UpdatedAt, []byte(old.Body))
	if err != nil {
		return err
	}
	tx.charge(len(old.Body))
	return tx.OverwriteMessage(ctx, revised)
}

// OverwriteMessage stores a message in place of what it was.
func (tx *Tx) OverwriteMessage(ctx context.Context, m chat.Message) error {
	tx.noteResidue()
	if err := tx.refund(ctx, `length(body)`, `messages WHERE id = ? AND user_id = ?`, m.Ref, tx.user); err != nil {
		return err
	}
	tx.charge(len(m.Body))
	if err := tx.dropStaleVectors(ctx, m.Ref, m.Body.Text()); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE messages SET role = ?, revision = ?, created_at = ?, updated_at = ?, body = ? WHERE id = ? AND user_id = ?`,
		roleNumber(m.Body.Role()), m.Revision, m.CreatedAt, storedUpdatedAt(m), []byte(m.Body), m.Ref, tx.user)
}

// ScanRevisions hands up to limit of a message's earlier revisions to visit,
// newest first from below a number, until it returns false.
func (tx *Tx) ScanRevisions(ctx context.Context, m chat.Message, below int64, limit int, visit func(chat.Message) bool) error {
	return tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		err := rows.Scan(&m.Revision, &m.UpdatedAt, (*[]byte)(&m.Body))
		return err == nil && visit(m), err
	}, `SELECT revision, created_at, body FROM message_revisions WHERE message_id = ? AND revision < ? AND user_id = ? ORDER BY revision DESC LIMIT ?`,
		m.Ref, below, tx.user, limit)
}

// Reparent hands a message's children to another parent.
func (tx *Tx) Reparent(ctx context.Context, from, to chat.Ref) error {
	err := tx.exec(ctx, `UPDATE messages INDEXED BY messages_by_parent SET parent_seq = ? WHERE conversation_id = ? AND parent_seq = ? AND `+offRun+` AND user_id = ?`,
		to.Seq(), from.Row(), from.Seq(), tx.user)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE messages SET parent_seq = ? WHERE id = ? AND +parent_seq = ? AND user_id = ?`, to.Seq(), from+1, from.Seq(), tx.user)
}

// DeleteMessages destroys the messages in a span with their revisions and chunks.
func (tx *Tx) DeleteMessages(ctx context.Context, span chat.Span) error {
	const theirs = ` WHERE message_id BETWEEN ? AND ? AND +user_id = ?`
	for size, rows := range map[string]string{`length(body)`: `message_revisions` + theirs, chunkSize: `chunks` + theirs, `0`: `streams` + theirs} {
		if _, err := tx.discard(ctx, size, rows, span.First, span.Last, tx.user); err != nil {
			return err
		}
	}
	deleted, err := tx.discard(ctx, `length(body)`, `messages WHERE id BETWEEN ? AND ? AND user_id = ?`, span.First, span.Last, tx.user)
	if err != nil {
		return err
	}
	tx.ledger.messages -= deleted
	for _, table := range []string{"passed_messages", "forgotten"} {
		if err := tx.exec(ctx, `DELETE FROM `+table+theirs, span.First, span.Last, tx.user); err != nil {
			return err
		}
	}
	if err := cmp.Or(tx.dropVectors(ctx, span), tx.DropSummaries(ctx, span.First)); err != nil {
		return err
	}
	if err := tx.exec(ctx, `UPDATE channel_marks SET message_id = 0, deleted = TRUE, expires_at = ?`+theirs, tx.now.Add(tombstoneLife), span.First, span.Last, tx.user); err != nil {
		return err
	}
	return tx.forget(ctx, span)
}

// Bury records the ids of the messages in a span before they are deleted, so that no import brings them back.
func (tx *Tx) Bury(ctx context.Context, span chat.Span) error {
	return tx.exec(ctx, `
		INSERT INTO message_tombstones (conversation_id, name, user_id)
		SELECT conversation_id, name, user_id FROM messages WHERE id BETWEEN ? AND ? AND user_id = ?
		ON CONFLICT DO NOTHING`, span.First, span.Last, tx.user)
}

// Buried returns those of ids that were deleted from a conversation.
func (tx *Tx) Buried(ctx context.Context, conversation chat.Ref, ids []string) (buried []string, err error) {
	err = tx.all(ctx, &buried, `SELECT name FROM message_tombstones WHERE conversation_id = ? AND name IN (?*) AND user_id = ?`, conversation.Row(), ids, tx.user)
	return buried, err
}
