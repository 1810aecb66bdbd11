package vectors

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	blockVectors = 256
	// shelfOverhead is charged for each user, so that many small ones are bounded too.
	shelfOverhead = 512
)

// Cache keeps the vectors of the users who asked last, up to a number of bytes.
// It only proposes: it may hold vectors that are gone, so callers read the rows.
type Cache struct {
	limit int64

	mu      sync.Mutex
	shelves *simplelru.LRU[repository.UserID, *shelf]
	bytes   int64
}

// NewCache returns an empty cache.
func NewCache(limit int64) *Cache {
	c := &Cache{limit: limit}
	c.shelves, _ = simplelru.NewLRU(math.MaxInt, func(_ repository.UserID, s *shelf) { c.bytes -= s.charged })
	return c
}

// shelf is the start of one user's vectors, in order of their rows, or all of them if they fit.
type shelf struct {
	// loading admits one reader of rows at a time, and guards all but charged.
	loading sync.Mutex
	blocks  []*block
	// last is the newest row that it holds, and removed is the user's count of removals when it was begun.
	last, removed int64
	count, bytes  int64
	full          bool

	charged int64
}

// Scan compares a probe with the wanted ones of a user's vectors that callers brought, or that a model made.
func (c *Cache) Scan(ctx context.Context, tx *repository.Tx, model int64, p *Probe, wanted func(chat.Ref) bool) ([]Near, error) {
	state, err := tx.VectorState(ctx)
	if err != nil || state.Newest == 0 {
		return nil, err
	}
	s := c.shelfOf(tx.User())
	s.loading.Lock()
	err = s.catchUp(ctx, tx, model, state, c.limit-shelfOverhead)
	blocks, last, count := s.blocks, s.last, s.count
	c.charge(tx.User(), s)
	s.loading.Unlock()

	found := make([]Near, 0, count)
	for _, b := range blocks {
		found = p.scan(b, wanted, found)
	}
	if err != nil || last >= state.Newest {
		return found, err
	}
	// What the cache has no room for is read each time.
	passing := &block{dimensions: p.Dimensions()}
	err = tx.ScanVectors(ctx, model, last, func(_ int64, ref chat.Ref, v chat.Vector) bool {
		if len(v.Codes()) == p.Dimensions() {
			passing.heads, passing.words = passing.heads[:0], passing.words[:0]
			passing.add(ref, v)
			found = p.scan(passing, wanted, found)
		}
		return true
	})
	return found, err
}

func (c *Cache) shelfOf(user repository.UserID) *shelf {
	c.mu.Lock()
	defer c.mu.Unlock()
	s, ok := c.shelves.Get(user)
	if !ok {
		s = &shelf{}
		c.shelves.Add(user, s)
	}
	return s
}

func (c *Cache) charge(user repository.UserID, s *shelf) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if current, _ := c.shelves.Get(user); current != s {
		return // It was evicted while it loaded.
	}
	c.bytes, s.charged = c.bytes+s.bytes+shelfOverhead-s.charged, s.bytes+shelfOverhead
	for c.bytes > c.limit {
		c.shelves.RemoveOldest()
	}
}

// Bytes returns how much the cache holds.
func (c *Cache) Bytes() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bytes
}

// catchUp reads the rows that are new. It starts again once an eighth of what it holds may be gone.
func (s *shelf) catchUp(ctx context.Context, tx *repository.Tx, model int64, state repository.VectorState, room int64) error {
	if s.last == 0 || 8*(state.Removed-s.removed) > s.count {
		s.blocks, s.last, s.removed, s.count, s.bytes, s.full = nil, 0, state.Removed, 0, 0, false
	}
	if s.full || s.last >= state.Newest {
		return nil
	}
	s.blocks = slices.Clone(s.blocks) // Scans that are under way keep the old list.
	open := map[int]*block{}
	err := tx.ScanVectors(ctx, model, s.last, func(row int64, ref chat.Ref, v chat.Vector) bool {
		dimensions := len(v.Codes())
		b := open[dimensions]
		if b == nil || len(b.heads) == cap(b.heads) {
			if b = s.grow(dimensions, room); b == nil {
				return false
			}
			open[dimensions] = b
		}
		b.add(ref, v)
		s.last, s.count = row, s.count+1
		return true
	})
	if err == nil && !s.full {
		s.last = state.Newest // The rows in between are another model's.
	}
	return err
}

// grow returns a block that has a free place and that no scan can see, or nil if
// there is no room. The newest block is copied, at twice its size, until it is whole.
func (s *shelf) grow(dimensions int, room int64) *block {
	place, old := len(s.blocks), &block{}
	for i, b := range slices.Backward(s.blocks) {
		if b.dimensions == dimensions {
			if len(b.heads) < blockVectors {
				place, old = i, b
			}
			break
		}
	}
	size := min(max(1, 2*len(old.heads)), blockVectors)
	if place == len(s.blocks) && s.count >= blockVectors*int64(len(s.blocks)) && place > 0 {
		size = blockVectors
	}
	b := &block{
		dimensions: dimensions,
		heads:      append(make([]head, 0, size), old.heads...), words: append(make([]uint64, 0, size*wordsFor(dimensions)), old.words...),
	}
	if s.full = s.bytes+b.bytes()-old.bytes() > room; s.full {
		return nil
	}
	s.bytes, s.blocks = s.bytes+b.bytes()-old.bytes(), slices.Replace(s.blocks, place, min(place+1, len(s.blocks)), b)
	return b
}
