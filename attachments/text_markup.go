package attachments

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxMarkupBytes is how much of a page, or of one part of a DOCX, is parsed.
const maxMarkupBytes = 32 << 20

var errLongMarkup = errors.New("only its start was read: the limit is 32 MiB of markup")

// decoded returns up to limit bytes of a file as UTF-8. A BOM decides, and then whether the bytes are UTF-8 already.
func decoded(file *io.SectionReader, limit int64) ([]byte, error) {
	raw := make([]byte, min(limit, file.Size()))
	if _, err := io.ReadFull(file, raw); err != nil {
		return nil, err
	}
	guess := encoding.Nop
	if valid := bytes.ToValidUTF8(raw, nil); len(raw)-len(valid) > 3 || (len(valid) < len(raw) && file.Size() <= limit) {
		if guess, _, _ = charset.DetermineEncoding(raw, ""); guess == encoding.Nop {
			guess = textunicode.UTF8
		}
	}
	text, _, err := transform.Bytes(textunicode.BOMOverride(guess.NewDecoder()), raw)
	return text, err
}

func readPlain(_ context.Context, file *io.SectionReader, out *sheet) error {
	// UTF-16 takes at most twice the bytes, so this much fills the sheet.
	text, err := decoded(file, 2*out.limit+16)
	if err != nil {
		return err
	}
	return out.write(strings.ReplaceAll(string(text), "\r\n", "\n"))
}

var (
	hiddenTags = []string{"script", "style", "noscript", "template", "iframe", "noembed", "noframes"}
	// inlineTags may stand inside a word.
	inlineTags = strings.Fields("a abbr b bdi bdo big cite code del em font i ins kbd mark q s samp small span strike strong sub sup time tt u var wbr")
)

func readHTML(ctx context.Context, file *io.SectionReader, out *sheet) error {
	page, err := decoded(file, maxMarkupBytes)
	tokens, hiddenBy := html.NewTokenizer(timed{bytes.NewReader(page), ctx}), ""
	for err == nil {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			err = tokens.Err()
		case html.TextToken:
			if hiddenBy == "" {
				err = writeFlowing(out, string(tokens.Text()))
			}
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			tag := tokens.Token()
			switch {
			case hiddenBy == "" && kind == html.StartTagToken && slices.Contains(hiddenTags, tag.Data):
				hiddenBy = tag.Data
			case hiddenBy == tag.Data && kind == html.EndTagToken:
				hiddenBy = ""
			case hiddenBy == "":
				err = writeTag(out, &tag)
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	} else if file.Size() > maxMarkupBytes {
		return errLongMarkup
	}
	return nil
}

// writeFlowing makes one space of each run of white space, as a browser does.
func writeFlowing(out *sheet, text string) (err error) {
	if strings.TrimLeftFunc(text, unicode.IsSpace) != text {
		err = out.separate(" ")
	}
	first := true
	for word := range strings.FieldsSeq(text) {
		if !first {
			word = " " + word
		}
		if first, err = false, out.write(word); err != nil {
			return err
		}
	}
	if strings.TrimRightFunc(text, unicode.IsSpace) != text {
		err = cmp.Or(err, out.separate(" "))
	}
	return err
}

func writeTag(out *sheet, tag *html.Token) error {
	switch {
	case slices.Contains(inlineTags, tag.Data):
		return nil
	case tag.Data == "td", tag.Data == "th":
		return out.separate(" ")
	case tag.Data == "img":
		if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == "alt" }); i >= 0 {
			return writeFlowing(out, " "+tag.Attr[i].Val+" ")
		}
		return nil
	}
	return out.separate("\n")
}
