package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"time"

	"github.com/hansard-db/hansard/client"
)

const (
	consumer  = "todo"
	namespace = "todo"
	batchSize = 10
	// patience is for one event. A pull may take as long as all of its events.
	patience = modelTimeout + 10*time.Second

	instructions = "Rewrite what the user wants to be reminded of as one short to-do item. Reply with the item alone."
)

var request = regexp.MustCompile(`(?im)(?:\bremind me to|^\s*to-?do:)\s+(\S.{0,999})`)

type worker struct {
	hansard *client.Client
	model   model
}

func (w worker) run(ctx context.Context) error {
	// Every replica sends the same settings, and the consumer keeps its place.
	settings := client.ConsumerDraft{Types: []string{"message.completed"}, AckWait: client.Duration(batchSize * patience)}
	if _, err := w.hansard.PutConsumer(ctx, consumer, settings); err != nil {
		return err
	}
	slog.Info("pulling", "consumer", consumer)
	for ctx.Err() == nil {
		events, err := w.hansard.PullEvents(ctx, consumer, client.PullEventsOptions{Max: batchSize, Wait: client.Duration(30 * time.Second)})
		if len(events) > 0 {
			err = w.settle(context.WithoutCancel(ctx), events)
		}
		if errors.Is(err, client.ErrUnauthenticated) || errors.Is(err, client.ErrNotFound) {
			return err
		}
		if err != nil && ctx.Err() == nil {
			slog.Warn("trying again", "error", err)
			select {
			case <-ctx.Done():
			case <-time.After(2 * time.Second):
			}
		}
	}
	return nil
}

// settle handles events in order. After one of a user's fails, their later ones go back with it.
func (w worker) settle(ctx context.Context, events []client.Event) error {
	var done, failed []string
	stuck := map[string]bool{}
	for _, event := range events {
		if !stuck[event.User] {
			if err := w.handle(ctx, event); err != nil {
				slog.Warn("an event failed", "user", event.User, "seq", event.Seq, "attempt", event.Attempt, "error", err)
				stuck[event.User] = true
			}
		}
		if stuck[event.User] {
			failed = append(failed, event.DeliveryID)
		} else {
			done = append(done, event.DeliveryID)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var acking, nacking error
	if done != nil {
		_, acking = w.hansard.AckEvents(ctx, consumer, done)
	}
	if failed != nil {
		_, nacking = w.hansard.NackEvents(ctx, consumer, failed)
	}
	return errors.Join(acking, nacking)
}

func (w worker) handle(ctx context.Context, event client.Event) error {
	if event.Type == "gap" {
		slog.Warn("some events are no longer kept, so their to-dos are missed", "user", event.User)
	}
	if event.Role != "user" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	owner := w.hansard.As(event.User)
	message, err := owner.GetMessage(ctx, event.ConversationID, event.MessageID)
	if errors.Is(err, client.ErrNotFound) {
		return nil // It has been deleted since.
	} else if err != nil {
		return err
	}
	match := request.FindStringSubmatch(message.Content)
	if match == nil {
		return nil
	}
	item, err := w.phrase(ctx, match[1])
	if err != nil {
		return err
	}
	// The source makes the item go when its message is deleted. The key makes a redelivery change nothing.
	draft := client.EntryDraft{
		Kind: "todo", Content: item, Subject: message.Author,
		Sources: []client.Source{{ConversationID: message.ConversationID, MessageID: message.ID}},
	}
	_, err = owner.PutEntry(ctx, namespace, fmt.Sprint("todo-", event.Seq), draft, client.PutEntryOptions{IfAbsent: true})
	if errors.Is(err, client.ErrVersionMismatch) {
		return nil
	}
	return err
}

func (w worker) phrase(ctx context.Context, words string) (string, error) {
	if w.model.url == "" {
		return words, nil
	}
	return w.model.complete(ctx, []map[string]string{{"role": "system", "content": instructions}, {"role": "user", "content": words}})
}
