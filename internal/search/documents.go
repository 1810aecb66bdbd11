// Package search keeps each user's own inverted index, and answers queries from it.
//
// A document is in one of three places. Named by an event that the indexer has
// not handled, or listed in the tail, it is read from its row at query time,
// which is why a write is found as soon as it is acknowledged. Otherwise it is
// in an immutable segment. Every hit is checked against its row before it is
// returned, so the index can cost a result but never invent or leak one.
package search

import (
	"cmp"
	"context"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/llm"
	"github.com/hansard-db/hansard/internal/text"
	"github.com/hansard-db/hansard/internal/vectors"
	"github.com/hansard-db/hansard/repository"
)

// Service searches and indexes.
type Service struct {
	store    *repository.Store
	limits   chat.Limits
	accesses accesses

	// embedder is nil without an endpoint, and model is then the callers'.
	embedder  *llm.Embedder
	model     int64
	vectors   *vectors.Cache
	questions *lru.Cache[questionKey, *vectors.Probe]
}

// cachedQuestions is how many questions' embeddings are kept.
const cachedQuestions = 256

// New returns the service. embedder may be nil.
func New(store *repository.Store, embedder *llm.Embedder, limits chat.Limits) *Service {
	s := &Service{store: store, limits: limits, accesses: accesses{store: store}, embedder: embedder, vectors: vectors.NewCache(limits.VectorCacheBytes)}
	if s.questions, _ = lru.New[questionKey, *vectors.Probe](cachedQuestions); embedder != nil {
		s.model = embedder.ID()
	}
	return s
}

// VectorCacheBytes returns how much memory users' vectors take.
func (s *Service) VectorCacheBytes() int64 { return s.vectors.Bytes() }

// document is a searchable thing. One of its four pointers is set.
type document struct {
	ref  chat.Ref
	text string
	time chat.Time
	// abandoned is set only by recall.
	abandoned bool

	message      *chat.Message
	conversation *chat.Conversation
	entry        *chat.Entry
	attachment   *chat.Attachment
}

// facets returns the terms by which filters narrow a query inside the index.
// They start with a byte that no word has.
func (d *document) facets() []string {
	switch {
	case d.message != nil:
		return facetsOf(d.message.Body.Role(), d.message.Body.Author())
	case d.entry != nil:
		return facetsOf("", d.entry.Subject)
	}
	return nil
}

const authorFacet = "\x00a"

func facetsOf(role chat.Role, author string) (facets []string) {
	if role != "" {
		facets = append(facets, "\x00r"+string(role))
	}
	if author != "" {
		facets = append(facets, authorFacet+author)
	}
	return facets
}

// spelled ends the term for a word as it is written, where that is not its
// stem. Only a prefix matches it: "runni" must find "running".
const spelled = "\x01"

// eachTerm visits the terms of a text, as often as they occur, and returns its length in words.
func eachTerm(content string, visit func(term string)) (words int) {
	var previous string
	for word := range text.Words(content) {
		words++
		visit(word.Stem)
		if word.Folded != word.Stem {
			visit(word.Folded + spelled)
		}
		if word.Joined {
			visit(previous + word.Folded)
		}
		previous = word.Folded
	}
	return words
}

// load returns the documents at refs that exist and have text, in order of
// their refs. It does not check that a message's conversation is live.
func load(ctx context.Context, tx *repository.Tx, refs []chat.Ref) (docs []document, err error) {
	byKind := map[chat.Kind][]chat.Ref{}
	for _, ref := range refs {
		byKind[ref.Kind()] = append(byKind[ref.Kind()], ref)
	}
	for kind, refs := range byKind {
		loaded, err := loaders[kind](ctx, tx, refs)
		if err != nil {
			return nil, err
		}
		docs = append(docs, loaded...)
	}
	docs = slices.DeleteFunc(docs, func(d document) bool { return d.text == "" })
	slices.SortFunc(docs, func(a, b document) int { return cmp.Compare(a.ref, b.ref) })
	return docs, nil
}

var loaders = map[chat.Kind]func(context.Context, *repository.Tx, []chat.Ref) ([]document, error){
	chat.KindMessage: func(ctx context.Context, tx *repository.Tx, refs []chat.Ref) (docs []document, err error) {
		err = tx.ScanMessages(ctx, repository.MessageScan{Refs: refs, Limit: len(refs)}, func(m chat.Message) bool {
			docs = append(docs, document{ref: m.Ref, time: m.CreatedAt, message: &m})
			return true
		})
		for i := 0; err == nil && i < len(docs); i++ {
			err = tx.FillStream(ctx, docs[i].message)
			docs[i].text = docs[i].message.Body.Text()
		}
		return docs, err
	},
	chat.KindConversation: func(ctx context.Context, tx *repository.Tx, refs []chat.Ref) (docs []document, err error) {
		found, err := tx.ConversationsAt(ctx, refs)
		for _, c := range found {
			docs = append(docs, document{ref: c.Ref, text: c.Title, time: c.CreatedAt, conversation: &c})
		}
		return docs, err
	},
	chat.KindEntry: func(ctx context.Context, tx *repository.Tx, refs []chat.Ref) (docs []document, err error) {
		found, err := tx.EntriesAt(ctx, refs)
		for _, e := range found {
			if e.Status == chat.EntryActive {
				docs = append(docs, document{ref: e.Ref, text: e.Text(), time: e.UpdatedAt, entry: &e})
			}
		}
		return docs, err
	},
	chat.KindAttachment: func(ctx context.Context, tx *repository.Tx, refs []chat.Ref) (docs []document, err error) {
		found, err := tx.AttachmentsAt(ctx, refs)
		if err == nil {
			err = tx.FillAttachmentTexts(ctx, found)
		}
		for _, a := range found {
			docs = append(docs, document{ref: a.Ref, text: a.SearchText(), time: a.CreatedAt, attachment: &a})
		}
		return docs, err
	},
}
