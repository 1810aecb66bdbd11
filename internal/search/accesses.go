package search

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	accessDelay       = 200 * time.Millisecond
	accessesPerCommit = 100
)

type owner struct {
	tenant chat.TenantID
	user   string
}

// accesses gathers recalls of entries, and writes them a moment later. A crash loses that moment's counts.
type accesses struct {
	store *repository.Store
	// writing is held for a whole flush, so that Close waits for one that is under way.
	writing sync.Mutex

	mu      sync.Mutex
	waiting map[owner]map[chat.Ref]repository.Access
	timer   *time.Timer
}

// CountAccesses records that the entries among some hits were recalled. It does not wait for the database.
func (s *Service) CountAccesses(scope chat.Scope, hits []Hit) {
	a := &s.accesses
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, hit := range hits {
		if hit.Entry == nil {
			continue
		}
		if a.waiting == nil {
			a.waiting, a.timer = map[owner]map[chat.Ref]repository.Access{}, time.AfterFunc(accessDelay, a.flush)
		}
		o := owner{scope.Tenant, scope.User}
		if hit.Shared {
			o.user = chat.SharedUser
		}
		if a.waiting[o] == nil {
			a.waiting[o] = map[chat.Ref]repository.Access{}
		}
		sum := a.waiting[o][hit.Entry.Ref]
		a.waiting[o][hit.Entry.Ref] = repository.Access{Entry: hit.Entry.Ref, Count: sum.Count + 1, Relevance: sum.Relevance + hit.Score, At: s.store.Now()}
	}
}

// Close writes the accesses that wait.
func (s *Service) Close() { s.accesses.flush() }

func (a *accesses) flush() {
	a.writing.Lock()
	defer a.writing.Unlock()
	a.mu.Lock()
	waiting := a.waiting
	if a.waiting = nil; waiting != nil {
		a.timer.Stop()
	}
	a.mu.Unlock()

	// Owners write side by side, so that they share commits.
	var writers sync.WaitGroup
	lanes := make(chan struct{}, 8)
	for o, byEntry := range waiting {
		lanes <- struct{}{}
		writers.Go(func() {
			defer func() { <-lanes }()
			a.write(o, slices.Collect(maps.Values(byEntry)))
		})
	}
	writers.Wait()
}

func (a *accesses) write(o owner, all []repository.Access) {
	ctx := context.Background()
	for some := range slices.Chunk(all, accessesPerCommit) {
		err := a.store.Update(ctx, chat.Scope{Tenant: o.tenant, User: o.user}, func(tx *repository.Tx) error { return tx.CountAccesses(ctx, some) })
		if chat.CodeOf(err) == chat.CodeInternal {
			slog.Warn("some recalls of entries were not counted", "error", err)
			return
		}
	}
}
