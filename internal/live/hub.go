// Package live wakes the readers that wait for a change. It carries no data:
// a reader that is woken reads the database, from its own place and at its own
// pace, so a slow one costs writers nothing and has no queue to grow.
package live

import (
	"sync"

	"github.com/hansard-db/hansard/internal/chat"
)

// Shares is how many groups the readers are dealt into, for WakeNext.
const Shares = 300

// Hub is one process's waiting readers.
type Hub struct {
	mu      sync.RWMutex
	watches map[chat.Topic]map[*Watch]struct{}
	shares  [Shares]map[*Watch]struct{}
	// dealt is the share that the newest reader joined, and woken the one that WakeNext woke last.
	dealt, woken int

	closing chan struct{}
	close   func()
}

// NewHub returns a hub without readers.
func NewHub() *Hub {
	closing := make(chan struct{})
	return &Hub{watches: map[chat.Topic]map[*Watch]struct{}{}, closing: closing, close: sync.OnceFunc(func() { close(closing) })}
}

// Watch is one reader's interest in some topics.
type Watch struct {
	// Woken has a value if a topic has changed since the last was taken.
	Woken chan struct{}
	// Closing is closed when the process is stopping, and the reader should leave.
	Closing <-chan struct{}

	hub    *Hub
	topics []chat.Topic
	share  int
}

// Watch starts a watch, which the caller must Stop. Start it before the first
// read, or a change between the two would be missed.
func (h *Hub) Watch(topics ...chat.Topic) *Watch {
	w := &Watch{Woken: make(chan struct{}, 1), Closing: h.closing, hub: h, topics: topics}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.dealt = (h.dealt + 1) % Shares
	if w.share = h.dealt; h.shares[w.share] == nil {
		h.shares[w.share] = map[*Watch]struct{}{}
	}
	h.shares[w.share][w] = struct{}{}
	for _, topic := range topics {
		if h.watches[topic] == nil {
			h.watches[topic] = map[*Watch]struct{}{}
		}
		h.watches[topic][w] = struct{}{}
	}
	return w
}

// IsClosing reports whether Closing is closed.
func (w *Watch) IsClosing() bool {
	select {
	case <-w.Closing:
		return true
	default:
		return false
	}
}

// Stop ends the watch.
func (w *Watch) Stop() {
	w.hub.mu.Lock()
	defer w.hub.mu.Unlock()
	delete(w.hub.shares[w.share], w)
	for _, topic := range w.topics {
		if delete(w.hub.watches[topic], w); len(w.hub.watches[topic]) == 0 {
			delete(w.hub.watches, topic)
		}
	}
}

// Wake tells the readers of some topics to look again. It waits for none of them.
func (h *Hub) Wake(topics ...chat.Topic) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, topic := range topics {
		wake(h.watches[topic])
	}
}

// WakeNext wakes the next few shares of the readers, for changes that may have gone unheard.
// Waking all at once would flood the database.
func (h *Hub) WakeNext(shares int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for range shares {
		h.woken = (h.woken + 1) % Shares
		wake(h.shares[h.woken])
	}
}

func wake(watches map[*Watch]struct{}) {
	for w := range watches {
		select {
		case w.Woken <- struct{}{}:
		default:
		}
	}
}

// Close tells every reader to leave.
func (h *Hub) Close() { h.close() }
