package app

import (
	"context"
	"io"
	"net"
	"net/http"
	"slices"
)

// Monitor is Serve for a process that offers only its health and its metrics.
func (a *App) Monitor(ctx context.Context, listener net.Listener) error {
	all := a.Handler
	a.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if slices.Contains([]string{"/healthz", "/readyz", "/metrics"}, r.URL.Path) {
			all.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusNotFound)
		_, _ = io.WriteString(w, `{"error":{"code":"not_found","message":"a worker offers only /healthz, /readyz and /metrics; ask a server"}}`)
	})
	return a.Serve(ctx, listener)
}
