package client

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
)

// encode is json.Marshal without the escapes for HTML, which the server would keep in the caller's JSON.
func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// object is a JSON object that keeps its order.
type object []member

type member struct {
	name  string
	value json.RawMessage
}

// parseObject takes nothing, or null, as an empty object.
func parseObject(data []byte) (members object, err error) {
	if len(data) == 0 || string(data) == "null" {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, _ := decoder.Token(); open != json.Delim('{') || !json.Valid(data) {
		return nil, errors.New("want a JSON object")
	}
	for err == nil && decoder.More() {
		token, _ := decoder.Token() // The text is valid.
		var next member
		next.name, _ = token.(string)
		err = decoder.Decode(&next.value)
		members = append(members, next)
	}
	return members, err
}

func (o object) without(names ...string) object {
	return slices.DeleteFunc(o, func(m member) bool { return slices.Contains(names, m.name) })
}

func (o object) json() []byte {
	out := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			out = append(out, ',')
		}
		name, _ := encode(m.name) // Any string encodes.
		out = append(append(append(out, name...), ':'), m.value...)
	}
	return append(out, '}')
}

// overlay encodes a struct, followed by the members of another object that it does not have.
func overlay(fields any, others json.RawMessage) ([]byte, error) {
	encoded, err := encode(fields)
	if err != nil || len(others) == 0 {
		return encoded, err
	}
	top, _ := parseObject(encoded) // A struct is an object.
	rest, err := parseObject(others)
	for _, m := range top {
		rest = rest.without(m.name)
	}
	return append(top, rest...).json(), err
}

// remainder returns an object without some members, or nil if it has no others.
func remainder(data []byte, known ...string) (json.RawMessage, error) {
	members, err := parseObject(data)
	if members = members.without(known...); len(members) == 0 {
		return nil, err
	}
	return members.json(), err
}
