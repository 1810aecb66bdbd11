// Package curator reads conversations in the background, by rules or with a
// model: it learns from messages, and writes titles, summaries and episodes.
package curator

import (
	"context"
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/facts"
	"github.com/hansard-db/hansard/internal/llm"
	"github.com/hansard-db/hansard/internal/search"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// forgetCandidates is how many of the best-matching entries a request to forget is held against.
const forgetCandidates = 100

// Service curates.
type Service struct {
	store         *repository.Store
	memory        *namespaces.Service
	conversations *conversations.Service
	search        *search.Service
	limits        chat.Limits
	// model is nil without an endpoint.
	model *llm.Chat
	// setbacks holds the users whose last prompt got no usable answer.
	setbacks *lru.Cache[repository.UserID, setback]
}

// New returns the service. model may be nil.
func New(store *repository.Store, memory *namespaces.Service, c *conversations.Service, index *search.Service, model *llm.Chat, limits chat.Limits) *Service {
	s := &Service{store: store, memory: memory, conversations: c, search: index, model: model, limits: limits}
	s.setbacks, _ = lru.New[repository.UserID, setback](100_000)
	return s
}

// Propose puts a proposal through the gate. One that asks to forget something deletes what it describes.
func (s *Service) Propose(ctx context.Context, scope chat.Scope, namespace string, p namespaces.Proposal) (chat.Outcome, error) {
	request, ok := facts.Forgetting(p.Content.Value)
	if !ok || p.Key.Given() {
		return s.memory.Propose(ctx, scope, namespace, p)
	}
	found, err := s.nearest(ctx, scope, namespace, request.Content, forgetCandidates, true)
	if err != nil {
		return chat.Outcome{}, err
	}
	return s.memory.ProposeForgetting(ctx, scope, namespace, &p, request, refsOf(found))
}

// nearest returns the user's own entries of one namespace that best match a text.
func (s *Service) nearest(ctx context.Context, scope chat.Scope, namespace, text string, limit int, byWords bool) (entries []*chat.Entry, err error) {
	results, err := s.search.Recall(ctx, scope, search.Ask{
		Query: chat.Truncate(text, int(s.limits.QueryBytes/4)), Withheld: byWords, Limit: limit,
		Filter: search.Filter{In: []chat.Kind{chat.KindEntry}, Namespaces: []string{namespace}},
	})
	for _, hit := range results.Items {
		if !hit.Shared && hit.Entry.Namespace == namespace {
			entries = append(entries, hit.Entry)
		}
	}
	return entries, err
}

func refsOf(entries []*chat.Entry) []chat.Ref {
	refs := make([]chat.Ref, len(entries))
	for i, entry := range entries {
		refs[i] = entry.Ref
	}
	return refs
}

// ask puts a prompt to the model within the tenant's budget. It reserves the most that the prompt may take, and then settles.
func (s *Service) ask(ctx context.Context, scope chat.Scope, prompt llm.Prompt) (llm.Answer, error) {
	if err := s.model.Ready(); err != nil {
		return llm.Answer{}, err
	}
	now, promptTokens := s.store.Now(), int64(len(prompt.System)+len(prompt.User))/3
	reserve := promptTokens + int64(prompt.MaxTokens)
	if reserved, err := s.store.ReserveTokens(ctx, scope.Tenant, now.Date(), reserve); err != nil {
		return llm.Answer{}, err
	} else if !reserved {
		return llm.Answer{}, chat.Later{After: chat.Day - chat.Duration(now)%chat.Day}
	}
	answer, err := s.model.Ask(ctx, prompt)
	used := answer.Tokens
	if used == 0 && (err == nil || errors.Is(err, llm.ErrRefused)) {
		used = promptTokens + int64(len(answer.Text))/3
	}
	if failed := s.store.SettleTokens(context.WithoutCancel(ctx), scope.Tenant, now.Date(), min(used, 100*reserve)-reserve); failed != nil {
		return answer, failed
	}
	return answer, err
}
