package prompt

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/formats"
)

const (
	// messageTokens and replyTokens are what providers wrap a message, and the whole prompt, in.
	messageTokens = 4
	replyTokens   = 3
	imageTokens   = 1000
	// pieceBytes bounds what is tokenised at once: the cost grows with the square of an unbroken run.
	pieceBytes = 1000
)

// The vocabulary is loaded on first use, so that a server that builds no prompts does not hold it.
var tokeniser = sync.OnceValue(codec.NewO200kBase)

// textTokens counts a text, and stops early once the count is past a limit.
func textTokens(text string, limit int) (tokens int) {
	for text != "" && tokens <= limit {
		end := len(text)
		if end > pieceBytes {
			if end = strings.LastIndexByte(text[:pieceBytes], ' '); end <= 0 {
				for end, tokens = pieceBytes, tokens+1; end > 1 && !utf8.RuneStart(text[end]); {
					end--
				}
			}
		}
		count, err := tokeniser().Count(text[:end])
		if err != nil {
			count = end // No token is shorter than a byte.
		}
		text, tokens = text[end:], tokens+count
	}
	return tokens
}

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
		tokens = messageTokens + textTokens(u.System, m.limit)
	}
	for _, message := range u.Messages {
		tokens += messageTokens + m.value(chat.ObjectOf(message).Without("role").JSON())
	}
	return tokens
}

func (m meter) value(value chat.JSON) (tokens int) {
	if value.Kind() == '"' {
		if text := chat.StringOf(value); !m.files.Holds(text) {
			return textTokens(text, m.limit)
		}
		return imageTokens
	}
	if kind := value.Kind(); kind != '[' && kind != '{' {
		return textTokens(string(value), m.limit)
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
			tokens += textTokens(member.Name, m.limit) + textTokens(string(member.Value), m.limit) + imageTokens*m.files.CountIn(member.Value)
		}
	}
	return tokens
}
