package search

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/llm"
	"github.com/hansard-db/hansard/repository"
)

const (
	// One step of the embedder looks at this many events or documents, this many at a time.
	embedStep  = 256
	embedChunk = 16
)

// unembedded is a document that lacks the vectors of the present model.
type unembedded struct {
	digest int64
	pieces []piece
}

// embedding is one step of the embedder, worked out from a snapshot.
type embedding struct {
	model int64
	// next is the state that the step leads to.
	next  repository.VectorState
	docs  map[chat.Ref]unembedded
	known map[int64]chat.Vector
	// pieces and bytes bound the step.
	pieces, bytes int
	idle, more    bool
}

func (e *embedding) hashOf(p piece) int64 { return e.model ^ chat.TextDigest(p.text) }

// Embeds reports whether there is an endpoint to embed with.
func (s *Service) Embeds() bool { return s.embedder != nil }

// Embed gives one step's worth of a user's documents their vectors: those of
// new events first, and then the old ones. It reports whether more wait.
func (s *Service) Embed(ctx context.Context, scope chat.Scope) (more bool, err error) {
	step := &embedding{model: s.model, docs: map[chat.Ref]unembedded{}}
	if err := s.store.View(ctx, scope, func(tx *repository.Tx) error { return step.plan(ctx, tx.IgnoringExpiry()) }); err != nil || step.idle {
		return false, err
	}
	if err := step.fetch(ctx, s.embedder); err != nil {
		return false, err
	}
	err = s.store.Update(ctx, scope, func(tx *repository.Tx) error { return step.commit(ctx, tx) })
	if errors.Is(err, repository.ErrOvertaken) {
		return true, nil
	}
	return step.more, err
}

func (e *embedding) plan(ctx context.Context, tx *repository.Tx) (err error) {
	if e.next, err = tx.VectorState(ctx); err != nil {
		return err
	}
	events, err := tx.Events(ctx, e.next.Seq, embedStep)
	if err != nil {
		return err
	}
	// Events that were dropped while there was no endpoint are made up for like a change of model.
	if lost := e.next.Seq < tx.LastEvent() && (len(events) == 0 || events[0].Seq != e.next.Seq+1); lost || e.next.Model != e.model {
		e.next, events = repository.VectorState{Model: e.model, Seq: tx.LastEvent(), Turn: e.next.Turn}, nil
	}
	if e.idle = len(events) == 0 && e.next.Backfilled; e.idle {
		return nil
	}
	if err = e.planEvents(ctx, tx, events); err == nil && !e.next.Backfilled {
		err = e.planBackfill(ctx, tx)
	}
	if err != nil {
		return err
	}
	e.more = e.next.Seq < tx.LastEvent() || !e.next.Backfilled
	var hashes []int64
	for _, d := range e.docs {
		for _, p := range d.pieces {
			hashes = append(hashes, e.hashOf(p))
		}
	}
	e.known, err = tx.VectorsByHash(ctx, hashes)
	return err
}

func (e *embedding) isFull() bool { return e.pieces >= llm.MaxBatch || e.bytes > stepBytes }

func (e *embedding) planEvents(ctx context.Context, tx *repository.Tx, events []chat.Event) error {
	for chunk := range slices.Chunk(events, embedChunk) {
		if e.isFull() {
			break
		}
		c := changes{fresh: map[chat.Ref]struct{}{}}
		for i := range chunk {
			c.apply(&chunk[i])
		}
		if err := e.take(ctx, tx, c.refs()); err != nil {
			return err
		}
		e.next.Seq = c.through
	}
	return nil
}

func (e *embedding) planBackfill(ctx context.Context, tx *repository.Tx) error {
	for seen := 0; seen < embedStep && !e.isFull() && !e.next.Backfilled; seen += embedChunk {
		refs, err := tx.DocumentsAfter(ctx, e.next.Backfill, embedChunk)
		if e.next.Backfilled = len(refs) == 0; err != nil || e.next.Backfilled {
			return err
		}
		if err := e.take(ctx, tx, refs); err != nil {
			return err
		}
		e.next.Backfill = refs[len(refs)-1]
	}
	return nil
}

// take adds those of refs that have no vectors yet.
func (e *embedding) take(ctx context.Context, tx *repository.Tx, refs []chat.Ref) error {
	if len(refs) == 0 {
		return nil
	}
	have, err := tx.VectorsOf(ctx, refs, e.model)
	if err != nil {
		return err
	}
	docs, err := embeddable(ctx, tx, slices.DeleteFunc(slices.Clone(refs), func(ref chat.Ref) bool {
		_, taken := e.docs[ref]
		return taken || slices.ContainsFunc(have, func(v repository.VectorRow) bool { return v.Ref == ref })
	}))
	for i := range docs {
		d := unembedded{chat.TextDigest(docs[i].text), docs[i].pieces()}
		e.docs[docs[i].ref], e.pieces, e.bytes = d, e.pieces+len(d.pieces), e.bytes+len(docs[i].text)
	}
	return err
}

// embeddable returns the documents at refs that are finished, have no vector of the caller's, and may be sent to a model.
func embeddable(ctx context.Context, tx *repository.Tx, refs []chat.Ref) ([]document, error) {
	docs, err := load(ctx, tx, refs)
	if err != nil || len(docs) == 0 {
		return nil, err
	}
	homes, err := tx.ConversationsAt(ctx, slices.DeleteFunc(slices.Clone(refs), func(ref chat.Ref) bool { return ref < 0 }))
	return slices.DeleteFunc(docs, func(d document) bool {
		switch {
		case d.entry != nil:
			return d.entry.Withheld || d.entry.Embedding != nil
		case d.attachment != nil:
			return d.attachment.Withheld || d.attachment.TextStatus == chat.TextPending
		case d.message != nil && d.message.Body.IsStreaming(), d.conversation != nil && d.conversation.TitleQuotes:
			return true
		}
		return !slices.ContainsFunc(homes, func(c chat.Conversation) bool { return c.Ref == d.ref.At(0) && !c.Withholds(d.ref) })
	}), err
}

// fetch asks for each text that the user has no vector of, once.
func (e *embedding) fetch(ctx context.Context, embedder *llm.Embedder) error {
	var texts []string
	var hashes []int64
	for _, ref := range slices.Sorted(maps.Keys(e.docs)) {
		for _, p := range e.docs[ref].pieces {
			hash := e.hashOf(p)
			if _, known := e.known[hash]; !known {
				e.known[hash], texts, hashes = nil, append(texts, p.text), append(hashes, hash)
			}
		}
	}
	embeddings, err := embedder.Texts(ctx, texts)
	for i, embedding := range embeddings {
		if e.known[hashes[i]] = chat.Quantise(embedding); embedding == nil {
			slog.WarnContext(ctx, "the embeddings endpoint refused a text, which is found by its words alone")
		}
	}
	return err
}

// commit stores the vectors of the documents that still stand as they were read. One that has changed has a later event.
func (e *embedding) commit(ctx context.Context, tx *repository.Tx) error {
	if err := tx.SaveVectorState(ctx, e.next); err != nil {
		return err
	}
	standing, err := embeddable(ctx, tx.IgnoringExpiry(), slices.Collect(maps.Keys(e.docs)))
	for i := 0; err == nil && i < len(standing); i++ {
		d := e.docs[standing[i].ref]
		if d.digest != chat.TextDigest(standing[i].text) {
			continue
		}
		var rows []repository.VectorRow
		for _, p := range d.pieces {
			if hash := e.hashOf(p); e.known[hash] != nil {
				rows = append(rows, repository.VectorRow{Model: e.model, Digest: d.digest, Hash: hash, Start: int64(p.start), Data: e.known[hash]})
			}
		}
		err = tx.ReplaceVectors(ctx, standing[i].ref, rows)
	}
	return err
}
