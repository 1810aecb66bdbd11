package handlers

import (
	"net/http"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/search"
)

var searchable = map[string]chat.Kind{
	"messages": chat.KindMessage, "entries": chat.KindEntry, "conversations": chat.KindConversation, "attachments": chat.KindAttachment,
}

type hitReply struct {
	Type        string              `json:"type"`
	Score       float64             `json:"score"`
	Snippet     string              `json:"snippet"`
	Highlights  [][2]int            `json:"highlights"`
	Explanation *search.Explanation `json:"explanation,omitzero"`
	Shared      bool                `json:"shared,omitzero"`

	Message           *messageJSON       `json:"message,omitzero"`
	ConversationTitle *string            `json:"conversation_title,omitzero"`
	Entry             *chat.Entry        `json:"entry,omitzero"`
	Conversation      *chat.Conversation `json:"conversation,omitzero"`
	Attachment        *chat.Attachment   `json:"attachment,omitzero"`
}

type searchReply struct {
	chat.Page[hitReply]
	Complete bool `json:"complete"`
}

func (a *api) search(c *call) error {
	if !c.query.Has("q") {
		c.note(chat.Invalid("q", "is missing; give the words to search for"))
	}
	typed, filter, paging := c.text("q"), c.searchFilter(), c.paging()
	if err := c.check(); err != nil {
		return err
	}
	results, err := a.Search.Search(c.ctx(), c.scope, typed, filter, paging)
	reply := searchReply{Page: chat.Page[hitReply]{Next: results.Next}, Complete: results.Complete}
	for _, hit := range results.Items {
		reply.Items = append(reply.Items, hitJSON(hit))
	}
	return c.reply(http.StatusOK, reply, err)
}

func (c *call) searchFilter() search.Filter {
	filter := search.Filter{
		ConversationID: c.label("conversation_id"), Namespaces: c.list("namespaces"), Metadata: c.metadata(),
		Since: c.time("since"), Until: c.time("until"), MinScore: c.fraction("min_score"),
		Role: c.role(), Author: c.label("author"),
		Kinds: c.list("kinds"), Categories: c.list("categories"), Tags: c.list("tags"),
		Source: c.label("source"), MinImportance: c.fraction("min_importance"),
	}
	for _, namespace := range filter.Namespaces {
		c.note(chat.CheckNamespace("namespaces", namespace))
	}
	var err error
	filter.In, err = kindsNamed(c.list("in"))
	c.note(err)
	return filter
}

func kindsNamed(names []string) (kinds []chat.Kind, err error) {
	for _, name := range names {
		kind, ok := searchable[name]
		if !ok {
			return nil, chat.Invalid("in", "%q cannot be searched; use messages, entries, conversations or attachments", excerpt(name))
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}

func hitJSON(hit search.Hit) hitReply {
	reply := hitReply{
		Score: hit.Score, Snippet: hit.Snippet, Highlights: hit.Highlights, Shared: hit.Shared,
		Message: (*messageJSON)(hit.Message), Entry: hit.Entry, Conversation: hit.Conversation, Attachment: hit.Attachment,
	}
	switch {
	case hit.Message != nil:
		reply.Type, reply.ConversationTitle = "message", &hit.Title
	case hit.Entry != nil:
		reply.Type = "entry"
	case hit.Conversation != nil:
		reply.Type = "conversation"
	default:
		reply.Type = "attachment"
	}
	return reply
}
