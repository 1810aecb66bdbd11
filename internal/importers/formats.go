package importers

import (
	"bytes"
	"errors"
	"net/http"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

// format reads one product's exports.
type format struct {
	name string
	// recognises says whether the outline of a JSON record has the format's shape. It is nil for text.
	recognises func(outline chat.Object) bool
	read       func(*input) error
}

const whatsAppFormat = "whatsapp"

var formats = []format{
	{"hansard", isNative, readNative},
	{"chatgpt", isChatGPT, byRecord(convertChatGPT)},
	{"claude", isClaude, byRecord(convertClaude)},
	{"openwebui", isOpenWebUI, byRecord(convertOpenWebUI)},
	{"librechat", isLibreChat, byRecord(convertLibreChat)},
	{"discord", isDiscord, readDiscord},
	{"telegram", isTelegram, readTelegram},
	{"slack", isSlack, readSlack},
	{"engram", isEngram, readEngram},
	{"sharegpt", isShareGPT, byRecord(convertShareGPT)},
	{"openai-jsonl", isOpenAI, byRecord(convertOpenAI)},
	{whatsAppFormat, nil, readWhatsApp},
}

const supported = "Hansard imports its own exports and those of ChatGPT, Claude, Open WebUI, LibreChat, Telegram, Slack, DiscordChatExporter " +
	"and engram (JSON), WhatsApp (text), OpenAI JSONL and ShareGPT, bare or in a ZIP"

func formatsNamed(name string) (named []format) {
	for _, f := range formats {
		if name == "" || name == f.name {
			named = append(named, f)
		}
	}
	return named
}

func checkFormat(name string) error {
	if len(formatsNamed(name)) > 0 || name == markdownFormat {
		return nil
	}
	var names []string
	for _, f := range formats {
		names = append(names, f.name)
	}
	return chat.Invalid("format", "%q is not supported; use %s or %s, or leave it out", chat.Excerpt(name), strings.Join(names, ", "), markdownFormat)
}

// detectRecords is how many broken records may come before the first good one.
const detectRecords = 100

// detect returns the document's format, or nil. empty is true for an array without records.
func (d *document) detect(candidates []format) (found *format, empty bool, err error) {
	start := d.start(8 << 10)
	if last := &candidates[len(candidates)-1]; last.name == whatsAppFormat && isWhatsApp(start) {
		return last, false, nil
	}
	if len(start) > 0 && start[0] != '{' && start[0] != '[' {
		return nil, false, faultf("%s. %s", describe(start), supported)
	}
	count := 0
	try := func(outline chat.JSON) error {
		members := chat.ObjectOf(outline)
		for i := range candidates {
			if recognises := candidates[i].recognises; recognises != nil && recognises(members) {
				found = &candidates[i]
				return errStopped
			}
		}
		if count++; count == detectRecords {
			return errStopped
		}
		return nil
	}
	if d.isJSONLines() {
		err = d.eachJSONLine(func(r record) error { return try(r.value) })
	} else {
		err = d.walk(func(c *cursor) error {
			outline, err := c.outline(outlineDepth)
			return errors.Join(try(outline), err)
		})
	}
	if err != nil && !errors.Is(err, errStopped) {
		return nil, false, faultf("%v; nothing before that point was a conversation. %s", err, supported)
	}
	return found, found == nil && count == 0, nil
}

// describe says what a file that is no export seems to be.
func describe(start []byte) string {
	switch kind := http.DetectContentType(start); {
	case strings.HasPrefix(kind, "text/html"):
		return "it is a web page; export again, and choose JSON"
	case strings.Contains(kind, "gzip"), strings.Contains(kind, "rar"), bytes.HasPrefix(start, []byte("7z")):
		return "it is compressed, but not as a ZIP; unpack it first"
	case !strings.HasPrefix(kind, "text/"):
		return "it is in no known format, and not text (" + kind + ")"
	}
	return "it is in no known format: it is not valid JSON at byte 0, and has no line of a WhatsApp chat"
}

// byRecord reads a format in which each record is a conversation.
func byRecord(convert func(chat.Object, *input) (conversations.Foreign, error)) func(*input) error {
	return func(in *input) error {
		number := 0
		for record, err := range in.doc.records() {
			if err != nil {
				return faultf("%v; the %d conversations before that point were read, and what they added is kept", err, number)
			}
			number++
			var foreign conversations.Foreign
			members, err := record.members()
			if err == nil {
				foreign, err = convert(members, in)
			}
			if err := in.take(piece{place: record.place, id: idOf(members), fault: err, conversation: foreign}); err != nil {
				return err
			}
		}
		return nil
	}
}
