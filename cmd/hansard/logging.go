package main

import (
	"log/slog"
	"os"
)

type logFlags struct {
	LogLevel  slog.Level `default:"info" placeholder:"LEVEL" help:"debug, info (a line for each request), warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"text or json."`
}

// install sends the process's log to standard error.
func (f logFlags) install() {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, options)
	if f.LogFormat == "json" {
		handler = slog.NewJSONHandler(os.Stderr, options)
	}
	slog.SetDefault(slog.New(handler))
}
