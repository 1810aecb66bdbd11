package workers

import "github.com/hansard-db/hansard/internal/chat"

// eraser finishes the erasures of authors that were cut off.
func (p *Pool) eraser() *worker { return p.jobWorker(chat.WorkerEraser, 2, p.Erasure.Resume) }
