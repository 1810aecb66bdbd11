package mirror

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/facts"
	"github.com/hansard-db/hansard/namespaces"
)

// Owner says whose file it is.
type Owner struct {
	Tenant string `yaml:"tenant,omitempty"`
	User   string `yaml:"user,omitempty"`
}

// fields are what may be edited by hand, beside the text.
type fields struct {
	Kind       string   `yaml:"kind,omitempty"`
	Title      string   `yaml:"title,omitempty"`
	Category   string   `yaml:"category,omitempty"`
	Subject    string   `yaml:"subject,omitempty"`
	Tags       []string `yaml:"tags,omitempty,flow"`
	Pinned     bool     `yaml:"pinned,omitempty"`
	Importance *float64 `yaml:"importance,omitempty"`
}

type frontMatter struct {
	Owner     `yaml:",inline"`
	Namespace string `yaml:"namespace"`
	Key       string `yaml:"key,omitempty"`
	Date      string `yaml:"date,omitempty"`
	fields    `yaml:",inline"`
	Version   int64  `yaml:"version,omitempty"`
	UpdatedAt string `yaml:"updated_at,omitempty"`
	// Digest tells a file that was edited from one that is only old.
	Digest string `yaml:"digest,omitempty"`
}

func digestOf(f fields, content string) string {
	encoded, _ := yaml.Marshal(f) // Strings and numbers always encode.
	return hex.EncodeToString(chat.Digest(encoded, []byte(namespaces.AsEdited(content)))[:8])
}

func (m *frontMatter) above(body string) []byte {
	encoded, _ := yaml.Marshal(m)
	return []byte("---\n" + string(encoded) + "---\n\n" + body + "\n")
}

func entryFile(owner Owner, e *chat.Entry) []byte {
	m := frontMatter{Owner: owner, Namespace: e.Namespace, Key: e.Key, Version: e.Version, UpdatedAt: e.UpdatedAt.Std().UTC().Format(time.RFC3339)}
	m.fields = fields{Kind: e.Kind, Title: e.Title, Category: e.Category, Subject: e.Subject, Tags: e.Tags, Pinned: e.Pinned, Importance: &e.Importance}
	m.Digest = digestOf(m.fields, e.Content)
	return m.above(e.Content)
}

var (
	noteMark = regexp.MustCompile(`(?m)^<!-- note (\S+) version (\d+) digest (\w+) -->$`)
	// A line of a note's own that looks like a mark gets a backslash.
	likeMark    = regexp.MustCompile(`(?m)^(\\*<!-- note )`)
	escapedMark = regexp.MustCompile(`(?m)^\\(\\*<!-- note )`)
)

func dailyFile(owner Owner, date string, notes []chat.Entry) []byte {
	body := "# " + date
	for _, note := range notes {
		body += fmt.Sprintf("\n\n<!-- note %s version %d digest %s -->\n%s",
			url.QueryEscape(note.Key), note.Version, digestOf(fields{}, note.Content), likeMark.ReplaceAllString(note.Content, `\$1`))
	}
	return (&frontMatter{Owner: owner, Namespace: notes[0].Namespace, Date: date}).above(body)
}

var stampLine = regexp.MustCompile(`(?m)^(?:version|digest): .*$`)

// keepEntryEdits returns the file that is there if it was written from the same version as a fresh one, and else the fresh one.
func keepEntryEdits(old, fresh []byte) []byte {
	if slices.Equal(stampLine.FindAllString(namespaces.AsEdited(string(old)), 2), stampLine.FindAllString(string(fresh), 2)) {
		return old
	}
	return fresh
}

// keepNoteEdits returns a fresh day's file with the edits that the old one has of notes that have not changed.
func keepNoteEdits(old, fresh []byte) []byte {
	before, edited := namespaces.AsEdited(string(old)), map[string]string{}
	texts := noteMark.Split(before, -1)
	for i, mark := range noteMark.FindAllString(before, -1) {
		edited[mark] = namespaces.AsEdited(texts[i+1])
	}
	texts = noteMark.Split(string(fresh), -1)
	page := []byte(texts[0])
	for i, mark := range noteMark.FindAllString(string(fresh), -1) {
		text := texts[i+1]
		if edit, ok := edited[mark]; ok && edit != namespaces.AsEdited(text) {
			text = "\n" + edit + "\n\n"
		}
		page = append(page, mark+text...)
	}
	return page
}

var markdownSigns = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~#!]")

// asText keeps a line of a user's from being read as Markdown.
func asText(text string) string {
	return markdownSigns.ReplaceAllString(facts.Shorten(strings.Join(strings.Fields(chat.Truncate(text, 400)), " "), 100), `\$0`)
}

func indexFile(n *chat.Namespace, entries []chat.Entry, dates []namespaces.Day) []byte {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n", asText(n.ID))
	for _, e := range entries {
		pin := ""
		if e.Pinned {
			pin = ", pinned"
		}
		fmt.Fprintf(&page, "- [%s](%s/%s.md) (%s%s): %s\n", asText(cmp.Or(e.Title, e.Key)), entriesFolder, url.PathEscape(fileName(e.Key)), asText(e.Kind), pin, asText(e.Content))
	}
	if len(entries) >= indexEntries {
		fmt.Fprintf(&page, "\nOlder entries are in `%s/`.\n", entriesFolder)
	}
	if len(dates) > 0 {
		page.WriteString("\n## Daily log\n\n")
	}
	for _, day := range dates {
		if _, isNote := namespaces.DateOf("daily/" + day.Date + "/"); isNote {
			fmt.Fprintf(&page, "- [%s](%s/%[1]s.md)\n", day.Date, dailyFolder)
		}
	}
	return []byte(page.String())
}

// ErrNotMirrored is Parse's error for text that has no front matter with a namespace.
var ErrNotMirrored = chat.Errorf(chat.CodeInvalid, "it is not a file of the Markdown mirror")

// Parse reads one of the mirror's files as it may have been left by an editor.
func Parse(text string) (Owner, []namespaces.HandEdit, error) {
	rest, opened := strings.CutPrefix(strings.TrimLeft(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "---\n")
	head, body, closed := strings.Cut(rest+"\n", "\n---\n")
	if !opened || !strings.Contains("\n"+head, "\nnamespace:") {
		return Owner{}, nil, ErrNotMirrored
	}
	var m frontMatter
	if err := yaml.Unmarshal([]byte(head), &m); err != nil || !closed {
		return Owner{}, nil, chat.Errorf(chat.CodeInvalid, `its front matter is not valid YAML between two lines of "---"%s`, lineOf(err))
	}
	if m.Key == "" && m.Date != "" {
		return m.Owner, m.notes(body), nil
	}
	edit := namespaces.HandEdit{EntryRef: chat.EntryRef{Namespace: m.Namespace, Key: m.Key}, Version: m.Version, Edited: m.Digest != digestOf(m.fields, body)}
	edit.Draft = namespaces.Draft{
		Content: chat.Some(namespaces.AsEdited(body)), Kind: chat.Some(m.Kind), Title: chat.Some(m.Title), Category: chat.Some(m.Category),
		Subject: chat.Some(chat.ID(m.Subject)), Tags: chat.Some(m.Tags), Pinned: chat.Some(m.Pinned),
	}
	if m.Importance != nil {
		edit.Importance = chat.Some(*m.Importance)
	}
	return m.Owner, []namespaces.HandEdit{edit}, nil
}

var yamlLine = regexp.MustCompile(`line \d+`)

// lineOf takes only the place from YAML's error, which quotes the file.
func lineOf(err error) string {
	if line := yamlLine.FindString(fmt.Sprint(err)); line != "" {
		return " (near its " + line + ")"
	}
	return ""
}

func (m *frontMatter) notes(body string) (edits []namespaces.HandEdit) {
	texts := noteMark.Split(body, -1)[1:]
	for i, mark := range noteMark.FindAllStringSubmatch(body, -1) {
		key, _ := url.QueryUnescape(mark[1])
		version, _ := strconv.ParseInt(mark[2], 10, 64)
		content := namespaces.AsEdited(escapedMark.ReplaceAllString(texts[i], "$1"))
		edits = append(edits, namespaces.HandEdit{
			EntryRef: chat.EntryRef{Namespace: m.Namespace, Key: key}, Version: version, Edited: mark[3] != digestOf(fields{}, content),
			Draft: namespaces.Draft{Content: chat.Some(content)},
		})
	}
	return edits
}
