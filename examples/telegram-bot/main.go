// Telegram-bot is a Telegram bot whose history and memory are in Hansard. See docs/bots.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/hansard-db/hansard/client"
)

func main() {
	if err := run(); err != nil {
		slog.Error("the bot has stopped", "error", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal lets an answer finish; a second one ends the process at once.
	context.AfterFunc(ctx, stop)

	token, key := strings.TrimSpace(os.Getenv("TELEGRAM_TOKEN")), os.Getenv("HANSARD_TENANT_KEY")
	if token == "" || key == "" {
		return errors.New("set TELEGRAM_TOKEN to the bot's token, and HANSARD_TENANT_KEY to a tenant key")
	}
	hansard, err := client.New(client.Config{URL: cmp.Or(os.Getenv("HANSARD_URL"), "http://127.0.0.1:8420"), Key: key})
	if err != nil {
		return err
	}
	// A wrong key shows here, before any update is taken.
	if _, err := hansard.GetSettings(ctx); err != nil {
		return err
	}
	b := bot{
		hansard: hansard, model: modelFromEnvironment(),
		telegram: telegram{url: cmp.Or(os.Getenv("TELEGRAM_URL"), "https://api.telegram.org"), token: token},
	}
	if err := b.telegram.call(ctx, "getMe", struct{}{}, &b.self); err != nil {
		return err
	}
	if b.model.url == "" {
		slog.Info("no model is configured, so the bot echoes; set LLM_URL, LLM_MODEL and LLM_KEY")
	}
	slog.Info("polling", "bot", b.self.Username)
	return b.poll(ctx)
}
