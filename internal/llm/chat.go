package llm

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/hansard-db/hansard/internal/chat"
)

// ErrRefused means that the endpoint works, and gave no answer to this prompt.
var ErrRefused = errors.New("llm: the prompt was refused")

// Chat asks a chat model.
type Chat struct {
	*endpoint
	// newLimit is set once the endpoint has asked for max_completion_tokens, as OpenAI's later models do.
	newLimit atomic.Bool
}

// NewChat returns nil without a URL.
func NewChat(config Config, now func() chat.Time) *Chat {
	if config.URL == "" {
		return nil
	}
	return &Chat{endpoint: newEndpoint(config, "chat/completions", now)}
}

// Prompt is instructions, the data that they are about, and how many tokens the answer may have.
type Prompt struct {
	System, User string
	MaxTokens    int
}

// Answer is what a model said, without its thinking.
type Answer struct {
	Text string
	// Cut is true if it did not come to its end.
	Cut bool
	// Tokens counts the prompt and the answer, and is 0 if the endpoint does not say.
	Tokens int64
}

// Ready returns a chat.Later while the endpoint is being left alone.
func (c *Chat) Ready() error { return c.paused() }

// Ask returns an answer, ErrRefused or a chat.Later.
func (c *Chat) Ask(ctx context.Context, prompt Prompt) (Answer, error) {
	if err := c.paused(); err != nil {
		return Answer{}, err
	}
	answer, failed := c.request(ctx, prompt)
	if failed != nil && strings.Contains(failed.body, "max_completion_tokens") && !c.newLimit.Swap(true) {
		answer, failed = c.request(ctx, prompt)
	}
	if failed == nil {
		return answer, nil
	}
	if failed.mayBeTheInput() || failed.garbled {
		// A prompt that holds no one's text tells a broken endpoint from a refused prompt.
		if _, failed = c.request(ctx, Prompt{System: "Answer in one word.", User: probeText, MaxTokens: 16}); failed == nil {
			return Answer{}, ErrRefused
		}
		failed = explained(failed)
	}
	return Answer{}, c.pause(ctx, failed)
}

var thinking = regexp.MustCompile(`(?s)^\s*<think>.*?(?:</think>|$)`)

func (c *Chat) request(ctx context.Context, prompt Prompt) (Answer, *failure) {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	request := struct {
		Model    string    `json:"model,omitzero"`
		Messages []message `json:"messages"`
		OldLimit int       `json:"max_tokens,omitzero"`
		NewLimit int       `json:"max_completion_tokens,omitzero"`
	}{Model: c.Model, Messages: []message{{"system", prompt.System}, {"user", prompt.User}}, OldLimit: prompt.MaxTokens}
	if c.newLimit.Load() {
		request.OldLimit, request.NewLimit = 0, prompt.MaxTokens
	}
	var reply struct {
		Choices []struct {
			Message struct {
				Content chat.JSON `json:"content"`
			} `json:"message"`
			FinishReason string `json:"finish_reason"`
		} `json:"choices"`
		Usage struct {
			TotalTokens int64 `json:"total_tokens"`
		} `json:"usage"`
	}
	if failed := c.post(ctx, c.Timeout, request, &reply); failed != nil {
		return Answer{}, failed
	}
	if len(reply.Choices) == 0 {
		return Answer{}, unusable("it has no choices")
	}
	c.answered(ctx)
	choice := reply.Choices[0]
	text := chat.StringOf(choice.Message.Content) + chat.TextOfParts(choice.Message.Content)
	return Answer{Text: strings.TrimSpace(thinking.ReplaceAllString(text, "")), Cut: choice.FinishReason == "length", Tokens: max(0, reply.Usage.TotalTokens)}, nil
}
