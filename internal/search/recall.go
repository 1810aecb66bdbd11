package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	// The rows of the best leads are read and ranked again: this many, and more for a longer list.
	rerankPool   = 60
	rerankPerHit = 2
	// A text is read this far to rank it, and this far to quote it.
	rankBytes, quoteBytes = 1 << 10, 64 << 10
	halfwayScore          = 0.3
	scoreDecimals         = 1e6
)

// Recall ranks the user's documents, and the tenant's shared entries, by how
// well they answer a question, whether or not they have all its words.
func (s *Service) Recall(ctx context.Context, scope chat.Scope, query string, filter Filter, limit int) (Results, error) {
	if err := chat.CheckSize("query", len(query), s.limits.QueryBytes); err != nil {
		return Results{}, err
	}
	shared, err := s.recallShared(ctx, scope, query, filter, limit)
	if err != nil {
		return Results{}, err
	}
	results, err := s.recallOwn(ctx, scope, query, filter, limit, shared.Items)
	results.Complete = results.Complete && shared.Complete
	return results, err
}

func (s *Service) recallOwn(ctx context.Context, scope chat.Scope, query string, filter Filter, limit int, shared []Hit) (Results, error) {
	return s.caughtUp(ctx, scope, func(tx *repository.Tx, c *changes) (results Results, err error) {
		r := recaller{searcher: searcher{tx: tx, limit: limit, homes: map[chat.Ref]*chat.Conversation{}}}
		if r.sieve, err = newSieve(ctx, tx, filter); err != nil {
			return results, err
		}
		if err := r.recall(ctx, query, c); err != nil {
			return results, err
		}
		if err := r.mergeShared(ctx, shared); err != nil {
			return results, err
		}
		results.Items = r.hits
		return results, r.describeMessages(ctx)
	})
}

// recaller answers one question from one snapshot.
type recaller struct {
	searcher
	*question
	coverage float64
	pool     []ranked
}

// ranked is a lead whose row has borne it out.
type ranked struct {
	*document
	Explanation
}

func (r *recaller) recall(ctx context.Context, query string, c *changes) error {
	index, err := openShelf(ctx, r.tx, c)
	if err != nil {
		return err
	}
	authors, err := index.authors(ctx, r.tx)
	if err != nil {
		return err
	}
	r.question = readQuestion(query, authors, r.tx.Now().Std().UTC())
	d, err := index.compile(ctx, r.tx, r.question)
	if err != nil {
		return err
	}
	var leads []lead
	leads, r.coverage = d.leads(r.sieve.admits)
	slices.SortFunc(leads, func(a, b lead) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.seconds, a.seconds), cmp.Compare(b.ref, a.ref))
	})
	if err := r.read(ctx, leads); err != nil {
		return err
	}
	r.choose()
	return nil
}

// read fills the pool from the best leads that pass the filters, so that filters apply before the limit.
func (r *recaller) read(ctx context.Context, leads []lead) error {
	wanted := rerankPool + rerankPerHit*r.limit
	for batch := range slices.Chunk(leads, min(wanted, 128)) {
		places := make([]candidate, len(batch))
		for i := range batch {
			places[i] = batch[i].candidate
		}
		docs, err := r.loadBatch(ctx, places)
		if err == nil {
			err = r.dropShadowed(ctx, docs)
		}
		if err != nil {
			return err
		}
		for i := range batch {
			if d := docs[batch[i].ref]; d != nil && r.sieve.accepts(d, r.homes[d.ref.At(0)]) {
				r.rank(&batch[i], d)
			}
			if len(r.pool) == wanted || r.bytes > pageBytes {
				return nil
			}
		}
	}
	return nil
}

func (r *recaller) rank(l *lead, d *document) {
	found := ranked{document: d, Explanation: r.explain(l, secondsOf(d.time))}
	if found.Words+found.InPeriod == 0 {
		return
	}
	_, together := r.find(d.text, rankBytes)
	r.weigh(&found.Explanation, d, together)
	r.pool, r.bytes = append(r.pool, found), r.bytes+len(d.text)
}

// choose makes hits of the best of the pool. A score says how much of the
// question was met, so it is low for the best of a bad lot.
func (r *recaller) choose() {
	slices.SortStableFunc(r.pool, func(a, b ranked) int { return cmp.Compare(b.total(), a.total()) })
	for _, found := range r.pool[:min(len(r.pool), r.limit)] {
		merit := found.total() * r.coverage
		score := math.Round(merit/(merit+halfwayScore)*scoreDecimals) / scoreDecimals
		if score < r.sieve.MinScore {
			return
		}
		matches, _ := r.find(found.text, quoteBytes)
		hit := r.hitOf(found.document, score, matches)
		hit.Explanation = &found.Explanation
		r.hits = append(r.hits, hit)
	}
}
