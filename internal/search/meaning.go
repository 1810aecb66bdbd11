package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/vectors"
	"github.com/hansard-db/hansard/repository"
)

// questionKey names a question's embedding. It is one user's, so that a quick answer tells nothing of another's questions.
type questionKey struct {
	tenant chat.TenantID
	user   string
	digest int64
}

// probeFor returns nil if the question is to be ranked by its words alone.
func (s *Service) probeFor(ctx context.Context, scope chat.Scope, ask *Ask) (*vectors.Probe, error) {
	if ask.Embedding != nil {
		if len(ask.Embedding) > chat.MaxDimensions {
			return nil, chat.Invalid("embedding", "has %d numbers; give 1 to %d", len(ask.Embedding), chat.MaxDimensions)
		}
		if probe := vectors.NewProbe(ask.Embedding); probe != nil {
			return probe, nil
		}
		return nil, chat.Invalid("embedding", "is empty or all zeros, and so is near nothing; leave it out")
	}
	query := strings.TrimSpace(ask.Query)
	if query = query[:pieceEnd(query)]; s.embedder == nil || query == "" || ask.Withheld {
		return nil, nil
	}
	key := questionKey{scope.Tenant, scope.User, chat.TextDigest(query)}
	probe, known := s.questions.Get(key)
	if !known {
		if probe = vectors.NewProbe(s.embedder.Question(ctx, query)); probe != nil {
			s.questions.Add(key, probe)
		}
	}
	return probe, nil
}

// checkDimensions refuses a caller's embedding that can meet no vector, because the searched namespaces take another length.
func (r *recaller) checkDimensions(ctx context.Context, length int) error {
	fixed, err := r.tx.NamespacesWithDimensions(ctx)
	fixed = slices.DeleteFunc(fixed, func(n chat.Namespace) bool { return !r.sieve.kinds[chat.KindEntry] || !r.sieve.inNamespaces(n.ID) })
	if err != nil || len(fixed) == 0 || slices.ContainsFunc(fixed, func(n chat.Namespace) bool { return *n.EmbeddingDim == int64(length) }) {
		return err
	}
	return chat.Invalid("embedding", "has %d numbers, but the embedding_dim of the namespace %q is %d", length, fixed[0].ID, *fixed[0].EmbeddingDim)
}

// addNearest adds to the pool the documents that lie nearest to a probe and
// pass the filters, and gives each one in it the cosine of its nearest piece.
func (r *recaller) addNearest(ctx context.Context, s *Service, probe *vectors.Probe) error {
	near, err := s.vectors.Scan(ctx, r.tx, s.model, probe, r.sieve.admitsRef)
	if r.compared = len(near) > 0; err != nil || !r.compared {
		return err
	}
	seen := make(map[chat.Ref]bool, len(r.pool))
	for _, found := range r.pool {
		seen[found.ref] = true
	}
	// The scan is coarse, so more are read than are needed.
	wanted := len(r.pool) + nearPool + nearPerHit*r.limit
	for count := wanted - len(r.pool); len(near) > 0 && len(r.pool) < wanted && r.bytes <= 2*pageBytes; count *= 4 {
		var nearest []vectors.Near
		nearest, near = best(near, count, byNearness)
		if err := r.readNear(ctx, nearest, seen, wanted); err != nil {
			return err
		}
	}
	return r.measure(ctx, s.model, probe)
}

func byNearness(a, b vectors.Near) int {
	if a.Nearness != b.Nearness {
		return cmp.Compare(b.Nearness, a.Nearness)
	}
	return cmp.Compare(b.Ref, a.Ref)
}

func (r *recaller) readNear(ctx context.Context, near []vectors.Near, seen map[chat.Ref]bool, wanted int) error {
	var places []candidate
	for _, n := range near {
		if !seen[n.Ref] {
			seen[n.Ref], places = true, append(places, candidate{docInfo: docInfo{ref: n.Ref}})
		}
	}
	for batch := range slices.Chunk(places, 128) {
		docs, err := r.accepted(ctx, batch)
		if err != nil {
			return err
		}
		for _, place := range batch {
			if d := docs[place.ref]; d != nil && len(r.pool) < wanted {
				found := &ranked{document: d, Explanation: r.explain(&lead{}, secondsOf(d.time))}
				r.weigh(&found.Explanation, d, false)
				r.pool, r.bytes = append(r.pool, found), r.bytes+len(d.text)
			}
		}
		if len(r.pool) == wanted || r.bytes > 2*pageBytes {
			break
		}
	}
	return nil
}

func (r *recaller) measure(ctx context.Context, model int64, probe *vectors.Probe) error {
	refs, byRef := make([]chat.Ref, len(r.pool)), make(map[chat.Ref]*ranked, len(r.pool))
	for i, found := range r.pool {
		refs[i], byRef[found.ref] = found.ref, found
	}
	rows, err := r.tx.VectorsOf(ctx, refs, model)
	for _, row := range rows {
		if len(row.Data.Codes()) != probe.Dimensions() {
			continue
		}
		if found, cosine := byRef[row.Ref], probe.Cosine(row.Data); found.piece == nil || cosine > found.cosine {
			found.piece, found.cosine = &repository.VectorRow{Start: row.Start, Data: row.Data}, cosine
		}
	}
	return err
}
