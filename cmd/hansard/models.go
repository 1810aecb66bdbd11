package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hansard-db/hansard/internal/app"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/llm"
)

type modelFlags struct {
	EmbeddingsURL     string   `name:"embeddings-url" placeholder:"URL" help:"An OpenAI-compatible endpoint for embeddings, such as http://localhost:11434/v1."`
	EmbeddingsModel   string   `placeholder:"NAME" help:"Its model. Under a new name, everything is embedded again."`
	EmbeddingsKey     string   `placeholder:"KEY" help:"Its API key."`
	EmbeddingsTimeout duration `default:"1s" help:"How long recall waits for a question's embedding, before it goes by words alone."`
}

// Validate is called by kong.
func (f *modelFlags) Validate() error {
	return checkEndpoint("embeddings", f.EmbeddingsURL, f.EmbeddingsModel)
}

func checkEndpoint(flag, address, model string) error {
	switch {
	case address == "" && model != "":
		return fmt.Errorf("--%[1]s-model needs --%[1]s-url", flag)
	case address != "" && (!isWebAddress(address) || !strings.HasPrefix(address, "http")):
		// The address is not shown: it may hold a key.
		return errors.New("--" + flag + "-url is not an address; write one like https://api.openai.com/v1")
	}
	return nil
}

func (f *modelFlags) apply(config *app.Config) {
	config.Embeddings = llm.Config{URL: f.EmbeddingsURL, Model: f.EmbeddingsModel, Key: strings.TrimSpace(f.EmbeddingsKey)}
	config.QuestionTimeout = chat.Duration(f.EmbeddingsTimeout).Std()
}
