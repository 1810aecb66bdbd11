package importers

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

func isSlack(record chat.Object) bool {
	return has(record, "ts") && (record.Text("type") == "message" || has(record, "text") || has(record, "subtype"))
}

// workspace is what a Slack export lists beside its channels' folders.
type workspace struct {
	// names are those of users and channels, by id. channels are by the names of their folders.
	names    map[string]string
	channels map[string]chat.Object
}

func (in *input) workspace(root string) *workspace {
	if known := in.workspaces[root]; known != nil {
		return known
	}
	w := &workspace{names: map[string]string{}, channels: map[string]chat.Object{}}
	for _, list := range []string{"users", "channels", "groups", "mpims", "dms"} {
		// Without a list, ids stand for names.
		for record, err := range in.files.document(path.Join(root, list+".json")).records() {
			fields, _ := record.members()
			id := fields.Text("id")
			if err != nil || id == "" {
				continue
			}
			if w.names[id] = cmp.Or(firstOf(child(fields, "profile"), "display_name", "real_name"), firstOf(fields, "real_name", "name")); list != "users" {
				w.channels[cleanPath(firstOf(fields, "name", "id"))] = only(fields, "id", "created").With("is_archived", fields.Get("is_archived"))
			}
		}
	}
	in.workspaces[root] = w
	return w
}

// readSlack reads one day of a channel. Days come in order, since their names are their dates.
func readSlack(in *input) error {
	var day []record
	var stopped error
	size := 0
	for record, err := range in.doc.records() {
		if size += len(record.value); err == nil && size > maxRecordBytes {
			err = faultf("one day is larger than %d bytes", maxRecordBytes)
		}
		if stopped = err; err != nil {
			break
		}
		record.value = bytes.Clone(record.value)
		day = append(day, record)
	}
	if len(day) == 0 {
		return stopped
	}
	slices.SortStableFunc(day, func(a, b record) int {
		return cmp.Compare(timeOf(chat.ObjectOf(a.value).Get("ts")), timeOf(chat.ObjectOf(b.value).Get("ts")))
	})
	folder, first := path.Dir(in.doc.name), chat.ObjectOf(day[len(day)-1].value)
	w, name := in.workspace(path.Dir(folder)), first.Text("channel_name")
	if w.channels[path.Base(folder)] != nil || (name == "" && slackDay.MatchString(in.doc.name)) {
		name = path.Base(folder)
	} else if name == "" && folder == "." && len(in.files.documents) > 1 {
		name = strings.TrimSuffix(in.job.Name, ".zip") // It is one channel's folder.
	}
	channel := w.channels[name]
	id := cmp.Or(channel.Text("id"), name, first.Text("channel"), firstOf(chat.ObjectOf(day[0].value), "ts"))
	foreign := header("slack", "slack-"+id, name)
	foreign.CreatedAt, foreign.Archived = timeOf(channel.Get("created")), isTrue(channel.Get("is_archived"))
	f := in.group(foreign)
	for _, record := range day {
		if err := f.sayRecord(record, func(fields chat.Object) *message { return w.message(in, fields) }); err != nil {
			return err
		}
	}
	return kept(f.finish(stopped))
}

// slackSpeech are the subtypes that someone said. The others are notices, or copies.
var slackSpeech = []string{"", "bot_message", "me_message", "file_share", "file_comment", "thread_broadcast", "reply_broadcast", "slackbot_response"}

func (w *workspace) message(in *input, fields chat.Object) *message {
	if !slices.Contains(slackSpeech, fields.Text("subtype")) {
		return nil
	}
	m := newMessage(firstOf(fields, "ts"), chat.RoleUser, timeOf(fields.Get("ts")))
	m.Body.Author, m.Body.ExternalID = cmp.Or(firstOf(fields, "user", "bot_id", "username"), child(fields, "comment").Text("user")), m.ID
	if thread := firstOf(fields, "thread_ts"); thread != m.ID {
		m.Body.ReplyTo = thread
	}
	m.about(member("author_name", cmp.Or(w.names[m.Body.Author], firstOf(child(fields, "user_profile"), "display_name", "real_name"), fields.Text("username"))))
	m.text(w.plain(cmp.Or(fields.Text("text"), blockText(fields.Get("blocks"), outlineDepth))))
	spoke := m.texts > 0 && !has(fields, "bot_id")
	for _, card := range objectsIn(fields.Get("attachments")) {
		if spoke || has(card, "from_url") && m.texts > 0 {
			m.part("embed", only(card, "title", "from_url", "text")...)
		} else {
			m.text(w.plain(cardText(card)))
		}
	}
	files := objectsIn(fields.Get("files"))
	if file := child(fields, "file"); file != nil && !has(fields, "comment") {
		files = append(files, file)
	}
	for _, file := range files {
		// Slack's own export has only addresses; tools that fetch the files put them here.
		draft := in.file(path.Join("..", "__uploads", file.Text("id"), file.Text("name")))
		draft.Name, draft.MIMEType = firstOf(file, "name", "title"), file.Text("mimetype")
		m.file(draft, kindOfFile(draft.MIMEType), only(file, "permalink")...)
	}
	return m
}

func cardText(card chat.Object) string {
	lines := []string{card.Text("pretext"), card.Text("title"), card.Text("text"), blockText(card.Get("blocks"), outlineDepth)}
	for _, field := range objectsIn(card.Get("fields")) {
		lines = append(lines, field.Text("title")+": "+field.Text("value"))
	}
	return cmp.Or(strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"), card.Text("fallback"))
}

// blockText returns the words in a list of layout blocks.
func blockText(blocks chat.JSON, depth int) string {
	var words []string
	for _, block := range objectsIn(blocks) {
		words = append(words, block.Text("text"), child(block, "text").Text("text"))
		if depth > 0 {
			words = append(words, blockText(block.Get("elements"), depth-1), blockText(block.Get("fields"), depth-1))
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), "\n")
}

var (
	slackMark     = regexp.MustCompile(`<[^<>\s][^<>]*>`)
	slackEntities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")
)

// plain returns text as Slack shows it.
func (w *workspace) plain(text string) string {
	return slackEntities.Replace(slackMark.ReplaceAllStringFunc(text, func(mark string) string {
		target, shown, _ := strings.Cut(mark[1:len(mark)-1], "|")
		switch {
		case strings.HasPrefix(target, "@"), strings.HasPrefix(target, "#"):
			return target[:1] + cmp.Or(w.names[target[1:]], shown, target[1:])
		case strings.HasPrefix(target, "!"):
			return cmp.Or(shown, "@"+target[1:])
		case !strings.Contains(target, ":"):
			return mark
		}
		return withAddress(shown, target)
	}))
}
