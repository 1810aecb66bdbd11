package clients

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

// leftOutOfGo is what openapi.yaml has and the client does without: an operation, or one of its parameters or fields.
var leftOutOfGo = regexp.MustCompile(`^(` + strings.Join([]string{
	// These are for browsers.
	`(head|get)SignedContent`, `headAttachmentContent`, `getAttachmentContent \?download`, `\w+ \?access_token`, `followStream \?format`,
	// These say again what can be said otherwise.
	`suggestKey <type`, `addChunks <(index|text|data)`, `addChunks >message_id`,
	// The reference lists these for a patch, which refuses them or takes them from the path.
	`(patch|finish)Message <(id|parent_id|expect_leaf|activate)`,
	// All links come in one page.
	`listSyncLinks >next_cursor`,
	// A resumed stream is tested with a real cut.
	`\w+ \?Last-Event-ID`,
	// These store nothing, or are safe to repeat as they are.
	`(addChunks|suggestKey) \?Idempotency-Key`,
}, "|") + `)$`)

// goCall is what a method sent when every field of its arguments was set, and the type of what it returns.
type goCall struct {
	request *http.Request
	body    any
	result  reflect.Type
}

func TestGoClientCoversTheReference(t *testing.T) {
	calls := callEveryMethod(t)
	for path, item := range apptest.Reference().Paths.Map() {
		route := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "x")
		for method, operation := range item.Operations() {
			if !strings.HasPrefix(path, "/v1/") || leftOutOfGo.MatchString(operation.OperationID) {
				continue
			}
			has := map[string]bool{}
			for _, call := range calls {
				if call.request.Method == method && call.request.URL.Path == route {
					call.list(has)
				}
			}
			if len(has) == 0 {
				t.Errorf("no method calls %s", operation.OperationID)
				continue
			}
			for _, name := range wantedBy(operation, item) {
				if name := operation.OperationID + " " + name; !isCovered(has, name) && !leftOutOfGo.MatchString(name) {
					t.Errorf("the client lacks %s", name)
				}
			}
		}
	}
}

// isCovered takes a value that is passed whole, such as a map or a lone result, to cover all that is in it.
func isCovered(has map[string]bool, name string) bool {
	_, name, _ = strings.Cut(name, " ")
	for end := range name {
		if has[name[:end]+"*"] {
			return true
		}
	}
	return has[name]
}

// wantedBy lists an operation's parameters as "?name", its request's fields as "<a.b" and its reply's as ">a.b".
func wantedBy(operation *openapi3.Operation, item *openapi3.PathItem) []string {
	names := map[string]bool{}
	for _, parameter := range slices.Concat(item.Parameters, operation.Parameters) {
		if parameter.Value.In != "path" {
			names["?"+parameter.Value.Name] = true
		}
	}
	if body := operation.RequestBody; body != nil && body.Value.Content["application/json"] != nil {
		listSchema(names, "<", body.Value.Content["application/json"].Schema)
	}
	for status, response := range operation.Responses.Map() {
		if media := response.Value.Content["application/json"]; media != nil && status != "default" {
			listSchema(names, ">", media.Schema)
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func listSchema(names map[string]bool, prefix string, schema *openapi3.SchemaRef) {
	if schema == nil {
		return
	}
	for _, part := range slices.Concat(schema.Value.AllOf, schema.Value.AnyOf, schema.Value.OneOf, openapi3.SchemaRefs{schema.Value.Items}) {
		listSchema(names, prefix, part)
	}
	for name, property := range schema.Value.Properties {
		names[prefix+name] = true
		listSchema(names, prefix+name+".", property)
	}
}

func (c goCall) list(names map[string]bool) {
	for name := range c.request.URL.Query() {
		names["?"+name] = true
	}
	for name := range c.request.Header {
		names["?"+name] = true
	}
	listSent(names, "<", c.body)
	switch kind := c.result.Kind(); {
	case c.result == reflect.TypeFor[[]client.SyncRecord]():
		names[">records"] = true
		listType(names, ">records.", c.result)
	case kind == reflect.Slice:
		names[">data"], names[">next_cursor"], names[">newer_cursor"] = true, true, true
		listType(names, ">data.", c.result)
	case c.result == reflect.TypeFor[client.Gates]() || c.result == reflect.TypeFor[client.Stored]():
		name := ">" + strings.ToLower(c.result.Name())
		names[name] = true
		listType(names, name+".", c.result)
	case kind == reflect.Struct:
		listType(names, ">", c.result)
	case kind != reflect.Func:
		names[">*"] = true
	}
}

func listSent(names map[string]bool, prefix string, value any) {
	switch value := value.(type) {
	case []any:
		listSent(names, prefix, value[0])
	case map[string]any:
		for name, member := range value {
			names[prefix+name] = true
			listSent(names, prefix+name+".", member)
		}
	}
}

func listType(names map[string]bool, prefix string, of reflect.Type) {
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice:
		listType(names, prefix, of.Elem())
	case reflect.Map:
		names[prefix+"*"] = true
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(of) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				names[prefix+name] = true
				listType(names, prefix+name+".", field.Type)
			}
		}
	}
}

func callEveryMethod(t *testing.T) (calls []goCall) {
	var result reflect.Type
	c := reflect.ValueOf(scriptedTransport(func(r *http.Request) *http.Response {
		call := goCall{request: r, result: result}
		if r.Header.Get("Content-Type") == "application/json" {
			apptest.Must(t, json.NewDecoder(r.Body).Decode(&call.body))
		}
		calls = append(calls, call)
		return &http.Response{StatusCode: http.StatusTeapot, Body: http.NoBody}
	}).client(t).As("x"))
	for description, method := range c.Methods() {
		var arguments []reflect.Value
		for in := range method.Type().Ins() {
			arguments = append(arguments, filled(t, in))
		}
		if description.Name == "FinishMessage" {
			arguments[3].FieldByName("IfMatch").SetZero()
		}
		result = method.Type().Out(0)
		switch out := method.Call(arguments)[0]; {
		case out.Kind() == reflect.Func:
			for range out.Seq2() { //nolint:revive // Ranging sends the request.
			}
		case out.Kind() == reflect.Struct && out.MethodByName("Page").IsValid():
			page := out.MethodByName("Page")
			result = page.Type().Out(0)
			page.Call([]reflect.Value{reflect.ValueOf(t.Context()), reflect.ValueOf("x")})
		}
	}
	return calls
}

// filled returns a value in which nothing is zero.
func filled(t *testing.T, of reflect.Type) reflect.Value {
	value := reflect.New(of).Elem()
	ready := map[reflect.Type]any{
		reflect.TypeFor[context.Context](): t.Context(), reflect.TypeFor[io.Reader](): strings.NewReader("x"),
		reflect.TypeFor[string](): "x", reflect.TypeFor[bool](): true, reflect.TypeFor[time.Time](): time.Unix(1, 0),
		reflect.TypeFor[json.RawMessage](): json.RawMessage("{}"), reflect.TypeFor[map[string]string](): map[string]string{"x": "x"},
	}[of]
	switch {
	case strings.HasPrefix(of.Name(), "Optional["):
		inner := got(json.Marshal(filled(t, of.Field(0).Type).Interface())).in(t)
		apptest.Must(t, json.Unmarshal(inner, value.Addr().Interface()))
	case of.Kind() == reflect.Pointer:
		value.Set(filled(t, of.Elem()).Addr())
	case ready == nil && of.Kind() == reflect.Slice:
		value.Set(reflect.Append(value, filled(t, of.Elem())))
	case ready == nil && of.Kind() == reflect.Struct:
		for field, part := range value.Fields() {
			part.Set(filled(t, field.Type))
		}
	case ready != nil:
		value.Set(reflect.ValueOf(ready))
	default:
		value.Set(reflect.ValueOf(1_000).Convert(of))
	}
	return value
}
