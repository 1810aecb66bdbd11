// Package conversations keeps conversations and their trees of messages.
package conversations

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/text"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// Service keeps users' conversations.
type Service struct {
	store  *repository.Store
	files  *attachments.Service
	memory *namespaces.Service
	limits chat.Limits
}

// New returns the service.
func New(store *repository.Store, files *attachments.Service, memory *namespaces.Service, limits chat.Limits) *Service {
	return &Service{store: store, files: files, memory: memory, limits: limits}
}

// Draft is a conversation that has not been stored yet.
type Draft struct {
	ID        chat.Optional[chat.ID] `json:"id"`
	Title     string                 `json:"title"`
	Namespace chat.Optional[string]  `json:"namespace"`
	Pinned    bool                   `json:"pinned"`
	Archived  bool                   `json:"archived"`
	Metadata  chat.JSON              `json:"metadata"`
	TTL       chat.Duration          `json:"ttl"`
	Extract   chat.Optional[bool]    `json:"extract"`
}

// Patch is a merge patch of a conversation.
type Patch struct {
	Title    chat.Optional[string]        `json:"title"`
	Pinned   chat.Optional[bool]          `json:"pinned"`
	Archived chat.Optional[bool]          `json:"archived"`
	Metadata chat.Optional[chat.JSON]     `json:"metadata"`
	LeafID   chat.Optional[chat.ID]       `json:"leaf_id"`
	TTL      chat.Optional[chat.Duration] `json:"ttl"`
	Extract  chat.Optional[bool]          `json:"extract"`
	// ReplaceMetadata takes Metadata as a whole, not as a patch.
	ReplaceMetadata bool `json:"-"`
}

func (s *Service) fromDraft(d Draft) (chat.Conversation, error) {
	c := chat.Conversation{
		ID: string(d.ID.Value), Title: d.Title, TitleFinal: d.Title != "", Namespace: d.Namespace.Value,
		Pinned: d.Pinned, Archived: d.Archived, Metadata: d.Metadata, TTL: d.TTL, Extract: true,
	}
	d.Extract.Patch(&c.Extract, true)
	if !d.ID.Given() {
		c.ID = chat.NewID("conv")
	}
	if !d.Namespace.Given() {
		c.Namespace = chat.DefaultNamespace
	}
	return c, cmp.Or(chat.CheckID("id", c.ID), chat.CheckNamespace("namespace", c.Namespace), s.checkFields(c.Title, c.Metadata))
}

func (s *Service) checkFields(title string, metadata chat.JSON) error {
	return cmp.Or(chat.CheckSize("title", len(title), chat.MaxTitleBytes), chat.CheckObject("metadata", metadata, s.limits.MetadataBytes))
}

// Create stores a conversation. If its id is in use, it returns that one unchanged.
func (s *Service) Create(ctx context.Context, scope chat.Scope, draft Draft, expect chat.Precondition) (saved chat.Saved[chat.Conversation], err error) {
	fresh, err := s.fromDraft(draft)
	if err != nil {
		return saved, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (saved chat.Saved[chat.Conversation], err error) {
		if saved, err = findOrCreate(ctx, tx, fresh); err != nil {
			return saved, err
		}
		tx.Mention(saved.Value.Ref, saved.Value.Previewed)
		if saved.Created {
			return saved, expect.Check("conversation", 0)
		}
		return saved, expect.Check("conversation", saved.Value.Revision)
	})
}

func findOrCreate(ctx context.Context, tx *repository.Tx, c chat.Conversation) (chat.Saved[chat.Conversation], error) {
	if found, err := tx.Conversation(ctx, c.ID); !chat.IsNotFound(err) {
		return chat.Saved[chat.Conversation]{Value: found}, err
	}
	expired, err := tx.DoomedConversations(ctx, c.ID, 1)
	if err == nil && len(expired) > 0 {
		err = hide(ctx, tx, expired[0])
	}
	if err != nil {
		return chat.Saved[chat.Conversation]{}, err
	}
	c.CreatedAt = cmp.Or(c.CreatedAt, tx.Now())
	c.UpdatedAt, c.ExpiresAt = c.CreatedAt, tx.Now().Deadline(c.TTL)
	c.Revision, c.Turn, c.Metadata = 1, tx.LastEvent()+1, chat.OrEmptyObject(c.Metadata)
	err = tx.InsertConversation(ctx, &c, foldedTitle(&c))
	emit(tx, chat.ConversationCreated, &c)
	return chat.Saved[chat.Conversation]{Value: c, Created: true}, err
}

func emit(tx *repository.Tx, kind chat.EventType, c *chat.Conversation) {
	tx.Emit(chat.Event{Type: kind, Ref: c.Ref, ConversationID: c.ID, Size: int64(len(c.Title))})
}

// Get returns a conversation, without its messages.
func (s *Service) Get(ctx context.Context, scope chat.Scope, id string) (chat.Conversation, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Conversation, error) { return tx.Conversation(ctx, id) })
}

// List returns a page of conversations. Each word of titleQuery must be
// somewhere in the title, whatever its case and accents.
func (s *Service) List(ctx context.Context, scope chat.Scope, titleQuery string, filter chat.ConversationFilter, paging chat.Paging) (page chat.Page[chat.Conversation], err error) {
	if err := chat.CheckSize("q", len(titleQuery), s.limits.QueryBytes); err != nil {
		return page, err
	}
	filter.TitleWords = strings.Fields(text.FoldLine(titleQuery))
	if len(filter.TitleWords) == 0 && strings.TrimSpace(titleQuery) != "" {
		return page, nil
	}
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[chat.Conversation], error) {
		return tx.Conversations(ctx, filter, paging)
	})
}

// Update applies a patch. One that changes nothing leaves the revision as it is.
func (s *Service) Update(ctx context.Context, scope chat.Scope, id string, patch Patch, expect chat.Precondition) (chat.Conversation, error) {
	if err := s.checkFields(patch.Title.Value, patch.Metadata.Value); err != nil {
		return chat.Conversation{}, err
	}
	if patch.LeafID.Set {
		if err := chat.CheckID("leaf_id", string(patch.LeafID.Value)); err != nil {
			return chat.Conversation{}, err
		}
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Conversation, error) {
		t, err := openTree(ctx, tx, id)
		if err != nil {
			return chat.Conversation{}, err
		}
		if err := expect.Check("conversation", t.Revision); err != nil {
			return chat.Conversation{}, err
		}
		old := t.Conversation
		if err := s.applyPatch(ctx, t, patch); err != nil || !differs(&old, &t.Conversation) {
			return old, err
		}
		if err := saveChanged(ctx, tx, &t.Conversation); err != nil {
			return old, err
		}
		err = t.save(ctx)
		return t.Conversation, err
	})
}

func saveChanged(ctx context.Context, tx *repository.Tx, c *chat.Conversation) error {
	c.Revision, c.UpdatedAt = c.Revision+1, tx.Now()
	emit(tx, chat.ConversationUpdated, c)
	return tx.SaveConversation(ctx, c, foldedTitle(c))
}

func foldedTitle(c *chat.Conversation) string { return text.FoldLine(c.Title) }

func (s *Service) applyPatch(ctx context.Context, t *tree, patch Patch) error {
	patch.Title.Patch(&t.Title, "")
	if patch.Title.Set {
		t.TitleFinal, t.TitleFrom, t.TitleQuotes = !patch.Title.Null, 0, false
	}
	patch.Extract.Patch(&t.Extract, true)
	patch.Pinned.Patch(&t.Pinned, false)
	patch.Archived.Patch(&t.Archived, false)
	if patch.ReplaceMetadata && patch.Metadata.Set {
		t.Metadata = chat.OrEmptyObject(patch.Metadata.Value)
	} else {
		t.Metadata = chat.OrEmptyObject(chat.PatchObject(t.Metadata, patch.Metadata))
	}
	if patch.TTL.Set {
		t.TTL = patch.TTL.Value
		// An imported conversation can date from before 1970, where no deadline can lie.
		t.ExpiresAt = max(t.ActiveAt(), 1).Deadline(t.TTL)
	}
	if err := s.checkFields(t.Title, t.Metadata); err != nil || !patch.LeafID.Set {
		return err
	}
	chosen, err := t.named(ctx, "leaf_id", string(patch.LeafID.Value))
	if err != nil {
		return err
	}
	return t.activateBelow(ctx, chosen.Ref)
}

func differs(a, b *chat.Conversation) bool {
	return a.Title != b.Title || a.TitleFinal != b.TitleFinal || a.TitleFrom != b.TitleFrom || a.Extract != b.Extract || a.Pinned != b.Pinned || a.Archived != b.Archived ||
		a.Leaf != b.Leaf || a.TTL != b.TTL || a.ExpiresAt != b.ExpiresAt || !bytes.Equal(a.Metadata, b.Metadata)
}
