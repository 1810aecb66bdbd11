package conversations

import (
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// pageBytes ends a page early, so that a thousand very large messages are
// never in memory at once.
const pageBytes = 32 << 20

// branch is a path from a root to a message.
type branch struct {
	// own is the spans after the branch leaves the active one, newest first.
	own []chat.Span
	// shared is the last ref of the stretch, before those, that is the active branch's.
	shared chat.Ref
}

type direction bool

const (
	backward direction = true
	forward  direction = false
)

func (t *tree) activeBranch() branch {
	if !t.Branched {
		return t.everythingTo(t.Leaf)
	}
	return branch{shared: t.Leaf}
}

func (t *tree) everythingTo(last chat.Ref) branch {
	return branch{own: []chat.Span{{First: t.Ref + 1, Last: last}}, shared: t.Ref}
}

// branchTo returns the branch that ends at a message, or where one was.
func (t *tree) branchTo(ctx context.Context, end chat.Ref) (branch, error) {
	if !t.Branched {
		return t.everythingTo(end), nil
	}
	spans, joined, err := t.climb(ctx, end)
	if !joined {
		return branch{own: spans, shared: t.Ref}, err
	}
	return branch{own: spans, shared: spans[len(spans)-1].First - 1}, err
}

// collector gathers up to a page of messages, and sees whether more follow.
type collector struct {
	limit, maxBytes int
	role            chat.Role
	wholeCalls      bool
	way             direction

	messages []chat.Message
	bytes    int
	// beyond is the message after the page, if there is one.
	beyond *chat.Message
}

// maxOverrun is how far past its limit a page may go to keep a call with its results.
const maxOverrun = 128

func (c *collector) take(m chat.Message) bool {
	if full := len(c.messages) >= c.limit || c.bytes > c.maxBytes; full && !c.wouldPartCall(m) {
		c.beyond = new(m)
		return false
	}
	if c.messages == nil {
		c.messages = make([]chat.Message, 0, min(c.limit, 64))
	}
	c.messages, c.bytes = append(c.messages, m), c.bytes+len(m.Body)
	return true
}

// wouldPartCall reports whether ending the page before m leaves the newer of two pages starting with a tool's result.
func (c *collector) wouldPartCall(m chat.Message) bool {
	if !c.wholeCalls || len(c.messages) == 0 || len(c.messages) >= c.limit+maxOverrun || c.bytes > 2*c.maxBytes {
		return false
	}
	if c.way == backward {
		m = c.messages[len(c.messages)-1]
	}
	return m.Body.HasToolResult()
}

func (c *collector) wanted() int {
	if c.wholeCalls {
		return c.limit + maxOverrun + 1 - len(c.messages)
	}
	return c.limit + 1 - len(c.messages)
}

// read collects the messages of a branch that lie in a window, from one of its ends.
func (t *tree) read(ctx context.Context, b branch, window chat.Span, way direction, into *collector) error {
	shared := chat.Span{First: max(window.First, t.Ref+1), Last: min(window.Last, b.shared)}
	if way == backward {
		if err := t.readSpans(ctx, b.own, window, way, into); err != nil {
			return err
		}
		return t.readActive(ctx, shared, way, into)
	}
	if err := t.readActive(ctx, shared, way, into); err != nil {
		return err
	}
	own := slices.Clone(b.own)
	slices.Reverse(own)
	return t.readSpans(ctx, own, window, way, into)
}

// readActive is read for a window of the active branch.
func (t *tree) readActive(ctx context.Context, window chat.Span, way direction, into *collector) error {
	if window.First > window.Last || into.beyond != nil {
		return nil
	}
	starts := chat.Span{First: t.Ref, Last: window.Last}
	if way == forward {
		// The window may open in the middle of a span.
		before, err := t.tx.ActiveSpans(ctx, chat.Span{First: t.Ref, Last: window.First}, true, 1)
		if err != nil {
			return err
		}
		if len(before) > 0 {
			starts.First = before[0].First
		}
	}
	for into.beyond == nil {
		step := max(into.wanted(), 16)
		spans, err := t.tx.ActiveSpans(ctx, starts, bool(way), step)
		if err != nil {
			return err
		}
		if err := t.readSpans(ctx, spans, window, way, into); err != nil || len(spans) < step {
			return err
		}
		if last := spans[step-1]; way == backward {
			starts.Last = last.First - 1
		} else {
			starts.First = last.First + 1
		}
	}
	return nil
}

// readSpans reads a long span as a range, and short ones together by their refs.
func (t *tree) readSpans(ctx context.Context, spans []chat.Span, window chat.Span, way direction, into *collector) error {
	scan := func(span chat.Span, refs []chat.Ref) error {
		if into.beyond != nil || (len(refs) == 0 && span.First == 0) {
			return nil
		}
		return t.tx.ScanMessages(ctx, repository.MessageScan{Span: span, Refs: refs, Role: into.role, NewestFirst: bool(way), Limit: into.wanted()}, into.take)
	}
	var refs []chat.Ref
	for _, span := range spans {
		span = chat.Span{First: max(span.First, window.First), Last: min(span.Last, window.Last)}
		long := len(spans) == 1 || span.Last-span.First >= 16
		for ref := span.First; !long && ref <= span.Last; ref++ {
			refs = append(refs, ref)
		}
		if long || len(refs) >= into.wanted() {
			if err := scan(chat.Span{}, refs); err != nil {
				return err
			}
			refs = refs[:0]
		}
		if long && span.First <= span.Last {
			if err := scan(span, nil); err != nil {
				return err
			}
		}
		if into.beyond != nil {
			return nil
		}
	}
	return scan(chat.Span{}, refs)
}
