// Package importers brings in other products' exports, as background jobs.
package importers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // A container may have no zones of its own.

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/tasks"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// Service accepts and runs imports.
type Service struct {
	store         *repository.Store
	conversations *conversations.Service
	files         *attachments.Service
	memory        *namespaces.Service
	tasks         *tasks.Service
	limits        chat.Limits
	// announce tells the workers that a user has an import waiting.
	announce func(repository.UserID)
}

// New returns the service.
func New(store *repository.Store, c *conversations.Service, files *attachments.Service, memory *namespaces.Service, limits chat.Limits, announce func(repository.UserID)) *Service {
	return &Service{store: store, conversations: c, files: files, memory: memory, tasks: tasks.New(store, limits), limits: limits, announce: announce}
}

// Options says how to import a file.
type Options struct {
	Name string
	chat.ImportOptions
}

// Check accepts options before any of the file has been received.
func (o Options) Check() error {
	if o.DateOrder != "" && !slices.Contains(dateOrders, o.DateOrder) {
		return chat.Invalid("date_order", "%q is not an order; use dmy, mdy or ymd", chat.Excerpt(o.DateOrder))
	}
	_, err := zoneNamed(o.Timezone)
	return cmp.Or(checkFormat(o.Format), err, chat.CheckSize("name", len(o.Name), chat.MaxTitleBytes))
}

// zoneNamed reads a zone's name or an offset, whose "+" arrives as a space when a URL leaves it unescaped.
func zoneNamed(name string) (*time.Location, error) {
	if t, err := time.Parse("-07:00", strings.Replace(name, " ", "+", 1)); err == nil {
		_, offset := t.Zone()
		return time.FixedZone(name, offset), nil
	}
	if zone, err := time.LoadLocation(name); err == nil && name != "Local" {
		return zone, nil
	}
	return time.UTC, chat.Invalid("timezone", "%q is not a time zone; write one like Europe/Paris or +05:30", chat.Excerpt(name))
}

// Start makes a job of a file that a staging has received. Once it returns,
// the file is stored and the job outlives a restart.
func (s *Service) Start(ctx context.Context, scope chat.Scope, staging *attachments.Staging, file *attachments.File, options Options) (chat.Import, error) {
	if err := s.checkFile(file, options); err != nil {
		return chat.Import{}, err
	}
	if err := staging.Store(ctx); err != nil {
		return chat.Import{}, err
	}
	var user repository.UserID
	scope.Retry = scope.Retry.Covering(file.Digest(), fmt.Append(nil, options))
	job, err := repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Import, error) {
		user = tx.User()
		job := chat.Import{
			ID: chat.NewID("imp"), Status: chat.ImportRunning, Name: strings.ToValidUTF8(options.Name, "\uFFFD"),
			Format: chat.Nullable(options.Format), Options: options.ImportOptions, CreatedAt: tx.Now(), UpdatedAt: tx.Now(),
		}
		err := staging.Claim(ctx, tx, file, func(blob chat.Blob) error {
			job.Blob = blob
			return tx.InsertImport(ctx, &job)
		})
		return job, err
	})
	if err == nil && user != 0 {
		s.announce(user)
	}
	return job, err
}

// checkFile refuses what can be seen at a glance. Other faults are the job's to report.
func (s *Service) checkFile(file *attachments.File, options Options) error {
	if err := options.Check(); err != nil {
		return err
	}
	if file.Size() == 0 {
		return chat.Invalid("file", "is empty; send the export as the request's body")
	}
	received, err := file.Open()
	if err != nil {
		return err
	}
	defer received.Close()
	if _, err := openArchive(received, file.Size(), s.limits); chat.CodeOf(err) == chat.CodeTooLarge {
		return err
	}
	return nil
}

// Get returns an import's progress.
func (s *Service) Get(ctx context.Context, scope chat.Scope, id string) (chat.Import, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Import, error) { return tx.Import(ctx, id) })
}

// List returns a page of the user's imports, newest first.
func (s *Service) List(ctx context.Context, scope chat.Scope, paging chat.Paging) (chat.Page[chat.Import], error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[chat.Import], error) { return tx.Imports(ctx, paging) })
}
