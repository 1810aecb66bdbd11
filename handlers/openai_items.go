package handlers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/formats"
)

const defaultItemLimit = 20

// ignoreInclude takes the parameter that asks for an item's optional fields: all that was stored is always given.
func (c *call) ignoreInclude() { c.take("include[]"); c.take("include") }

func (a *api) addItems(c *call) error {
	id := c.id("id")
	c.ignoreInclude()
	var body struct {
		Items []chat.JSON `json:"items"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	if body.Items == nil {
		return chat.Invalid("items", "is missing; list the items to add")
	}
	added, err := a.appendItems(c, conversations.Target{ID: id}, body.Items)
	if chat.IsNotFound(err) {
		return chat.NotFound("conversation", id)
	} else if err != nil {
		return err
	}
	items, files := formats.Items(added)
	return a.replyItems(c, slices.Concat(items...), false, files)
}

func (a *api) appendItems(c *call, target conversations.Target, items []chat.JSON) ([]chat.Message, error) {
	if err := c.limits.CheckBatch("items", len(items)); err != nil {
		return nil, err
	}
	drafts, toolNames := make([]chat.MessageDraft, len(items)), map[string]string{}
	for i, item := range items {
		draft, fileIDs, err := formats.FromItem(item)
		if err == nil {
			draft.Files, err = a.ownFiles(c, fileIDs)
		}
		if err != nil {
			return nil, chat.Within(fmt.Sprintf("items[%d]", i), err)
		}
		for _, made := range chat.ElementsOf(draft.Body.ToolCalls) {
			toolNames[chat.ObjectOf(made).Text("id")] = chat.ObjectOf(made).Text("name")
		}
		if name := toolNames[draft.Body.ToolCallID]; draft.Body.ToolName == "" && chat.CheckLabel("", name) == nil {
			draft.Body.ToolName = name
		}
		drafts[i] = draft
	}
	saved, err := a.Conversations.Append(c.ctx(), c.scope, target, drafts, true, chat.Precondition{})
	if known, ok := errors.AsType[*chat.Error](err); ok && strings.HasPrefix(known.Field, "messages[") {
		err = chat.Within("items"+strings.TrimPrefix(known.Field, "messages"), chat.Unnamed(err))
	}
	return saved.Value, err
}

// ownFiles returns those of some files that were uploaded here. Others may be OpenAI's, and stay mere ids.
func (a *api) ownFiles(c *call, ids []string) (files []chat.FileDraft, err error) {
	if err := c.limits.CheckBatch("content", len(ids)); err != nil {
		return nil, err
	}
	for _, id := range ids {
		if _, err := a.Files.Get(c.ctx(), c.scope, id); err == nil {
			files = append(files, chat.FileDraft{ID: id})
		} else if !chat.IsNotFound(err) {
			return nil, err
		}
	}
	return files, nil
}

func (a *api) replyItems(c *call, items []formats.Item, hasMore bool, files *formats.Files) error {
	data := make([]chat.JSON, len(items))
	for i, item := range items {
		data[i] = item.JSON
	}
	return a.replyWithFiles(c, openAIList(data, hasMore), files)
}

// foundItem is an item among those of its message.
type foundItem struct {
	message chat.Message
	items   []formats.Item
	at      int
	files   *formats.Files
}

func (a *api) findItem(c *call, conversationID, id string) (found foundItem, err error) {
	found.message, err = a.messageNamed(c, conversationID, id)
	if messageID, ok := formats.MessageOfItem(id); ok && chat.IsNotFound(err) {
		found.message, err = a.messageNamed(c, conversationID, messageID)
	}
	if err != nil {
		return found, err
	}
	items, files := formats.Items([]chat.Message{found.message})
	found.items, found.files = items[0], files
	if found.at = indexOfItem(found.items, id); found.at < 0 {
		return found, chat.NotFound("item", excerpt(id))
	}
	return found, nil
}

// messageNamed takes an id that has not been checked, since a later item's may be longer than a message's.
func (a *api) messageNamed(c *call, conversationID, id string) (chat.Message, error) {
	if chat.CheckID("", id) != nil {
		return chat.Message{}, chat.NotFound("item", excerpt(id))
	}
	return a.Conversations.Message(c.ctx(), c.scope, conversationID, id)
}

func indexOfItem(items []formats.Item, id string) int {
	return slices.IndexFunc(items, func(item formats.Item) bool { return item.ID == id })
}

func (a *api) listItems(c *call) error {
	id, after, forward := c.id("id"), c.text("after"), c.choice("order", "asc", "desc") == "asc"
	limit := int(cmp.Or(c.integer("limit", 1, chat.MaxPageSize).Value, defaultItemLimit))
	c.ignoreInclude()
	if err := c.check(); err != nil {
		return err
	}
	page, err := a.messagesAfter(c, id, after, forward, limit)
	if err != nil {
		return err
	}
	byMessage, files := formats.Items(page.Items)
	items := slices.Concat(byMessage...)
	if !forward {
		slices.Reverse(items)
	}
	if after != "" {
		items = items[indexOfItem(items, after)+1:]
	}
	return a.replyItems(c, items[:min(limit, len(items))], len(items) > limit || page.Next != "", files)
}

// messagesAfter returns up to limit messages beyond an item, oldest first, and with them the item's own, which may have more.
func (a *api) messagesAfter(c *call, id, after string, forward bool, limit int) (chat.MessagePage, error) {
	var last foundItem
	if after != "" {
		var err error
		if last, err = a.findItem(c, id, after); chat.IsNotFound(err) {
			_, err = a.Conversations.Get(c.ctx(), c.scope, id)
			err = cmp.Or(err, badAfter("item", after))
		}
		if err != nil {
			return chat.MessagePage{}, err
		}
	}
	page, err := a.Conversations.History(c.ctx(), c.scope, id, conversations.View{FromStart: forward, AfterID: last.message.ID}, chat.Paging{Limit: limit})
	if after != "" && forward {
		page.Items = slices.Insert(page.Items, 0, last.message)
	} else if after != "" {
		page.Items = append(page.Items, last.message)
	}
	return page, err
}

func (a *api) getItem(c *call) error {
	id := c.id("id")
	c.ignoreInclude()
	if err := c.check(); err != nil {
		return err
	}
	found, err := a.findItem(c, id, c.param("item_id"))
	if err != nil {
		return err
	}
	return a.replyWithFiles(c, found.items[found.at].JSON, found.files)
}

func (a *api) deleteItem(c *call) error {
	id := c.id("id")
	if err := c.check(); err != nil {
		return err
	}
	found, err := a.findItem(c, id, c.param("item_id"))
	if err != nil {
		return err
	}
	if len(found.items) > 1 {
		return chat.Errorf(chat.CodeConflict, "the item is one of the %d that the message %q reads as, and cannot go alone; "+
			"edit or delete that message under /v1/conversations/{id}/messages", len(found.items), found.message.ID)
	}
	if err := a.Conversations.DeleteMessage(c.ctx(), c.scope, id, found.message.ID, false, chat.Precondition{}); err != nil {
		return err
	}
	return c.replyOpenAI(a.Conversations.Get(c.ctx(), c.scope, id))
}
