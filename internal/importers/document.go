package importers

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	// maxRecordBytes bounds the memory that one conversation can take.
	maxRecordBytes = 256 << 20
	// detectRecords is how many broken records may come before the first good one.
	detectRecords = 100
)

// A lone surrogate is legal JSON, and becomes U+FFFD.
var lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

var errRecordTooLarge = fmt.Errorf("one record is larger than %d bytes", maxRecordBytes)

// document is a file that may hold JSON records: an array of them, or one or
// more objects in a row.
type document struct {
	name string
	open func() (io.ReadCloser, error)
	// expected is true where failing to read it is worth an error: an export
	// also holds files that are not conversations.
	expected bool
	// empty is set by detect for an array without records.
	empty bool
}

// detect returns the format of the document's records, or nil.
func (d *document) detect(candidates []format) (*format, error) {
	count := 0
	for record, err := range d.records() {
		if err != nil {
			return nil, chat.Errorf(chat.CodeInvalid, "%v; nothing before that point was a conversation. %s", err, supported)
		}
		members := chat.ObjectOf(record)
		for i := range candidates {
			if candidates[i].recognises(members) {
				return &candidates[i], nil
			}
		}
		if count++; count == detectRecords {
			break
		}
	}
	d.empty = count == 0
	return nil, nil
}

// records streams the document. Each record is valid until the next, and an error is the last.
func (d *document) records() iter.Seq2[chat.JSON, error] {
	return func(yield func(chat.JSON, error) bool) {
		source, err := d.open()
		if err != nil {
			yield(nil, fmt.Errorf("it cannot be unpacked (%w)", err))
			return
		}
		defer source.Close()
		input := &meter{Reader: asUTF8(source)}
		decoder := jsontext.NewDecoder(input, lenient...)
		for started := false; ; started = true {
			input.count = 0
			record, err := nextRecord(decoder)
			switch {
			case errors.Is(err, io.EOF) && started:
				return
			case err != nil:
				yield(nil, explain(err, decoder))
				return
			case record != nil && !yield(record, nil):
				return
			}
		}
	}
}

// nextRecord returns nil for the brackets of a top-level array.
func nextRecord(decoder *jsontext.Decoder) (chat.JSON, error) {
	if kind := decoder.PeekKind(); kind == ']' || (kind == '[' && decoder.StackDepth() == 0) {
		_, err := decoder.ReadToken()
		return nil, err
	}
	return decoder.ReadValue()
}

func explain(err error, decoder *jsontext.Decoder) error {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("it is blank")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("it is cut short at byte %d", decoder.InputOffset()+int64(len(decoder.UnreadBuffer())))
	case isSyntax:
		return fmt.Errorf("it is not valid JSON at byte %d (%w)", syntax.ByteOffset, syntax.Err)
	}
	return fmt.Errorf("it cannot be read past byte %d (%w)", decoder.InputOffset(), err)
}

// meter stops a record from growing without bound.
type meter struct {
	io.Reader
	count int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.count > maxRecordBytes {
		return 0, errRecordTooLarge
	}
	n, err := m.Reader.Read(p)
	m.count += n
	return n, err
}

// asUTF8 drops a byte order mark, and decodes UTF-16 with or without one.
func asUTF8(source io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(source, 64<<10)
	start, _ := buffered.Peek(2)
	var fallback transform.Transformer = transform.Nop
	switch {
	case len(start) < 2:
	case start[0] == 0:
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case start[1] == 0:
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return transform.NewReader(buffered, unicode.BOMOverride(fallback))
}

// membersOf returns a record's members in compact form, in memory of their own.
func membersOf(record chat.JSON, limits chat.Limits) (chat.Object, error) {
	if record.Kind() != '{' {
		return nil, chat.Errorf(chat.CodeInvalid, "it is not a JSON object, so it is no conversation")
	}
	if !utf8.Valid(record) {
		return chat.ObjectOf(record), chat.Errorf(chat.CodeInvalid, "it is not valid UTF-8; save the file as UTF-8, or send the original export")
	}
	if err := limits.CheckDepth(record); err != nil {
		return chat.ObjectOf(record), err
	}
	compact, err := jsontext.AppendFormat(nil, record, lenient...)
	return chat.ObjectOf(compact), err
}
