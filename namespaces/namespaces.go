package namespaces

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// A namespace's settings unless it is given others.
const (
	defaultMaxEntries   = 100_000
	defaultMaxSizeBytes = 100 << 20
	defaultHalfLife     = 30 * chat.Day
)

// sliceSize is how many entries one transaction of a long job changes.
const sliceSize = 100

// Service keeps users' namespaces and entries.
type Service struct {
	store  *repository.Store
	limits chat.Limits
}

// New returns the service.
func New(store *repository.Store, limits chat.Limits) *Service {
	return &Service{store: store, limits: limits}
}

// Settings are the fields of a namespace that a caller sets. Null is the default.
type Settings struct {
	DefaultTTL   chat.Optional[chat.Duration] `json:"default_ttl"`
	MaxEntries   chat.Optional[int64]         `json:"max_entries"`
	MaxSizeBytes chat.Optional[int64]         `json:"max_size_bytes"`
	EmbeddingDim chat.Optional[*int64]        `json:"embedding_dim"`
	HalfLife     chat.Optional[chat.Duration] `json:"half_life"`
	ForgetBelow  chat.Optional[*float64]      `json:"forget_below"`
}

func (s Settings) apply(n *chat.Namespace) error {
	s.DefaultTTL.Patch(&n.DefaultTTL, 0)
	s.MaxEntries.Patch(&n.MaxEntries, defaultMaxEntries)
	s.MaxSizeBytes.Patch(&n.MaxSizeBytes, defaultMaxSizeBytes)
	s.EmbeddingDim.Patch(&n.EmbeddingDim, nil)
	s.HalfLife.Patch(&n.HalfLife, defaultHalfLife)
	s.ForgetBelow.Patch(&n.ForgetBelow, nil)
	switch {
	case n.MaxEntries < 1:
		return chat.Invalid("max_entries", "must be 1 or more")
	case n.MaxSizeBytes < 1:
		return chat.Invalid("max_size_bytes", "must be 1 or more")
	case n.EmbeddingDim != nil && (*n.EmbeddingDim < 1 || *n.EmbeddingDim > chat.MaxDimensions):
		return chat.Invalid("embedding_dim", "must be between 1 and %d, or null", chat.MaxDimensions)
	case n.HalfLife == 0:
		return chat.Invalid("half_life", "must be above 0")
	case n.ForgetBelow != nil && (*n.ForgetBelow < 0 || *n.ForgetBelow >= 1):
		return chat.Invalid("forget_below", "must be at least 0 and below 1, or null")
	}
	return nil
}

func newNamespace(id string, createdAt chat.Time) chat.Namespace {
	return chat.Namespace{ID: id, MaxEntries: defaultMaxEntries, MaxSizeBytes: defaultMaxSizeBytes, HalfLife: defaultHalfLife, CreatedAt: createdAt}
}

// Ensure returns a namespace, which is made on first use.
func Ensure(ctx context.Context, tx *repository.Tx, id string) (chat.Namespace, error) {
	namespace, err := tx.Namespace(ctx, id)
	if chat.IsNotFound(err) {
		namespace = newNamespace(id, tx.Now())
		err = tx.SaveNamespace(ctx, &namespace)
	}
	return namespace, err
}

// countExpired corrects the stored statistics for entries that have expired unswept.
func countExpired(ctx context.Context, tx *repository.Tx, n *chat.Namespace) error {
	count, bytes, err := tx.CountUnswept(ctx, n.Row)
	n.Stats.Active, n.Stats.Expired, n.Stats.Bytes = n.Stats.Active-count, n.Stats.Expired+count, n.Stats.Bytes-bytes
	return err
}

// Namespace returns a namespace with its statistics.
func (s *Service) Namespace(ctx context.Context, scope chat.Scope, id string) (chat.Namespace, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Namespace, error) {
		namespace, err := tx.Namespace(ctx, id)
		if err == nil {
			err = countExpired(ctx, tx, &namespace)
		}
		return namespace, err
	})
}

// Namespaces lists namespaces; with a prefix, that one and those below it.
func (s *Service) Namespaces(ctx context.Context, scope chat.Scope, prefix string, paging chat.Paging) (chat.Page[chat.Namespace], error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[chat.Namespace], error) {
		page, err := tx.Namespaces(ctx, prefix, paging)
		for i := 0; err == nil && i < len(page.Items); i++ {
			err = countExpired(ctx, tx, &page.Items[i])
		}
		return page, err
	})
}

// PutNamespace replaces a namespace's settings, making it if need be. Entries
// that are there stay, even past a lowered quota, and keep their TTLs.
func (s *Service) PutNamespace(ctx context.Context, scope chat.Scope, id string, settings Settings, expect chat.Precondition) (chat.Saved[chat.Namespace], error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (saved chat.Saved[chat.Namespace], err error) {
		old, err := tx.Namespace(ctx, id)
		if saved.Created = chat.IsNotFound(err); saved.Created {
			old.CreatedAt = tx.Now()
		} else if err != nil {
			return saved, err
		}
		if err := expect.CheckExistence("namespace", !saved.Created); err != nil {
			return saved, err
		}
		saved.Value = newNamespace(id, old.CreatedAt)
		saved.Value.Stats = old.Stats
		err = configure(ctx, tx, &saved.Value, settings)
		return saved, err
	})
}

// PatchNamespace changes some of a namespace's settings.
func (s *Service) PatchNamespace(ctx context.Context, scope chat.Scope, id string, settings Settings) (chat.Namespace, error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Namespace, error) {
		namespace, err := tx.Namespace(ctx, id)
		if err == nil {
			err = configure(ctx, tx, &namespace, settings)
		}
		return namespace, err
	})
}

func configure(ctx context.Context, tx *repository.Tx, n *chat.Namespace, settings Settings) error {
	if err := settings.apply(n); err != nil {
		return err
	}
	if err := tx.SaveNamespace(ctx, n); err != nil {
		return err
	}
	return countExpired(ctx, tx, n)
}

// DeleteNamespace destroys a namespace with its entries, their history, and its tasks.
// Namespaces below it stay. It is out of sight at once, however large.
func (s *Service) DeleteNamespace(ctx context.Context, scope chat.Scope, id string) error {
	namespace, err := repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Namespace, error) {
		namespace, err := tx.Namespace(ctx, id)
		if err != nil {
			return namespace, err
		}
		return namespace, tx.HideNamespace(ctx, namespace.Row)
	})
	if err != nil {
		return err
	}
	return s.purgeNamespace(ctx, scope, namespace.Row)
}
