package conversations

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/facts"
)

// SummaryBytes is the length of a summary that is made of quotations.
const SummaryBytes = 1600

// The worth of a sentence, beside the user's.
const (
	assistantWeight = 0.6
	// A line of an earlier summary has beaten others already.
	earlierWeight = 1.2
)

// Spoken returns those of some messages that people see as chat, and that are finished.
func Spoken(messages []chat.Message) []chat.Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m chat.Message) bool {
		role := m.Body.Role()
		return (role != chat.RoleUser && role != chat.RoleAssistant) || m.Body.IsStreaming() || strings.TrimSpace(m.Body.Text()) == ""
	})
}

// Without returns a stretch of a branch less the messages that are unfit, and the answers to those that are a user's.
func Without(messages []chat.Message, unfit func(*chat.Message) bool) (kept []chat.Message) {
	skipping := false
	for i := range messages {
		if messages[i].Body.Role() == chat.RoleUser {
			skipping = unfit(&messages[i])
		} else if unfit(&messages[i]) {
			continue
		}
		if !skipping {
			kept = append(kept, messages[i])
		}
	}
	return kept
}

// Passages returns a passage for each message that is spoken.
func Passages(messages []chat.Message) (passages []facts.Passage) {
	for _, m := range Spoken(messages) {
		p := facts.Passage{Speaker: cmp.Or(m.Body.Author(), string(m.Body.Role())), Text: m.Body.Text(), Weight: 1}
		if m.Body.Role() == chat.RoleAssistant {
			p.Weight = assistantWeight
		}
		passages = append(passages, p)
	}
	return passages
}

// Quote returns a stretch's most telling sentences, and those of the summary before it, within some bytes.
// A model's summary is kept whole if it fits.
func (s Stretch) Quote(bytes int) string {
	var passages []facts.Passage
	if s.Earlier.Written && len(s.Earlier.Text) <= bytes {
		return strings.TrimSpace(s.Earlier.Text + "\n" + facts.Joined(facts.Telling(Passages(s.Messages), bytes-len(s.Earlier.Text))))
	}
	lines := strings.Split(s.Earlier.Text, "\n")
	if s.Earlier.Written {
		lines = facts.Sentences(s.Earlier.Text)
	}
	for _, line := range lines {
		if line != "" {
			passages = append(passages, facts.Passage{Text: line, Weight: earlierWeight})
		}
	}
	return facts.Joined(facts.Telling(append(passages, Passages(s.Messages)...), bytes))
}
