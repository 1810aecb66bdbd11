package conversations

import (
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	// A stretch that is summarised at once has at most this many messages, or bytes.
	stretchMessages, stretchBytes = 200, 4 << 20
	// summariesTried bounds the search for a summary among other branches'.
	summariesTried = 200
)

// Stretch is some messages of a branch, oldest first, after the summary of all before them.
type Stretch struct {
	Earlier  repository.Summary
	Messages []chat.Message
}

// holds reports whether a message is on a branch.
func (t *tree) holds(ctx context.Context, b branch, message chat.Ref) (bool, error) {
	if slices.ContainsFunc(b.own, func(span chat.Span) bool { return span.Holds(message) }) {
		return true, nil
	} else if message > b.shared {
		return false, nil
	}
	run, err := t.tx.RunOf(ctx, message)
	return message.Seq() <= run.ActiveSeq, err
}

// summaryOn returns the newest summary of a branch that ends before a ref. Without one, it has no text and ends at the conversation's own ref.
func (t *tree) summaryOn(ctx context.Context, b branch, before chat.Ref) (repository.Summary, error) {
	for _, limit := range []int{1, summariesTried} {
		summaries, err := t.tx.SummariesBefore(ctx, before, limit)
		for _, summary := range summaries {
			if held, err := t.holds(ctx, b, summary.Through); held || err != nil {
				return summary, err
			}
		}
		if err != nil || len(summaries) == 0 {
			return repository.Summary{Through: t.Ref}, err
		}
	}
	return repository.Summary{Through: t.Ref}, nil
}

// lastOf returns the newest messages of a branch in a window, oldest first.
func (t *tree) lastOf(ctx context.Context, b branch, window chat.Span) ([]chat.Message, error) {
	found := &collector{limit: stretchMessages, maxBytes: stretchBytes, way: backward}
	err := t.read(ctx, b, window, backward, found)
	slices.Reverse(found.messages)
	return found.messages, err
}

// Before returns what came before a message on its branch. If no summary reaches nearly so far, there is a gap before the messages.
func (s *Service) Before(ctx context.Context, scope chat.Scope, id string, message chat.Ref) (Stretch, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (stretch Stretch, err error) {
		t, err := openTree(ctx, tx, id)
		if err != nil || t.Ref != message.At(0) {
			return stretch, err
		}
		b, err := t.branchTo(ctx, message)
		if err == nil {
			stretch.Earlier, err = t.summaryOn(ctx, b, message)
		}
		if err == nil {
			stretch.Messages, err = t.lastOf(ctx, b, chat.Span{First: stretch.Earlier.Through + 1, Last: message - 1})
		}
		return stretch, err
	})
}

// unsummarised returns the next count messages of the active branch that no summary covers, or none if there are fewer.
func (t *tree) unsummarised(ctx context.Context, count int) (stretch Stretch, err error) {
	if t.MessageCount < int64(count) {
		return stretch, nil
	}
	b := t.activeBranch()
	if stretch.Earlier, err = t.summaryOn(ctx, b, t.Leaf+1); err != nil || t.Leaf-stretch.Earlier.Through < chat.Ref(count) {
		return stretch, err
	}
	found := &collector{limit: count, maxBytes: stretchBytes, way: forward}
	err = t.read(ctx, b, chat.Span{First: stretch.Earlier.Through + 1, Last: t.Leaf}, forward, found)
	if len(found.messages) == count || found.beyond != nil {
		stretch.Messages = found.messages
	}
	return stretch, err
}

// disown takes from a conversation a generated title that may repeat a message, which has been edited or deleted.
func (t *tree) disown(ctx context.Context, message chat.Ref) error {
	if message.Seq() > t.TitleFrom {
		return nil
	}
	t.Title, t.TitleFinal, t.TitleFrom, t.TitleQuotes = "", false, 0, false
	if err := t.tx.VoidAnswers(ctx, t.Ref); err != nil {
		return err
	}
	return saveChanged(ctx, t.tx, &t.Conversation)
}
