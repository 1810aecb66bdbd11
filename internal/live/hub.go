// Package live wakes the readers that wait for a change. It carries no data:
// a reader that is woken reads the database, from its own place and at its own
// pace, so a slow one costs writers nothing and has no queue to grow.
package live

import (
	"sync"

	"github.com/hansard-db/hansard/internal/chat"
)

// Hub is one process's waiting readers.
type Hub struct {
	mu      sync.RWMutex
	watches map[chat.Topic]map[*Watch]struct{}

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
}

// Watch starts a watch, which the caller must Stop. Start it before the first
// read, or a change between the two would be missed.
func (h *Hub) Watch(topics ...chat.Topic) *Watch {
	w := &Watch{Woken: make(chan struct{}, 1), Closing: h.closing, hub: h, topics: topics}
	h.mu.Lock()
	defer h.mu.Unlock()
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

// WakeAll is for when changes may have gone unheard.
func (h *Hub) WakeAll() {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, watches := range h.watches {
		wake(watches)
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
