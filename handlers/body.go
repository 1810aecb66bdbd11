package handlers

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/hansard-db/hansard/internal/chat"
)

// decode checks the request and reads its JSON body into a struct. An unknown field is an error.
func (c *call) decode(into any) error {
	body, err := c.body()
	if err != nil {
		return err
	}
	return unmarshal(body, into)
}

func unmarshal(value chat.JSON, into any) error {
	if err := json.Unmarshal(value, into, json.RejectUnknownMembers(true)); err != nil {
		return explainJSON(err)
	}
	return nil
}

// body checks the request and returns its JSON object, compact and with lone
// surrogates replaced, whatever the Content-Type says. No body is an empty object.
func (c *call) body() (chat.JSON, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	raw, err := c.readBody()
	if err != nil {
		return nil, err
	}
	body, err := normalise(raw, c.limits)
	if err == nil && body.Kind() != '{' {
		err = chat.Invalid("body", "must be a JSON object")
	}
	c.scope.Retry = c.scope.Retry.Covering(body)
	return body, err
}

func (c *call) readBody() ([]byte, error) {
	request, limit := c.Request(), c.limits.BodyBytes
	if err := c.checkEncoding(); err != nil {
		return nil, err
	}
	if request.ContentLength > limit {
		return nil, chat.TooLarge("body", request.ContentLength, limit, "bytes")
	}
	// A declared length is only a claim, so it reserves no more than a little memory.
	buffer := bytes.NewBuffer(make([]byte, 0, min(max(request.ContentLength, 0), 1<<20)+bytes.MinRead))
	if _, err := buffer.ReadFrom(&weighed{Reader: io.LimitReader(request.Body, limit+1), share: &c.share}); errors.Is(err, errCrowded) {
		return nil, err
	} else if err != nil {
		return nil, chat.Invalid("body", "could not be read to its end (%v); send it again", err)
	}
	if int64(buffer.Len()) > limit {
		return nil, chat.FieldErrorf(chat.CodeTooLarge, "body", "is past the limit of %d bytes; send less at a time", limit)
	}
	return buffer.Bytes(), nil
}

func (c *call) checkEncoding() error {
	if encoding := c.Request().Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		return chat.Invalid("Content-Encoding", "%q is not supported; send the body as it is", excerpt(encoding))
	}
	return nil
}

func normalise(raw []byte, limits chat.Limits) (chat.JSON, error) {
	raw = bytes.TrimPrefix(raw, []byte("\uFEFF"))
	if len(bytes.TrimSpace(raw)) == 0 {
		return chat.JSON("{}"), nil
	}
	if !utf8.Valid(raw) {
		return nil, chat.Invalid("body", "is not valid UTF-8; encode it as UTF-8")
	}
	if err := limits.CheckDepth(raw); err != nil {
		return nil, err
	}
	compact, err := jsontext.AppendFormat(make([]byte, 0, len(raw)), raw, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, explainJSON(err)
	}
	return compact, nil
}

// explainJSON turns a decoder's error into one that names the field.
func explainJSON(err error) error {
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		field := fieldAt(semantic.JSONPointer)
		switch known, isKnown := errors.AsType[*chat.Error](semantic.Err); {
		case isKnown:
			return chat.Within(field, known)
		case errors.Is(semantic.Err, json.ErrUnknownName):
			return chat.Invalid(field, "is not a field of this request; see /openapi.yaml")
		}
		return chat.Invalid(field, "must be %s", describeType(semantic.GoType))
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(syntax.Err, jsontext.ErrDuplicateName) {
			return chat.Invalid(fieldAt(syntax.JSONPointer), "is given more than once; send one")
		}
		return chat.Invalid(orBody(fieldAt(syntax.JSONPointer)), "is not valid JSON at byte %d (%v)", syntax.ByteOffset, syntax.Err)
	}
	return chat.Invalid("body", "is not valid JSON (%v)", err)
}

func orBody(field string) string {
	if field == "" {
		return "body"
	}
	return field
}

// fieldAt writes a JSON pointer as messages[2].role.
func fieldAt(pointer jsontext.Pointer) string {
	var field strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.ParseUint(token, 10, 32); err == nil {
			field.WriteString("[" + token + "]")
		} else {
			field.WriteString("." + excerpt(token))
		}
	}
	return chat.Truncate(strings.TrimPrefix(field.String(), "."), chat.MaxIDBytes)
}

func describeType(t reflect.Type) string {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == nil {
		return "of another type; see /openapi.yaml"
	}
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "an array"
	default:
		return "an object"
	}
}
