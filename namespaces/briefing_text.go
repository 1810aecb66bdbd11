package namespaces

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/text"
)

const (
	// A text that is not needed whole is cut to longForm characters or, if that does not fit, shortForm.
	longForm, shortForm = 1500, 200
	briefedComments     = 3
)

// section is a heading, and the items that may come under it.
type section struct {
	heading string
	items   []item
}

// item is one task or entry, in forms from the longest to the shortest.
type item struct {
	quoted chat.Quoted
	forms  []string
}

func sectionOf[T any](heading string, things []T, word func(*T) item) section {
	s := section{heading: "\n## " + heading + "\n\n"}
	for i := range things {
		s.items = append(s.items, word(&things[i]))
	}
	return s
}

// compose gives each item in turn the longest form that still fits.
func compose(namespace string, sections []section, budget int) chat.Briefing {
	// The pieces' counts add up to the whole's but for the odd token at a seam, so a second try is rare.
	for allowed := budget; ; {
		b := briefingOf(fill("# Briefing: "+oneLine(namespace)+"\n", sections, allowed))
		if b.Tokens <= budget {
			return b
		}
		allowed -= b.Tokens - budget
	}
}

func fill(title string, sections []section, left int) (string, []chat.Quoted) {
	var out strings.Builder
	var quotes []chat.Quoted
	write := func(piece string) bool {
		cost := text.Tokens(piece, left)
		if cost > left {
			return false
		}
		out.WriteString(piece)
		left -= cost
		return true
	}
	if !write(title) {
		return "", nil
	}
	for _, s := range sections {
		for _, it := range s.items {
			for _, form := range it.forms {
				if write(s.heading + "- " + form + "\n") {
					s.heading, quotes = "", append(quotes, it.quoted)
					break
				}
			}
		}
	}
	return out.String(), quotes
}

func oneLine(content string) string { return strings.Join(strings.Fields(content), " ") }

func cut(content string, length int) string {
	if short := chat.Truncate(content, length); short != content {
		return short + "…"
	}
	return content
}

// Later lines are quoted inside their item, so that no text can pass for a heading or an item of the briefing's own.
var quoteLines = strings.NewReplacer("\r\n", "\n  > ", "\n", "\n  > ", "\r", "\n  > ")

func inItem(content string) string { return quoteLines.Replace(strings.TrimSpace(content)) }

// wording words items for a reader in one namespace.
type wording struct{ namespace string }

// name gives an id as a code span, and its namespace if that is a parent.
func (w wording) name(id, namespace string) string {
	if namespace != w.namespace {
		return codeSpan(id) + " in " + codeSpan(namespace)
	}
	return codeSpan(id)
}

func codeSpan(id string) string {
	fence := "`"
	for strings.Contains(id, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		id = " " + id + " "
	}
	return fence + id + fence
}

func (w wording) task(t *chat.Task) item {
	line := func(length int) string {
		said := fmt.Sprintf("%s (P%d %s): %s", w.name(t.ID, t.Namespace), t.Priority, t.Type, cut(oneLine(t.Title), length))
		for i, other := range t.BlockedBy[:min(len(t.BlockedBy), briefedBlocked)] {
			if i == 0 {
				said += "; waits for " + codeSpan(other)
			} else {
				said += ", " + codeSpan(other)
			}
		}
		return said
	}
	return item{chat.Quoted{Ref: t.Ref, NamespaceRow: t.NamespaceRow}, []string{line(longForm), line(shortForm)}}
}

func (w wording) ownTask(t *chat.Task) item {
	it := w.task(t)
	detailed := func(length int) string {
		said := it.forms[0]
		if t.Description != "" {
			said += "\n  > " + inItem(cut(t.Description, length))
		}
		for _, c := range t.Comments[max(0, len(t.Comments)-briefedComments):] {
			said += fmt.Sprintf("\n  - %s, %s: %s", dayOf(c.CreatedAt), codeSpan(c.Actor), cut(oneLine(c.Text), length))
		}
		return said
	}
	it.forms = append([]string{detailed(longForm), detailed(shortForm)}, it.forms...)
	return it
}

func dayOf(t chat.Time) string { return t.Std().UTC().Format(time.DateOnly) }

func (w wording) entry(e *chat.Entry, note string, contents ...string) item {
	start := w.name(e.Key, e.Namespace) + note
	if e.Subject != "" {
		start += " about " + codeSpan(e.Subject)
	}
	if start += ": "; e.Title != "" {
		start += cut(oneLine(e.Title), shortForm) + ": "
	}
	it := item{quoted: chat.Quoted{Ref: e.Ref, Version: e.Version, NamespaceRow: e.NamespaceRow}}
	for _, content := range append(contents, cut(cmp.Or(e.Compact, e.Content), shortForm)) {
		it.forms = append(it.forms, start+inItem(content))
	}
	return it
}

// standing gives an entry whole if it can.
func (w wording) standing(e *chat.Entry) item {
	return w.entry(e, "", e.Content, cmp.Or(e.Compact, cut(e.Content, longForm)))
}

func (w wording) dated(e *chat.Entry) item {
	content := e.Content
	if short := cut(content, longForm); short != content {
		content = cut(cmp.Or(e.Compact, content), longForm)
	}
	return w.entry(e, " ("+dayOf(e.UpdatedAt)+")", content)
}
