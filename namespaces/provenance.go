package namespaces

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// resolve finds the messages that a write cites.
func resolve(ctx context.Context, tx *repository.Tx, citations []Citation) (sources []chat.Source, err error) {
	for i, cited := range citations {
		var message chat.Message
		conversation, err := tx.Conversation(ctx, string(cited.ConversationID))
		if err == nil {
			message, err = tx.Message(ctx, conversation.Ref, string(cited.MessageID))
		}
		if chat.IsNotFound(err) {
			return nil, chat.FieldErrorf(chat.CodeRejected, fmt.Sprintf("sources[%d]", i), "%v", err)
		} else if err != nil {
			return nil, err
		}
		sources = append(sources, chat.Source{ConversationID: conversation.ID, MessageID: message.ID, Ref: message.Ref})
	}
	return inOrder(sources), nil
}

func inOrder(sources []chat.Source) []chat.Source {
	slices.SortFunc(sources, func(a, b chat.Source) int { return cmp.Compare(a.Ref, b.Ref) })
	return slices.Compact(sources)
}

// Retract withdraws the messages in a span as sources. Each version that quotes one of them, or
// was learned only from them, is destroyed, unless keep is set or its entry is pinned.
func Retract(ctx context.Context, tx *repository.Tx, span chat.Span, keep bool) error {
	orphans, err := tx.Uncite(ctx, span)
	return cmp.Or(err, retractAll(ctx, tx, orphans, keep, "the message that it was learned from was deleted"))
}

// RetractQuotes destroys the versions that quote a message whose words no longer stand.
func RetractQuotes(ctx context.Context, tx *repository.Tx, message chat.Ref) error {
	quoting, err := tx.Quoting(ctx, message)
	return cmp.Or(err, retractAll(ctx, tx, quoting, false, "a message that it quotes was edited"))
}

// byEntry splits versions that are in order of their entries.
func byEntry(versions []repository.Citing) (groups [][]repository.Citing) {
	for start, i := 0, 1; i <= len(versions); i++ {
		if i == len(versions) || versions[i].Entry != versions[start].Entry {
			groups, start = append(groups, versions[start:i]), i
		}
	}
	return groups
}

func retractAll(ctx context.Context, tx *repository.Tx, orphans []repository.Citing, keep bool, reason string) error {
	for _, versions := range byEntry(orphans) {
		if err := retractVersions(ctx, tx, versions, keep, reason); err != nil {
			return err
		}
	}
	return nil
}

// retractVersions deals with the versions of one entry that have lost their ground.
func retractVersions(ctx context.Context, tx *repository.Tx, orphans []repository.Citing, keep bool, reason string) error {
	found, err := tx.EntriesAt(ctx, []chat.Ref{orphans[0].Entry})
	if err != nil || len(found) == 0 {
		return err // Without an error, its namespace is being purged.
	}
	entry, lost := found[0], []repository.Citing(nil)
	for _, orphan := range orphans {
		// What was learned on a branch that was left is not kept: nothing could bring it back.
		if stays := (keep && !orphan.Hidden) || (entry.Pinned && entry.Status == chat.EntryActive); !stays {
			lost = append(lost, orphan)
		} else if err := tx.MarkOwn(ctx, orphan); err != nil {
			return err
		}
	}
	return prune(ctx, tx, entry, lost, reason)
}

// fallBack makes the newest version that is left, and in sight, the current one.
// An entry that had expired or been deleted does not come back by this.
func fallBack(ctx context.Context, tx *repository.Tx, lost chat.Entry, reason string) error {
	left, err := tx.NewestVersion(ctx, lost.Ref)
	if err != nil {
		return err
	}
	if len(left) == 0 {
		_, err := record(ctx, tx, &chat.Entry{NamespaceRow: lost.NamespaceRow}, chat.VerdictDelete, chat.Irreversible, reason)
		return cmp.Or(err, purge(ctx, tx, headOf(&lost), false))
	}
	entry, event, op := left[0], chat.EntryUpdated, chat.VerdictDelete
	switch {
	case entry.Op.Retires():
		event = chat.EntryRemoved
	case lost.Op.Retires():
		return addVersion(ctx, tx, &entry, lost.Op, Note{Actor: chat.ID(lost.Actor), Reason: lost.Reason})
	case lost.Status == chat.EntryExpired:
		entry.Status, entry.ExpiresAt, event = chat.EntryExpired, lost.ExpiresAt, chat.EntryLapsed
	case entry.Status == chat.EntryHidden:
		event = chat.EntryWasHidden
	case lost.Status == chat.EntryHidden:
		entry.Status, event, op = chat.EntryActive, chat.EntryCreated, chat.VerdictAdd
	default:
		entry.Status, op = chat.EntryActive, chat.VerdictUpdate
	}
	entry.Fingerprint, entry.Slot = fingerprint(&entry.EntryBody), slotOf(&entry.EntryBody)
	entry.Trust(entry.EntryBody.Confidence, tx.Now())
	emit(tx, event, headOf(&entry), entry.Size())
	if _, err := record(ctx, tx, &entry, op, chat.Irreversible, reason); err != nil {
		return err
	}
	return tx.SaveEntry(ctx, &entry)
}

// FollowBranch hides what was learned only from messages in a span that have
// left the active branch, and restores what was learned from those that are back on it.
func FollowBranch(ctx context.Context, tx *repository.Tx, span chat.Span) error {
	turned, err := tx.TurnedVersions(ctx, span)
	for _, versions := range byEntry(turned) {
		if err == nil {
			err = turn(ctx, tx, versions)
		}
	}
	return err
}

func turn(ctx context.Context, tx *repository.Tx, versions []repository.Citing) error {
	found, err := tx.EntriesAt(ctx, []chat.Ref{versions[0].Entry})
	if err != nil || len(found) == 0 {
		return err
	}
	entry, reason := found[0], ""
	for _, v := range versions {
		if err := tx.HideVersion(ctx, v); err != nil {
			return err
		}
		if v.Hidden && v.Version == entry.Version && reason == "" {
			reason = "the branch that it was learned on was left"
		} else if !v.Hidden && (v.Version > entry.Version || entry.Status == chat.EntryHidden) {
			reason = "the branch that it was learned on is active again"
		}
	}
	if reason == "" || (entry.Status != chat.EntryActive && entry.Status != chat.EntryHidden) {
		return nil
	}
	tx.WaiveQuota()
	return fallBack(ctx, tx, entry, reason)
}
