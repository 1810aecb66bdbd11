package handlers

import (
	"cmp"
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/search"
	"github.com/hansard-db/hansard/namespaces"
)

func (g *agent) addMemoryTools() {
	addTool(g, "remember", adds, "Save one fact, preference, decision or lesson for later conversations. "+
		"Write it so that it is clear alone, months from now. To correct or update a memory, send the new text with its key; "+
		"the old text stays in its history. Saving the same text twice is harmless. Secrets are refused.", g.remember)
	addTool(g, "recall", reads, "Find what is known about something, in saved memories, past conversations and attached files. "+
		"Ask in plain words, with the names and terms that the answer is likely to hold. The best results come first; none means that nothing matched.", g.recall)
	addTool(g, "forget", destroys, "Delete one saved memory that is wrong or that the user wants gone. "+
		"Get its key and namespace from recall first. Past conversations are not changed.", g.forget)
}

type rememberInput struct {
	Content   string   `json:"content" jsonschema:"What to remember, in one or a few whole sentences."`
	Key       string   `json:"key,omitempty" jsonschema:"A stable name for the topic, such as decision/database. A memory with this key is replaced. Leave it out to add a new one."`
	Namespace string   `json:"namespace,omitempty" jsonschema:"Where to file it, as labels joined by dots, such as work.billing. Leave it out unless you were told one."`
	Kind      string   `json:"kind,omitempty" jsonschema:"fact, preference, decision, procedure, note, or insight for a rule about how to behave."`
	Tags      []string `json:"tags,omitempty" jsonschema:"Short labels to file it under."`
	Pinned    *bool    `json:"pinned,omitempty" jsonschema:"True puts it in every briefing and prompt. Use it rarely."`
	TTL       string   `json:"ttl,omitempty" jsonschema:"For what will stop being true: how long to keep it, such as 24h or 30d. A memory that is replaced keeps its own, unless you send 0 for ever."`
}

type rememberOutput struct {
	Op        string `json:"op" jsonschema:"add, update, or noop if it was known already."`
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	Version   int64  `json:"version"`
	Content   string `json:"content" jsonschema:"The memory as it now stands."`
	ExpiresAt string `json:"expires_at,omitempty" jsonschema:"When it will be forgotten, if ever."`
	Note      string `json:"note,omitempty"`
}

// given is absent for empty text, which is how an agent leaves an argument out.
func given[T ~string](text T) chat.Optional[T] { return chat.Optional[T]{Value: text, Set: text != ""} }

func (in rememberInput) proposal() (p namespaces.Proposal, err error) {
	p.Key, p.Content, p.Kind = given(chat.ID(in.Key)), chat.Some(in.Content), given(in.Kind)
	p.Tags = chat.Optional[[]string]{Value: in.Tags, Set: in.Tags != nil}
	if in.Pinned != nil {
		p.Pinned = chat.Some(*in.Pinned)
	}
	if p.TTL.Set = in.TTL != ""; p.TTL.Set {
		p.TTL.Value, err = chat.ParseDuration(in.TTL)
	}
	return p, chat.Within("ttl", err)
}

func (g *agent) remember(ctx context.Context, in rememberInput) (out rememberOutput, err error) {
	namespace, badNamespace := g.namespaceOr(in.Namespace)
	proposal, err := in.proposal()
	if err := cmp.Or(badNamespace, err); err != nil {
		return out, err
	}
	outcome, err := g.Memory.Propose(ctx, g.scope, namespace, proposal)
	if err != nil {
		return out, err
	}
	if outcome.Result == nil {
		return out, chat.Errorf(chat.CodeRejected, "it was not saved: %s", outcome.Reason)
	}
	e := outcome.Result
	out = rememberOutput{Op: string(outcome.Op), Namespace: e.Namespace, Key: e.Key, Version: e.Version, Content: e.Content}
	if e.ExpiresAt != 0 {
		out.ExpiresAt = stamp(e.ExpiresAt)
	}
	if in.Key != "" && in.Key != e.Key {
		out.Note = "It was known under another key, so yours was not used. To update it, send the key in this result."
	} else if proposal.TTL.Value != 0 && e.ExpiresAt == 0 {
		out.Note = "It was known as lasting, so the ttl was not used."
	}
	return out, nil
}

type recallInput struct {
	Query     string `json:"query" jsonschema:"A question or a few words."`
	Namespace string `json:"namespace,omitempty" jsonschema:"Look only in this namespace and those below it. Leave it out to look everywhere."`
	Limit     int    `json:"limit,omitempty" jsonschema:"How many results, 10 unless given. Fewer results may each be longer."`
}

type recallOutput struct {
	Results []recalled `json:"results"`
}

type recalled struct {
	Type      string  `json:"type" jsonschema:"memory, message or file."`
	Content   string  `json:"content"`
	Shortened bool    `json:"shortened,omitempty"`
	Time      string  `json:"time"`
	Score     float64 `json:"score" jsonschema:"From 0 to 1."`

	Namespace string `json:"namespace,omitempty"`
	Key       string `json:"key,omitempty"`
	Title     string `json:"title,omitempty" jsonschema:"The memory's title, the conversation's, or the file's name."`
	About     string `json:"about,omitempty" jsonschema:"The speaker that a memory is about."`
	Shared    bool   `json:"shared,omitempty" jsonschema:"The memory is the organisation's, and cannot be changed from here."`

	ConversationID string `json:"conversation_id,omitempty"`
	MessageID      string `json:"message_id,omitempty"`
	Speaker        string `json:"speaker,omitempty"`
}

func (g *agent) recall(ctx context.Context, in recallInput) (out recallOutput, err error) {
	ask := search.Ask{Query: in.Query, Filter: search.Filter{In: []chat.Kind{chat.KindEntry, chat.KindMessage, chat.KindAttachment}}}
	if ask.Limit, err = limitOr(in.Limit, defaultRecallLimit); err == nil && in.Namespace != "" {
		ask.Namespaces, err = []string{in.Namespace}, chat.CheckNamespace("namespace", in.Namespace)
	}
	if err != nil {
		return out, err
	}
	results, err := g.Search.Recall(ctx, g.scope, ask)
	g.Search.CountAccesses(g.scope, results.Items)
	out.Results = make([]recalled, len(results.Items))
	for i, hit := range results.Items {
		out.Results[i] = recalledOf(hit, sharers(ask.Limit, len(results.Items)))
	}
	return out, err
}

func recalledOf(hit search.Hit, among int) (r recalled) {
	switch m, e := hit.Message, hit.Entry; {
	case e != nil:
		r = recalled{Type: "memory", Content: e.Content, Time: stamp(e.UpdatedAt), Namespace: e.Namespace, Key: e.Key, Title: e.Title, About: e.Subject, Shared: hit.Shared}
	case m != nil:
		r = recalled{Type: "message", Content: m.Body.Text(), Time: stamp(m.CreatedAt), Title: hit.Title,
			ConversationID: m.ConversationID, MessageID: m.ID, Speaker: cmp.Or(m.Body.Author(), string(m.Body.Role()))}
	default:
		r = recalled{Type: "file", Content: hit.Snippet, Time: stamp(hit.Attachment.CreatedAt), Title: hit.Attachment.Name}
	}
	// The start of a long text may not be the part that matched.
	if r.Content, r.Shortened = ration(r.Content, among); r.Shortened {
		r.Content += "…\n…" + hit.Snippet
	}
	r.Score = hit.Score
	return r
}

type forgetInput struct {
	Key       string `json:"key" jsonschema:"The memory's key, as recall or remember gave it."`
	Namespace string `json:"namespace,omitempty" jsonschema:"The memory's namespace, as recall or remember gave it."`
	Purge     bool   `json:"purge,omitempty" jsonschema:"True also destroys its history, so that it can never be brought back."`
}

type forgetOutput struct {
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	Forgotten bool   `json:"forgotten"`
}

func (g *agent) forget(ctx context.Context, in forgetInput) (out forgetOutput, err error) {
	ref := chat.EntryRef{Key: in.Key}
	if ref.Namespace, err = g.namespaceOr(in.Namespace); err == nil {
		err = chat.CheckID("key", in.Key)
	}
	switch {
	case err != nil:
		return out, err
	case in.Purge:
		err = g.Memory.Purge(ctx, g.scope, ref, chat.Precondition{})
	default:
		err = g.Memory.Delete(ctx, g.scope, ref, namespaces.Note{Reason: "an agent was asked to forget it"}, chat.Precondition{})
	}
	if chat.IsNotFound(err) {
		err = chat.Errorf(chat.CodeNotFound, "the namespace %q has no memory with the key %q; call recall, and use the key and namespace that it gives", ref.Namespace, ref.Key)
	}
	return forgetOutput{ref.Namespace, ref.Key, true}, err
}
