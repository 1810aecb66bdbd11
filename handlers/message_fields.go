package handlers

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
)

func readString(value chat.JSON, into *string) error {
	if *into = chat.StringOf(value); value.Kind() != '"' && !chat.IsNull(value) {
		return chat.Errorf(chat.CodeInvalid, "must be a string")
	}
	return nil
}

func readID(value chat.JSON, into *string) error { return (*chat.ID)(into).UnmarshalJSON(value) }

func readOptionalID(value chat.JSON) (chat.Optional[string], error) {
	id := chat.Optional[string]{Set: true, Null: chat.IsNull(value)}
	err := readID(value, &id.Value)
	return id, err
}

func readObject(value chat.JSON) (chat.JSON, error) {
	switch {
	case chat.IsNull(value):
		return nil, nil
	case value.Kind() != '{':
		return nil, chat.Errorf(chat.CodeInvalid, "must be a JSON object")
	}
	return value, nil
}

// readEach hands an array's objects to read, and names the one at fault.
func readEach(value chat.JSON, read func(chat.JSON) error) error {
	if value.Kind() != '[' && !chat.IsNull(value) {
		return chat.Errorf(chat.CodeInvalid, "must be an array")
	}
	for i, element := range chat.ElementsOf(value) {
		if err := read(element); err != nil {
			return chat.Within(fmt.Sprintf("[%d]", i), err)
		}
	}
	return nil
}

var errNotObject = chat.Errorf(chat.CodeInvalid, "must be an object")

func readContent(value chat.JSON, into *string) error {
	if value.Kind() == '[' {
		_, err := readParts(value)
		return err
	}
	if readString(value, into) != nil {
		return chat.Errorf(chat.CodeInvalid, "must be a string, or an array of parts")
	}
	return nil
}

func readParts(value chat.JSON) (chat.JSON, error) {
	if chat.IsNull(value) {
		return nil, nil
	}
	return value, readEach(value, func(part chat.JSON) error {
		if kind := part.Kind(); kind != '{' && kind != '"' {
			return errNotObject
		}
		return nil
	})
}

// readToolCalls flattens OpenAI's nested form to {id, name, arguments}. The
// arguments stay as they were sent, text or JSON, and other fields follow.
func readToolCalls(value chat.JSON) (chat.JSON, error) {
	var calls []chat.JSON
	err := readEach(value, func(element chat.JSON) error {
		if element.Kind() != '{' {
			return errNotObject
		}
		call := chat.ObjectOf(element)
		inner, rest := call, call.Without("id", "name", "arguments", "function", "custom")
		if function := call.Get("function"); function.Kind() == '{' {
			inner, rest = chat.ObjectOf(function), rest.Without("type")
		} else if custom := chat.ObjectOf(call.Get("custom")); custom != nil {
			inner = custom.With("arguments", custom.Get("input"))
		}
		var id, name string
		if err := cmp.Or(chat.Within("id", readID(call.Get("id"), &id)), chat.Within("name", readString(inner.Get("name"), &name))); err != nil {
			return err
		}
		if name == "" {
			return chat.Invalid("name", "is missing; a tool call needs the tool's name")
		}
		flat := chat.Object{{Name: "id", Value: chat.Nullable(id).AppendJSON(nil)}, {Name: "name", Value: chat.Quote(name)}, {Name: "arguments", Value: inner.Get("arguments")}}
		if flat[2].Value == nil {
			flat[2].Value = chat.JSON("null")
		}
		calls = append(calls, append(flat, rest...).JSON())
		return nil
	})
	return chat.ArrayOf(calls), err
}

var statNames = []string{"input_tokens", "output_tokens", "total_tokens", "latency_ms", "ttft_ms", "tokens_per_second"}

// readStats checks the figures that it knows, and keeps any others.
func readStats(value chat.JSON) (chat.JSON, error) {
	for _, stat := range chat.ObjectOf(value) {
		if slices.Contains(statNames, stat.Name) && !chat.IsNull(stat.Value) && (stat.Value.Kind() != '0' || stat.Value[0] == '-') {
			return nil, chat.Invalid(stat.Name, "must be a number, 0 or more")
		}
	}
	return readObject(value)
}

// fileRequest is an attachment that is sent inside its message.
type fileRequest struct {
	Name     string                `json:"name"`
	MIMEType string                `json:"mime_type"`
	Data     chat.Optional[string] `json:"data"`
	Caption  string                `json:"caption"`
	Metadata chat.JSON             `json:"metadata"`
	// Type is found from the bytes.
	Type string `json:"type"`
}

func readFiles(value chat.JSON) (files []chat.FileDraft, err error) {
	err = readEach(value, func(element chat.JSON) error {
		file, err := readFile(element)
		files = append(files, file)
		return err
	})
	return files, err
}

func readFile(element chat.JSON) (file chat.FileDraft, err error) {
	if element.Kind() != '{' {
		return file, chat.Errorf(chat.CodeInvalid, `must be {"id": …} of an upload, or {"name", "mime_type", "data"}`)
	}
	// Beside an id, the rest is an attachment as a reply gave it.
	if members := chat.ObjectOf(element); members.Get("id") != nil && members.Get("data") == nil {
		err = readID(members.Get("id"), &file.ID)
		return file, chat.Within("id", err)
	}
	var sent fileRequest
	if err := unmarshal(element, &sent); err != nil {
		return file, err
	}
	if !sent.Data.Given() {
		return file, chat.Invalid("data", "is missing; give the file in base64, or the id of an upload")
	}
	_, mediaType, encoded := attachments.SplitDataURL(sent.Data.Value)
	file = chat.FileDraft{Name: sent.Name, MIMEType: cmp.Or(sent.MIMEType, mediaType), Caption: sent.Caption, Metadata: sent.Metadata}
	file.Open, err = attachments.FromBase64(encoded)
	return file, chat.Within("data", err)
}
