package apptest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// Reply is a server's answer. Its methods take paths as in "data.0.id" and "data.#.id".
type Reply struct {
	Status int
	Header http.Header
	Body   []byte

	t       testing.TB
	request string
}

func (r Reply) String() string {
	return fmt.Sprintf("%s → %d %s", r.request, r.Status, shorten(string(r.Body)))
}

func shorten(text string) string {
	const most = 1500
	if len(text) > most {
		return text[:most] + "…"
	}
	return text
}

// Want ends the test unless the reply has a status.
func (r Reply) Want(status int) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("want %d: %s", status, r)
	}
	return r
}

// Refused wants an error that names a field.
func (r Reply) Refused(status int, field string) Reply {
	r.t.Helper()
	if r.Status != status || r.Text("error.field") != field {
		r.t.Errorf("want %d for the field %q: %s", status, field, r)
	}
	return r
}

// Has wants a body that matches some JSON, in which objects may leave fields out.
func (r Reply) Has(pattern string) Reply {
	r.t.Helper()
	var got, want any
	Must(r.t, json.Unmarshal([]byte(pattern), &want))
	if json.Unmarshal(r.Body, &got) != nil || !matches(got, want) {
		r.t.Errorf("want %s: %s", pattern, r)
	}
	return r
}

func matches(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for name, value := range want {
			if field, present := object[name]; !present || !matches(field, value) {
				return false
			}
		}
		return ok && (len(want) > 0 || len(object) == 0)
	case []any:
		array, ok := got.([]any)
		return ok && slices.EqualFunc(array, want, matches)
	}
	return got == want
}

// Says wants a body that holds some text, byte for byte.
func (r Reply) Says(text string) Reply {
	r.t.Helper()
	if !strings.Contains(string(r.Body), text) {
		r.t.Errorf("want the text %q: %s", shorten(text), r)
	}
	return r
}

// Lists wants a 200 whose items have these values in one field, in this order.
func (r Reply) Lists(field string, want ...string) Reply {
	r.t.Helper()
	if got := r.Want(200).Texts("data.#." + field); !slices.Equal(got, want) {
		r.t.Errorf("%s: the list's %s is %q, want %q", r.request, field, got, want)
	}
	return r
}

// Text returns a value as text, which is empty for null.
func (r Reply) Text(path string) string { return gjson.GetBytes(r.Body, path).String() }

// Int returns a whole number.
func (r Reply) Int(path string) int { return int(gjson.GetBytes(r.Body, path).Int()) }

// Raw returns a value's JSON as it was sent, or nothing if it is absent.
func (r Reply) Raw(path string) string { return gjson.GetBytes(r.Body, path).Raw }

// Texts returns an array's values as text.
func (r Reply) Texts(path string) (values []string) {
	for _, value := range gjson.GetBytes(r.Body, path).Array() {
		values = append(values, value.String())
	}
	return values
}
