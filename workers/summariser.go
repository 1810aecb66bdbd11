package workers

import "github.com/hansard-db/hansard/internal/chat"

// summariser writes titles, rolling summaries and episodes.
func (p *Pool) summariser() *worker {
	return p.jobWorker(chat.WorkerSummariser, 4, p.Curator.Summarise)
}
