package handlers

import (
	"cmp"
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/formats"
)

const defaultHistoryLimit = 20

func (g *agent) addHistoryTools() {
	addTool(g, "history", reads, "Read past conversations. Without conversation_id it lists them, latest first. "+
		"With one it gives that conversation's latest messages, oldest first, or those around a message that recall found.", g.history)
	addTool(g, "save_messages", adds, "Append messages to a conversation, word for word, so that they can be read and recalled later. "+
		"Use it when asked to keep a transcript; for a single fact use remember.", g.saveMessages)
}

type historyInput struct {
	ConversationID string `json:"conversation_id,omitempty"`
	MessageID      string `json:"message_id,omitempty" jsonschema:"Centre the page on this message."`
	Cursor         string `json:"cursor,omitempty" jsonschema:"The older_cursor or newer_cursor of the last result, to read on."`
	Limit          int    `json:"limit,omitempty" jsonschema:"How many, 20 unless given. Fewer messages may each be longer, and one is whole."`
}

type historyOutput struct {
	Conversations []listedConversation `json:"conversations,omitzero"`
	Messages      []readMessageOutput  `json:"messages,omitzero"`
	Older         string               `json:"older_cursor,omitempty"`
	Newer         string               `json:"newer_cursor,omitempty"`
}

type listedConversation struct {
	ID       string `json:"conversation_id"`
	Title    string `json:"title"`
	Messages int64  `json:"message_count"`
	Preview  string `json:"preview"`
	Time     string `json:"time"`
}

type readMessageOutput struct {
	ID        string   `json:"message_id"`
	Role      string   `json:"role"`
	Author    string   `json:"author,omitempty"`
	Content   string   `json:"content"`
	Shortened bool     `json:"shortened,omitempty"`
	Tools     []string `json:"tools_called,omitempty"`
	Files     []string `json:"files,omitempty"`
	Time      string   `json:"time"`
}

func (g *agent) history(ctx context.Context, in historyInput) (out historyOutput, err error) {
	paging := chat.Paging{Cursor: chat.Cursor(in.Cursor)}
	paging.Limit, err = limitOr(in.Limit, defaultHistoryLimit)
	switch err = cmp.Or(err, chat.CheckLabel("conversation_id", in.ConversationID), chat.CheckLabel("message_id", in.MessageID)); {
	case err != nil:
		return out, err
	case in.ConversationID == "" && in.MessageID != "":
		return out, chat.Invalid("conversation_id", "is missing; give the conversation that the message is in")
	case in.ConversationID == "":
		return g.listConversations(ctx, paging)
	}
	page, err := g.Conversations.History(ctx, g.scope, in.ConversationID, conversations.View{AroundID: in.MessageID}, paging)
	out = historyOutput{Messages: make([]readMessageOutput, len(page.Items)), Older: string(page.Next), Newer: string(page.Newer)}
	if conversations.WalksForward(paging) {
		out.Older, out.Newer = "", out.Older
	}
	for i, m := range page.Items {
		out.Messages[i] = messageForAgent(m, sharers(paging.Limit, len(page.Items)))
	}
	return out, err
}

func messageForAgent(m chat.Message, among int) readMessageOutput {
	body := m.Body.Unpack()
	out := readMessageOutput{ID: m.ID, Role: string(body.Role), Author: body.Author, Time: stamp(m.CreatedAt)}
	out.Content, out.Tools = formats.Outline(&m)
	out.Content, out.Shortened = ration(out.Content, among)
	for _, file := range m.Attachments {
		out.Files = append(out.Files, cmp.Or(file.Name, file.MIMEType))
	}
	return out
}

func (g *agent) listConversations(ctx context.Context, paging chat.Paging) (historyOutput, error) {
	page, err := g.Conversations.List(ctx, g.scope, "", chat.ConversationFilter{Archived: chat.Some(false)}, paging)
	out := historyOutput{Conversations: make([]listedConversation, len(page.Items)), Older: string(page.Next)}
	for i, c := range page.Items {
		out.Conversations[i] = listedConversation{c.ID, c.Title, c.MessageCount, c.Preview, stamp(c.ActiveAt())}
	}
	return out, err
}

type saveInput struct {
	ConversationID string `json:"conversation_id,omitempty" jsonschema:"It is made if need be. Leave it out to start a new one, and use the id that comes back from then on."`
	Messages       []struct {
		Role    string `json:"role" jsonschema:"user or assistant."`
		Content string `json:"content"`
	} `json:"messages"`
}

type saveOutput struct {
	ConversationID string `json:"conversation_id"`
	Saved          int    `json:"saved"`
}

func (g *agent) saveMessages(ctx context.Context, in saveInput) (out saveOutput, err error) {
	target := conversations.Target{ID: cmp.Or(in.ConversationID, chat.NewID("conv")), Create: true, Namespace: g.namespace}
	if len(in.Messages) == 0 {
		return out, chat.Invalid("messages", "is empty; give at least one")
	}
	if err := cmp.Or(chat.CheckID("conversation_id", target.ID), g.Limits.CheckBatch("messages", len(in.Messages))); err != nil {
		return out, err
	}
	drafts := make([]chat.MessageDraft, len(in.Messages))
	for i, m := range in.Messages {
		drafts[i].Body = chat.Body{Role: chat.Role(m.Role), Content: m.Content}
	}
	saved, err := g.Conversations.Append(ctx, g.scope, target, drafts, true, chat.Precondition{})
	if err != nil {
		return out, err
	}
	return saveOutput{saved.Value[0].ConversationID, len(saved.Value)}, nil
}
