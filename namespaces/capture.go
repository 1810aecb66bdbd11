package namespaces

import (
	"cmp"
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/facts"
	"github.com/hansard-db/hansard/repository"
)

// maxLearnings keeps a capture to one short transaction.
const maxLearnings = 200

// Captured counts what came of the learnings in an agent's output.
type Captured struct {
	Extracted  int `json:"extracted"`
	Saved      int `json:"saved"`
	Duplicates int `json:"duplicates"`
	Rejected   int `json:"rejected"`
}

// Capture proposes each learning in a draft's content, with the draft's other fields.
func (s *Service) Capture(ctx context.Context, scope chat.Scope, namespace string, draft Draft) (Captured, error) {
	output := draft.Content
	draft.Content, draft.Kind = chat.Some(""), chat.Some(cmp.Or(draft.Kind.Value, "learning"))
	if !output.Given() {
		return Captured{}, chat.Invalid("content", "is missing; give the output that has the learnings")
	}
	if err := cmp.Or(chat.CheckSize("content", len(output.Value), s.limits.MessageBytes), draft.check(s.limits)); err != nil {
		return Captured{}, err
	}
	learnings := facts.Learnings(output.Value)
	if len(learnings) > maxLearnings {
		return Captured{}, chat.TooLarge("content", int64(len(learnings)), maxLearnings, "learnings")
	}
	proposals := make([]Proposal, len(learnings))
	for i, learning := range learnings {
		proposals[i] = Proposal{Draft: draft, because: "it was captured, and "}
		proposals[i].Content = chat.Some(learning)
		proposals[i].screen()
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (counts Captured, err error) {
		for i := range proposals {
			outcome, err := s.decide(ctx, tx, namespace, &proposals[i])
			if err != nil {
				return counts, err
			}
			switch counts.Extracted++; outcome.Op {
			case chat.VerdictNoop:
				counts.Duplicates++
			case chat.VerdictReject:
				counts.Rejected++
			default:
				counts.Saved++
			}
		}
		return counts, nil
	})
}

// SuggestKey returns a stable key for a topic.
func (s *Service) SuggestKey(kind, title, content string) (string, error) {
	if title == "" && content == "" {
		return "", chat.Invalid("title", "is missing; give a title, or content, to name")
	}
	err := cmp.Or(chat.CheckLabel("kind", kind), chat.CheckSize("title", len(title), chat.MaxTitleBytes), chat.CheckSize("content", len(content), s.limits.EntryBytes))
	if err != nil {
		return "", err
	}
	return facts.TopicKey(kind, title, content), nil
}
