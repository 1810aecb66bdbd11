package workers

import "github.com/hansard-db/hansard/internal/chat"

// reader takes the text out of attachments, a file in each step.
func (p *Pool) reader() *worker {
	return &worker{name: chat.WorkerReader, topic: topicFiles, lanes: 2, step: p.forUser(chat.WorkerReader, p.Files.ReadNext)}
}
