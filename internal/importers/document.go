package importers

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hansard-db/hansard/internal/chat"
)

// maxRecordBytes bounds the memory that one conversation, or one message of a group chat, can take.
const maxRecordBytes = 256 << 20

var errRecordTooLarge = fmt.Errorf("one record is larger than %d bytes", maxRecordBytes)

// document is a file of an export, which can be read any number of times.
type document struct {
	name string
	open func() (io.ReadCloser, error)
	// expected is true where failing to read it is worth an error: an export
	// also holds files that are not conversations.
	expected bool
	// pulse, if set, is called as the document is read, and stops the reading with an error.
	pulse func() error
}

// read hands the document to use as UTF-8.
func (d *document) read(use func(*meter) error) error {
	source, err := d.open()
	if err != nil {
		return faultf("it cannot be unpacked (%v)", err)
	}
	defer source.Close()
	return use(&meter{Reader: asUTF8(source), pulse: d.pulse})
}

// faultf describes what is wrong with a file.
func faultf(format string, args ...any) error { return chat.Errorf(chat.CodeInvalid, format, args...) }

// meter stops a record from growing without bound.
type meter struct {
	io.Reader
	count int
	pulse func() error
}

func (m *meter) Read(p []byte) (int, error) {
	if m.count > maxRecordBytes {
		return 0, errRecordTooLarge
	}
	if m.pulse != nil {
		if err := m.pulse(); err != nil {
			return 0, err
		}
	}
	n, err := m.Reader.Read(p)
	m.count += n
	return n, err
}

// asUTF8 drops a byte order mark, and decodes UTF-16 with or without one.
func asUTF8(source io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(source, 16<<10)
	start, _ := buffered.Peek(2)
	var fallback transform.Transformer = transform.Nop
	switch {
	case len(start) < 2:
	case start[0] == 0:
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case start[1] == 0:
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case start[0] == 0xef:
		// The transformer for a UTF-8 mark would hide bytes that are not UTF-8.
		if mark, _ := buffered.Peek(len(byteOrderMark)); string(mark) == byteOrderMark {
			_, _ = buffered.Discard(len(mark))
		}
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(fallback))
}

const byteOrderMark = "\ufeff"

// start returns the document's first bytes, after any white space.
func (d *document) start(length int64) (start []byte) {
	_ = d.read(func(input *meter) (err error) {
		start, err = io.ReadAll(io.LimitReader(input, length))
		return err
	})
	return bytes.TrimLeft(start, " \t\r\n")
}

// eachLine visits every line with its ending, whether that is LF, CRLF or CR. It is valid until the next.
func (d *document) eachLine(visit func(number int, line []byte) error) error {
	return d.read(func(input *meter) error {
		lines := bufio.NewScanner(input)
		lines.Buffer(nil, 2*maxRecordBytes)
		lines.Split(lineSplitter())
		number := 1
		for ; lines.Scan(); number++ {
			if input.count = 0; lines.Err() != nil && !bytes.ContainsAny(lines.Bytes(), "\r\n") {
				break
			}
			if err := visit(number, lines.Bytes()); err != nil {
				return err
			}
		}
		if lines.Err() != nil {
			return faultf("it cannot be read past line %d (%v)", number, lines.Err())
		}
		return nil
	})
}

// lineSplitter does not search the start of a long line again each time that more of it is read.
func lineSplitter() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (end int, line []byte, _ error) {
		at := bytes.IndexAny(data[searched:], "\r\n")
		switch end = searched + at + 1; {
		case len(data) == 0:
			return 0, nil, nil
		case !atEOF && (at < 0 || (data[end-1] == '\r' && end == len(data))):
			searched = len(data) - 1
			return 0, nil, nil
		case at < 0:
			end = len(data)
		case bytes.HasPrefix(data[end-1:], []byte("\r\n")):
			end++
		}
		searched = 0
		return end, data[:end], nil
	}
}

// isJSONLines reports whether the document's first two lines each start an object, and the first does not lead into the second.
func (d *document) isJSONLines() (is bool) {
	_ = d.read(func(input *meter) error {
		text, atStart, lines := bufio.NewReader(input), true, 0
		for last := byte(0); ; {
			b, err := text.ReadByte()
			switch input.count = 0; {
			case err != nil:
				return err
			case b == '\n' || b == '\r':
				atStart = true
			case b == ' ' || b == '\t':
			case !atStart:
				last = b
			case b != '{' || lines == 1:
				is = b == '{' && !strings.ContainsRune("[,:", rune(last))
				return nil
			default:
				atStart, lines = false, 1
			}
		}
	})
	return is
}

// record is an element of a top-level array, a top-level object, or a line.
type record struct {
	value chat.JSON
	// place says where it is.
	place string
	// fault is set for a line that is not JSON, which costs only that line.
	fault error
}

var errStopped = errors.New("stopped")

// records streams the document. Each record is valid until the next, and an error is the last.
func (d *document) records() iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		each := d.eachElement
		if d.isJSONLines() {
			each = d.eachJSONLine
		}
		err := each(func(r record) error {
			if !yield(r, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(record{}, err)
		}
	}
}

func (d *document) eachElement(visit func(record) error) error {
	number := 0
	return d.walk(func(c *cursor) error {
		value, err := c.value()
		if number++; err != nil {
			return err
		}
		return visit(record{value: value, place: fmt.Sprint("conversation ", number)})
	})
}

func (d *document) eachJSONLine(visit func(record) error) error {
	return d.eachLine(func(number int, line []byte) error {
		// Files that were joined each bring their mark.
		r := record{value: bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark))), place: fmt.Sprint("line ", number)}
		switch {
		case len(r.value) == 0:
			return nil
		case r.value.IsValid(lenient...):
		case !bytes.ContainsAny(line, "\r\n"):
			return faultf("it is cut short in line %d", number)
		default:
			r.value, r.fault = nil, faultf("it is not valid JSON")
		}
		return visit(r)
	})
}

// members returns a record's members in compact form, in memory of their own.
func (r record) members() (chat.Object, error) {
	switch {
	case r.fault != nil:
		return nil, r.fault
	case r.value.Kind() != '{':
		return nil, faultf("it is not a JSON object, so it is no conversation or message")
	case !utf8.Valid(r.value):
		return chat.ObjectOf(r.value), errNotUTF8
	}
	compact, err := jsontext.AppendFormat(nil, r.value, lenient...)
	return chat.ObjectOf(compact), err
}

var errNotUTF8 = faultf("it is not valid UTF-8; save the file as UTF-8, or send the original export")
