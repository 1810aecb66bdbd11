package workers

import (
	"context"
	"errors"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const usersPerPurge = 100

// sweepers destroy what has expired or was half deleted. No read waits for
// them: what they take is out of sight already.
func (p *Pool) sweepers() []*worker {
	return []*worker{
		p.jobWorker(chat.WorkerSweeper, 2, p.sweep),
		{name: chat.WorkerSweeper, topic: topicAge, lanes: 1, step: p.forUser(chat.WorkerSweeper, p.age)},
		{name: chat.WorkerSweeper, topic: topicChores, lanes: 1, step: p.chores},
	}
}

func (p *Pool) sweep(ctx context.Context, scope chat.Scope) (more bool, err error) {
	return false, errors.Join(p.Conversations.Sweep(ctx, scope), p.Memory.Sweep(ctx, scope), p.Files.Sweep(ctx, scope), p.Search.Sweep(ctx, scope))
}

// age does what depends on days having passed, and need not be prompt.
func (p *Pool) age(ctx context.Context, scope chat.Scope) (more bool, err error) {
	return false, errors.Join(p.Erasure.Age(ctx, scope), p.Memory.Forget(ctx, scope))
}

func (p *Pool) chores(ctx context.Context, _ repository.UserID) (more bool, err error) {
	doomed, err := p.store.UsersOfDeletedTenants(ctx, usersPerPurge)
	for i := 0; err == nil && i < len(doomed); i++ {
		if p.Mirror != nil && (i == 0 || doomed[i].Tenant != doomed[i-1].Tenant) {
			err = p.Mirror.RemoveTenant(doomed[i].Tenant)
		}
		if err == nil {
			err = p.purgeUser(ctx, doomed[i])
		}
	}
	erased, unfinished := p.store.ErasedUsers(ctx, usersPerPurge)
	for _, scope := range erased {
		unfinished = errors.Join(unfinished, p.purgeUser(ctx, scope))
	}
	more, failed := p.store.PurgeConsumers(ctx)
	return more || len(doomed)+len(erased) > 0, errors.Join(err, unfinished, failed, p.store.DropExpired(ctx), p.Files.SweepSpool())
}

func (p *Pool) purgeUser(ctx context.Context, scope chat.Scope) error {
	for {
		var done, blobsLeft bool
		err := p.store.Update(ctx, scope, func(tx *repository.Tx) (err error) {
			done, blobsLeft, err = tx.PurgeUser(ctx)
			return err
		})
		if err == nil && blobsLeft {
			err = p.Files.Collect(ctx, scope)
		}
		if chat.CodeOf(err) == chat.CodeUnauthenticated {
			return nil // Another process has finished with the user.
		}
		if err != nil || done {
			return err
		}
	}
}
