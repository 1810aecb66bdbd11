package workers

import "github.com/hansard-db/hansard/internal/chat"

// importer runs uploaded imports, each user's in the order they came.
func (p *Pool) importer() *worker {
	return &worker{name: chat.WorkerImporter, topic: topicImports, lanes: 4, step: p.forUser(chat.WorkerImporter, p.Imports.Run)}
}
