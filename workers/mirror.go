package workers

import "github.com/hansard-db/hansard/internal/chat"

// mirror keeps the Markdown files up with each user's events.
func (p *Pool) mirror() *worker {
	return &worker{name: chat.WorkerMirror, topic: topicEvents, lanes: 1, step: p.forUser(chat.WorkerMirror, p.Mirror.Mirror)}
}
