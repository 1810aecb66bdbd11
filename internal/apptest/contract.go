package apptest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// Root is the folder of the project's source.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Reference returns openapi.yaml, made stricter than it is for clients: a reply may hold no field that it leaves out.
var Reference = sync.OnceValue(func() *openapi3.T {
	source, err := os.ReadFile(filepath.Join(Root(), "handlers", "openapi.yaml"))
	if err != nil {
		panic(err)
	}
	loader := openapi3.NewLoader()
	reference, err := loader.LoadFromData(source)
	if err == nil {
		err = reference.Validate(loader.Context)
	}
	if err != nil {
		panic(fmt.Errorf("openapi.yaml: %w", err))
	}
	for _, path := range reference.Paths.Map() {
		for _, operation := range path.Operations() {
			for _, response := range operation.Responses.Map() {
				for _, media := range response.Value.Content {
					forbidUnlisted(media.Schema)
				}
			}
		}
	}
	return reference
})

func forbidUnlisted(ref *openapi3.SchemaRef) {
	if ref == nil {
		return
	}
	schema := ref.Value
	if len(schema.Properties) > 0 && schema.AdditionalProperties.Has == nil {
		schema.AdditionalProperties.Has = new(false)
	}
	for _, property := range schema.Properties {
		forbidUnlisted(property)
	}
	for _, inner := range append(slices.Concat(schema.OneOf, schema.AnyOf), schema.Items) {
		forbidUnlisted(inner)
	}
}

// checkContract says how an exchange departs from the reference.
func checkContract(request *http.Request, reply Reply) error {
	if reply.Status == http.StatusInternalServerError {
		return errors.New("no request may fail inside the server")
	}
	route := routeOf(request)
	if route == nil {
		if reply.Status < 400 && request.Method != http.MethodOptions {
			return errors.New("the route is not in openapi.yaml")
		}
		return nil
	}
	if reply.Status < 400 {
		if err := checkSuccess(request, route, reply.Status); err != nil {
			return err
		}
	}
	return openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 reply.Status, Header: reply.Header, Body: io.NopCloser(bytes.NewReader(reply.Body)),
		Options: &openapi3filter.Options{IncludeResponseStatus: true, ExcludeResponseBody: reply.Header.Get("Content-Type") == "text/event-stream"},
	})
}

func checkSuccess(request *http.Request, route *routers.Route, status int) error {
	if route.Operation.Responses.Status(status) == nil && request.Method != http.MethodHead {
		return fmt.Errorf("the status %d is not in openapi.yaml", status)
	}
	listed := slices.Concat(route.PathItem.Parameters, route.Operation.Parameters)
	for name := range request.URL.Query() {
		if listed.GetByInAndName("query", name) == nil && !strings.HasPrefix(name, "metadata.") {
			return fmt.Errorf("the parameter %q is not in openapi.yaml", name)
		}
	}
	return nil
}

// routeOf matches the path as it was sent, since an id may hold an encoded slash.
func routeOf(request *http.Request) *routers.Route {
	segments := strings.Split(request.URL.EscapedPath(), "/")
	fits := func(template, segment string) bool {
		return template == segment || strings.HasPrefix(template, "{") && segment != ""
	}
	for template, path := range Reference().Paths.Map() {
		operation := path.GetOperation(request.Method)
		if operation != nil && slices.EqualFunc(strings.Split(template, "/"), segments, fits) {
			return &routers.Route{Spec: Reference(), Path: template, PathItem: path, Method: request.Method, Operation: operation}
		}
	}
	return nil
}

// Inputs returns the fields of a route's JSON body and its query parameters, as the reference lists them.
func Inputs(method, pattern string) (fields, parameters []string) {
	route := routeOf(&http.Request{Method: method, URL: &url.URL{Path: pattern}})
	for _, parameter := range slices.Concat(route.PathItem.Parameters, route.Operation.Parameters) {
		if parameter.Value.In == "query" {
			parameters = append(parameters, parameter.Value.Name)
		}
	}
	if body := route.Operation.RequestBody; body != nil && body.Value.Content["application/json"] != nil {
		schema := body.Value.Content["application/json"].Schema
		for _, shape := range append(slices.Clone(schema.Value.AnyOf), schema) {
			fields = append(fields, slices.Sorted(maps.Keys(shape.Value.Properties))...)
		}
	}
	return fields, parameters
}

// checkSchema says how some JSON departs from one of the reference's schemas.
func checkSchema(name string, encoded []byte) error {
	var value any
	if err := json.Unmarshal(encoded, &value); err != nil {
		return err
	}
	return Reference().Components.Schemas[name].Value.VisitJSON(value)
}
