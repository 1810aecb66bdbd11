package handlers

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/events"
	"github.com/hansard-db/hansard/internal/importers"
	"github.com/hansard-db/hansard/internal/search"
	"github.com/hansard-db/hansard/namespaces"
)

// Config is what the API serves, and within which limits.
type Config struct {
	Auth          *auth.Service
	Conversations *conversations.Service
	Memory        *namespaces.Service
	Files         *attachments.Service
	Search        *search.Service
	Imports       *importers.Service
	Events        *events.Service

	Limits      chat.Limits
	CORSOrigins []string
	// PublicURL starts signed URLs. Without it they start as their request did.
	PublicURL string
	// Ready fails while the server should get no traffic.
	Ready func(*http.Request) error
}

type api struct{ Config }

// access says which credential a route takes.
type access uint8

const (
	public access = iota
	forOperator
	forTenant
	// forUser takes a user's own credential, or a tenant key that names the user.
	forUser
	// forReader is forUser on a POST that changes nothing, so a read-only credential will do.
	forReader
)

type route struct {
	method, path string
	access       access
	handle       func(*call) error
}

func (a *api) routes() []route {
	const (
		get, head, post, put, patch, del = "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"

		conversation = "/v1/conversations/:id"
		message      = conversation + "/messages/:message_id"
		attachment   = "/v1/attachments/:id"
		namespace    = "/v1/namespaces/:namespace"
		entry        = namespace + "/entries/:key"
	)
	return []route{
		{get, "/", public, serveConsole},
		{get, "/assets/:file", public, serveConsole},
		{get, "/openapi.yaml", public, serveReference},
		{get, "/healthz", public, a.health},
		{head, "/healthz", public, a.health},
		{get, "/readyz", public, a.readiness},
		{head, "/readyz", public, a.readiness},

		{post, "/v1/tenants", forOperator, a.createTenant},
		{get, "/v1/tenants", forOperator, a.listTenants},
		{del, "/v1/tenants/:id", forOperator, a.deleteTenant},

		{post, "/v1/keys", forTenant, a.createKey},
		{get, "/v1/keys", forTenant, a.listKeys},
		{del, "/v1/keys/:id", forTenant, a.revokeKey},
		{post, "/v1/keys/:id/rotate", forTenant, a.rotateKey},
		{post, "/v1/tokens", forTenant, a.createToken},
		{get, "/v1/status", forTenant, a.status},

		{post, "/v1/conversations", forUser, a.createConversation},
		{get, "/v1/conversations", forUser, a.listConversations},
		{get, conversation, forUser, a.getConversation},
		{patch, conversation, forUser, a.patchConversation},
		{del, conversation, forUser, a.deleteConversation},

		{post, conversation + "/messages", forUser, a.appendMessages},
		{get, conversation + "/messages", forUser, a.listMessages},
		{post, conversation + "/messages/delete", forUser, a.deleteMessages},
		{get, message, forUser, a.getMessage},
		{put, message, forUser, a.putMessage},
		{patch, message, forUser, a.patchMessage},
		{del, message, forUser, a.deleteMessage},
		{get, message + "/revisions", forUser, a.listRevisions},

		{post, "/v1/attachments", forUser, a.upload},
		{get, "/v1/attachments", forUser, a.listAttachments},
		{get, attachment, forUser, a.getAttachment},
		{del, attachment, forUser, a.deleteAttachment},
		{get, attachment + "/content", forUser, a.getContent},
		{head, attachment + "/content", forUser, a.getContent},
		{post, attachment + "/url", forReader, a.signURL},
		{get, "/v1/signed/:id", public, a.getSigned},
		{head, "/v1/signed/:id", public, a.getSigned},

		{get, "/v1/namespaces", forUser, a.listNamespaces},
		{get, namespace, forUser, a.getNamespace},
		{put, namespace, forUser, a.putNamespace},
		{patch, namespace, forUser, a.patchNamespace},
		{del, namespace, forUser, a.deleteNamespace},

		{post, namespace + "/entries", forUser, a.addEntry},
		{get, namespace + "/entries", forUser, a.listEntries},
		{get, entry, forUser, a.getEntry},
		{put, entry, forUser, a.putEntry},
		{patch, entry, forUser, a.patchEntry},
		{del, entry, forUser, a.deleteEntry},
		{get, entry + "/versions", forUser, a.listVersions},
		{post, entry + "/revert", forUser, a.revertEntry},
		{get, "/v1/entries", forUser, a.listLearned},

		{get, "/v1/search", forUser, a.search},
		{get, "/v1/events", forUser, a.listEvents},

		{post, "/v1/imports", forUser, a.startImport},
		{get, "/v1/imports", forUser, a.listImports},
		{get, "/v1/imports/:id", forUser, a.getImport},
	}
}

// New returns the API, and its routes as "METHOD /path/:parameter".
func New(config Config) (handler http.Handler, routes []string) {
	a, e := &api{config}, echo.New()
	e.HTTPErrorHandler = writeError
	if len(config.CORSOrigins) > 0 {
		e.Use(middleware.CORSWithConfig(middleware.CORSConfig{
			AllowOrigins:  config.CORSOrigins,
			ExposeHeaders: []string{"ETag", "Retry-After", "Location", "Content-Range", "Content-Disposition", "Accept-Ranges"},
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
