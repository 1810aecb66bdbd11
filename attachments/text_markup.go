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
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxMarkupBytes is how much of a page, or of one part of a DOCX, is parsed.
	maxMarkupBytes = 32 << 20
	// maxTokenBytes bounds one tag or run of text: parsed, a tag takes many times its size.
	maxTokenBytes = 1 << 20
)

var errLongMarkup = errors.New("only its start was read: the limits are 32 MiB of markup, and a few for one tag")

// decoded returns up to limit bytes of a file as UTF-8. A BOM decides, and then whether most of what is not ASCII is UTF-8.
func decoded(file *io.SectionReader, limit int64) ([]byte, error) {
	raw := make([]byte, min(limit, file.Size()))
	if _, err := io.ReadFull(file, raw); err != nil {
		return nil, err
	}
	guess := encoding.Nop
	if valid := bytes.ToValidUTF8(raw, nil); len(raw)-len(valid) > len(valid)-utf8.RuneCount(valid) {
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
	// Saved pages carry their images, which would be past the limit for a tag.
	tokens, hiddenBy := html.NewTokenizer(timed{bytes.NewReader(withoutBase64(page)), ctx}), ""
	tokens.SetMaxBuf(4 * maxTokenBytes)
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
			if kind == html.SelfClosingTagToken {
				tokens.NextIsNotRawText()
			}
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
	switch ended := errors.Is(err, io.EOF); {
	case errors.Is(err, html.ErrBufferExceeded), ended && file.Size() > maxMarkupBytes:
		return errLongMarkup
	case ended:
		return nil
	}
	return err
}

// withoutBase64 cuts the bytes out of a page's data URLs, in place.
func withoutBase64(page []byte) []byte {
	kept := page[:0]
	for {
		before, after, found := bytes.Cut(page, []byte(";base64,"))
		if kept = append(kept, before...); !found {
			return kept
		}
		page = bytes.TrimLeft(after, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=")
	}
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
