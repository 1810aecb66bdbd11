package repository

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
)

const selectConversations = `
	SELECT id, name, namespace, title_final, title_from, learns, pinned, archived, branched, leaf_seq, leaf_name, last_seq, preview_seq,
		message_count, revision, turn, ttl, expires_at, last_message_at, ended_at, withheld_from, withheld_below, created_at, updated_at, preview, title, metadata
	FROM conversations`

// unexpired holds for a row whose TTL has not run out by the time that is
// bound to it. A conversation that is being purged counts as expired.
const unexpired = `expires_at NOT BETWEEN 1 AND ?`

func scanConversation(rows *sql.Rows) (chat.Conversation, error) {
	var c chat.Conversation
	var row, leaf, last, previewed int64
	err := rows.Scan((*integer)(&row), &c.ID, &c.Namespace, &c.TitleFinal, (*integer)(&c.TitleFrom), &c.Extract, &c.Pinned, &c.Archived, &c.Branched,
		(*integer)(&leaf), (*string)(&c.LeafID), (*integer)(&last), (*integer)(&previewed), (*integer)(&c.MessageCount), (*integer)(&c.Revision), (*integer)(&c.Turn),
		(*integer)(&c.TTL), (*integer)(&c.ExpiresAt), (*integer)(&c.LastMessageAt), (*integer)(&c.EndedAt), (*integer)(&c.WithheldFrom), (*integer)(&c.WithheldBelow),
		(*integer)(&c.CreatedAt), (*integer)(&c.UpdatedAt), &c.Preview, &c.Title, (*[]byte)(&c.Metadata))
	c.Ref, c.TitleFrom, c.TitleQuotes = chat.ConversationRef(row), max(c.TitleFrom, -c.TitleFrom), c.TitleFrom < 0
	c.Leaf, c.Last, c.Previewed = c.Ref.At(leaf), c.Ref.At(last), c.Ref.At(previewed)
	c.Metadata = chat.OrEmptyObject(c.Metadata)
	return c, err
}

// Conversation returns a live conversation. Missing, expired and other
// people's all look the same, and expiry does not wait for the sweeper.
func (tx *Tx) Conversation(ctx context.Context, id string) (chat.Conversation, error) {
	found, err := collect(ctx, tx.querier, scanConversation, selectConversations+` WHERE user_id = ? AND name = ? AND `+unexpired, tx.user, id, int64(tx.now))
	return first(found, err, func() error { return chat.NotFound("conversation", id) })
}

// ConversationsAt returns the live conversations that refs are, or are in.
func (tx *Tx) ConversationsAt(ctx context.Context, refs []chat.Ref) ([]chat.Conversation, error) {
	return collect(ctx, tx.querier, scanConversation, selectConversations+` WHERE id IN (?*) AND +user_id = ? AND `+unexpired, rowsOf(refs), tx.user, tx.now)
}

// ScanConversationNamespaces visits all the user's conversations.
func (tx *Tx) ScanConversationNamespaces(ctx context.Context, visit func(ref chat.Ref, namespace string)) error {
	return tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var row int64
		var namespace string
		err := rows.Scan(&row, &namespace)
		visit(chat.ConversationRef(row), namespace)
		return true, err
	}, `SELECT id, namespace FROM conversations WHERE user_id = ?`, tx.user)
}

func rowsOf(refs []chat.Ref) []int64 {
	rows := make([]int64, len(refs))
	for i, ref := range refs {
		rows[i] = ref.Row()
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// conversationPosition is a place in the list: pinned first, then by latest activity.
type conversationPosition struct {
	Pinned   bool  `json:"p"`
	ActiveAt int64 `json:"a"`
	Turn     int64 `json:"t"`
}

func positionOf(c chat.Conversation) conversationPosition {
	return conversationPosition{c.Pinned, int64(c.ActiveAt()), c.Turn}
}

// Conversations returns a page of live conversations.
func (tx *Tx) Conversations(ctx context.Context, filter chat.ConversationFilter, paging chat.Paging) (page chat.Page[chat.Conversation], err error) {
	const list = "conversations"
	after := conversationPosition{true, math.MaxInt64, math.MaxInt64}
	if err := paging.Position(list, &after); err != nil {
		return page, err
	}
	shelves := []bool{false, true}
	if filter.Archived.Given() {
		shelves = []bool{filter.Archived.Value}
	}
	var found []chat.Conversation
	for _, archived := range shelves {
		shelf, err := tx.conversationShelf(ctx, filter, archived, after, paging.Limit+1)
		if err != nil {
			return page, err
		}
		found = append(found, shelf...)
	}
	slices.SortStableFunc(found, func(a, b chat.Conversation) int {
		switch {
		case a.Pinned && !b.Pinned:
			return -1
		case b.Pinned && !a.Pinned:
			return 1
		}
		return cmp.Or(cmp.Compare(b.ActiveAt(), a.ActiveAt()), cmp.Compare(b.Turn, a.Turn))
	})
	return chat.PageOf(list, found, paging.Limit, func(c chat.Conversation) any { return positionOf(c) }), nil
}

// conversationShelf reads the archived conversations or the others, in the order of their index.
func (tx *Tx) conversationShelf(ctx context.Context, filter chat.ConversationFilter, archived bool, after conversationPosition, limit int) (found []chat.Conversation, err error) {
	for {
		var where conditions
		where.add(`user_id = ? AND archived = ? AND (pinned, active_at, turn) < (?, ?, ?)`, tx.user, archived, after.Pinned, after.ActiveAt, after.Turn)
		where.add(unexpired, tx.now)
		where.addIf(filter.Namespace != "", `namespace = ?`, filter.Namespace)
		for _, word := range filter.TitleWords {
			where.add(`instr(title_folded, ?) > 0`, word)
		}
		// Metadata is bytes to the database, so it is matched here, in larger steps.
		step := limit
		if len(filter.Metadata) > 0 {
			step = max(limit, 500)
		}
		seen := 0
		err := tx.each(ctx, func(rows *sql.Rows) (bool, error) {
			c, err := scanConversation(rows)
			if seen, after = seen+1, positionOf(c); chat.HasMembers(c.Metadata, filter.Metadata) {
				found = append(found, c)
			}
			return len(found) < limit, err
		}, selectConversations+where.String()+` ORDER BY pinned DESC, active_at DESC, turn DESC LIMIT ?`, append(where.args, step)...)
		if err != nil || seen < step || len(found) == limit {
			return found, err
		}
	}
}

// InsertConversation stores a new, empty conversation and sets its refs. An
// expired one with the same id must have been hidden first.
func (tx *Tx) InsertConversation(ctx context.Context, c *chat.Conversation, foldedTitle string) error {
	var row int64
	err := tx.get(ctx, &row, `
		INSERT INTO conversations (user_id, name, namespace, title_final, learns, pinned, archived, revision, turn, ttl,
			expires_at, active_at, created_at, updated_at, preview, title, title_folded, metadata)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		tx.user, c.ID, c.Namespace, c.TitleFinal, c.Extract, c.Pinned, c.Archived, c.Revision, c.Turn, c.TTL,
		c.ExpiresAt, c.ActiveAt(), c.CreatedAt, c.UpdatedAt, blob(""), blob(c.Title), foldedTitle, blob(c.Metadata))
	c.Ref = chat.ConversationRef(row)
	c.Leaf, c.Last, c.Previewed = c.Ref, c.Ref, c.Ref
	tx.ledger.conversations++
	tx.charge(len(c.Title) + len(c.Metadata))
	return err
}

// SaveConversation stores the fields that a caller sets.
func (tx *Tx) SaveConversation(ctx context.Context, c *chat.Conversation, foldedTitle string) error {
	var old struct{ Title, Metadata []byte }
	if err := tx.get(ctx, &old, `SELECT title, metadata FROM conversations WHERE id = ? AND +user_id = ?`, c.Ref.Row(), tx.user); err != nil {
		return err
	}
	// A first title, or a pin, destroys no text, and a scrub reads the whole file.
	if replaced(old.Title, []byte(c.Title)) || replaced(old.Metadata, c.Metadata) {
		tx.noteResidue()
	}
	tx.charge(len(c.Title) + len(c.Metadata) - len(old.Title) - len(old.Metadata))
	if err := tx.dropStaleVectors(ctx, c.Ref, c.Title); err != nil {
		return err
	}
	err := tx.exec(ctx, `UPDATE channels SET ttl = ? WHERE id = (SELECT channel_id FROM conversations WHERE id = ?) AND conversation_id = ? AND +user_id = ?`,
		c.TTL, c.Ref.Row(), c.Ref.Row(), tx.user)
	if err != nil {
		return err
	}
	titleFrom := c.TitleFrom
	if c.TitleQuotes {
		titleFrom = -titleFrom
	}
	return tx.exec(ctx, `
		UPDATE conversations SET title_final = ?, title_from = ?, learns = ?, pinned = ?, archived = ?, revision = ?, ttl = ?, expires_at = ?,
			updated_at = ?, title = ?, title_folded = ?, metadata = ?
		WHERE id = ? AND +user_id = ?`,
		c.TitleFinal, titleFrom, c.Extract, c.Pinned, c.Archived, c.Revision, c.TTL, c.ExpiresAt,
		c.UpdatedAt, blob(c.Title), foldedTitle, blob(c.Metadata), c.Ref.Row(), tx.user)
}

func replaced(old, now []byte) bool {
	return len(old) > 0 && string(old) != "{}" && !bytes.Equal(old, now)
}

func (tx *Tx) refundConversation(ctx context.Context, ref chat.Ref) error {
	return tx.refund(ctx, `length(title) + length(metadata)`, `conversations WHERE id = ? AND +user_id = ?`, ref.Row(), tx.user)
}

// SaveTree stores the fields that follow from a conversation's messages.
func (tx *Tx) SaveTree(ctx context.Context, c *chat.Conversation) error {
	return tx.exec(ctx, `
		UPDATE conversations SET branched = ?, leaf_seq = ?, leaf_name = ?, last_seq = ?, preview_seq = ?, message_count = ?,
			turn = ?, expires_at = ?, active_at = ?, last_message_at = ?, ended_at = ?, updated_at = ?, preview = ?
		WHERE id = ? AND +user_id = ?`,
		c.Branched, c.Leaf.Seq(), string(c.LeafID), c.Last.Seq(), c.Previewed.Seq(), c.MessageCount,
		c.Turn, int64(c.ExpiresAt), int64(c.ActiveAt()), int64(c.LastMessageAt), int64(c.EndedAt), int64(c.UpdatedAt), blob(c.Preview), c.Ref.Row(), tx.user)
}

// Doomed is a conversation that has expired or been deleted, and is not yet purged.
type Doomed struct {
	Ref chat.Ref
	// ID is empty once the conversation has been hidden.
	ID string
	// KeepEntries spares what was learned from it.
	KeepEntries bool
}

// DoomedConversations returns up to limit conversations that wait to be
// purged; with an id, only the expired one that still holds that id.
func (tx *Tx) DoomedConversations(ctx context.Context, id string, limit int) ([]Doomed, error) {
	var where conditions
	where.add(`expires_at > 0 AND expires_at <= ?`, tx.now)
	where.addIf(id == "", `+user_id = ?`, tx.user)
	where.addIf(id != "", `user_id = ? AND name = ?`, tx.user, id)
	return collect(ctx, tx.querier, func(rows *sql.Rows) (d Doomed, err error) {
		var row int64
		err = rows.Scan(&row, &d.ID, &d.KeepEntries)
		d.Ref = chat.ConversationRef(row)
		return d, err
	}, `SELECT id, coalesce(name, ''), keep_entries FROM conversations`+where.String()+` LIMIT ?`, append(where.args, limit)...)
}

// HideConversation frees a conversation's id and puts all of it out of sight,
// however large it is.
func (tx *Tx) HideConversation(ctx context.Context, d Doomed) error {
	tx.ledger.conversations--
	if err := tx.refundConversation(ctx, d.Ref); err != nil {
		return err
	}
	if err := tx.SaveState(ctx, d.Ref, chat.State{}); err != nil {
		return err
	}
	err := tx.exec(ctx, `
		UPDATE conversations SET name = NULL, expires_at = 1, keep_entries = ?, preview = ?, title = ?, title_folded = '', metadata = ?
		WHERE id = ? AND +user_id = ?`, d.KeepEntries, blob(""), blob(""), blob(""), d.Ref.Row(), tx.user)
	if err != nil {
		return err
	}
	if err := tx.exec(ctx, `DELETE FROM sittings WHERE conversation_id = ? AND user_id = ?`, d.Ref.Row(), tx.user); err != nil {
		return err
	}
	if err := tx.dropVectors(ctx, d.Ref.Only()); err != nil {
		return err
	}
	return tx.forget(ctx, d.Ref.Only())
}

// DropConversation removes a hidden conversation whose messages are gone, in
// steps of limit rows.
func (tx *Tx) DropConversation(ctx context.Context, ref chat.Ref, limit int) (done bool, err error) {
	dropped, err := tx.affect(ctx, `DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE id BETWEEN ? AND ? AND user_id = ? LIMIT ?)`,
		ref, ref.Whole().Last, tx.user, limit)
	if err != nil || dropped == int64(limit) {
		return false, err
	}
	return true, tx.exec(ctx, `DELETE FROM conversations WHERE id = ? AND +user_id = ?`, ref.Row(), tx.user)
}
