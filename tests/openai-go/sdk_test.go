// Package sdk runs OpenAI's Go SDK against the server that the suite in ../clients has started.
// It is a module of its own to keep the SDK out of Hansard's.
package sdk

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/conversations"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"
)

func connect(t *testing.T) openai.Client {
	address := os.Getenv("HANSARD_URL")
	if address == "" {
		t.Fatal("needs a server; run go test ./tests/clients from the project's root")
	}
	return openai.NewClient(option.WithBaseURL(address+"/openai/v1"), option.WithAPIKey(os.Getenv("HANSARD_KEY")))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestItemsPageAndHoldToolCalls(t *testing.T) {
	client, ctx := connect(t), t.Context()
	var items []responses.ResponseInputItemUnionParam
	var want []string
	for i := range 25 {
		want = append(want, fmt.Sprint("line ", i))
		items = append(items, responses.ResponseInputItemParamOfMessage(want[i], responses.EasyInputMessageRoleUser))
	}
	conversation, err := client.Conversations.New(ctx, conversations.ConversationNewParams{Items: items})
	must(t, err)
	_, err = client.Conversations.Items.New(ctx, conversation.ID, conversations.ItemNewParams{
		Include: []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent},
		Items: []responses.ResponseInputItemUnionParam{
			responses.ResponseInputItemParamOfFunctionCall(`{"city":"Lyon"}`, "call_1", "weather"),
			{OfFunctionCallOutput: &responses.ResponseInputItemFunctionCallOutputParam{
				CallID: openai.String("call_1"), Output: responses.ResponseInputItemFunctionCallOutputOutputUnionParam{OfString: openai.String("sun")},
			}},
		},
	})
	must(t, err)

	var got []string
	pages := client.Conversations.Items.ListAutoPaging(ctx, conversation.ID, conversations.ItemListParams{Order: "asc", Limit: openai.Int(4)})
	for pages.Next() {
		switch item := pages.Current(); item.Type {
		case "message":
			got = append(got, item.AsMessage().Content[0].Text)
		case "function_call":
			got = append(got, item.AsFunctionCall().Arguments)
		default:
			got = append(got, item.AsFunctionCallOutput().Output.OfString)
		}
	}
	if must(t, pages.Err()); !slices.Equal(got, append(want, `{"city":"Lyon"}`, "sun")) {
		t.Errorf("the items are %q", got)
	}

	_, err = client.Conversations.Delete(ctx, conversation.ID)
	must(t, err)
	_, err = client.Conversations.Get(ctx, conversation.ID)
	if refusal, ok := errors.AsType[*openai.Error](err); !ok || refusal.StatusCode != http.StatusNotFound || refusal.Code != "not_found" {
		t.Errorf("a deleted conversation gives %v", err)
	}
}

func TestFilesPageAndExpire(t *testing.T) {
	client, ctx := connect(t), t.Context()
	for _, name := range []string{"a.txt", "b.txt", "c.txt"} {
		file, err := client.Files.New(ctx, openai.FileNewParams{
			File: openai.File(strings.NewReader("in "+name), name, "text/plain"), Purpose: openai.FilePurposeAssistants,
			ExpiresAfter: openai.FileNewParamsExpiresAfter{Seconds: 3600},
		})
		if must(t, err); file.ExpiresAt-file.CreatedAt != 3600 {
			t.Errorf("it must last an hour: %s", file.RawJSON())
		}
	}
	var got []string
	pages := client.Files.ListAutoPaging(ctx, openai.FileListParams{Limit: openai.Int(2), Purpose: openai.String("assistants")})
	for pages.Next() {
		response, err := client.Files.Content(ctx, pages.Current().ID)
		must(t, err)
		content, err := io.ReadAll(response.Body)
		must(t, errors.Join(err, response.Body.Close()))
		got = append(got, string(content))
	}
	if must(t, pages.Err()); !slices.Equal(got, []string{"in c.txt", "in b.txt", "in a.txt"}) {
		t.Errorf("the files hold %q", got)
	}
}
