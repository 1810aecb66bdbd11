package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"
)

const modelTimeout = 20 * time.Second

// model is an OpenAI-compatible endpoint, or none if url is empty.
type model struct{ url, name, key string }

func modelFromEnvironment() model {
	if os.Getenv("LLM_URL") == "" {
		return model{}
	}
	return model{strings.TrimRight(os.Getenv("LLM_URL"), "/"), os.Getenv("LLM_MODEL"), os.Getenv("LLM_KEY")}
}

func (m model) complete(ctx context.Context, messages any) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, modelTimeout)
	defer cancel()
	body, err := json.Marshal(map[string]any{"model": m.name, "messages": messages})
	if err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.url+"/chat/completions", bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/json")
	if m.key != "" {
		request.Header.Set("Authorization", "Bearer "+m.key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the model's endpoint answered %s", response.Status)
	}
	var reply struct {
		Choices []struct{ Message struct{ Content string } }
	}
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return "", fmt.Errorf("read the model's answer: %w", err)
	}
	if len(reply.Choices) == 0 || strings.TrimSpace(reply.Choices[0].Message.Content) == "" {
		return "", errors.New("the model's answer is empty")
	}
	return strings.TrimSpace(reply.Choices[0].Message.Content), nil
}
