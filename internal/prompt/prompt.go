// Package prompt builds the context for a conversation's next prompt, within a budget of tokens.
package prompt

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/formats"
	"github.com/hansard-db/hansard/internal/search"
)

const (
	maxBudget = 10_000_000
	// turnsFirst is the percentage of what is left that recent turns take before anything is
	// recalled, or a long conversation would never recall anything. They also get what recall leaves.
	turnsFirst = 75

	recalledEntries  = 20
	recalledMessages = 8
	// A recalled message that has none of the question's words must score this.
	minBorrowedScore = 0.3
	// An entry that was found by its vector alone must score this.
	minNearScore = 0.2
)

// Service builds prompts.
type Service struct {
	conversations *conversations.Service
	search        *search.Service
	now           func() chat.Time
	limits        chat.Limits
}

// New returns the service.
func New(conversations *conversations.Service, search *search.Service, now func() chat.Time, limits chat.Limits) *Service {
	return &Service{conversations: conversations, search: search, now: now, limits: limits}
}

// Request says what a prompt is for, and how large it may be.
type Request struct {
	MaxTokens int                   `json:"max_tokens"`
	Query     chat.Optional[string] `json:"query"`
	LeafID    chat.ID               `json:"leaf_id"`
	Format    formats.Format        `json:"format"`
	// System takes the place of the system messages that the branch starts with.
	System     chat.Optional[string] `json:"system"`
	Namespaces []string              `json:"namespaces"`
}

func (r *Request) check(limits chat.Limits) error {
	if r.MaxTokens < 1 || r.MaxTokens > maxBudget {
		return chat.Invalid("max_tokens", "must be given, from 1 to %d", maxBudget)
	}
	if r.Format = cmp.Or(r.Format, formats.OpenAI); !slices.Contains([]formats.Format{formats.OpenAI, formats.Anthropic, formats.AISDK}, r.Format) {
		return chat.Invalid("format", "%q is not a choice; use openai, anthropic or ai-sdk", chat.Excerpt(string(r.Format)))
	}
	err := cmp.Or(chat.CheckLabel("leaf_id", string(r.LeafID)), limits.CheckBatch("namespaces", len(r.Namespaces)),
		chat.CheckSize("query", len(r.Query.Value), limits.QueryBytes), chat.CheckSize("system", len(r.System.Value), limits.MessageBytes))
	for i := 0; err == nil && i < len(r.Namespaces); i++ {
		err = chat.CheckNamespace(fmt.Sprintf("namespaces[%d]", i), r.Namespaces[i])
	}
	return err
}

// Prompt is messages that can be sent to a model, and what went into them.
type Prompt struct {
	formats.History
	Tokens   int
	Summary  string
	Entries  []*chat.Entry
	Recalled []*chat.Message
}

// draft is a prompt while its budget is being spent.
type draft struct {
	Request
	Prompt
	now                         chat.Time
	left                        int
	system                      string
	standing, summary, recalled fence
	turns                       *turns
}

// Build spends a budget in order of right: the system text and the newest
// turn, pinned entries, insights, recent turns, the summary of older ones, relevant entries, and relevant
// messages from other conversations.
func (s *Service) Build(ctx context.Context, scope chat.Scope, id string, request Request) (Prompt, error) {
	if err := request.check(s.limits); err != nil {
		return Prompt{}, err
	}
	conversation, err := s.conversations.Get(ctx, scope, id)
	if err != nil {
		return Prompt{}, err
	}
	b, err := s.readBranch(ctx, scope, id, string(request.LeafID), request.MaxTokens)
	if chat.IsNotFound(err) && request.LeafID != "" {
		return Prompt{}, chat.FieldErrorf(chat.CodeRejected, "leaf_id", "%v", err)
	} else if err != nil {
		return Prompt{}, err
	}
	if request.Namespaces == nil {
		request.Namespaces = []string{conversation.Namespace}
	}
	d := &draft{
		Request: request, now: s.now(), standing: fence{heading: standingHeading, tag: "memory"},
		summary: fence{heading: summaryHeading, tag: "summary"}, recalled: fence{heading: recalledHeading, tag: "recalled"},
	}
	if err := d.begin(&b); err != nil {
		return Prompt{}, err
	}
	if err := s.addStanding(ctx, scope, d); err != nil {
		return Prompt{}, err
	}
	d.left -= d.turns.takeMore(d.left * turnsFirst / 100)
	if err := s.addSummary(ctx, scope, d, &b, id); err != nil {
		return Prompt{}, err
	}
	if err := s.addRecalled(ctx, scope, d, &b, s.askFor(d, &b, &conversation)); err != nil {
		return Prompt{}, err
	}
	d.left -= d.turns.takeMore(d.left)
	return d.finish(), nil
}

func (d *draft) begin(b *branch) error {
	var units []formats.Unit
	units, d.Files = formats.Units(b.recent, d.Format)
	m := meter{files: d.Files, limit: d.MaxTokens}
	d.turns, d.system = newTurns(units, m), b.preamble
	needed := replyTokens + d.turns.takeNewest()
	if d.System.Patch(&d.system, d.system); d.system != "" {
		needed += m.unit(formats.Note("system", d.system, d.Format, false))
	}
	if d.left = d.MaxTokens - needed; d.left < 0 {
		return chat.FieldErrorf(chat.CodeRejected, "max_tokens", "the system text and the newest turn alone need at least %d tokens; raise it, or shorten them", needed)
	}
	return nil
}

func (s *Service) addStanding(ctx context.Context, scope chat.Scope, d *draft) error {
	if len(d.Namespaces) == 0 {
		return nil
	}
	entries, err := s.search.Standing(ctx, scope, d.Namespaces)
	for _, entry := range entries {
		if d.standing.addEntry(entry, d.now, &d.left) {
			d.Entries = append(d.Entries, entry)
		}
	}
	return err
}

func (s *Service) askFor(d *draft, b *branch, c *chat.Conversation) search.Ask {
	ask := search.Ask{Filter: search.Filter{Namespaces: d.Namespaces, Except: c.Ref}, Query: d.Query.Value}
	if question := b.question(); question != nil && !d.Query.Given() {
		ask.Query, ask.Withheld = chat.Truncate(question.Body.Text(), int(s.limits.QueryBytes/4)), c.Withholds(question.Ref)
	}
	return ask
}

func (s *Service) addRecalled(ctx context.Context, scope chat.Scope, d *draft, b *branch, ask search.Ask) error {
	if len(d.Namespaces) == 0 || strings.TrimSpace(ask.Query) == "" {
		return nil
	}
	ask.In, ask.Limit = []chat.Kind{chat.KindEntry}, recalledEntries
	entries, err := s.search.Recall(ctx, scope, ask)
	if err != nil {
		return err
	}
	var used []search.Hit
	for _, hit := range entries.Items {
		known := slices.ContainsFunc(d.Entries, func(e *chat.Entry) bool { return e.Ref == hit.Entry.Ref })
		telling := hit.Explanation.Words > 0 || hit.Explanation.InPeriod > 0 || hit.Score >= minNearScore
		if !known && telling && d.recalled.addEntry(hit.Entry, d.now, &d.left) {
			d.Entries, known = append(d.Entries, hit.Entry), true
		}
		if known {
			used = append(used, hit)
		}
	}
	s.search.CountAccesses(scope, used)
	ask.In, ask.Limit = []chat.Kind{chat.KindMessage}, 2*recalledMessages
	messages, err := s.search.Recall(ctx, scope, ask)
	for _, hit := range messages.Items {
		role := hit.Message.Body.Role()
		telling := (role == chat.RoleUser || role == chat.RoleAssistant) && (len(hit.Highlights) > 0 || hit.Score >= minBorrowedScore)
		// A fork holds copies of its source's messages.
		isCopy := func(m chat.Message) bool { return m.ID == hit.Message.ID && m.Body.Text() == hit.Message.Body.Text() }
		fresh := !hit.Abandoned && !slices.ContainsFunc(b.recent, isCopy) && !slices.ContainsFunc(d.Recalled, func(m *chat.Message) bool { return isCopy(*m) })
		if telling && fresh && len(d.Recalled) < recalledMessages && d.recalled.addMessage(hit, d.now, &d.left) {
			d.Recalled = append(d.Recalled, hit.Message)
		}
	}
	return err
}

// finish puts what changes least first, so that providers' prompt caches hit.
func (d *draft) finish() Prompt {
	var units []formats.Unit
	if text := strings.TrimSpace(d.system + "\n\n" + d.standing.String()); text != "" {
		units = append(units, formats.Note("system", text, d.Format, false))
	}
	if d.Summary != "" {
		units = append(units, formats.Note("summary", d.summary.String(), d.Format, false))
	}
	earlier, newest := d.turns.split()
	if units = append(units, earlier...); len(d.recalled.lines) > 0 {
		units = append(units, formats.Note("recalled", d.recalled.String(), d.Format, true))
	}
	var system []string
	for _, u := range append(units, newest...) {
		if d.Messages = append(d.Messages, u.Messages...); u.System != "" {
			system = append(system, u.System)
		}
	}
	d.History.System, d.Tokens = strings.Join(system, "\n\n"), d.MaxTokens-d.left
	return d.Prompt
}
