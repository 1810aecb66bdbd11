// Worker keeps each user's to-do list, from the messages in which they say "remind me to …" or "todo: …".
// See docs/workers.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/hansard-db/hansard/client"
)

func main() {
	if err := run(); err != nil {
		slog.Error("the worker has stopped", "error", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal lets a batch finish; a second one ends the process at once.
	context.AfterFunc(ctx, stop)

	key := os.Getenv("HANSARD_TENANT_KEY")
	if key == "" {
		return errors.New("set HANSARD_TENANT_KEY to a tenant key")
	}
	hansard, err := client.New(client.Config{URL: cmp.Or(os.Getenv("HANSARD_URL"), "http://127.0.0.1:8420"), Key: key})
	if err != nil {
		return err
	}
	w := worker{hansard, modelFromEnvironment()}
	if w.model.url == "" {
		slog.Info("no model is configured, so to-dos echo the user's words; set LLM_URL, LLM_MODEL and LLM_KEY")
	}
	return w.run(ctx)
}
