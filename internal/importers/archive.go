package importers

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/hansard-db/hansard/internal/chat"
)

// archive is an uploaded export: a ZIP, or one bare document. Nothing in it is
// unpacked to disk, so no name in it is ever used as a path.
type archive struct {
	// documents may hold conversations.
	documents []*document
	// members are all the files, by their paths. assets are ChatGPT's, by the id that starts their names.
	members, assets map[string]*zip.File
	// names gives the original names of assets that the export renamed.
	names    map[string]string
	innerZIP bool
	// oversized is set once a file has been asked for that is too large to store.
	oversized bool
	limits    chat.Limits
}

const assetNamesFile = "conversation_asset_file_names.json"

var (
	assetID = regexp.MustCompile(`^file[-_][A-Za-z0-9]+`)
	// sentFile matches what people sent each other, which is an attachment even if it is an export itself.
	sentFile = regexp.MustCompile(`(?:^|/)(?:files|photos|stickers|video_files|voice_messages|__uploads|[^/]+\.json_Files)/`)
	// exportName matches the names that products give to files of conversations.
	exportName = regexp.MustCompile(`(?i)(?:^|/)(?:conversations[^/]*\.json|result\.json|\d{4}-\d\d-\d\d\.json|records\.jsonl|_chat\.txt)$`)
)

func openArchive(file io.ReaderAt, size int64, limits chat.Limits) (*archive, error) {
	a := &archive{members: map[string]*zip.File{}, assets: map[string]*zip.File{}, limits: limits}
	var magic [4]byte
	_, _ = file.ReadAt(magic[:], 0) // A file too short to have it is no ZIP.
	if string(magic[:]) != "PK\x03\x04" && string(magic[:]) != "PK\x05\x06" {
		open := func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, size)), nil }
		a.documents = []*document{{name: "file", open: open, expected: true}}
		return a, nil
	}
	zipped, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, chat.Errorf(chat.CodeInvalid, "the ZIP is damaged or cut short (%v); download it again", err)
	}
	// The reader refuses a member that is longer than it declares, so these sizes are a true bound.
	room := uint64(limits.ImportBytes)
	for _, member := range zipped.File {
		if member.UncompressedSize64 > room {
			return nil, chat.FieldErrorf(chat.CodeTooLarge, "file", "unpacks to more than the limit of %d bytes; import it in parts", limits.ImportBytes)
		}
		room -= member.UncompressedSize64
		a.add(member)
	}
	if a.passOverSentFiles(); len(a.documents) == 1 {
		a.documents[0].expected = true
	}
	slices.SortStableFunc(a.documents, func(x, y *document) int { return cmp.Compare(x.name, y.name) })
	return a, nil
}

// cleanPath spells a path alike, whichever system wrote it.
func cleanPath(name string) string {
	return path.Clean(norm.NFC.String(strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "\uFFFD")))
}

func baseName(name string) string { return path.Base(cleanPath(name)) }

func (a *archive) add(member *zip.File) {
	name := cleanPath(member.Name)
	base := path.Base(name)
	if member.FileInfo().IsDir() || strings.HasPrefix(base, ".") || strings.Contains(name, "__MACOSX") {
		return
	}
	a.members[name] = member
	id := assetID.FindString(base)
	if id != "" {
		a.assets[id] = member
	}
	switch {
	case len(id) > len("file-")+15: // A shorter one may be a name that a person gave.
	case base == assetNamesFile:
		a.readNames(&document{open: member.Open})
	case strings.EqualFold(path.Ext(base), ".zip"):
		a.innerZIP = true
	default:
		a.documents = append(a.documents, &document{name: name, open: member.Open, expected: exportName.MatchString(name)})
	}
}

// passOverSentFiles drops the documents in folders of attachments that lie beside or below another document.
func (a *archive) passOverSentFiles() {
	homes := map[string]bool{}
	for _, doc := range a.documents {
		if ext := strings.ToLower(path.Ext(doc.name)); (ext == ".json" || ext == ".jsonl") && !sentFile.MatchString(doc.name) {
			homes[path.Dir(doc.name)] = true
		}
	}
	a.documents = slices.DeleteFunc(a.documents, func(doc *document) bool {
		// A Slack channel may be called "files" or "photos".
		if !sentFile.MatchString(doc.name) || slackDay.MatchString(doc.name) {
			return false
		}
		for folder := path.Dir(doc.name); folder != "." && folder != "/"; {
			if folder = path.Dir(folder); homes[folder] {
				return true
			}
		}
		return false
	})
}

var slackDay = regexp.MustCompile(`/\d{4}-\d\d-\d\d\.json$`)

// document returns a member. One that is not there cannot be opened.
func (a *archive) document(name string) *document {
	doc := &document{name: name, open: func() (io.ReadCloser, error) { return nil, os.ErrNotExist }}
	if member := a.members[name]; member != nil {
		doc.open = member.Open
	}
	return doc
}

// readNames does without the names if they cannot be read.
func (a *archive) readNames(doc *document) {
	a.names = map[string]string{}
	for record, err := range doc.records() {
		if err != nil {
			return
		}
		for _, member := range chat.ObjectOf(record.value) {
			a.names[assetID.FindString(member.Name)] = baseName(chat.StringOf(member.Value))
		}
	}
}

// asset returns the file that a pointer such as "sediment://file_123" names.
func (a *archive) asset(pointer string) chat.FileDraft {
	id := assetID.FindString(pointer[strings.LastIndexByte(pointer, '/')+1:])
	member := a.assets[id]
	if member == nil {
		return chat.FileDraft{}
	}
	return chat.FileDraft{Name: cmp.Or(a.names[id], strings.TrimPrefix(baseName(member.Name), id+"-")), Open: a.opener(member)}
}

// file returns the file at a path.
func (a *archive) file(name string) chat.FileDraft {
	draft := chat.FileDraft{Open: a.opener(a.members[name])}
	// Telegram writes a remark in brackets where it left a file out.
	if base := path.Base(name); !strings.HasPrefix(base, "(") || draft.Open != nil {
		draft.Name = base
	}
	return draft
}

// opener returns nil for a member that is not there, or too large to store.
func (a *archive) opener(member *zip.File) func() (io.ReadCloser, error) {
	if member == nil {
		return nil
	}
	if member.UncompressedSize64 > uint64(a.limits.AttachmentBytes) {
		a.oversized = true
		return nil
	}
	return func() (io.ReadCloser, error) {
		content, err := member.Open()
		if err != nil {
			return nil, faultf("a file cannot be read from the ZIP (%v)", err)
		}
		return content, nil
	}
}

func (a *archive) unknown(format string) error {
	switch {
	case format != "":
		return faultf("the file is not in the format %s; leave the format out to have it found. %s", format, supported)
	case a.innerZIP:
		return faultf("the ZIP holds no conversations, but it holds other ZIPs; unpack it and send those. %s", supported)
	case slices.ContainsFunc(a.documents, func(doc *document) bool { return path.Ext(doc.name) == ".html" }):
		return faultf("the file is in no known format, but it holds web pages; export again, and choose JSON. %s", supported)
	}
	return faultf("the file is in no known format. %s", supported)
}
