package importers

import (
	"strings"
	"time"
	"unicode"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

// firstOf returns the first of some members that is a string or a number, and not empty.
func firstOf(record chat.Object, names ...string) string {
	for _, name := range names {
		if value := scalar(record.Get(name)); value != "" {
			return value
		}
	}
	return ""
}

func idOf(record chat.Object) string {
	return firstOf(record, "conversation_id", "conversationId", "uuid", "id")
}

func scalar(value chat.JSON) string {
	if kind := value.Kind(); kind != '"' && kind != '0' {
		return ""
	}
	return chat.ScalarText(value)
}

func isTrue(value chat.JSON) bool { return string(value) == "true" }

func child(record chat.Object, name string) chat.Object { return chat.ObjectOf(record.Get(name)) }

func objectsIn(array chat.JSON) (objects []chat.Object) {
	for _, element := range chat.ElementsOf(array) {
		if element.Kind() == '{' {
			objects = append(objects, chat.ObjectOf(element))
		}
	}
	return objects
}

// anyHas reports whether an object in an array has all of some members.
func anyHas(array chat.JSON, names ...string) bool {
	for _, object := range objectsIn(array) {
		if has(object, names...) {
			return true
		}
	}
	return false
}

func has(record chat.Object, names ...string) bool {
	for _, name := range names {
		if record.Get(name) == nil {
			return false
		}
	}
	return true
}

// only returns those of some members that are scalars.
func only(record chat.Object, names ...string) (kept chat.Object) {
	for _, name := range names {
		if scalar(record.Get(name)) != "" {
			kept = append(kept, chat.Member{Name: name, Value: record.Get(name)})
		}
	}
	return kept
}

func member(name, text string) chat.Member {
	if text == "" {
		return chat.Member{Name: name}
	}
	return chat.Member{Name: name, Value: chat.Quote(text)}
}

// timeOf reads seconds, milliseconds or a written time, which is UTC unless it says otherwise. Anything else is no time.
func timeOf(value chat.JSON) chat.Time {
	text := withDashes(scalar(value))
	if value.Kind() == '{' {
		text = scalar(chat.ObjectOf(value).Get("$date"))
	}
	for _, spelling := range []string{text, text + "e-3", text + "Z", text + "e-6", text + "e-9"} {
		if t, err := chat.ParseTime(spelling); err == nil && t > 1 {
			return t
		}
	}
	return 0
}

// withDashes respells a date that starts with its year.
func withDashes(text string) string {
	if len(text) >= 10 && text[4] == text[7] && (text[4] == '/' || text[4] == '.') {
		return text[:4] + "-" + text[5:7] + "-" + text[8:]
	}
	return text
}

// localTime reads a written time that may have no zone.
func (in *input) localTime(value chat.JSON) chat.Time {
	t, err := time.Parse("2006-01-02 15:04:05", strings.Replace(withDashes(scalar(value)), "T", " ", 1))
	if err != nil {
		return timeOf(value)
	}
	return in.inZone(t)
}

// inZone reads the date and the clock of t in the import's time zone.
func (in *input) inZone(t time.Time) chat.Time {
	if in.job.Options.Timezone == "" {
		in.note("the file's times have no zone, and were read as UTC; to change that, delete what it added and import it with a timezone")
	}
	return chat.TimeOf(time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), in.zone))
}

// label makes a name fit for an author, a model or an id.
func label(name string) string {
	name = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name))
	return strings.ToValidUTF8(name[:min(len(name), chat.MaxIDBytes)], "")
}

// usableID returns an export's id, or one made from it if it could not stand in a URL.
func usableID(prefix, id string) string {
	if chat.CheckID("", id) != nil {
		return chat.DerivedID(prefix, []byte(id))
	}
	return id
}

func header(format, id, title string, details ...chat.Member) conversations.Foreign {
	return conversations.Foreign{Draft: conversations.Draft{
		ID: chat.Some(chat.ID(usableID("conv", id))), Title: chat.Truncate(title, chat.MaxTitleBytes/4),
		Metadata: append(chat.Object{member("imported_from", format)}, details...).JSON(),
	}}
}
