package importers

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hansard-db/hansard/internal/chat"
)

// A lone surrogate is legal JSON, and becomes U+FFFD.
var lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

// cursor stands before a JSON value, which may be far larger than memory.
type cursor struct {
	decoder *jsontext.Decoder
	input   *meter
}

// walk visits the document's top-level values or, of one that is an array, the elements.
func (d *document) walk(visit func(*cursor) error) error {
	return d.read(func(input *meter) error {
		c := &cursor{jsontext.NewDecoder(input, lenient...), input}
		for started := false; ; started = true {
			var err error
			switch c.decoder.PeekKind() {
			case 0:
				if _, err = c.decoder.ReadToken(); errors.Is(err, io.EOF) && started {
					return nil
				}
				err = c.explain(err)
			case '[':
				err = c.elements(func() error { return visit(c) })
			default:
				err = c.offer(func() error { return visit(c) })
			}
			if err != nil {
				return err
			}
		}
	})
}

// offer passes over the value if visit leaves it unread.
func (c *cursor) offer(visit func() error) error {
	before := c.decoder.InputOffset()
	if err := visit(); err != nil || c.decoder.InputOffset() != before {
		return err
	}
	for depth := c.decoder.StackDepth(); ; {
		if _, err := c.token(); err != nil || c.decoder.StackDepth() <= depth {
			return err
		}
	}
}

func (c *cursor) token() (jsontext.Token, error) {
	c.input.count = 0
	token, err := c.decoder.ReadToken()
	return token, c.explain(err)
}

// value reads the value whole. It is valid until the cursor moves on.
func (c *cursor) value() (chat.JSON, error) {
	c.input.count = 0
	value, err := c.decoder.ReadValue()
	return value, c.explain(err)
}

// elements visits the elements of an array. Any other value is left unread.
func (c *cursor) elements(visit func() error) error {
	return c.within('[', ']', func() error { return c.offer(visit) })
}

// members visits the members of an object. Any other value is left unread.
func (c *cursor) members(visit func(name string) error) error {
	return c.within('{', '}', func() error {
		token, err := c.token()
		if err != nil {
			return err
		}
		name := token.String()
		return c.offer(func() error { return visit(name) })
	})
}

func (c *cursor) within(opening, closing jsontext.Kind, next func() error) error {
	if c.decoder.PeekKind() != opening {
		return nil
	}
	_, err := c.token()
	for err == nil && c.decoder.PeekKind() != closing {
		err = next()
	}
	if err == nil {
		_, err = c.token()
	}
	return err
}

// An outline has this many elements of each array, members of each object, and levels.
const outlineElements, outlineMembers, outlineDepth = 3, 64, 6

// outline returns the start of each part of the value: enough to know its shape. With an error it returns what came before.
func (c *cursor) outline(depth int) (chat.JSON, error) {
	switch c.decoder.PeekKind() {
	case '[':
		var elements []chat.JSON
		err := c.elements(func() error {
			if depth == 0 || len(elements) == outlineElements {
				return nil
			}
			element, err := c.outline(depth - 1)
			elements = append(elements, element)
			return err
		})
		return chat.ArrayOf(elements), err
	case '{':
		var members chat.Object
		err := c.members(func(name string) error {
			if depth == 0 || len(members) == outlineMembers {
				return nil
			}
			value, err := c.outline(depth - 1)
			members = append(members, chat.Member{Name: name, Value: value})
			return err
		})
		return members.JSON(), err
	}
	value, err := c.value()
	if err != nil || len(value) > 2*chat.MaxTitleBytes {
		return chat.JSON(`""`), err
	}
	return bytes.Clone(value), nil
}

func (c *cursor) explain(err error) error {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return faultf("it is cut short at byte %d", c.decoder.InputOffset()+int64(len(c.decoder.UnreadBuffer())))
	case errors.Is(err, io.EOF):
		return faultf("it is blank")
	case isSyntax:
		return faultf("it is not valid JSON at byte %d (%v)", syntax.ByteOffset, syntax.Err)
	}
	return faultf("it cannot be read past byte %d (%v)", c.decoder.InputOffset(), err)
}
