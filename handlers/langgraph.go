package handlers

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
)

const (
	langGraphPrefix = "/langgraph"
	// maxMinutes is a hundred years.
	maxMinutes = 100 * 365 * 24 * 60
)

// storeItem is an entry as LangGraph's Store has it.
type storeItem struct {
	Namespace []string  `json:"namespace"`
	Key       string    `json:"key"`
	Value     chat.JSON `json:"value"`
	CreatedAt chat.Time `json:"created_at"`
	UpdatedAt chat.Time `json:"updated_at"`
}

func storeItemOf(e *chat.Entry) storeItem {
	return storeItem{strings.Split(e.Namespace, "."), e.Key, storeValue(e), e.CreatedAt, e.UpdatedAt}
}

// storeValue is always an object. Content that is not one stands under "content".
func storeValue(e *chat.Entry) chat.JSON {
	content := chat.JSON(e.Content)
	if e.ContentType != "json" || content.Compact() != nil {
		content = chat.Quote(e.Content)
	}
	if content.Kind() == '{' {
		return content
	}
	return chat.Object{{Name: "content", Value: content}}.JSON()
}

// labels is a namespace as a list.
type labels []chat.ID

func (l labels) check(field string) error {
	for i, label := range l {
		if label == "" || strings.Contains(string(label), ".") {
			return chat.Invalid(fmt.Sprintf("%s[%d]", field, i), "%q cannot be a label; write at least one character, and no dot", chat.Excerpt(string(label)))
		}
	}
	return chat.CheckLabel(field, l.String())
}

func (l labels) String() string {
	texts := make([]string, len(l))
	for i, label := range l {
		texts[i] = string(label)
	}
	return strings.Join(texts, ".")
}

type storeAddress struct {
	Namespace labels  `json:"namespace"`
	Key       chat.ID `json:"key"`
}

func (s storeAddress) ref() (chat.EntryRef, error) {
	ref := chat.EntryRef{Namespace: s.Namespace.String(), Key: string(s.Key)}
	if len(s.Namespace) == 0 {
		return ref, chat.Invalid("namespace", "is empty; give at least one label")
	}
	return ref, cmp.Or(s.Namespace.check("namespace"), chat.CheckID("key", ref.Key))
}

type storePut struct {
	storeAddress
	Value   chat.JSON                `json:"value"`
	Index   chat.Optional[chat.JSON] `json:"index"`
	Minutes chat.Optional[float64]   `json:"ttl"`
}

func (p storePut) draft(limits chat.Limits) (namespaces.Draft, error) {
	draft := namespaces.Draft{Content: chat.Some(string(p.Value)), ContentType: chat.Some("json"), Index: p.Index}
	switch minutes := p.Minutes.Value; {
	case p.Value.Kind() != '{':
		return draft, chat.Invalid("value", "must be a JSON object")
	case p.Minutes.Given() && (minutes <= 0 || minutes > maxMinutes):
		return draft, chat.Invalid("ttl", "must be a number of minutes above 0 and up to %d, or null for no expiry", maxMinutes)
	case p.Minutes.Set:
		draft.TTL = chat.Some(chat.Duration(math.Ceil(minutes * float64(chat.Minute))))
	}
	return draft, chat.CheckSize("value", len(p.Value), limits.EntryBytes)
}

func (a *api) storePut(c *call) error {
	var body storePut
	if err := c.decode(&body); err != nil {
		return err
	}
	ref, badRef := body.ref()
	draft, err := body.draft(c.limits)
	if err := cmp.Or(badRef, err); err != nil {
		return err
	}
	if _, err := a.Memory.Put(c.ctx(), c.scope, ref, draft, chat.Precondition{}); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (a *api) storeGet(c *call) error {
	ref, refresh := chat.EntryRef{Namespace: c.text("namespace"), Key: c.text("key")}, c.flag("refresh_ttl")
	if err := cmp.Or(c.check(), chat.CheckNamespace("namespace", ref.Namespace), chat.CheckID("key", ref.Key)); err != nil {
		return err
	}
	entry, err := a.Memory.Get(c.ctx(), c.scope, ref, namespaces.Moment{})
	if chat.IsNotFound(err) {
		return c.reply(http.StatusOK, nil, nil)
	}
	if err == nil && refresh {
		err = a.renew(c, entry)
	}
	return c.reply(http.StatusOK, storeItemOf(&entry), err)
}

// renew does nothing for a read-only credential: LangGraph's own stores ask for it with every read.
func (a *api) renew(c *call, entries ...chat.Entry) error {
	if c.caller.ReadOnly {
		return nil
	}
	return a.Memory.Renew(c.ctx(), c.scope, entries)
}

func (a *api) storeDelete(c *call) error {
	var body storeAddress
	if err := c.decode(&body); err != nil {
		return err
	}
	ref, err := body.ref()
	if err != nil {
		return err
	}
	if err = a.Memory.Delete(c.ctx(), c.scope, ref, namespaces.Note{}, chat.Precondition{}); chat.IsNotFound(err) {
		err = nil
	}
	return c.deleted(err)
}
