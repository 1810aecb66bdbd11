package workers

import "github.com/hansard-db/hansard/internal/chat"

// reader takes the text out of attachments, a file in each step.
func (p *Pool) reader() *worker { return p.jobWorker(chat.WorkerReader, 2, p.Files.ReadNext) }
