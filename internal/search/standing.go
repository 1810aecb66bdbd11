package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// maxStanding bounds the entries that are in every prompt.
const maxStanding = 200

// Standing returns the entries of some namespaces that matter whatever is asked:
// the pinned, and then insights. They are shadowed and shared as in Recall.
func (s *Service) Standing(ctx context.Context, scope chat.Scope, namespaces []string) (entries []*chat.Entry, err error) {
	var hits []Hit
	for _, user := range slices.Compact([]string{chat.SharedUser, scope.User}) {
		hits, err = repository.Read(ctx, s.store, chat.Scope{Tenant: scope.Tenant, User: user}, func(tx *repository.Tx) ([]Hit, error) {
			r := recaller{searcher: searcher{tx: tx, limit: maxStanding, sieve: &sieve{Filter: Filter{Namespaces: namespaces}}}}
			if err := r.readStanding(ctx); err != nil {
				return nil, err
			}
			err := r.mergeShared(ctx, hits)
			return r.hits, err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, hit := range hits {
		entries = append(entries, hit.Entry)
	}
	return entries, nil
}

// readStanding scores by nothing that changes with time, so that a prompt's start stays the same.
func (r *recaller) readStanding(ctx context.Context) error {
	refs, err := r.tx.StandingEntries(ctx, r.sieve.inNamespaces, maxStanding)
	if err != nil || len(refs) == 0 {
		return err
	}
	batch := make([]candidate, len(refs))
	for i, ref := range refs {
		batch[i].ref = ref
	}
	docs, err := r.loadBatch(ctx, batch)
	if err == nil {
		err = r.dropShadowed(ctx, docs)
	}
	for _, d := range docs {
		hit := Hit{Entry: d.entry, Score: d.entry.Confidence}
		if d.entry.Pinned {
			hit.Score = 2 + d.entry.Importance
		}
		r.hits = append(r.hits, hit)
	}
	slices.SortFunc(r.hits, func(a, b Hit) int { return cmp.Compare(b.Entry.Ref, a.Entry.Ref) })
	return err
}
