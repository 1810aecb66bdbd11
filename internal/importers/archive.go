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

	"github.com/hansard-db/hansard/internal/chat"
)

// archive is an uploaded export: a ZIP, or one bare document. Nothing in it is
// unpacked to disk, so no name in it is ever used as a path.
type archive struct {
	// documents may hold conversations.
	documents []*document
	// assets are the files that messages refer to, by the id that starts their names.
	assets map[string]*zip.File
	// names gives the original names of assets that the export renamed.
	names    map[string]string
	innerZIP bool
	limits   chat.Limits
}

const assetNamesFile = "conversation_asset_file_names.json"

var assetID = regexp.MustCompile(`^file[-_][A-Za-z0-9]+`)

func openArchive(file *os.File, limits chat.Limits) (*archive, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	a := &archive{assets: map[string]*zip.File{}, limits: limits}
	var magic [4]byte
	_, _ = file.ReadAt(magic[:], 0) // A file too short to have it is no ZIP.
	if string(magic[:]) != "PK\x03\x04" && string(magic[:]) != "PK\x05\x06" {
		open := func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, info.Size())), nil }
		a.documents = []*document{{name: "file", open: open, expected: true}}
		return a, nil
	}
	zipped, err := zip.NewReader(file, info.Size())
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
	slices.SortStableFunc(a.documents, func(x, y *document) int { return cmp.Compare(x.name, y.name) })
	return a, nil
}

func baseName(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

func (a *archive) add(member *zip.File) {
	base := baseName(member.Name)
	switch id, lower := assetID.FindString(base), strings.ToLower(base); {
	case member.FileInfo().IsDir(), strings.HasPrefix(base, "."), strings.Contains(member.Name, "__MACOSX"):
	case id != "":
		a.assets[id] = member
	case base == assetNamesFile:
		a.readNames(&document{open: member.Open})
	case strings.HasSuffix(lower, ".zip"):
		a.innerZIP = true
	default:
		name := strings.ToValidUTF8(chat.Truncate(member.Name, chat.MaxIDBytes), "\uFFFD")
		expected := strings.HasPrefix(lower, "conversations") && strings.HasSuffix(lower, ".json")
		a.documents = append(a.documents, &document{name: name, open: member.Open, expected: expected})
	}
}

// readNames does without the names if they cannot be read.
func (a *archive) readNames(doc *document) {
	a.names = map[string]string{}
	for record, err := range doc.records() {
		if err != nil {
			return
		}
		for _, member := range chat.ObjectOf(record) {
			a.names[assetID.FindString(member.Name)] = baseName(chat.StringOf(member.Value))
		}
	}
}

// file returns the asset that a pointer such as "sediment://file_123" names,
// if the export holds it and it may be stored.
func (a *archive) file(pointer string) (draft chat.FileDraft, ok bool) {
	id := assetID.FindString(pointer[strings.LastIndexByte(pointer, '/')+1:])
	member := a.assets[id]
	if member == nil || member.UncompressedSize64 > uint64(a.limits.AttachmentBytes) {
		return draft, false
	}
	base := baseName(member.Name)
	draft.Name = cmp.Or(a.names[id], strings.TrimPrefix(base, id+"-"))
	draft.Open = func() (io.ReadCloser, error) {
		content, err := member.Open()
		if err != nil {
			return nil, chat.Errorf(chat.CodeInvalid, "the file %s cannot be read from the ZIP (%v)", id, err)
		}
		return content, nil
	}
	return draft, true
}

func (a *archive) unknown() error {
	if a.innerZIP {
		return chat.Errorf(chat.CodeInvalid, "the ZIP holds no conversations, but it holds other ZIPs; unpack it and send those. %s", supported)
	}
	return chat.Errorf(chat.CodeInvalid, "the file is in no known format. %s", supported)
}
