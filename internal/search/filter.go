package search

import (
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Filter narrows a search. Each condition that is set must hold, so one that
// only messages can meet, such as Role, leaves only messages.
type Filter struct {
	// In lists the kinds to search; none means all.
	In             []chat.Kind
	ConversationID string
	// Except, if not zero, leaves out a conversation and its messages.
	Except chat.Ref
	// Namespaces includes those below them. A message is in its conversation's.
	Namespaces   []string
	Metadata     map[string]string
	Since, Until chat.Time
	MinScore     float64

	Role   chat.Role
	Author string

	// An entry must have one of Kinds, one of Categories and all of Tags.
	Kinds, Categories, Tags []string
	Source                  string
	MinImportance           float64
	// Entry, if not nil, must accept an entry.
	Entry func(*chat.Entry) bool
	// Literal takes entries as they are stored: none hides another, and none is shared.
	Literal bool
}

// sieve is a Filter made ready for one snapshot.
type sieve struct {
	Filter
	kinds [chat.KindMessage + 1]bool
	// homes, if not nil, holds the conversations in Namespaces.
	homes map[chat.Ref]bool
	// conversation is the span of ConversationID, and used is its attachments.
	conversation chat.Span
	used         []chat.Ref
}

func newSieve(ctx context.Context, tx *repository.Tx, f Filter) (*sieve, error) {
	s := &sieve{Filter: f}
	onlyMessages := f.Role != "" || f.Author != ""
	onlyEntries := len(f.Kinds)+len(f.Categories)+len(f.Tags) > 0 || f.Source != "" || f.MinImportance > 0
	for kind := range loaders {
		s.kinds[kind] = (len(f.In) == 0 || slices.Contains(f.In, kind)) &&
			(!onlyMessages || kind == chat.KindMessage) && (!onlyEntries || kind == chat.KindEntry) &&
			(len(f.Namespaces) == 0 || kind != chat.KindAttachment)
	}
	if f.ConversationID == "" {
		return s, nil
	}
	c, err := tx.Conversation(ctx, f.ConversationID)
	if chat.IsNotFound(err) {
		clear(s.kinds[:])
		return s, nil
	} else if err != nil {
		return nil, err
	}
	s.conversation = c.Ref.Whole()
	s.used, err = tx.AttachmentsUsedIn(ctx, s.conversation)
	return s, err
}

// narrow spares the reading of more rows in other namespaces. It costs a row for each conversation, so it waits until some were read in vain.
func (s *sieve) narrow(ctx context.Context, tx *repository.Tx) error {
	if len(s.Namespaces) == 0 || s.homes != nil || (!s.kinds[chat.KindMessage] && !s.kinds[chat.KindConversation]) {
		return nil
	}
	s.homes = map[chat.Ref]bool{}
	return tx.ScanConversationNamespaces(ctx, func(ref chat.Ref, namespace string) {
		if s.inNamespaces(namespace) {
			s.homes[ref] = true
		}
	})
}

// admits rules out what it can from the index alone.
func (s *sieve) admits(doc docInfo) bool {
	return (s.Since == 0 || doc.seconds >= secondsOf(s.Since)) && (s.Until == 0 || doc.seconds <= secondsOf(s.Until)) && s.admitsRef(doc.ref)
}

func (s *sieve) admitsRef(ref chat.Ref) bool {
	kind := ref.Kind()
	switch {
	case !s.kinds[kind], s.Except != 0 && s.Except.Whole().Holds(ref):
		return false
	case ref > 0 && s.homes != nil && !s.homes[ref.At(0)]:
		return false
	case s.ConversationID == "" || kind == chat.KindEntry:
		return true
	case kind == chat.KindAttachment:
		return slices.Contains(s.used, ref)
	}
	return s.conversation.Holds(ref)
}

// accepts decides on an admitted document's row. home is a message's live conversation.
func (s *sieve) accepts(d *document, home *chat.Conversation) bool {
	if !d.time.Within(s.Since, s.Until) {
		return false
	}
	switch {
	case d.message != nil:
		body := d.message.Body
		return home != nil && s.inNamespaces(home.Namespace) && chat.HasMembers(body.Metadata(), s.Metadata) &&
			(s.Role == "" || s.Role == body.Role()) && (s.Author == "" || s.Author == body.Author())
	case d.conversation != nil:
		// A title that only quotes a message would be the same hit again.
		return (!d.conversation.TitleQuotes || !s.kinds[chat.KindMessage]) && s.inNamespaces(d.conversation.Namespace) && chat.HasMembers(d.conversation.Metadata, s.Metadata)
	case d.entry != nil:
		return s.acceptsEntry(d.entry)
	}
	return chat.HasMembers(d.attachment.Metadata, s.Metadata)
}

func (s *sieve) acceptsEntry(e *chat.Entry) bool {
	oneOf := func(wanted []string, value string) bool { return len(wanted) == 0 || slices.Contains(wanted, value) }
	lacksTag := slices.ContainsFunc(s.Tags, func(tag string) bool { return !slices.Contains(e.Tags, tag) })
	cited := s.ConversationID == "" || slices.ContainsFunc(e.Sources, func(source chat.Source) bool { return s.conversation.Holds(source.Ref) })
	return cited && !lacksTag && s.inNamespaces(e.Namespace) && chat.HasMembers(e.Metadata, s.Metadata) &&
		oneOf(s.Kinds, e.Kind) && oneOf(s.Categories, e.Category) && (s.Source == "" || s.Source == e.Source) && e.Importance >= s.MinImportance &&
		(s.Entry == nil || s.Entry(e))
}

func (s *sieve) inNamespaces(namespace string) bool {
	return len(s.Namespaces) == 0 || slices.ContainsFunc(s.Namespaces, func(ancestor string) bool { return chat.InNamespace(namespace, ancestor) })
}
