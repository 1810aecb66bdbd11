package handlers

import (
	"context"
	"math"
	"net/http"
	"strconv"

	"github.com/hansard-db/hansard/internal/chat"
)

func (a *api) status(c *call) error {
	if err := c.check(); err != nil {
		return err
	}
	backlog, err := a.Events.Backlog(c.ctx(), c.caller.Tenant)
	return c.reply(http.StatusOK, backlog, err)
}

func (a *api) listEvents(c *call) (err error) {
	after, fromNow, paging := c.integer("after", 0, math.MaxInt64), c.choice("from", "start", "now") == "now", c.paging()
	if last := c.Request().Header.Get("Last-Event-ID"); last != "" {
		after = c.parseInteger("Last-Event-ID", last, 0, math.MaxInt64)
	}
	if err := c.check(); err != nil {
		return err
	}
	if fromNow = fromNow && !after.Set; fromNow {
		if after.Value, err = a.Events.Newest(c.ctx(), c.scope); err != nil {
			return err
		}
		after.Set = true
	}
	if c.wantsEvents() {
		return a.follow(c, a.Hub.Watch(chat.UserTopic(c.scope)), a.feed(c.scope, after, fromNow))
	}
	page, err := a.Events.Feed(c.ctx(), c.scope, after, paging)
	return c.reply(http.StatusOK, page, err)
}

// feed reads a user's events. With announce it first sends its place, so that a client that has had no event can resume.
func (a *api) feed(scope chat.Scope, after chat.Optional[int64], announce bool) source {
	const step = 256
	return func(ctx context.Context) (b batch, err error) {
		if announce {
			b.place(strconv.FormatInt(after.Value, 10))
			announce = false
		}
		page, err := a.Events.Feed(ctx, scope, after, chat.Paging{Limit: step})
		for i := 0; err == nil && i < len(page.Items); i++ {
			var data []byte
			after = chat.Some(page.Items[i].Seq)
			data, err = appendJSON(nil, &page.Items[i])
			b.add(strconv.FormatInt(after.Value, 10), "", data)
		}
		b.more = page.Next != ""
		return b, err
	}
}
