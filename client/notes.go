package client

import "context"

// AddNoteOptions are for [Client.AddNote].
type AddNoteOptions struct {
	// Date is YYYY-MM-DD: today in UTC by default.
	Date string `json:"date,omitzero"`
}

// AddNote adds to a namespace's daily log.
func (c *Client) AddNote(ctx context.Context, namespace string, draft EntryDraft, options AddNoteOptions) (Entry, error) {
	body := struct {
		EntryDraft
		AddNoteOptions
	}{draft, options}
	return call[Entry](ctx, c, post(namespacePath+"/daily", namespace).json(body))
}

// A Day is a date, as YYYY-MM-DD, and how many notes it has.
type Day struct {
	Date  string `json:"date"`
	Count int64  `json:"count"`
}

// ListDays lists the days that have notes, newest first.
func (c *Client) ListDays(namespace string, options ListOptions) List[Day] {
	return list[Day](c, get(namespacePath+"/daily", namespace).params(options))
}

// ListNotes lists a day's notes, oldest first.
func (c *Client) ListNotes(namespace, date string, options ListOptions) List[Entry] {
	return list[Entry](c, get(namespacePath+"/daily/%s", namespace, date).params(options))
}
