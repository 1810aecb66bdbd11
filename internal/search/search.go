package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/repository"
)

const (
	hitList = "search"
	// catchUpTime is how long a search indexes a long backlog itself before it answers without it.
	catchUpTime = 2 * time.Second
	// pageBytes ends a page of very large hits early.
	pageBytes = 32 << 20
)

var errBehind = errors.New("the backlog is too long to read from rows")

// Hit is one result. One of its four pointers is set.
type Hit struct {
	Score   float64
	Snippet string
	// Highlights are [start, end) in the snippet, in UTF-16 units.
	Highlights [][2]int

	Message      *chat.Message
	Conversation *chat.Conversation
	Entry        *chat.Entry
	Attachment   *chat.Attachment
	// Title is that of a message's conversation.
	Title string
	// Explanation is set by Recall, and so is Shared, for an entry of the tenant's shared user.
	Explanation *Explanation
	Shared      bool
	// Abandoned is set by Recall, for a message that is not on its conversation's active branch.
	Abandoned bool

	place docInfo
}

// Results is a page of hits, best first.
type Results struct {
	chat.Page[Hit]
	// Complete is false if some recent writes could not be searched yet.
	Complete bool
	// Hybrid is true if vectors took part in a recall.
	Hybrid bool

	unread bool
}

// Search finds the user's documents that have every word of typed.
func (s *Service) Search(ctx context.Context, scope chat.Scope, typed string, filter Filter, paging chat.Paging) (Results, error) {
	if err := chat.CheckSize("q", len(typed), s.limits.QueryBytes); err != nil {
		return Results{}, err
	}
	q := parseQuery(typed)
	if len(q.clauses) == 0 {
		return Results{Complete: true}, nil
	}
	var resumed ranking
	if err := paging.Position(hitList, &resumed); err != nil {
		return Results{}, err
	}
	if paging.Cursor != "" && (len(resumed.Rarity) != len(q.clauses) || slices.Contains(resumed.Rarity, 0) || resumed.MeanWords < 1) {
		return Results{}, chat.BadCursor()
	}
	return s.caughtUp(ctx, scope, func(tx *repository.Tx, c *changes) (Results, error) {
		run := searcher{tx: tx, query: q, ranking: resumed, limit: paging.Limit}
		return run.search(ctx, filter, c)
	})
}

// caughtUp runs a query on a snapshot, with the changes that the index has not
// taken in. While they are too many to read from their rows, it indexes.
func (s *Service) caughtUp(ctx context.Context, scope chat.Scope, run func(*repository.Tx, *changes) (Results, error)) (Results, error) {
	for deadline := time.Now().Add(catchUpTime); ; {
		results, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (Results, error) {
			c, complete, err := unindexed(ctx, tx)
			if err != nil || (!complete && time.Now().Before(deadline)) {
				return Results{}, cmp.Or(err, errBehind)
			}
			results, err := run(tx, &c)
			results.Complete = complete && !results.unread
			return results, err
		})
		if !errors.Is(err, errBehind) {
			return results, err
		}
		if _, err := s.Index(ctx, scope); chat.TroubleOf(err) == chat.DiskFull {
			deadline = time.Time{}
		} else if err != nil {
			return Results{}, err
		}
	}
}

func unindexed(ctx context.Context, tx *repository.Tx) (c changes, complete bool, err error) {
	b, err := readBacklog(ctx, tx)
	if err != nil {
		return c, false, err
	}
	streaming, err := tx.OpenStreams(ctx, chat.Span{Last: math.MaxInt64})
	c = changesOf(b.tail, b.events, streaming)
	return c, max(b.cursor, c.through) == tx.LastEvent(), err
}

// searcher answers one query from one snapshot.
type searcher struct {
	tx      *repository.Tx
	query   *query
	sieve   *sieve
	ranking ranking
	limit   int

	hits           []Hit
	bytes, batches int
	// homes holds the live conversations of the messages seen so far.
	homes map[chat.Ref]*chat.Conversation
}

func (s *searcher) search(ctx context.Context, filter Filter, c *changes) (results Results, err error) {
	if s.sieve, err = newSieve(ctx, s.tx, filter); err != nil {
		return results, err
	}
	g, err := s.gather(ctx, c)
	if err != nil {
		return results, err
	}
	if s.ranking.Rarity == nil {
		s.ranking = g.ranking()
	}
	more, err := s.fill(ctx, s.ranking.queue(g.candidates, filter.MinScore))
	if err != nil {
		return results, err
	}
	if results.Items = s.hits; more {
		last := s.hits[len(s.hits)-1]
		s.ranking.Score, s.ranking.Seconds, s.ranking.Ref = last.Score, last.place.seconds, last.place.ref
		results.Next = chat.NewCursor(hitList, s.ranking)
	}
	return s.finish(ctx, results)
}

func (s *searcher) finish(ctx context.Context, results Results) (Results, error) {
	if s.sieve.kinds[chat.KindAttachment] {
		_, err := s.tx.NextUnread(ctx)
		if results.unread = err == nil; err != nil && !chat.IsNotFound(err) {
			return results, err
		}
	}
	return results, s.describeMessages(ctx)
}

func (s *searcher) gather(ctx context.Context, c *changes) (*gatherer, error) {
	g := &gatherer{
		clauses: s.query.clauses, facets: facetsOf(s.sieve.Role, s.sieve.Author),
		sieve: s.sieve, changes: c, holders: make([]int64, len(s.query.clauses)),
	}
	fresh, err := load(ctx, s.tx, c.refs())
	if err != nil {
		return nil, err
	}
	g.fromRows(fresh)
	segments, err := openSegments(ctx, s.tx)
	if err != nil {
		return nil, err
	}
	return g, g.fromSegments(ctx, s.tx, segments)
}

// fill checks candidates against their rows, best first, until the page is
// full. It reports whether another hit follows.
func (s *searcher) fill(ctx context.Context, q *queue) (more bool, err error) {
	s.homes = map[chat.Ref]*chat.Conversation{}
	// Rows are read in growing batches, since filters and phrases may reject most.
	for count := min(s.limit+1, 64); q.Len() > 0; count = min(2*count, 128) {
		batch := q.take(count)
		docs, err := s.loadBatch(ctx, batch)
		if err != nil {
			return false, err
		}
		for _, c := range batch {
			hit, size := s.check(c, docs[c.ref])
			if size == 0 {
				continue
			}
			if len(s.hits) == s.limit || s.bytes > pageBytes {
				return true, nil
			}
			s.hits, s.bytes = append(s.hits, hit), s.bytes+size
		}
	}
	return false, nil
}

func (s *searcher) loadBatch(ctx context.Context, batch []candidate) (map[chat.Ref]*document, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if s.batches++; s.batches == 2 {
		if err := s.sieve.narrow(ctx, s.tx); err != nil {
			return nil, err
		}
	}
	var refs, homes []chat.Ref
	for _, c := range batch {
		if s.sieve.homes != nil && !s.sieve.admitsRef(c.ref) {
			continue
		}
		refs = append(refs, c.ref)
		if _, known := s.homes[c.ref.At(0)]; c.ref.Kind() == chat.KindMessage && !known {
			s.homes[c.ref.At(0)], homes = nil, append(homes, c.ref)
		}
	}
	if len(homes) > 0 {
		found, err := s.tx.ConversationsAt(ctx, homes)
		if err != nil {
			return nil, err
		}
		for i := range found {
			s.homes[found[i].Ref] = &found[i]
		}
	}
	docs, err := load(ctx, s.tx, refs)
	byRef := make(map[chat.Ref]*document, len(docs))
	for i := range docs {
		byRef[docs[i].ref] = &docs[i]
	}
	return byRef, err
}

// check returns a candidate's hit and the size of its text, which is 0 if its row does not bear it out.
func (s *searcher) check(c candidate, d *document) (hit Hit, size int) {
	home := s.homes[c.ref.At(0)]
	if d == nil || !s.sieve.accepts(d, home) {
		return hit, 0
	}
	matches := s.query.find(d.text)
	if matches == nil {
		return hit, 0
	}
	hit = s.hitOf(d, c.score, matches)
	hit.place = c.docInfo
	return hit, len(d.text)
}

func (s *searcher) hitOf(d *document, score float64, matches []match) Hit {
	hit := Hit{Score: score, Message: d.message, Conversation: d.conversation, Entry: d.entry, Attachment: d.attachment}
	if hit.Snippet, hit.Highlights = snippetOf(d.text, matches); d.message != nil {
		hit.Title = s.homes[d.ref.At(0)].Title
	}
	return hit
}

func (s *searcher) describeMessages(ctx context.Context) error {
	byHome := map[chat.Ref][]*chat.Message{}
	for _, hit := range s.hits {
		if hit.Message != nil {
			home := hit.Message.Ref.At(0)
			byHome[home] = append(byHome[home], hit.Message)
		}
	}
	for home, targets := range byHome {
		messages := make([]chat.Message, len(targets))
		for i, target := range targets {
			messages[i] = *target
		}
		if err := conversations.Describe(ctx, s.tx, s.homes[home], messages); err != nil {
			return err
		}
		for i, target := range targets {
			*target = messages[i]
		}
	}
	return nil
}
