package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/hansard-db/hansard/client"
)

func connect() *client.Client {
	c, err := client.New(client.Config{URL: os.Getenv("HANSARD_URL"), Key: os.Getenv("HANSARD_KEY")})
	if err != nil {
		log.Fatal(err)
	}
	return c
}

func ExampleOptional() {
	changes := client.ConversationPatch{
		Title:  client.Null[string](),
		Pinned: client.Set(false),
		TTL:    client.Set(client.Duration(time.Hour)),
	}
	sent, _ := json.Marshal(changes)
	fmt.Println(string(sent))
	// Output: {"title":null,"pinned":false,"ttl":3600}
}

func ExampleMessageDraft() {
	fromOpenAI := json.RawMessage(`{"role":"assistant","content":"Hello.","refusal":null}`)
	sent, _ := json.Marshal(client.MessageDraft{Raw: fromOpenAI, Model: "small"})
	fmt.Println(string(sent))
	// Output: {"model":"small","role":"assistant","content":"Hello.","refusal":null}
}

func ExampleClient_FollowStream() {
	text := ""
	for event, err := range connect().FollowStream(context.Background(), "trip", client.FollowStreamOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		switch event.Type {
		case "chunk":
			text += event.Text
		case "text":
			text = event.Text
		case "end":
			text = event.Message.Content
		}
		fmt.Println(text)
	}
}

// This adds a line to an entry without losing another writer's.
func ExampleClient_PatchEntry() {
	ctx, c := context.Background(), connect()
	for {
		entry, err := c.GetEntry(ctx, "lists", "shopping", client.GetEntryOptions{})
		if err != nil {
			log.Fatal(err)
		}
		_, err = c.PatchEntry(ctx, "lists", "shopping", client.EntryPatch{Content: client.Set(entry.Content + "\nmilk"), IfMatch: entry.Version})
		if err == nil {
			return
		}
		if !errors.Is(err, client.ErrVersionMismatch) {
			log.Fatal(err)
		}
	}
}
