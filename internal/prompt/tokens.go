package prompt

import (
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/formats"
	"github.com/hansard-db/hansard/internal/text"
)

const (
	// messageTokens and replyTokens are what providers wrap a message, and the whole prompt, in.
	messageTokens = 4
	replyTokens   = 3
	imageTokens   = 1000
)

// structure names the members that hold a message's own parts. Any other is the caller's JSON, and counts whole.
var structure = []string{"content", "parts", "tool_calls", "function", "source", "image_url"}

// maxFreeName is longer than any name that the formats give to text.
const maxFreeName = 20

// meter counts units, erring high: it counts every value in their JSON, ids and types too.
type meter struct {
	files *formats.Files
	limit int
}

func (m meter) unit(u formats.Unit) (tokens int) {
	if u.System != "" {
		tokens = messageTokens + text.Tokens(u.System, m.limit)
	}
	for _, message := range u.Messages {
		tokens += messageTokens + m.value(chat.ObjectOf(message).Without("role").JSON())
	}
	return tokens
}

func (m meter) value(value chat.JSON) (tokens int) {
	if value.Kind() == '"' {
		if said := chat.StringOf(value); !m.files.Holds(said) {
			return text.Tokens(said, m.limit)
		}
		return imageTokens
	}
	if kind := value.Kind(); kind != '[' && kind != '{' {
		return text.Tokens(string(value), m.limit)
	}
	for _, element := range chat.ElementsOf(value) {
		tokens += m.value(element)
	}
	for _, member := range chat.ObjectOf(value) {
		switch isText := member.Value.Kind() == '"'; {
		case member.Name == "url" && isText:
			tokens += imageTokens
		case isText && len(member.Name) <= maxFreeName, slices.Contains(structure, member.Name):
			tokens += m.value(member.Value)
		default:
			tokens += text.Tokens(member.Name, m.limit) + text.Tokens(string(member.Value), m.limit) + imageTokens*m.files.CountIn(member.Value)
		}
	}
	return tokens
}
