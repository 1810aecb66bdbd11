// Package importers brings in other products' exports, as background jobs.
package importers

import (
	"context"
	"fmt"
	"strings"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// format reads one product's exports, a JSON record at a time.
type format struct {
	name string
	// recognises says whether a record has the format's shape.
	recognises func(record chat.Object) bool
	convert    func(record chat.Object, files *archive) (conversations.Foreign, error)
}

var formats = []format{{"chatgpt", isChatGPT, convertChatGPT}}

const supported = "Hansard imports ChatGPT exports: the ZIP, or its conversations.json"

// Service accepts and runs imports.
type Service struct {
	store         *repository.Store
	conversations *conversations.Service
	files         *attachments.Service
	memory        *namespaces.Service
	limits        chat.Limits
	// announce tells the workers that a user has an import waiting.
	announce func(repository.UserID)
}

// New returns the service.
func New(store *repository.Store, c *conversations.Service, files *attachments.Service, memory *namespaces.Service, limits chat.Limits, announce func(repository.UserID)) *Service {
	return &Service{store: store, conversations: c, files: files, memory: memory, limits: limits, announce: announce}
}

// Options says how to import a file.
type Options struct {
	Name string
	// Format, if not empty, is the only format that the file may have.
	Format string
	// Extract lets the extractor learn from the imported messages.
	Extract bool
	// Embed lets what is imported be sent to the embeddings endpoint.
	Embed bool
}

// Check accepts options before any of the file has been received.
func (o Options) Check() error {
	if len(formatsNamed(o.Format)) == 0 && o.Format != markdownFormat {
		return chat.Invalid("format", "%q is not supported; use chatgpt, or leave it out", chat.Excerpt(o.Format))
	}
	return chat.CheckSize("name", len(o.Name), chat.MaxTitleBytes)
}

func formatsNamed(name string) (named []format) {
	for _, f := range formats {
		if name == "" || name == f.name {
			named = append(named, f)
		}
	}
	return named
}

// Start makes a job of a file that a staging has received. Once it returns,
// the file is on disk and the job outlives a restart.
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
			Format: chat.Nullable(options.Format), Extract: options.Extract, Embed: options.Embed, CreatedAt: tx.Now(), UpdatedAt: tx.Now(),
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
	if _, err := openArchive(received, s.limits); chat.CodeOf(err) == chat.CodeTooLarge {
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
