package handlers

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/consumers"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/curator"
	"github.com/hansard-db/hansard/internal/erasure"
	"github.com/hansard-db/hansard/internal/events"
	"github.com/hansard-db/hansard/internal/exports"
	"github.com/hansard-db/hansard/internal/importers"
	"github.com/hansard-db/hansard/internal/live"
	"github.com/hansard-db/hansard/internal/prompt"
	"github.com/hansard-db/hansard/internal/replicas"
	"github.com/hansard-db/hansard/internal/search"
	"github.com/hansard-db/hansard/internal/tasks"
	"github.com/hansard-db/hansard/internal/telemetry"
	"github.com/hansard-db/hansard/internal/usage"
	"github.com/hansard-db/hansard/namespaces"
)

// Config is what the API serves, and within which limits.
type Config struct {
	Auth          *auth.Service
	Conversations *conversations.Service
	Memory        *namespaces.Service
	Tasks         *tasks.Service
	Replicas      *replicas.Service
	Curator       *curator.Service
	Files         *attachments.Service
	Search        *search.Service
	Imports       *importers.Service
	Exports       *exports.Service
	Erasure       *erasure.Service
	Events        *events.Service
	Consumers     *consumers.Service
	Prompts       *prompt.Service
	Usage         *usage.Service
	Hub           *live.Hub
	Metrics       *telemetry.Metrics
	Now           func() chat.Time
	// Heartbeat is how often an idle SSE reply is written to, and how long a client may take nothing.
	Heartbeat time.Duration

	Limits      chat.Limits
	CORSOrigins []string
	// PublicURL starts signed URLs. Without it they start as their request did.
	PublicURL string
	// Ready fails while the server should get no traffic.
	Ready func(*http.Request) error
}

type api struct {
	Config
	load *load
}

// New returns the API, and its routes as "METHOD /path/:parameter".
func New(config Config) (handler http.Handler, routes []string) {
	a, e := &api{config, &load{limit: config.Limits.Requests, byLane: map[chat.Lane]int{}}}, echo.New()
	e.Use(a.observe)
	if len(config.CORSOrigins) > 0 {
		e.Use(middleware.CORSWithConfig(middleware.CORSConfig{
			AllowOrigins:  config.CORSOrigins,
			ExposeHeaders: []string{"ETag", "Retry-After", "Location", "X-Request-Id", "X-Vercel-AI-UI-Message-Stream", "Content-Range", "Content-Disposition", "Accept-Ranges"},
			MaxAge:        int(2 * time.Hour / time.Second),
		}))
	}
	for _, r := range a.routes() {
		e.Add(r.method, r.path, a.serve(r))
	}
	for _, r := range e.Routes() {
		routes = append(routes, r.Method+" "+r.Path)
	}
	return e, routes
}
