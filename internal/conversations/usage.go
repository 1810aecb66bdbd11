package conversations

import (
	"cmp"
	"strconv"

	"github.com/hansard-db/hansard/internal/chat"
)

// maxTokens keeps a caller's absurd figure from overflowing a day's sum.
const maxTokens = 1e10

// usageOf returns what a finished message counts for.
func usageOf(b *chat.Body, createdAt chat.Time) chat.Usage {
	stats := chat.ObjectOf(b.Stats)
	tokens := func(name string) int64 {
		figure := stats.Get(name)
		if figure == nil {
			return 0
		}
		count, _ := strconv.ParseFloat(string(figure), 64)
		return int64(min(count, maxTokens))
	}
	u := chat.Usage{Day: createdAt.Date(), Model: chat.Nullable(b.Model), Messages: 1, Bytes: int64(len(b.Content))}
	u.InputTokens, u.OutputTokens = tokens("input_tokens"), tokens("output_tokens")
	u.TotalTokens = cmp.Or(tokens("total_tokens"), u.InputTokens+u.OutputTokens)
	return u
}

// addedUsage returns the tokens that an edit reports for the first time.
func addedUsage(old, edited chat.Usage) chat.Usage {
	return chat.Usage{
		Day: edited.Day, Model: edited.Model, InputTokens: max(0, edited.InputTokens-old.InputTokens),
		OutputTokens: max(0, edited.OutputTokens-old.OutputTokens), TotalTokens: max(0, edited.TotalTokens-old.TotalTokens),
	}
}
