package search

import (
	"cmp"
	"container/heap"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
)

// The usual constants of BM25.
const (
	saturation = 1.2
	lengthBias = 0.75
)

// ranking is the statistics by which a search scores, and how far its reader
// has come. A cursor carries it, so that scores stay put from page to page
// while the user writes, and no hit is skipped or shown twice.
type ranking struct {
	// Rarity is each clause's inverse document frequency, in eighths.
	Rarity    []byte  `json:"r"`
	MeanWords float64 `json:"m"`

	// Score, Seconds and Ref are those of the last hit that the reader has.
	Score   float64  `json:"s"`
	Seconds int64    `json:"t"`
	Ref     chat.Ref `json:"i"`
}

func (g *gatherer) ranking() ranking {
	r := ranking{MeanWords: max(1, math.Round(float64(g.words)/float64(max(g.docs, 1))))}
	for _, holders := range g.holders {
		rarity := math.Log(1 + (float64(g.docs-holders)+0.5)/(float64(holders)+0.5))
		r.Rarity = append(r.Rarity, byte(min(max(1, 8*rarity), 255)))
	}
	return r
}

// score is BM25 over its highest possible value, so it lies between 0 and 1.
func (r *ranking) score(c *candidate) float64 {
	damping := saturation * (1 - lengthBias + lengthBias*float64(c.words)/r.MeanWords)
	var sum, most float64
	for i, frequency := range c.frequencies {
		rarity := float64(r.Rarity[i])
		sum, most = sum+rarity*float64(frequency)/(float64(frequency)+damping), most+rarity
	}
	return max(math.Round(sum/most*1e6), 1) / 1e6
}

// compare puts the better candidate first, and of two equal ones the newer.
func compare(a, b *candidate) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.seconds, a.seconds), cmp.Compare(b.ref, a.ref))
}

// queue yields candidates best first, without sorting those that are never reached.
type queue []candidate

// queue scores candidates, and keeps those that the reader has yet to see.
func (r *ranking) queue(candidates []candidate, minScore float64) *queue {
	seen := candidate{docInfo: docInfo{ref: r.Ref, seconds: r.Seconds}, score: r.Score}
	q := queue(candidates[:0])
	for _, c := range candidates {
		if c.score = r.score(&c); c.score >= minScore && (r.Ref == 0 || compare(&seen, &c) < 0) {
			q = append(q, c)
		}
	}
	heap.Init(&q)
	return &q
}

func (q *queue) take(count int) (best []candidate) {
	for len(best) < count && q.Len() > 0 {
		best = append(best, heap.Pop(q).(candidate))
	}
	return best
}

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(i, j int) bool { return compare(&(*q)[i], &(*q)[j]) < 0 }
func (q *queue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue) Push(c any)         { *q = append(*q, c.(candidate)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
