package tests

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/hansard-db/hansard/internal/apptest"
)

func bodyFields(operation *openapi3.Operation) openapi3.Schemas {
	return operation.RequestBody.Value.Content["application/json"].Schema.Value.Properties
}

func listsHeader(operation *openapi3.Operation, name string) bool {
	return operation.Parameters.GetByInAndName("header", name) != nil
}

func TestAPatchTakesNullWhereTheReferenceSaysSo(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	ana.Post(create, `{"id":"a","role":"assistant","content":"x"}`).Want(201)
	ana.Put(drink, anEntry).Want(201)
	ana.Post(prefs+"/tasks", `{"id":"t","title":"x"}`).Want(201)
	concrete := strings.NewReplacer("tenants/{id}", "tenants/acme", "tasks/{id}", "tasks/t", "{id}", "c", "{message_id}", "a", "{namespace}", "prefs", "{key}", "drink")
	for template, item := range apptest.Reference().Paths.Map() {
		if item.Patch == nil {
			continue
		}
		caller := ana
		if strings.HasPrefix(template, "/v1/tenants") {
			caller = app.Operator()
		}
		for name, field := range bodyFields(item.Patch) {
			if reply := caller.Patch(concrete.Replace(template), object{name: nil}); (reply.Status == http.StatusOK) != field.Value.Nullable {
				t.Errorf("%s of %s has nullable: %v, but null gives %d", name, item.Patch.OperationID, field.Value.Nullable, reply.Status)
			}
		}
	}
}

func TestTheReferenceOffersNoPlacementInAMessagesPatch(t *testing.T) {
	_, ana := start(t)
	begin(ana)
	const template = "/v1/conversations/{id}/messages/{message_id}"
	paths := apptest.Reference().Paths
	for _, name := range []string{"parent_id", "expect_leaf", "activate"} {
		ana.Patch(streamed, object{name: nil}).Refused(400, name)
		ana.Post(streamed+"/finish", object{name: nil}).Refused(400, name)
		listed := bodyFields(paths.Value(template).Patch)[name] != nil || bodyFields(paths.Value(template + "/finish").Post)[name] != nil
		equal(t, name+" is listed", listed, false)
	}
}

func TestAppendHonoursThePreconditionsThatTheReferenceLists(t *testing.T) {
	_, ana := start(t)
	const message = `{"id":"m","role":"user","content":"x"}`
	ana.Header("If-Match", `"1"`).Post(create, message).Want(412)
	ana.Header("If-None-Match", "*").Post(create, message).Want(201)
	ana.Header("If-None-Match", "*").Post(create, message).Want(412)
	ana.Header("If-Match", `"1"`).Post(create, message).Want(200)
	operation := apptest.Reference().Paths.Value("/v1/conversations/{id}/messages").Post
	equal(t, "both are listed", listsHeader(operation, "If-Match") && listsHeader(operation, "If-None-Match"), true)
}

func TestAPostThatStoresNothingListsNoIdempotencyKey(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "m", "x")
	concrete := strings.NewReplacer("{id}", "c", "{namespace}", "prefs")
	for template, body := range map[string]string{
		"/v1/recall": `{"query":"%d"}`, "/v1/conversations/{id}/context": `{"max_tokens":10%d}`, "/v1/namespaces/{namespace}/suggest-key": `{"title":"Plan %d"}`,
	} {
		for i := range 2 {
			ana.Header("Idempotency-Key", "k").Post(concrete.Replace(template), fmt.Sprintf(body, i)).Want(200)
		}
		equal(t, template+" lists it", listsHeader(apptest.Reference().Paths.Value(template).Post, "Idempotency-Key"), false)
	}
}
