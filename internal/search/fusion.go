package search

import (
	"cmp"
	"math"
	"slices"
)

const (
	nearPool, nearPerHit = 30, 2
	// rankDamping is small, so that the first of one ranking beats what is middling in both.
	rankDamping = 8
	// Beside meaning, words weigh wordWeight and wordGain times their best score.
	wordWeight, wordGain = 0.4, 2
	// A document less near than this share of the nearest is not ranked by meaning.
	minNearShare = 0.25
	// contextShare is how much of the boosts for period, speaker, role and standing a cosine gets, as an exponent.
	// For a question that is only a vector, they do little but break ties.
	contextShare, tieShare = 0.2, 0.01

	// Between alikeFrom and a cosine of 1, a hit loses up to alikeCost of its score to a better one.
	alikeFrom, alikeCost = 0.92, 0.75
	// Only the first spreadHits are spread out, and chosen from the first spreadPool.
	spreadHits, spreadPool = 30, 200
)

// Fusion is the part of an explanation that embeddings add. A rank counts from 1, and is 0 for none.
type Fusion struct {
	WordRank   int     `json:"word_rank"`
	VectorRank int     `json:"vector_rank"`
	Similarity float64 `json:"similarity"`
	Novelty    float64 `json:"novelty"`
}

func (r *recaller) byNearness() func(a, b *ranked) int {
	share := contextShare
	if len(r.concepts) == 0 && r.period == nil {
		share = tieShare
	}
	nearness := func(f *ranked) float64 { return f.cosine * math.Pow(f.Period*f.Speaker*f.Role*f.Standing, share) }
	return func(a, b *ranked) int { return cmp.Compare(nearness(b), nearness(a)) }
}

// fuse scores the pool, which is in order of its words, by its ranks in words
// and in meaning. Words count for more when they meet more of the question.
func (r *recaller) fuse() {
	var byWords, byMeaning float64
	for i, found := range r.pool {
		if found.Fusion = (&Fusion{Similarity: rounded(found.cosine), Novelty: 1}); found.worded {
			found.WordRank = i + 1
		}
		byWords, byMeaning = max(byWords, found.score), max(byMeaning, min(found.cosine, 1))
	}
	slices.SortStableFunc(r.pool, r.byNearness())
	for i, found := range r.pool {
		if found.score = 0; found.WordRank > 0 {
			found.score = (wordWeight + wordGain*byWords) / float64(rankDamping+found.WordRank)
		}
		if found.cosine > minNearShare*byMeaning {
			found.VectorRank = i + 1
			found.score += 1 / float64(rankDamping+found.VectorRank)
		}
	}
	r.pool = slices.DeleteFunc(r.pool, func(found *ranked) bool { return found.score == 0 })
	r.spread()
	r.keepBestByWords()
	if len(r.pool) > 0 {
		// The best has a score that says how sure either ranking is.
		scale := (1 - (1-byWords)*(1-byMeaning)) / r.pool[0].score
		for _, found := range r.pool {
			found.score *= scale
		}
	}
}

func byScore(a, b *ranked) int { return cmp.Compare(b.score, a.score) }

// spread is maximal marginal relevance, in which only near-duplicates count against each other.
func (r *recaller) spread() {
	slices.SortStableFunc(r.pool, byScore)
	for i := 0; i < min(r.limit, spreadHits, len(r.pool)); i++ {
		chosen, rest := r.pool[i], r.pool[i+1:min(len(r.pool), spreadPool)]
		for _, other := range rest {
			if chosen.piece == nil || other.piece == nil {
				continue
			}
			alike := (chosen.piece.Data.Cosine(other.piece.Data) - alikeFrom) / (1 - alikeFrom)
			if novelty := rounded(1 - alikeCost*min(alike, 1)); novelty < other.Novelty {
				other.score, other.Novelty = other.score*novelty/other.Novelty, novelty
			}
		}
		slices.SortStableFunc(r.pool[i+1:], byScore)
	}
}

// keepBestByWords gives the last place to the best hit by words, if it would be cut off: it may have no vector yet.
func (r *recaller) keepBestByWords() {
	if at := slices.IndexFunc(r.pool, func(found *ranked) bool { return found.WordRank == 1 }); at >= r.limit && r.limit > 1 {
		r.pool[r.limit-1], r.pool[at] = r.pool[at], r.pool[r.limit-1]
	}
}

func rounded(figure float64) float64 { return math.Round(figure*scoreDecimals) / scoreDecimals }
