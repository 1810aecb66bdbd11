package workers

import "github.com/hansard-db/hansard/internal/chat"

// extractor learns from users' messages, and calls the summariser to their conversations.
func (p *Pool) extractor() *worker {
	return &worker{name: chat.WorkerExtractor, topic: topicEvents, lanes: 4, step: p.forUser(chat.WorkerExtractor, p.Curator.Extract)}
}
