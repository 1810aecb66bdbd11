package namespaces

import (
	"cmp"
	"context"
	"fmt"
	"math"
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

// Retract withdraws the messages in a span as sources. Each version that was
// learned only from them is destroyed, unless keep is set or its entry is pinned.
func (s *Service) Retract(ctx context.Context, tx *repository.Tx, span chat.Span, keep bool) error {
	orphans, err := tx.Uncite(ctx, span)
	for err == nil && len(orphans) > 0 {
		count := 1
		for count < len(orphans) && orphans[count].Entry == orphans[0].Entry {
			count++
		}
		err = retractVersions(ctx, tx, orphans[:count], keep)
		orphans = orphans[count:]
	}
	return err
}

// retractVersions deals with the versions of one entry that have lost their last source.
func retractVersions(ctx context.Context, tx *repository.Tx, orphans []repository.Citing, keep bool) error {
	found, err := tx.EntriesAt(ctx, []chat.Ref{orphans[0].Entry})
	if err != nil || len(found) == 0 {
		return err // Without an error, its namespace is being purged.
	}
	entry, lostCurrent := found[0], false
	for _, orphan := range orphans {
		if keep || (entry.Pinned && entry.Status == chat.EntryActive) {
			err = tx.MarkOwn(ctx, orphan)
		} else {
			err = tx.PurgeVersion(ctx, orphan.Entry, orphan.Version)
			lostCurrent = lostCurrent || orphan.Version == entry.Version
		}
		if err != nil {
			return err
		}
	}
	if !lostCurrent {
		return nil
	}
	return fallBack(ctx, tx, entry)
}

// fallBack makes the newest version that is left the current one. An entry
// that had expired or been deleted does not come back by this.
func fallBack(ctx context.Context, tx *repository.Tx, lost chat.Entry) error {
	left, err := tx.EntryVersions(ctx, lost.Ref, math.MaxInt64, 1)
	if err != nil {
		return err
	}
	if len(left) == 0 {
		return purge(ctx, tx, headOf(&lost))
	}
	entry, event := left[0], chat.EntryUpdated
	entry.Fingerprint = fingerprint(&entry.EntryBody)
	switch {
	case entry.Op == chat.OpDelete:
		event = chat.EntryRemoved
	case lost.Status == chat.EntryDeleted:
		return addVersion(ctx, tx, &entry, chat.OpDelete, Note{Actor: chat.ID(lost.Actor), Reason: lost.Reason})
	case lost.Status == chat.EntryExpired:
		entry.Status, entry.ExpiresAt, event = chat.EntryExpired, lost.ExpiresAt, chat.EntryLapsed
	default:
		entry.Status = chat.EntryActive
	}
	emit(tx, event, headOf(&entry), entry.Size())
	return tx.SaveEntry(ctx, &entry)
}
