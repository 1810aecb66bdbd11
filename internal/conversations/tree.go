package conversations

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

const (
	previewLength = 160
	// previewReach is how far back from the leaf a preview is looked for.
	previewReach = 20
)

// tree is a conversation within a transaction.
//
// Its shape is stored as runs (see repository.Run), so any branch is a few
// spans of seqs, and the active branch's spans are marked. Reading a page then
// costs the page's length, and switching branch costs the number of forks
// between the two leaves.
type tree struct {
	chat.Conversation
	tx *repository.Tx
	// stalePreview is set when the preview must be looked for again.
	stalePreview bool
	// turned, if not zero, is the ref from which messages may have left or joined the active branch.
	turned chat.Ref
}

func openTree(ctx context.Context, tx *repository.Tx, id string) (*tree, error) {
	conversation, err := tx.Conversation(ctx, id)
	return &tree{Conversation: conversation, tx: tx}, err
}

// named returns the message that a field of a request refers to.
func (t *tree) named(ctx context.Context, field, id string) (repository.Node, error) {
	found, err := t.tx.NodesNamed(ctx, t.Ref, []string{id})
	if err == nil && len(found) == 0 {
		err = unknownMessage(field, id)
	}
	if err != nil {
		return repository.Node{}, err
	}
	return found[0], nil
}

func unknownMessage(field, id string) error {
	return chat.FieldErrorf(chat.CodeRejected, field, "there is no message %q in this conversation; store it first, or check the id", id)
}

// grow gives a new child of parent its ref. If active, it becomes the leaf.
func (t *tree) grow(ctx context.Context, parent chat.Ref, id string, active bool) (chat.Ref, error) {
	if t.Last.Seq() == chat.MaxSeq {
		return 0, chat.Errorf(chat.CodeQuotaExceeded, "the conversation has had %d messages, which is the most; start another", chat.MaxSeq)
	}
	ref, isFirst, continues := t.Last+1, t.Last == t.Ref, parent == t.Last
	t.Last, t.MessageCount, t.Branched = ref, t.MessageCount+1, t.Branched || !continues
	if isFirst || !continues {
		run := repository.Run{First: ref, Parent: parent}
		if isFirst && active {
			run.ActiveSeq = chat.MaxSeq
		}
		if err := t.tx.InsertRun(ctx, run); err != nil {
			return 0, err
		}
	}
	switch {
	case !active:
		return ref, nil
	case continues && parent == t.Leaf:
		t.Leaf, t.LeafID = ref, chat.Nullable(id)
		return ref, nil
	}
	return ref, t.activate(ctx, ref, id)
}

// climb returns the spans from a message up to and including the first run
// that is on the active branch, newest first. joined is false if none is.
func (t *tree) climb(ctx context.Context, from chat.Ref) (spans []chat.Span, joined bool, err error) {
	for from != t.Ref && !joined {
		run, err := t.tx.RunOf(ctx, from)
		if err != nil {
			return nil, false, err
		}
		spans = append(spans, chat.Span{First: run.First, Last: from})
		from, joined = run.Parent, run.ActiveSeq != 0
	}
	return spans, joined, nil
}

// activate makes a message the leaf; the conversation's own ref stands for none.
func (t *tree) activate(ctx context.Context, leaf chat.Ref, id string) error {
	spans, joined, err := t.climb(ctx, leaf)
	if err != nil {
		return err
	}
	kept := t.Ref
	if joined {
		kept = spans[len(spans)-1].First
	}
	if err := t.tx.DeactivateRuns(ctx, kept); err != nil {
		return err
	}
	for i, span := range spans {
		if i == 0 {
			span.Last = span.Last.At(chat.MaxSeq) // Left open, it needs no write as the leaf moves on.
		}
		if err := t.tx.ActivateRun(ctx, span); err != nil {
			return err
		}
	}
	t.Leaf, t.LeafID, t.stalePreview, t.turned = leaf, chat.Nullable(id), true, min(cmp.Or(t.turned, kept), kept)
	return nil
}

// activateBelow makes the newest message in top's subtree the leaf.
func (t *tree) activateBelow(ctx context.Context, top chat.Ref) error {
	leaf, err := t.newestBelow(ctx, top)
	if err != nil {
		return err
	}
	return t.activate(ctx, leaf.Ref, leaf.ID)
}

// newestBelow returns the newest message in top's subtree. Of an empty
// conversation it returns a node with the conversation's ref.
func (t *tree) newestBelow(ctx context.Context, top chat.Ref) (repository.Node, error) {
	spans, err := t.subtree(ctx, top)
	if err != nil {
		return repository.Node{}, err
	}
	for _, span := range slices.Backward(spans) {
		newest, err := t.tx.NewestNodes(ctx, span, 1)
		if err != nil {
			return repository.Node{}, err
		}
		if len(newest) > 0 {
			return newest[0], nil
		}
	}
	return repository.Node{Ref: t.Ref}, nil
}

// subtree returns the spans that hold top and all below it, oldest first.
func (t *tree) subtree(ctx context.Context, top chat.Ref) ([]chat.Span, error) {
	spans := []chat.Span{{First: top, Last: t.Last}}
	if top == t.Ref || !t.Branched {
		return spans, nil
	}
	runs, err := t.tx.RunsAfter(ctx, top)
	for _, run := range runs {
		last := &spans[len(spans)-1]
		last.Last = min(last.Last, run.First-1)
		place := sort.Search(len(spans), func(i int) bool { return spans[i].Last >= run.Parent })
		if place < len(spans) && spans[place].Holds(run.Parent) {
			spans = append(spans, chat.Span{First: run.First, Last: t.Last})
		}
	}
	return spans, err
}

// preview quotes a message in the conversation's preview, if people see it as chat.
func (t *tree) preview(ref chat.Ref, role chat.Role, content string) bool {
	if role != chat.RoleUser && role != chat.RoleAssistant {
		return false
	}
	words := strings.Fields(chat.Truncate(strings.TrimSpace(content), 2*previewLength))
	if len(words) == 0 {
		return false
	}
	t.Preview, t.Previewed, t.stalePreview = chat.Truncate(strings.Join(words, " "), previewLength), ref, false
	return true
}

// save stores what has changed about the tree. Its messages must be stored first.
func (t *tree) save(ctx context.Context) error {
	if t.stalePreview {
		t.Preview, t.Previewed, t.stalePreview = "", t.Ref, false
		recent := &collector{limit: previewReach, maxBytes: pageBytes}
		if err := t.read(ctx, t.activeBranch(), t.Ref.Whole(), backward, recent); err != nil {
			return err
		}
		for _, m := range recent.messages {
			if t.preview(m.Ref, m.Body.Role(), m.Body.Text()) {
				break
			}
		}
	}
	turned := t.turned
	if err := t.tx.SaveTree(ctx, &t.Conversation); err != nil || turned == 0 {
		return err
	}
	t.turned = 0
	return namespaces.FollowBranch(ctx, t.tx, chat.Span{First: turned, Last: t.Last})
}

func (t *tree) event(kind chat.EventType, ref chat.Ref, id string, role chat.Role, size int) chat.Event {
	return chat.Event{Type: kind, Ref: ref, ConversationID: t.ID, MessageID: id, Role: role, Size: int64(size), Private: !t.Extract}
}

func (t *tree) emit(kind chat.EventType, ref chat.Ref, id string, role chat.Role, size int) int64 {
	return t.tx.Emit(t.event(kind, ref, id, role, size))
}
