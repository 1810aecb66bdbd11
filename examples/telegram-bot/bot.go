package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/hansard-db/hansard/client"
)

const (
	instructions = "You are a helpful assistant in a Telegram chat. Answer briefly, in plain text."
	promptTokens = 16000
	// An update is given up on before its lease ends, so that two replicas never answer at once.
	patience = 2 * time.Minute
	lease    = client.Duration(patience + 10*time.Second)
	// Telegram keeps an update for a day, so this lease outlasts every redelivery.
	forGood = client.Duration(48 * time.Hour)
)

type bot struct {
	hansard  *client.Client
	telegram telegram
	model    model
	self     user
}

// poll confirms an update only once it has been handled. Any that comes twice is stored once and answered once.
func (b bot) poll(ctx context.Context) error {
	for offset := int64(0); ctx.Err() == nil; {
		updates, err := b.telegram.updates(ctx, offset)
		for i := 0; err == nil && ctx.Err() == nil && i < len(updates); i++ {
			if err = b.handle(context.WithoutCancel(ctx), updates[i]); isHopeless(err) {
				slog.Warn("skipped an update", "id", updates[i].ID, "error", err)
				err = nil
			}
			if err == nil {
				offset = updates[i].ID + 1
			}
		}
		refused, _ := errors.AsType[*refusal](err)
		if errors.Is(err, client.ErrUnauthenticated) || errors.Is(err, client.ErrForbidden) || (refused != nil && refused.Code == http.StatusUnauthorized) {
			return err
		}
		if err != nil && ctx.Err() == nil {
			slog.Warn("trying again", "error", err)
			sleep(ctx, 2*time.Second)
		}
	}
	return nil
}

// isHopeless reports whether the fault is the update's own, so that it must not hold up the others.
func isHopeless(err error) bool {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused.Code == http.StatusBadRequest || refused.Code == http.StatusForbidden
	}
	for _, code := range []client.Code{client.ErrInvalid, client.ErrNotFound, client.ErrGone, client.ErrTooLarge, client.ErrRejected, client.ErrQuotaExceeded} {
		if errors.Is(err, code) {
			return true
		}
	}
	return false
}

func (b bot) handle(ctx context.Context, u update) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	switch m := u.Message; {
	case u.Edited != nil && u.Edited.text() != "":
		edit := client.ChannelEdit{Content: u.Edited.text(), EditedAt: time.Unix(u.Edited.EditDate, 0)}
		_, err := b.hansard.EditChannelMessage(ctx, b.channel(u.Edited), u.Edited.id(), edit)
		return err
	case m == nil || m.text() == "":
		return nil
	case b.isCommand(m, "/new"):
		return b.reset(ctx, m)
	default:
		return b.answer(ctx, m)
	}
}

// channel has the bot's id in it, since a person's chats with two bots have the same id.
func (b bot) channel(m *message) string {
	key := fmt.Sprintf("telegram:%d:%d", b.self.ID, m.Chat.ID)
	if m.InTopic {
		key += fmt.Sprintf(":topic%d", m.ThreadID)
	}
	return key
}

func (b bot) isCommand(m *message, name string) bool {
	word, _, _ := strings.Cut(m.Text, " ")
	return word == name || strings.EqualFold(word, name+"@"+b.self.Username)
}

func (b bot) reset(ctx context.Context, m *message) error {
	if _, err := b.hansard.ResetChannel(ctx, b.channel(m), client.ResetChannelOptions{ExternalID: m.id()}); err != nil {
		return err
	}
	// The confirmation is not stored, so its turn is never answered: the lease alone keeps it from being sent again.
	if mine, err := b.takeTurn(ctx, m, forGood); errors.Is(err, client.ErrConflict) {
		return nil
	} else if !mine {
		return err
	}
	return b.telegram.reply(ctx, m, "This is a new conversation.")
}

// takeTurn fails while another has the lease, who may have been killed. The update then stays unconfirmed, and comes again.
func (b bot) takeTurn(ctx context.Context, m *message, lease client.Duration) (mine bool, err error) {
	_, err = b.hansard.TakeTurn(ctx, b.channel(m), m.id(), client.TakeTurnOptions{Lease: lease})
	if refused, ok := errors.AsType[*client.Error](err); ok && refused.Code == client.ErrConflict && refused.RetryAfter == 0 {
		return false, nil
	}
	return err == nil, err
}

func (b bot) answer(ctx context.Context, m *message) error {
	draft := client.MessageDraft{ExternalID: m.id(), Content: m.text(), CreatedAt: time.Unix(m.Date, 0)}
	if m.From != nil {
		draft.Author = strconv.FormatInt(m.From.ID, 10)
	}
	stored, err := b.hansard.DeliverMessage(ctx, b.channel(m), draft)
	if err != nil || stored.Message == nil {
		return err
	}
	if mine, err := b.takeTurn(ctx, m, lease); !mine {
		return err
	}
	text, err := b.compose(ctx, stored)
	if err != nil {
		slog.Warn("could not answer", "channel", b.channel(m), "error", err)
		return b.telegram.reply(ctx, m, "Sorry, I could not answer that. Please ask again.")
	}
	// It is sent before it is stored, so that the history holds no answer that the chat never saw.
	if err := b.telegram.reply(ctx, m, text); err != nil {
		return err
	}
	_, err = b.hansard.DeliverMessage(ctx, b.channel(m), client.MessageDraft{Role: "assistant", Content: text, Model: b.model.name, ReplyTo: m.id()})
	return err
}

func (b bot) compose(ctx context.Context, stored client.Delivered) (string, error) {
	if b.model.url == "" {
		return "No model is configured. You said: " + stored.Message.Content, nil
	}
	options := client.BuildContextOptions{MaxTokens: promptTokens, System: instructions, LeafID: stored.Message.ID}
	prompt, err := b.hansard.As(stored.User).BuildContext(ctx, stored.Message.ConversationID, options)
	if err != nil {
		return "", err
	}
	return b.model.complete(ctx, prompt.Messages)
}

func sleep(ctx context.Context, wait time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
}
