package handlers

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

// take returns a query parameter's values, and marks it as known. An empty value counts as none.
func (c *call) take(name string) []string {
	values := c.query[name]
	delete(c.query, name)
	return slices.DeleteFunc(values, func(value string) bool { return value == "" })
}

// text returns a parameter that may hold anything.
func (c *call) text(name string) string {
	values := c.take(name)
	if len(values) > 1 {
		c.note(chat.Invalid(name, "is given more than once; send one"))
	}
	return strings.Join(values, "")
}

// label returns a parameter that is compared with ids or labels.
func (c *call) label(name string) string {
	value := c.text(name)
	c.note(chat.CheckLabel(name, value))
	return value
}

// labels returns a parameter that may be repeated.
func (c *call) labels(name string) []string {
	values := c.take(name)
	c.note(c.limits.CheckBatch(name, len(values)))
	for _, value := range values {
		c.note(chat.CheckLabel(name, value))
	}
	return values
}

// list returns a parameter that may be repeated or comma-separated.
func (c *call) list(name string) (values []string) {
	for value := range strings.SplitSeq(strings.Join(c.take(name), ","), ",") {
		if value = strings.TrimSpace(value); value != "" {
			c.note(chat.CheckLabel(name, value))
			values = append(values, value)
		}
	}
	c.note(c.limits.CheckBatch(name, len(values)))
	return values
}

// choice returns one of some words, or "".
func (c *call) choice(name string, choices ...string) string {
	value := c.text(name)
	if value != "" && !slices.Contains(choices, value) {
		c.note(chat.Invalid(name, "%q is not a choice; use %s", excerpt(value), strings.Join(choices, ", ")))
	}
	return value
}

func (c *call) flag(name string) bool { return c.parseFlag(name, c.text(name)) }

func (c *call) parseFlag(name, value string) bool {
	on, err := strconv.ParseBool(value)
	if err != nil && value != "" {
		c.note(chat.Invalid(name, "%q is not true or false", excerpt(value)))
	}
	return on
}

func (c *call) integer(name string, least, most int64) chat.Optional[int64] {
	return c.parseInteger(name, c.text(name), least, most)
}

func (c *call) parseInteger(name, value string, least, most int64) chat.Optional[int64] {
	if value == "" {
		return chat.Optional[int64]{}
	}
	number, err := strconv.ParseInt(value, 10, 64)
	if err != nil || number < least || number > most {
		c.note(chat.Invalid(name, "%q is not a whole number from %d to %d", excerpt(value), least, most))
	}
	return chat.Some(number)
}

func (c *call) fraction(name string) float64 {
	value := c.text(name)
	if value == "" {
		return 0
	}
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || !(number >= 0 && number <= 1) {
		c.note(chat.Invalid(name, "%q is not a number from 0 to 1", excerpt(value)))
	}
	return number
}

func (c *call) time(name string) chat.Time {
	value := c.text(name)
	if value == "" {
		return 0
	}
	t, err := chat.ParseTime(value)
	c.note(chat.Within(name, err))
	return t
}

func (c *call) duration(name string) chat.Duration {
	value := c.text(name)
	if value == "" {
		return 0
	}
	d, err := chat.ParseDuration(value)
	c.note(chat.Within(name, err))
	return d
}

func (c *call) role() chat.Role {
	role := chat.Role(c.text("role"))
	if role != "" {
		c.note(role.Check("role"))
	}
	return role
}

// namespace returns a parameter that names a namespace, or "".
func (c *call) namespace(name string) string {
	namespace := c.text(name)
	if namespace != "" {
		c.note(chat.CheckNamespace(name, namespace))
	}
	return namespace
}

// metadata returns the parameters "metadata.KEY", by key.
func (c *call) metadata() map[string]string {
	wanted := map[string]string{}
	for name, values := range c.query {
		if key, ok := strings.CutPrefix(name, "metadata."); ok {
			wanted[key] = values[len(values)-1]
			delete(c.query, name)
		}
	}
	return wanted
}

func (c *call) paging() chat.Paging {
	paging := chat.Paging{Limit: chat.DefaultPageSize, Cursor: chat.Cursor(c.text("cursor"))}
	if limit := c.integer("limit", 1, chat.MaxPageSize); limit.Set {
		paging.Limit = int(limit.Value)
	}
	return paging
}
