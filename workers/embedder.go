package workers

import "github.com/hansard-db/hansard/internal/chat"

// embedder keeps each user's vectors up with their events, and with the model.
func (p *Pool) embedder() *worker {
	return &worker{name: chat.WorkerEmbedder, topic: topicEvents, lanes: 4, step: p.forUser(chat.WorkerEmbedder, p.Search.Embed)}
}
