package importers

import (
	"cmp"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

func isTelegram(record chat.Object) bool {
	messages := record.Get("messages")
	return has(child(record, "chats"), "list") || anyHas(messages, "id", "date") || (string(messages) == "[]" && has(record, "type", "id"))
}

func readTelegram(in *input) error {
	return readChats(in, describeTelegram, func(fields chat.Object) *message { return telegramMessage(in, fields) })
}

func describeTelegram(about chat.Object) conversations.Foreign {
	title := about.Text("name")
	if about.Text("type") == "saved_messages" {
		title = cmp.Or(title, "Saved Messages")
	}
	id := cmp.Or(firstOf(about, "id"), chat.DerivedID("chat", []byte(title), []byte(about.Text("type"))))
	return header("telegram", "telegram-"+id, title, member("type", label(about.Text("type"))))
}

func telegramMessage(in *input, fields chat.Object) *message {
	if kind := fields.Text("type"); kind != "message" && kind != "" {
		return nil
	}
	m := newMessage(firstOf(fields, "id"), chat.RoleUser, timeOf(fields.Get("date_unixtime")))
	if m.CreatedAt == 0 {
		m.CreatedAt = in.localTime(fields.Get("date"))
	}
	m.Body.Author, m.Body.ExternalID = firstOf(fields, "from", "from_id"), m.ID
	if !has(fields, "reply_to_peer_id") {
		m.Body.ReplyTo = firstOf(fields, "reply_to_message_id")
	}
	m.about(member("author_id", firstOf(fields, "from_id")), member("forwarded_from", fields.Text("forwarded_from")))
	m.text(telegramText(fields))
	if path := fields.Text("photo"); path != "" {
		m.file(in.file(path), "image")
	}
	if path := fields.Text("file"); path != "" {
		draft := in.file(path)
		draft.Name, draft.MIMEType, draft.Caption = cmp.Or(fields.Text("file_name"), draft.Name), fields.Text("mime_type"), fields.Text("sticker_emoji")
		m.file(draft, kindOfFile(draft.MIMEType), only(fields, "media_type", "sticker_emoji")...)
	}
	for _, kind := range []string{"poll", "contact_information", "location_information", "invoice_information"} {
		if details := child(fields, kind); details != nil {
			m.part(strings.TrimSuffix(kind, "_information"), details.Without("type")...)
		}
	}
	return m
}

// telegramText joins text that is a string, or a list of strings and marked spans. A link keeps its address.
func telegramText(fields chat.Object) string {
	var text strings.Builder
	text.WriteString(scalar(fields.Get("text")))
	spans := chat.ElementsOf(fields.Get("text"))
	if !has(fields, "text") {
		spans = chat.ElementsOf(fields.Get("text_entities"))
	}
	for _, span := range spans {
		marked := chat.ObjectOf(span)
		text.WriteString(withAddress(chat.StringOf(span)+marked.Text("text"), marked.Text("href")))
	}
	return text.String()
}

func withAddress(words, address string) string {
	if address == "" || words == "" || strings.HasSuffix(strings.TrimSuffix(address, "/"), words) || words == address {
		return cmp.Or(words, address)
	}
	return words + " (" + address + ")"
}
