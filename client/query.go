package client

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"
)

// params adds a struct's fields that have a "query" tag, as param does.
func (r *request) params(options any) *request {
	value := reflect.ValueOf(options)
	for _, field := range reflect.VisibleFields(value.Type()) {
		if name := field.Tag.Get("query"); name != "" {
			r.param(name, value.FieldByIndex(field.Index).Interface())
		}
	}
	return r
}

// param adds a query parameter, unless its value is zero. The name "n=word" sends a true as that word, and "n," joins
// a list with commas instead of repeating the parameter.
func (r *request) param(name string, value any) *request {
	if reflect.ValueOf(value).IsZero() {
		return r
	}
	if name, word, ok := strings.Cut(name, "="); ok {
		r.query.Set(name, word)
		return r
	}
	switch value := value.(type) {
	case []string:
		if name, joined := strings.CutSuffix(name, ","); joined {
			r.query.Set(name, strings.Join(value, ","))
		} else {
			r.query[name] = append(r.query[name], value...)
		}
	case map[string]string:
		for key, wanted := range value {
			r.query.Set(name+"."+key, wanted)
		}
	case time.Time:
		r.query.Set(name, value.UTC().Format(time.RFC3339Nano))
	case Duration:
		r.query.Set(name, value.seconds())
	case json.RawMessage:
		r.query.Set(name, string(value))
	case interface{ given() (any, bool) }:
		if given, ok := value.given(); ok {
			r.query.Set(name, fmt.Sprint(given))
		}
	default:
		r.query.Set(name, fmt.Sprint(value))
	}
	return r
}
