package prompt

import (
	"context"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

const (
	pageSize = 64
	// A branch is read back until it has this many bytes for each token of the budget, or this many messages.
	bytesPerToken = 16
	maxMessages   = 10_000
	maxPreamble   = 8
)

// branch is as much of a conversation's branch as a budget could hold.
type branch struct {
	// preamble is the text of the system messages that it starts with.
	preamble string
	// recent leaves those out, and any message that is still streaming.
	recent []chat.Message
	// whole says that it reaches back to the start.
	whole bool
}

func isInstruction(m chat.Message) bool {
	return m.Body.Role() == chat.RoleSystem || m.Body.Role() == chat.RoleDeveloper
}

func opensTurn(m chat.Message) bool { return m.Body.Role() == chat.RoleUser && !m.Body.HasToolResult() }

func (s *Service) readBranch(ctx context.Context, scope chat.Scope, id, leafID string, budget int) (b branch, err error) {
	first, err := s.conversations.History(ctx, scope, id, conversations.View{LeafID: leafID, FromStart: true}, chat.Paging{Limit: maxPreamble})
	if err != nil {
		return b, err
	}
	var texts []string
	var preambleEnd chat.Ref
	for i := 0; i < len(first.Items) && isInstruction(first.Items[i]); i++ {
		texts, preambleEnd = append(texts, first.Items[i].Body.Text()), first.Items[i].Ref
	}
	b.preamble = strings.Join(texts, "\n\n")

	paging, size := chat.Paging{Limit: pageSize}, 0
	for more := true; more; {
		page, err := s.conversations.History(ctx, scope, id, conversations.View{LeafID: leafID, WholeCalls: true}, paging)
		if err != nil {
			return b, err
		}
		for _, m := range page.Items {
			size += len(m.Body)
		}
		b.recent, paging = append(page.Items, b.recent...), chat.Paging{Limit: min(2*paging.Limit, chat.MaxPageSize), Cursor: page.Next}
		b.whole = page.Next == ""
		more = page.Next != "" && len(b.recent) < maxMessages && (size < budget*bytesPerToken || !slices.ContainsFunc(b.recent, opensTurn))
	}
	b.recent = slices.DeleteFunc(b.recent, func(m chat.Message) bool { return m.Ref <= preambleEnd || m.Body.IsStreaming() })
	return b, nil
}

// question returns what the user said last.
func (b *branch) question() *chat.Message {
	for i, m := range slices.Backward(b.recent) {
		if opensTurn(m) {
			return &b.recent[i]
		}
	}
	return nil
}
