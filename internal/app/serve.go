package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// drainTime is how long requests under way may take once the server is told to stop.
const drainTime = 25 * time.Second

// Serve answers requests until the context ends. It then takes no new ones,
// and returns when those under way have been answered.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           impatient(a.Handler, a.clientTimeout),
		ReadHeaderTimeout: min(a.clientTimeout, 15*time.Second),
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	server.RegisterOnShutdown(a.hub.Close) // Streams and waiting pulls would never end by themselves.
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(impatientListener{listener, a.clientTimeout}) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	if err := server.Shutdown(draining); err != nil {
		return errors.Join(fmt.Errorf("requests were still under way after %s, and were cut off", drainTime), server.Close())
	}
	return nil
}
