package workers

import "github.com/hansard-db/hansard/internal/chat"

// indexer keeps each user's search index up with their events.
func (p *Pool) indexer() *worker {
	return &worker{name: chat.WorkerIndexer, topic: topicEvents, lanes: 4, step: p.forUser(chat.WorkerIndexer, p.Search.Index)}
}
