package importers

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

func isDiscord(record chat.Object) bool {
	return has(record, "guild", "channel") || anyHas(record.Get("messages"), "timestamp", "author", "attachments")
}

func readDiscord(in *input) error {
	return readChats(in, describeDiscord, func(fields chat.Object) *message { return discordMessage(in, fields) })
}

func describeDiscord(about chat.Object) conversations.Foreign {
	channel := child(about, "channel")
	return header("discord", "discord-"+firstOf(channel, "id", "name"), channel.Text("name"), member("server", label(child(about, "guild").Text("name"))))
}

func discordMessage(in *input, fields chat.Object) *message {
	m := newMessage(firstOf(fields, "id"), chat.RoleUser, timeOf(fields.Get("timestamp")))
	switch firstOf(fields, "type") {
	case "Default", "0", "":
	case "Reply", "19":
		m.Body.ReplyTo = firstOf(child(fields, "reference"), "messageId")
	default:
		return nil
	}
	author := child(fields, "author")
	m.Body.Author, m.Body.ExternalID = firstOf(author, "name", "id"), m.ID
	m.about(member("author_id", firstOf(author, "id")), member("author_name", author.Text("nickname")))
	m.text(cmp.Or(fields.Text("content"), child(fields, "forwardedMessage").Text("content")))
	spoke := m.texts > 0
	for _, embed := range objectsIn(fields.Get("embeds")) {
		// Beside a message's own words, an embed is the preview of a link.
		if !spoke {
			m.text(embedText(embed))
		}
		m.part("embed", only(embed, "title", "url", "description")...)
	}
	for _, attachment := range objectsIn(fields.Get("attachments")) {
		draft := in.file(attachment.Text("url"))
		if path, err := url.PathUnescape(attachment.Text("url")); err == nil && draft.Open == nil {
			draft = in.file(path)
		}
		draft.Name = attachment.Text("fileName")
		m.file(draft, "file", only(attachment, "url")...)
	}
	for _, sticker := range objectsIn(fields.Get("stickers")) {
		m.part("sticker", only(sticker, "name", "sourceUrl")...)
	}
	return m
}

func embedText(embed chat.Object) string {
	lines := []string{embed.Text("title"), embed.Text("description")}
	for _, field := range objectsIn(embed.Get("fields")) {
		lines = append(lines, field.Text("name")+": "+field.Text("value"))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
