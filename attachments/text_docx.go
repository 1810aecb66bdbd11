package attachments

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	docxType = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
	// maxDirectoryBytes bounds the list of a ZIP's files, which is read into memory whole.
	maxDirectoryBytes = 2 << 20
)

var (
	errNotDOCX = errors.New("it is not a readable DOCX: it is damaged, protected by a password, or an older kind of Word file")
	docxPart   = regexp.MustCompile(`(?i)^/?word[/\\](?:(document)|footnotes|endnotes|comments|header|footer)\d*\.xml$`)
)

// rationed fails once it has read a number of bytes.
type rationed struct {
	io.ReaderAt
	left int64
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, errNotDOCX
	}
	return r.ReaderAt.ReadAt(p, offset)
}

func readDOCX(ctx context.Context, file *io.SectionReader, out *sheet) error {
	source := &rationed{file, maxDirectoryBytes}
	archive, err := zip.NewReader(source, file.Size())
	if err != nil {
		return errNotDOCX
	}
	source.left = math.MaxInt64
	var body, others []*zip.File
	for _, part := range archive.File {
		if match := docxPart.FindStringSubmatch(part.Name); match != nil && match[1] != "" {
			body = append(body, part)
		} else if match != nil {
			others = append(others, part)
		}
	}
	if len(body) == 0 {
		return errNotDOCX
	}
	for _, part := range slices.Concat(body, others) {
		if err := readDOCXPart(ctx, part, out); err != nil {
			return err
		}
	}
	return nil
}

func readDOCXPart(ctx context.Context, part *zip.File, out *sheet) error {
	unpacked, err := part.Open()
	if err != nil {
		return errNotDOCX
	}
	defer unpacked.Close()
	limited := &io.LimitedReader{R: timed{unpacked, ctx}, N: maxMarkupBytes}
	oneToken := &io.LimitedReader{R: transform.NewReader(limited, textunicode.BOMOverride(transform.Nop))}
	decoder := xml.NewDecoder(bufio.NewReader(oneToken))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for w := (wordWalker{out: out}); ; {
		oneToken.N = maxTokenBytes
		token, err := decoder.RawToken()
		switch {
		case err == nil && oneToken.N > 0:
			if err := w.take(token); err != nil {
				return err
			}
		case limited.N == 0, oneToken.N == 0:
			return errLongMarkup
		case errors.Is(err, io.EOF):
			return nil
		default:
			return cmp.Or(ctx.Err(), errNotDOCX)
		}
	}
}

// wordWalker takes the text that Word shows: not what was deleted or moved
// away under tracked changes, nor the second copy that a text box keeps for old readers.
type wordWalker struct {
	out    *sheet
	inText bool
	hidden int
}

func isHiddenInWord(name xml.Name) bool { return name.Local == "Fallback" || name.Local == "moveFrom" }

func (w *wordWalker) take(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		if w.inText = t.Name.Local == "t"; isHiddenInWord(t.Name) {
			w.hidden++
		}
	case xml.CharData:
		if w.inText && w.hidden == 0 {
			return w.out.write(string(t))
		}
	case xml.EndElement:
		if w.inText = false; isHiddenInWord(t.Name) {
			w.hidden--
		}
		switch t.Name.Local {
		case "p", "br", "cr":
			return w.out.separate("\n")
		case "tab":
			return w.out.separate(" ")
		case "noBreakHyphen":
			return w.out.write("-")
		}
	}
	return nil
}
