package namespaces

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/text"
	"github.com/hansard-db/hansard/repository"
)

const defaultBriefingTokens, maxBriefingTokens = 2000, 1_000_000

// BriefingRequest asks where a namespace's work stands.
type BriefingRequest struct {
	MaxTokens chat.Optional[int] `json:"max_tokens"`
	// Actor is whose task comes first, and for whom others are ready. It defaults to the user.
	Actor  chat.ID `json:"actor"`
	Freeze bool    `json:"freeze"`
}

// Brief returns a briefing. It depends on nothing but what is stored, and on which entries have expired or faded.
func (s *Service) Brief(ctx context.Context, scope chat.Scope, namespace string, request BriefingRequest) (b chat.Briefing, err error) {
	budget := defaultBriefingTokens
	if request.MaxTokens.Patch(&budget, budget); budget < 1 || budget > maxBriefingTokens {
		return b, chat.Invalid("max_tokens", "must be from 1 to %d", maxBriefingTokens)
	}
	if err := chat.CheckLabel("actor", string(request.Actor)); err != nil {
		return b, err
	}
	// Counting tokens is too slow for the writer's turn, so a freeze checks there that nothing was erased meanwhile.
	for {
		sections, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]section, error) {
			return survey(ctx, tx, namespace, cmp.Or(string(request.Actor), scope.Actor, scope.User))
		})
		if err != nil {
			return b, err
		}
		if b = compose(namespace, sections, budget); !request.Freeze {
			return b, nil
		}
		if frozen, err := s.freeze(ctx, scope, namespace, b); err != nil || frozen.ID != "" {
			return frozen, err
		}
	}
}

func briefingOf(content string, quotes []chat.Quoted) chat.Briefing {
	return chat.Briefing{Text: content, Tokens: text.Tokens(content, len(content)), Hash: fmt.Sprintf("%x", sha256.Sum256([]byte(content))), Quotes: quotes}
}

// freeze returns nothing if something that the briefing quotes has gone.
func (s *Service) freeze(ctx context.Context, scope chat.Scope, namespace string, b chat.Briefing) (chat.Briefing, error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (none chat.Briefing, err error) {
		if stands, err := tx.Stands(ctx, b.Quotes); err != nil || !stands {
			tx.NotYetAnswered()
			return none, err
		}
		n, err := Ensure(ctx, tx, namespace)
		if err != nil {
			return none, err
		}
		b.ID, b.CreatedAt = chat.Nullable(chat.NewID("brief")), tx.Now()
		err = tx.InsertBriefing(ctx, n.Row, &b)
		tx.Mention(b.Ref)
		return b, err
	})
}

// Briefing returns a frozen briefing of a namespace, or of one of its parents.
func (s *Service) Briefing(ctx context.Context, scope chat.Scope, namespace, id string) (chat.Briefing, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (b chat.Briefing, err error) {
		for _, home := range withParents(namespace) {
			if b, err = tx.Briefing(ctx, home, id); !chat.IsNotFound(err) {
				break
			}
		}
		return b, err
	})
}

// DeleteBriefing destroys a frozen briefing.
func (s *Service) DeleteBriefing(ctx context.Context, scope chat.Scope, namespace, id string) error {
	return s.store.Update(ctx, scope, func(tx *repository.Tx) error {
		b, err := tx.Briefing(ctx, namespace, id)
		if err != nil {
			return err
		}
		return tx.DeleteBriefings(ctx, b.Ref)
	})
}

// KeptBriefing is a frozen briefing in an export. Its JSON form is stored.
type KeptBriefing struct {
	Namespace string `json:"namespace"`
	chat.Briefing
	Quotes []repository.QuotedName `json:"quotes"`
}

// RestoreBriefing freezes an export's briefing again, unless it is there or something that it quotes is not.
func (s *Service) RestoreBriefing(ctx context.Context, tx *repository.Tx, k KeptBriefing) error {
	err := cmp.Or(chat.CheckNamespace("namespace", k.Namespace), chat.CheckID("id", string(k.ID)), chat.CheckLabel("hash", k.Hash),
		chat.CheckSize("text", len(k.Text), s.limits.BodyBytes), s.limits.CheckBatch("quotes", len(k.Quotes)))
	if err != nil {
		return err
	}
	if _, err := tx.Briefing(ctx, k.Namespace, string(k.ID)); !chat.IsNotFound(err) {
		return err
	}
	seen := map[chat.Ref]bool{}
	for _, name := range k.Quotes {
		quoted, err := findQuoted(ctx, tx, name)
		if chat.IsNotFound(err) {
			return nil
		} else if err != nil {
			return err
		}
		if !seen[quoted.Ref] {
			k.Briefing.Quotes, seen[quoted.Ref] = append(k.Briefing.Quotes, quoted), true
		}
	}
	n, err := Ensure(ctx, tx, k.Namespace)
	if err != nil {
		return err
	}
	return tx.InsertBriefing(ctx, n.Row, &k.Briefing)
}

func findQuoted(ctx context.Context, tx *repository.Tx, name repository.QuotedName) (chat.Quoted, error) {
	if err := cmp.Or(chat.CheckNamespace("quotes", name.Namespace), chat.CheckID("quotes", name.Key)); err != nil {
		return chat.Quoted{}, err
	}
	if name.Version == 0 {
		t, err := tx.Task(ctx, name.Namespace, name.Key)
		return chat.Quoted{Ref: t.Ref, NamespaceRow: t.NamespaceRow}, err
	}
	e, err := tx.EntryVersion(ctx, chat.EntryRef{Namespace: name.Namespace, Key: name.Key}, name.Version)
	return chat.Quoted{Ref: e.Ref, Version: e.Version, NamespaceRow: e.NamespaceRow}, err
}
