package exports

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/tasks"
)

// markdown writes for a reader: each conversation's active branch, the live entries, and the tasks.
type markdown struct{ to io.Writer }

var plainLine = strings.NewReplacer("\n", " ", "\r", " ", `\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", "&lt;", "#", `\#`)

// quoted keeps a text's own Markdown, and keeps it from passing for a heading of the export or for HTML.
func quoted(text string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimRight(text, "\r\n")), "\n")
	fence := ""
	for i, line := range lines {
		switch marks := line[:len(line)-len(strings.TrimLeft(line, "`"))]; {
		case fence == "" && len(marks) >= 3 && !strings.Contains(line[len(marks):], "`"):
			fence = marks
		case fence != "" && strings.HasPrefix(strings.TrimSpace(line), fence):
			fence = ""
		case fence == "":
			line = strings.ReplaceAll(line, "<", "&lt;")
		}
		lines[i] = strings.TrimRight("> "+line, " ")
	}
	return strings.Join(lines, "\n")
}

func (m *markdown) write(r Record) (err error) {
	switch {
	case r.Conversation != nil:
		_, err = fmt.Fprintf(m.to, "# %s\n\n", plainLine.Replace(cmp.Or(r.Conversation.Title, r.Conversation.ID)))
	case r.Message != nil && !r.Message.aside:
		err = m.message(r.Message)
	case r.Namespace != nil && r.Namespace.Stats.Active > 0:
		_, err = fmt.Fprintf(m.to, "# Memory: %s\n\n", plainLine.Replace(r.Namespace.ID))
	case r.Task != nil:
		err = m.task(r.Task)
	case r.Entry != nil && r.Entry.Status == chat.EntryActive:
		_, err = fmt.Fprintf(m.to, "## %s\n\n%s\n\n", plainLine.Replace(cmp.Or(r.Entry.Title, r.Entry.Key)), quoted(r.Entry.Content))
	}
	return err
}

func (m *markdown) message(message *Message) error {
	var blocks []string
	if strings.TrimSpace(message.Content) != "" {
		blocks = append(blocks, quoted(message.Content))
	}
	for _, file := range message.Files {
		blocks = append(blocks, "Attachment: "+plainLine.Replace(cmp.Or(file.Name, file.ID)))
	}
	if blocks == nil {
		return nil
	}
	speaker := plainLine.Replace(cmp.Or(message.Author, string(message.Role)))
	_, err := fmt.Fprintf(m.to, "## %s, %s\n\n%s\n\n", speaker, minuteOf(message.CreatedAt), strings.Join(blocks, "\n\n"))
	return err
}

func (m *markdown) task(t *tasks.Kept) error {
	blocks := []string{fmt.Sprintf("# Task in %s: %s\n\n%s, priority %d, %s", plainLine.Replace(t.Namespace), plainLine.Replace(t.Title), t.Type, t.Priority, plainLine.Replace(string(t.Status)))}
	if t.Description != "" {
		blocks = append(blocks, quoted(t.Description))
	}
	for _, c := range t.Comments {
		blocks = append(blocks, "## "+plainLine.Replace(c.Actor)+", "+minuteOf(c.CreatedAt), quoted(c.Text))
	}
	_, err := fmt.Fprintf(m.to, "%s\n\n", strings.Join(blocks, "\n\n"))
	return err
}

func minuteOf(t chat.Time) string { return t.Std().UTC().Format("2006-01-02 15:04 UTC") }
