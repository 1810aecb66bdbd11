package search

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/vectors"
)

// spareShared is how many more shared entries are recalled than are wanted, since the user's own may hide some.
const spareShared = 50

// recallShared is the one place where a request reads beyond its user, and it reads only the shared user's entries.
func (s *Service) recallShared(ctx context.Context, scope chat.Scope, ask Ask, probe *vectors.Probe) (Results, error) {
	if ask.Literal || scope.User == chat.SharedUser || ask.ConversationID != "" || (len(ask.In) > 0 && !slices.Contains(ask.In, chat.KindEntry)) {
		return Results{Complete: true}, nil
	}
	ask.In, ask.Limit, ask.Embedding = []chat.Kind{chat.KindEntry}, ask.Limit+spareShared, nil
	return s.recallOwn(ctx, chat.Scope{Tenant: scope.Tenant, User: chat.SharedUser}, ask, probe, Results{Complete: true})
}

// hiders returns, for the keys of some entries, the searched namespaces in which the user has a live entry.
func (r *recaller) hiders(ctx context.Context, entries []*chat.Entry) (map[string][]string, error) {
	if len(entries) == 0 || r.sieve.Literal {
		return nil, nil
	}
	keys := make([]string, len(entries))
	for i, entry := range entries {
		keys[i] = entry.Key
	}
	live, err := r.tx.LiveEntriesKeyed(ctx, keys)
	byKey := map[string][]string{}
	for _, entry := range live {
		if r.sieve.inNamespaces(entry.Namespace) {
			byKey[entry.Key] = append(byKey[entry.Key], entry.Namespace)
		}
	}
	return byKey, err
}

// dropShadowed removes each entry that has a namesake in a namespace below its own, whether or not that one answers the question.
func (r *recaller) dropShadowed(ctx context.Context, docs map[chat.Ref]*document) error {
	var entries []*chat.Entry
	for _, d := range docs {
		if d.entry != nil {
			entries = append(entries, d.entry)
		}
	}
	hiders, err := r.hiders(ctx, entries)
	maps.DeleteFunc(docs, func(_ chat.Ref, d *document) bool {
		return d.entry != nil && slices.ContainsFunc(hiders[d.entry.Key], func(namespace string) bool {
			return namespace != d.entry.Namespace && chat.InNamespace(namespace, d.entry.Namespace)
		})
	})
	return err
}

// mergeShared adds the shared entries for which the user has no namesake in the same namespace, or above or below it.
func (r *recaller) mergeShared(ctx context.Context, shared []Hit) error {
	entries := make([]*chat.Entry, len(shared))
	for i := range shared {
		entries[i] = shared[i].Entry
	}
	hiders, err := r.hiders(ctx, entries)
	for _, hit := range shared {
		related := func(own string) bool {
			return chat.InNamespace(own, hit.Entry.Namespace) || chat.InNamespace(hit.Entry.Namespace, own)
		}
		if hit.Shared = true; !slices.ContainsFunc(hiders[hit.Entry.Key], related) {
			r.hits = append(r.hits, hit)
		}
	}
	slices.SortStableFunc(r.hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	r.hits = r.hits[:min(len(r.hits), r.limit)]
	return err
}
