package llm

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	// MaxBatch is the most texts in one request.
	MaxBatch = 64
	// restAfterSlow is how long questions go unembedded after one took too long.
	restAfterSlow = 5 * chat.Second
	// A 500 is laid to a text once it has come this often, while the probe got through each time.
	blameAfter = 6
	// minShortened is the length below which no text is too long for a model.
	minShortened = 200
	probeText    = "ok"
)

// Embedder turns texts into vectors.
type Embedder struct {
	*endpoint
	queryTimeout time.Duration
	// batch shrinks while requests time out, so that a slow machine still gets through.
	batch     atomic.Int32
	slowUntil atomic.Int64
}

// NewEmbedder returns nil without a URL. A question waits for at most queryTimeout.
func NewEmbedder(config Config, queryTimeout time.Duration, now func() chat.Time) *Embedder {
	if config.URL == "" {
		return nil
	}
	e := &Embedder{endpoint: newEndpoint(config, "embeddings", now), queryTimeout: queryTimeout}
	e.batch.Store(MaxBatch)
	return e
}

func (e *Embedder) request(ctx context.Context, timeout time.Duration, texts []string) ([][]float32, *failure) {
	var reply struct {
		Data []struct {
			Index     *int      `json:"index"`
			Embedding []float32 `json:"embedding"`
		} `json:"data"`
	}
	failed := e.post(ctx, timeout, struct {
		Model string   `json:"model,omitzero"`
		Input []string `json:"input"`
	}{e.Model, texts}, &reply)
	if failed != nil {
		return nil, failed
	}
	if len(reply.Data) != len(texts) {
		return nil, unusable("it has %d vectors for %d texts", len(reply.Data), len(texts))
	}
	vectors := make([][]float32, len(texts))
	for place, item := range reply.Data {
		if item.Index != nil {
			place = *item.Index
		}
		if size := len(item.Embedding); place < 0 || place >= len(texts) || vectors[place] != nil ||
			size == 0 || size > chat.MaxDimensions || size != len(reply.Data[0].Embedding) {
			return nil, unusable("its vectors are misnumbered, empty or of unequal lengths")
		}
		vectors[place] = item.Embedding
	}
	e.answered(ctx)
	return vectors, nil
}

// Question returns the vector of a query, or nil if it cannot be had in time.
func (e *Embedder) Question(ctx context.Context, text string) []float32 {
	if e.paused() != nil || e.now() < chat.Time(e.slowUntil.Load()) {
		return nil
	}
	vectors, failed := e.request(ctx, e.queryTimeout, []string{text})
	switch {
	case failed == nil:
		return vectors[0]
	case (failed.timedOut || failed.status == http.StatusInternalServerError) && ctx.Err() == nil:
		// It may only be busy with the embedder's batches, which go on.
		e.slowUntil.Store(int64(e.now().Add(restAfterSlow)))
	case !failed.mayBeTheInput():
		_ = e.pause(ctx, failed)
	}
	return nil
}

// Texts returns a vector for each text, or a chat.Later. A text that the
// endpoint refuses, though it takes others, has nil.
func (e *Embedder) Texts(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	for len(vectors) < len(texts) {
		if err := e.paused(); err != nil {
			return nil, err
		}
		size := e.batch.Load()
		some, failed := e.sift(ctx, texts[len(vectors):min(len(texts), len(vectors)+int(size))], false)
		if failed != nil {
			if failed.timedOut {
				e.batch.Store(max(1, size/4))
			}
			return nil, e.pause(ctx, failed)
		}
		e.batch.CompareAndSwap(size, min(size+1, MaxBatch))
		vectors = append(vectors, some...)
	}
	return vectors, nil
}

// sift halves a batch that is refused, until it has found the texts at fault.
func (e *Embedder) sift(ctx context.Context, texts []string, probed bool) ([][]float32, *failure) {
	vectors, failed := e.request(ctx, e.Timeout, texts)
	if failed == nil || !failed.mayBeTheInput() {
		return vectors, failed
	}
	if len(texts) == 1 {
		return e.shorten(ctx, texts[0])
	}
	if !probed {
		if down := e.probe(ctx); down != nil {
			return nil, down
		}
	}
	half := len(texts) / 2
	if vectors, failed = e.sift(ctx, texts[:half], true); failed != nil {
		return nil, failed
	}
	rest, failed := e.sift(ctx, texts[half:], true)
	return append(vectors, rest...), failed
}

// shorten tries a text again, and then less and less of it, for a model with a small window.
func (e *Embedder) shorten(ctx context.Context, text string) ([][]float32, *failure) {
	for refusals := 1; ; refusals++ {
		if down := e.probe(ctx); down != nil {
			return nil, down
		}
		vectors, failed := e.request(ctx, e.Timeout, []string{text})
		switch {
		case failed == nil || !failed.mayBeTheInput():
			return vectors, failed
		case failed.status == http.StatusInternalServerError && refusals < blameAfter:
		case len(text) < minShortened:
			return [][]float32{nil}, e.probe(ctx)
		default:
			text = chat.Truncate(text, utf8.RuneCountInString(text)/2)
		}
	}
}

// probe tells an endpoint that refuses everything from one that refuses a text.
func (e *Embedder) probe(ctx context.Context) *failure {
	_, failed := e.request(ctx, e.Timeout, []string{probeText})
	return explained(failed)
}
