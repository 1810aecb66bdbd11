package search

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/vectors"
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

// Ask is a question, and where to look for its answer.
type Ask struct {
	Query string
	// Embedding, if not nil, stands in for the endpoint's embedding of Query.
	Embedding []float32
	// Withheld keeps Query from the endpoint.
	Withheld bool
	Filter
	Limit int
}

// Recall ranks the user's documents, and the tenant's shared entries, by how
// well they answer a question, whether or not they have all its words.
func (s *Service) Recall(ctx context.Context, scope chat.Scope, ask Ask) (Results, error) {
	if err := chat.CheckSize("query", len(ask.Query), s.limits.QueryBytes); err != nil {
		return Results{}, err
	}
	probe, err := s.probeFor(ctx, scope, &ask)
	if err != nil {
		return Results{}, err
	}
	shared, err := s.recallShared(ctx, scope, ask, probe)
	if err != nil {
		return Results{}, err
	}
	results, err := s.recallOwn(ctx, scope, ask, probe, shared)
	results.Complete = results.Complete && shared.Complete
	return results, err
}

func (s *Service) recallOwn(ctx context.Context, scope chat.Scope, ask Ask, probe *vectors.Probe, shared Results) (Results, error) {
	return s.caughtUp(ctx, scope, func(tx *repository.Tx, c *changes) (results Results, err error) {
		if tx.User() == 0 && len(shared.Items) == 0 {
			return results, nil
		}
		r := recaller{searcher: searcher{tx: tx, limit: ask.Limit, homes: map[chat.Ref]*chat.Conversation{}}}
		if r.sieve, err = newSieve(ctx, tx, ask.Filter); err != nil {
			return results, err
		}
		if err = r.recall(ctx, ask.Query, c); err == nil && probe != nil {
			err = r.addNearest(ctx, s, probe)
		}
		if results.Hybrid = r.compared || shared.Hybrid; err == nil && ask.Embedding != nil && !results.Hybrid {
			err = r.checkDimensions(ctx, len(ask.Embedding))
		}
		if err != nil {
			return results, err
		}
		r.choose()
		if err := r.mergeShared(ctx, shared.Items); err != nil {
			return results, err
		}
		results.Items = r.hits
		return r.finish(ctx, results)
	})
}

// recaller answers one question from one snapshot.
type recaller struct {
	searcher
	*question
	coverage float64
	pool     []*ranked
	// compared is true if some vector could be compared with the question's.
	compared bool
}

// ranked is a lead whose row has borne it out.
type ranked struct {
	*document
	Explanation
	score float64
	// worded is false for one that was found by its vector alone.
	worded bool
	// piece, if it has vectors, is the one nearest to the question.
	piece  *repository.VectorRow
	cosine float64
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
	wanted := rerankPool + rerankPerHit*r.limit
	for count := wanted; err == nil && len(leads) > 0 && len(r.pool) < wanted && r.bytes <= pageBytes; count *= 4 {
		var next []lead
		next, leads = best(leads, count, byPromise)
		err = r.read(ctx, next, wanted)
	}
	slices.SortStableFunc(r.pool, byScore)
	return err
}

func byPromise(a, b lead) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(cmp.Compare(b.seconds, a.seconds), cmp.Compare(b.ref, a.ref))
}

// accepted returns those of some documents that exist, pass the filters and are not shadowed.
func (r *recaller) accepted(ctx context.Context, places []candidate) (map[chat.Ref]*document, error) {
	docs, err := r.loadBatch(ctx, places)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(docs, func(ref chat.Ref, d *document) bool { return !r.sieve.accepts(d, r.homes[ref.At(0)]) })
	var branched []chat.Ref
	for ref, d := range docs {
		if home := r.homes[ref.At(0)]; d.message != nil && (home.Branched || home.Leaf != home.Last) {
			branched = append(branched, ref)
		}
	}
	abandoned, err := r.tx.OffBranch(ctx, branched)
	for _, ref := range abandoned {
		docs[ref].abandoned = true
	}
	return docs, cmp.Or(err, r.dropShadowed(ctx, docs))
}

// read fills the pool from the best leads that pass the filters, so that filters apply before the limit.
func (r *recaller) read(ctx context.Context, leads []lead, wanted int) error {
	for batch := range slices.Chunk(leads, min(wanted, 128)) {
		places := make([]candidate, len(batch))
		for i := range batch {
			places[i].ref = batch[i].ref
		}
		docs, err := r.accepted(ctx, places)
		if err != nil {
			return err
		}
		for i := range batch {
			if d := docs[batch[i].ref]; d != nil {
				r.rank(&batch[i], d)
			}
			if len(r.pool) == wanted || r.bytes > pageBytes {
				return nil
			}
		}
	}
	return nil
}

// rank adds a lead to the pool. Its score says how much of the question was met, so it is low for the best of a bad lot.
func (r *recaller) rank(l *lead, d *document) {
	found := &ranked{document: d, Explanation: r.explain(l, secondsOf(d.time)), worded: true}
	if found.Words+found.InPeriod == 0 {
		return
	}
	_, together := r.find(d.text, rankBytes)
	r.weigh(&found.Explanation, d, together)
	merit := found.total() * r.coverage
	found.score = merit / (merit + halfwayScore)
	r.pool, r.bytes = append(r.pool, found), r.bytes+len(d.text)
}

// choose makes hits of the best of the pool.
func (r *recaller) choose() {
	if r.compared {
		r.fuse()
	}
	for _, found := range r.pool[:min(len(r.pool), r.limit)] {
		if rounded(found.score) < r.sieve.MinScore {
			return
		}
		hit := r.hitOf(found.document, rounded(found.score), r.quotable(found))
		hit.Explanation, hit.Abandoned = &found.Explanation, found.abandoned
		r.hits = append(r.hits, hit)
	}
}

// quotable returns where a document has the question's words or, without any, where its nearest piece starts.
func (r *recaller) quotable(found *ranked) []match {
	through := quoteBytes
	if found.attachment != nil {
		through = len(found.text)
	}
	matches, _ := r.find(found.text, through)
	if len(matches) == 0 && found.piece != nil {
		at := min(int(found.piece.Start), len(found.text))
		return []match{{start: at, end: at}}
	}
	return matches
}
