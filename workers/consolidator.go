package workers

import "github.com/hansard-db/hansard/internal/chat"

// consolidator makes the nightly runs, a namespace in each step.
func (p *Pool) consolidator() *worker {
	return p.jobWorker(chat.WorkerConsolidator, 1, p.Memory.ConsolidateDue)
}
