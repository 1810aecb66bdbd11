package repository

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// An invariant's query selects the numbers of each row that breaks it, which fill in its problem.
type invariant struct{ problem, query string }

const (
	livingConversations = `(SELECT * FROM conversations WHERE name IS NOT NULL AND user_id IN (SELECT id FROM ` + livingUsers + ` u))`
	livingNamespaces    = `(SELECT * FROM namespaces WHERE name IS NOT NULL AND user_id IN (SELECT id FROM ` + livingUsers + ` u))`

	// chargedBytes is all that the ledger counts.
	chargedBytes = `
		SELECT user_id, length(title) + length(metadata) AS n FROM conversations
		UNION ALL SELECT user_id, length(body) FROM messages
		UNION ALL SELECT user_id, length(body) FROM message_revisions
		UNION ALL SELECT user_id, ` + chunkSize + ` FROM chunks
		UNION ALL SELECT user_id, length(value) FROM states
		UNION ALL SELECT user_id, length(body) FROM tasks
		UNION ALL SELECT user_id, length(text) FROM task_comments
		UNION ALL SELECT user_id, length(text) FROM briefings
		UNION ALL SELECT user_id, length(early_edit) FROM channel_marks
		UNION ALL SELECT user_id, size + length(file_name) + length(caption) + length(metadata) FROM attachments
		UNION ALL SELECT user_id, ` + versionSize + ` FROM entry_versions`
)

var invariants = []invariant{
	counter("user", livingUsers, "conversations", "user_id", `SELECT user_id, 1 AS n FROM conversations WHERE name IS NOT NULL`),
	counter("user", livingUsers, "messages", "user_id", `SELECT user_id, 1 AS n FROM messages`),
	counter("user", livingUsers, "bytes", "user_id", chargedBytes),
	counter("conversation", livingConversations, "message_count", "conversation_id", `SELECT conversation_id, 1 AS n FROM messages`),
	counter("namespace", livingNamespaces, "active_count", "namespace_id", `SELECT namespace_id, 1 AS n FROM entries WHERE status = 'active'`),
	counter("namespace", livingNamespaces, "expired_count", "namespace_id", `SELECT namespace_id, 1 AS n FROM entries WHERE status = 'expired'`),
	counter("namespace", livingNamespaces, "deleted_count", "namespace_id", `SELECT namespace_id, 1 AS n FROM entries WHERE status = 'deleted'`),
	counter("namespace", livingNamespaces, "active_bytes", "namespace_id", `SELECT namespace_id, size AS n FROM entries WHERE status = 'active'`),

	{"user %d: event %d is past the user's last", `
		SELECT u.id, max(e.seq) FROM ` + livingUsers + ` u JOIN events e ON e.user_id = u.id AND e.seq > u.event_seq GROUP BY u.id`},
	{"user %d: a worker's cursor, at %d, is past the last event", `
		SELECT u.id, c.seq FROM ` + livingUsers + ` u JOIN cursors c ON c.user_id = u.id AND c.seq > u.event_seq`},
	{"conversation %d: the parent of message %d is missing", `
		SELECT c.id, m.id & 4294967295 FROM messages m JOIN ` + livingConversations + ` c ON c.id = m.conversation_id
		WHERE m.parent_seq <> 0 AND NOT EXISTS (SELECT 1 FROM messages p WHERE p.id = (c.id << 32) + m.parent_seq AND p.id <> m.id)`},
	{"conversation %d: message %d is numbered outside it", `
		SELECT c.id, m.id & 4294967295 FROM messages m JOIN ` + livingConversations + ` c ON c.id = m.conversation_id
		WHERE m.id - (c.id << 32) NOT BETWEEN 1 AND c.last_seq`},
	{"conversation %d: its leaf, message %d, is missing", `
		SELECT id, leaf_seq FROM ` + livingConversations + ` c
		WHERE leaf_seq <> 0 AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.id = (c.id << 32) + c.leaf_seq AND m.name = c.leaf_name)`},
	{"entry %d: its current version, %d, is missing", `
		SELECT id, version FROM entries e WHERE NOT EXISTS (SELECT 1 FROM entry_versions v WHERE v.entry_id = e.id AND v.version = e.version)`},
	{"index segment %d: it is missing, and %d of its pages are left", `
		SELECT id >> 20, count(*) FROM index_pages WHERE ` + strayPage + ` GROUP BY id >> 20`},

	owner("messages", "conversation_id", "conversations"),
	owner("message_revisions", "message_id", "messages"),
	owner("streams", "message_id", "messages"),
	owner("chunks", "message_id", "messages"),
	owner("summaries", "message_id", "messages"),
	owner("states", "conversation_id", "conversations"),
	owner("sittings", "conversation_id", "conversations"),
	owner("channel_marks", "channel_id", "channels"),
	owner("attachments", "blob_id", "blobs"),
	owner("imports", "blob_id", "blobs"),
	owner("attachment_texts", "attachment_id", "attachments"),
	owner("message_attachments", "attachment_id", "attachments"),
	owner("message_attachments", "message_id", "messages"),
	owner("entries", "namespace_id", "namespaces"),
	owner("decisions", "namespace_id", "namespaces"),
	owner("tasks", "namespace_id", "namespaces"),
	owner("task_comments", "task_id", "tasks"),
	owner("task_dependencies", "task_id", "tasks"),
	owner("briefings", "namespace_id", "namespaces"),
	owner("entry_versions", "entry_id", "entries"),
	owner("entry_sources", "entry_id", "entries"),
	owner("entry_sources", "message_id", "messages"),
	owner("index_pages", "id >> 20", "index_segments"),
}

// counter requires that a column of each holder is the sum of n over the parts whose key names it.
func counter(noun, holders, column, key, parts string) invariant {
	return invariant{noun + " %d: its counter " + column + " is %d, and its rows make %d", `
		SELECT id, sum(kept), sum(found) FROM (
			SELECT id, 1 AS holder, ` + column + ` AS kept, 0 AS found FROM ` + holders + ` h
			UNION ALL SELECT ` + key + `, 0, 0, sum(n) FROM (` + parts + `) p GROUP BY ` + key + `
		) sums GROUP BY id HAVING max(holder) = 1 AND sum(kept) <> sum(found)`}
}

// owner requires that a row belongs to the same user as the row that it refers to.
func owner(table, key, parent string) invariant {
	return invariant{parent + " row %d: its owner is user %d, but rows of " + table + " that refer to it belong to user %d", `
		SELECT DISTINCT p.id, p.user_id, c.user_id FROM ` + table + ` c JOIN ` + parent + ` p ON p.id = c.` + key + ` WHERE p.user_id <> c.user_id`}
}

// Check reports what is wrong with the database, by row numbers and never
// by content. Each rule sees one snapshot, so writers cause no false alarm.
func (s *Store) Check(ctx context.Context, report func(problem string)) error {
	return s.query(ctx, func(q querier) error {
		if q.dialect.embedded {
			if err := checkSQLiteFile(ctx, q, report); err != nil {
				return err
			}
		}
		for _, rule := range invariants {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := rule.check(ctx, q, report); err != nil {
				return err
			}
		}
		return nil
	})
}

func (rule invariant) check(ctx context.Context, q querier, report func(string)) error {
	return q.each(ctx, func(rows *sql.Rows) (bool, error) {
		numbers, err := scanValues(rows, strings.Count(rule.problem, "%d"))
		if err == nil {
			// PostgreSQL's sums arrive as text.
			report(fmt.Sprintf(strings.ReplaceAll(rule.problem, "%d", "%v"), numbers...))
		}
		return true, err
	}, rule.query)
}

func checkSQLiteFile(ctx context.Context, q querier, report func(string)) error {
	return q.each(ctx, func(rows *sql.Rows) (bool, error) {
		var problem string
		err := rows.Scan(&problem)
		if err == nil {
			report("SQLite: " + problem)
		}
		return true, err
	}, `SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
		UNION ALL SELECT "table" || coalesce(' row ' || rowid, '') || ' refers to a missing row of ' || parent FROM pragma_foreign_key_check`)
}
