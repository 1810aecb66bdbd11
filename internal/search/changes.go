package search

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
)

// A backlog is read in steps of this many events, or bytes of text. A query
// takes in one step's worth by itself.
const (
	stepEvents = 4096
	stepBytes  = 8 << 20
)

// changes is what a stretch of events means for the index.
type changes struct {
	// fresh is the documents that must be read from their rows.
	fresh map[chat.Ref]struct{}
	// stale is where segments may hold documents that have changed or gone.
	stale []chat.Span
	size  int64
	// through is the seq of the last event that was taken in.
	through int64
}

// changesOf applies events to the tail, stopping early if they bring too much
// text. A message that is streaming changes without an event.
func changesOf(tail []chat.Ref, events []chat.Event, streaming []chat.Stream) changes {
	c := changes{fresh: make(map[chat.Ref]struct{}, len(tail)+len(events)/2)}
	for _, ref := range tail {
		c.fresh[ref] = struct{}{}
	}
	for i := range events {
		if c.size > stepBytes && (events[i].Type != chat.MessageCompleted || events[i].Streamed) {
			break
		}
		c.apply(&events[i])
	}
	for _, stream := range streaming {
		c.change(stream.Message, 0)
	}
	slices.SortFunc(c.stale, func(a, b chat.Span) int { return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(b.Last, a.Last)) })
	// Spans are apart, equal or nested, so this leaves them apart.
	var end chat.Ref
	first := true
	c.stale = slices.DeleteFunc(c.stale, func(span chat.Span) bool {
		if !first && span.Last <= end {
			return true
		}
		first, end = false, span.Last
		return false
	})
	return c
}

func (c *changes) apply(event *chat.Event) {
	c.through = event.Seq
	switch event.Type {
	case chat.MessageCompleted:
		if event.Streamed {
			c.change(event.Ref, event.Size)
		}
	case chat.MessageCreated, chat.ConversationCreated, chat.AttachmentCreated:
		c.fresh[event.Ref], c.size = struct{}{}, c.size+event.Size
	case chat.MessageUpdated, chat.ConversationUpdated, chat.EntryCreated, chat.EntryUpdated, chat.AttachmentUpdated:
		// An entry is created again under its old ref after it has expired.
		c.change(event.Ref, event.Size)
	case chat.ConversationDeleted:
		whole := event.Ref.Whole()
		maps.DeleteFunc(c.fresh, func(ref chat.Ref, _ struct{}) bool { return whole.Holds(ref) })
		c.stale = append(c.stale, whole)
	case chat.MessageDeleted, chat.EntryRemoved, chat.EntryLapsed, chat.EntryPurged, chat.EntryWasHidden, chat.AttachmentDeleted:
		delete(c.fresh, event.Ref)
		c.stale = append(c.stale, event.Ref.Only())
	}
}

func (c *changes) change(ref chat.Ref, size int64) {
	c.fresh[ref], c.size, c.stale = struct{}{}, c.size+size, append(c.stale, ref.Only())
}

func (c *changes) refs() []chat.Ref { return slices.Sorted(maps.Keys(c.fresh)) }

// isStale reports whether a segment's copy of a document must be ignored.
func (c *changes) isStale(ref chat.Ref) bool {
	i, _ := slices.BinarySearchFunc(c.stale, ref, func(span chat.Span, ref chat.Ref) int { return cmp.Compare(span.Last, ref) })
	return i < len(c.stale) && c.stale[i].Holds(ref)
}
