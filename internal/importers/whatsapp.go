package importers

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hansard-db/hansard/internal/chat"
)

// leftToRight is the mark that iOS puts before what WhatsApp wrote itself.
const leftToRight = "\u200e"

func isWhatsApp(start []byte) bool {
	for i, line := range strings.FieldsFunc(string(start), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if _, _, ok := cutStamp(line); ok && i < 5 {
			return true
		}
	}
	return false
}

// said is a stamped line, with the lines that continue it.
type said struct {
	stamp
	line         int
	author, text string
	// marked is true if the line starts with leftToRight.
	marked bool
}

func eachSaid(doc *document, visit func(said) error) error {
	var current said
	var text strings.Builder
	flush := func() error {
		if current.text = strings.TrimRight(text.String(), "\n"); current.line == 0 {
			return nil
		}
		return visit(current)
	}
	err := doc.eachLine(func(number int, raw []byte) error {
		line := strings.TrimRight(string(raw), "\r\n")
		at, rest, ok := cutStamp(line)
		// A stamp in another style was typed or pasted.
		if !ok || (current.line > 0 && at.style != current.style) {
			if text.WriteString("\n" + line); text.Len() > maxRecordBytes {
				return faultf("the message in line %d is larger than %d bytes", current.line, maxRecordBytes)
			}
			return nil
		}
		err := flush()
		current = said{stamp: at, line: number, marked: strings.HasPrefix(strings.TrimPrefix(line, byteOrderMark), leftToRight)}
		current.author, rest = cutAuthor(rest)
		text.Reset()
		text.WriteString(rest)
		return err
	})
	return cmp.Or(err, flush())
}

// cutAuthor splits "Name: text". A notice has no name, or has its colon within quotation marks.
func cutAuthor(line string) (author, text string) {
	author, text, found := strings.Cut(line, ": ")
	if !found {
		if author, text, found = strings.Cut(line, ":"); strings.HasPrefix(text, "/") || strings.IndexAny(text, "0123456789") == 0 {
			found = false
		}
	}
	quotes := strings.Count(author, `"`) + strings.Count(author, "“") + strings.Count(author, "”") + strings.Count(author, "„") + strings.Count(author, "«") + strings.Count(author, "»")
	if !found || (quotes%2 == 1 && strings.ContainsAny(text, `"“”»`)) || utf8.RuneCountInString(author) > 100 {
		return "", line
	}
	return strings.TrimSpace(unmarked.Replace(author)), text
}

var (
	chatName = regexp.MustCompile(`(?i)^(?:WhatsApp[ _-]Chat[ _](?:with|mit|met|-)|(?:Chat de|Conversa do|Discussion|Chat) WhatsApp (?:con|com|avec))[ _](.+?)(?: \(\d+\))?(?:\.\w{3})?$`)
	// attached matches a file's name as iOS and Android write it, in any language.
	attached = regexp.MustCompile(`<[^<>:\n]{1,30}: ?([^<>\n]+\.\w{2,5})>|^([^\n]+\.\w{2,5}) \([^()\n]{3,30}\)(?:\n|$)`)
	// omitted matches Android's placeholder for a file that was left out.
	omitted = regexp.MustCompile(`(?i)^<[^<>\n]*(?:\b(?:m[eéí]dias?|medien|multimedia|omitted|omitido|omis|omessi|ocult[oa])\b|медиа|メディア|媒体|媒體|미디어|وسائط|מדיה|मीडिया)[^<>\n]*>(?:\n|$)`)
	// withdrawn matches what stands for a deleted message or a missed call, where no mark tells.
	//nolint:misspell // Some of it is Spanish and Italian.
	withdrawn = regexp.MustCompile(`(?i)^(?:null|(?:this message was deleted|you deleted this message|missed (?:voice|video) call|waiting for this message|` +
		`diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|se eliminó este mensaje|eliminaste este mensaje|ce message a été supprimé|vous avez supprimé ce message|` +
		`mensagem apagada|esta mensagem foi apagada|você apagou esta mensagem|questo messaggio è stato eliminato|dit bericht is verwijderd|данное сообщение удалено)\.?)$`)
	editedMark = regexp.MustCompile(` ?(?:<This message was edited>|` + leftToRight + `<[^<>:\n]*>)$`)
	ownFile    = regexp.MustCompile(`^[A-Z]{3}-\d{8}-WA\d+`)
)

func readWhatsApp(in *input) error {
	var calendar calendar
	var authors []string
	id := ""
	// The second pass reports any fault.
	_ = eachSaid(in.doc, func(s said) error {
		if calendar.see(s.stamp); s.author == "" || s.isNotice() {
			return nil
		}
		if id == "" {
			id = chat.DerivedID("whatsapp", s.key(), []byte(s.author), []byte(strings.Join(strings.Fields(s.readMedia(in, &message{})), " ")))
		}
		if len(authors) < 4 && !slices.Contains(authors, s.author) {
			authors = append(authors, s.author)
		}
		return nil
	})
	order, assumed, err := calendar.order(in.job.Options.DateOrder)
	if err != nil {
		return err
	} else if assumed {
		in.note(fmt.Sprintf("the file does not tell days from months, and was read as %s; to change that, delete what it added and import it with another date_order", order))
	}
	title := strings.ToValidUTF8(strings.Join(authors, ", "), "\uFFFD")
	for _, name := range []string{in.job.Name, baseName(in.doc.name)} {
		if match := chatName.FindStringSubmatch(name); match != nil {
			title = match[1]
		}
	}
	f := in.group(header(whatsAppFormat, id, title))
	return kept(f.finish(eachSaid(in.doc, func(s said) error {
		at, valid := s.time(order)
		switch place := fmt.Sprint("line ", s.line); {
		case !utf8.ValidString(s.text + s.author):
			return in.take(piece{place: place, fault: errNotUTF8, more: true})
		case !valid:
			return in.take(piece{place: place, fault: faultf("its date does not exist, read as %s", order), more: true})
		case s.author == "" || s.isNotice():
			return nil
		}
		m := newMessage("", chat.RoleUser, in.inZone(at))
		m.Body.Author = s.author
		text := s.readMedia(in, m)
		m.text(text)
		// An export with media has the same ids as one without.
		key := chat.DerivedID("msg", s.key(), []byte(s.author), []byte(strings.Join(strings.Fields(text), " ")))
		m.ID = chat.DerivedID("msg", []byte(key), fmt.Append(nil, in.occurrence(key)))
		return f.say(m)
	})))
}

// isNotice reports whether WhatsApp wrote it under someone's name. On iOS a placeholder for media has a mark before the stamp too.
func (s said) isNotice() bool {
	text, marked := strings.CutPrefix(s.text, leftToRight)
	isMedia := s.marked || attached.MatchString(text) || strings.HasSuffix(text, " omitted") || strings.Contains(text, "://")
	// The mark also comes before a poll, a mention or a number that starts a message.
	isTyped := strings.Contains(text, "\n") || strings.HasSuffix(text, "?") || strings.IndexAny(text, "@+0123456789") == 0
	return (marked && !isMedia && !isTyped) || withdrawn.MatchString(text)
}

// readMedia adds a message's file to m, and returns its own words.
func (s said) readMedia(in *input, m *message) string {
	text := editedMark.ReplaceAllString(s.text, "")
	plain := strings.ReplaceAll(text, leftToRight, "")
	if match := attached.FindStringSubmatch(plain); match != nil {
		draft := in.file(match[1] + match[2])
		if draft.Open != nil || plain != text || ownFile.MatchString(match[2]) || strings.Contains(match[0], "attached") {
			m.file(draft, "file")
			return strings.TrimSpace(strings.Replace(plain, match[0], "", 1))
		}
	}
	if placeholder := omitted.FindString(plain); placeholder != "" {
		m.file(chat.FileDraft{}, "file")
		return plain[len(placeholder):]
	}
	// The placeholder ends the message, and is a few words of any language.
	at := strings.LastIndex(text, leftToRight)
	if placeholder := text[max(at, 0):]; at >= 0 && (s.marked || strings.HasSuffix(text, " omitted")) && len(strings.Fields(placeholder)) <= 4 && !strings.Contains(placeholder, "://") {
		m.file(chat.FileDraft{}, kindOfFile(placeholder[len(leftToRight):]))
		return strings.TrimSpace(strings.ReplaceAll(text[:at], leftToRight, ""))
	}
	return strings.TrimPrefix(text, leftToRight)
}
