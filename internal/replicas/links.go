package replicas

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Links are not counted against a quota, so they are few and small.
const (
	maxLinks, maxStateBytes = 100, 32 << 10
	maxLease                = chat.Hour
)

// Links is all of a user's links.
type Links struct {
	chat.Page[chat.SyncLink]
	// Replica names this user on this server, and outlasts their erasure.
	Replica string `json:"replica"`
}

// Links returns the user's links.
func (s *Service) Links(ctx context.Context, scope chat.Scope) (links Links, err error) {
	links.Replica = chat.DerivedID("replica", s.store.Secret("replica"), fmt.Append(nil, scope.Tenant), []byte(scope.User))
	links.Items, err = repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]chat.SyncLink, error) { return tx.SyncLinks(ctx) })
	return links, err
}

// Hold is a runner's request to have a link for a time. A lease of 0 lets go of it.
type Hold struct {
	Holder chat.ID       `json:"holder"`
	Lease  chat.Duration `json:"lease"`
	// State, if given, replaces the link's.
	State chat.JSON `json:"state"`
}

// Hold takes, renews or lets go of a link, making it if need be, unless another runner has it.
func (s *Service) Hold(ctx context.Context, scope chat.Scope, name string, h Hold) (saved chat.Saved[chat.SyncLink], err error) {
	if err := cmp.Or(chat.CheckID("holder", string(h.Holder)), chat.CheckObject("state", h.State, maxStateBytes)); err != nil {
		return saved, err
	}
	if h.Lease > maxLease {
		return saved, chat.Invalid("lease", "must be at most an hour; renew it instead")
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (saved chat.Saved[chat.SyncLink], err error) {
		links, err := tx.SyncLinks(ctx)
		l, at := &saved.Value, slices.IndexFunc(links, func(l chat.SyncLink) bool { return l.Name == name })
		switch saved.Created = at < 0; {
		case err != nil:
			return saved, err
		case saved.Created && len(links) >= maxLinks:
			return saved, chat.Errorf(chat.CodeQuotaExceeded, "the user has %d links; delete those that are no longer used", maxLinks)
		case saved.Created:
			*l = chat.SyncLink{Name: name, State: chat.JSON("{}"), LastEvent: tx.LastEvent()}
		default:
			*l = links[at]
		}
		if l.Holder != "" && string(l.Holder) != string(h.Holder) {
			return saved, chat.Errorf(chat.CodeConflict, "another sync is running, as %q; stop it, or wait until its lease ends at %s", l.Holder, chat.StringOf(l.LeasedUntil.AppendJSON(nil)))
		}
		if l.Holder, l.LeasedUntil, l.UpdatedAt = "", tx.Now().Deadline(h.Lease), tx.Now(); h.Lease > 0 {
			l.Holder = chat.Nullable(h.Holder)
		}
		if !chat.IsNull(h.State) {
			l.State = h.State
		}
		return saved, tx.SaveSyncLink(ctx, l)
	})
}

// DeleteLink destroys a link. What was synced stays.
func (s *Service) DeleteLink(ctx context.Context, scope chat.Scope, name string) error {
	return s.store.Update(ctx, scope, func(tx *repository.Tx) error { return tx.DeleteSyncLink(ctx, name) })
}
