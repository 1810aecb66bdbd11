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

	LLMURL     string   `name:"llm-url" placeholder:"URL" help:"An OpenAI-compatible chat endpoint, for extraction, titles and summaries."`
	LLMModel   string   `name:"llm-model" placeholder:"NAME" help:"Its model."`
	LLMKey     string   `name:"llm-key" placeholder:"KEY" help:"Its API key."`
	LLMTimeout duration `name:"llm-timeout" default:"60s" help:"How long one of its answers may take."`
}

// Validate is called by kong.
func (f *modelFlags) Validate() error {
	return errors.Join(checkEndpoint("embeddings", f.EmbeddingsURL, f.EmbeddingsModel), checkEndpoint("llm", f.LLMURL, f.LLMModel))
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
	config.Chat = llm.Config{URL: f.LLMURL, Model: f.LLMModel, Key: strings.TrimSpace(f.LLMKey), Timeout: chat.Duration(f.LLMTimeout).Std()}
	config.QuestionTimeout = chat.Duration(f.EmbeddingsTimeout).Std()
}
