package importers

import (
	"bytes"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
)

var seeds = map[string]string{
	"hansard": `{"type":"export","export":{"format":"hansard","version":1}}
{"type":"conversation","conversation":{"id":"c","namespace":"n"}}
{"type":"message","message":{"id":"m","conversation_id":"c","role":"user","revisions":[{"revision":1}],"files":[{"id":"a"}]}}
{"type":"end"}`,
	"chatgpt":      `[{"id":"c","mapping":{"a":{"message":{"author":{"role":"user"},"content":{"parts":["x",{"asset_pointer":"file-1"}]}}},"b":{"parent":"a"}}}]`,
	"claude":       `[{"uuid":"c","chat_messages":[{"uuid":"a","sender":"human","text":"x"},{"uuid":"b","parent_message_uuid":"a","content":[{"type":"tool_use","input":{}}]}]}]`,
	"openwebui":    `{"chat":{"history":{"currentId":"a","messages":{"a":{"role":"assistant","content":"<details type=\"tool_calls\" name=\"n\">x</details>y","parentId":"b"}}}}}`,
	"librechat":    `{"conversationId":"c","messages":[{"messageId":"a","text":":::thinking\nx\n:::y","children":[{"content":[{"type":"tool_call","tool_call":{"args":"x"}}]}]}]}`,
	"discord":      `{"guild":{},"channel":{"id":"1"},"messages":[{"id":"1","type":"Reply","content":"x","embeds":[{"fields":[{}]}],"attachments":[{"url":"a%20b"}]}]}`,
	"telegram":     `{"chats":{"list":[{"id":1,"messages":[{"id":1,"date":"2025-01-01T10:00:00","text":["x",{"text":"y","href":"z"}],"poll":{"a":1}}]}]}}`,
	"slack":        `[{"ts":"1735725600.1","text":"<@U1> <a:b|c> &amp;","blocks":[{"elements":[{"text":"x"}]}],"files":[{"name":"a"}]}]`,
	"engram":       `{"exported_at":"x","sessions":[{"id":"s","summary":"x"}],"observations":[{"id":1,"content":"x"}],"prompts":[{"session_id":"s","content":"x"}]}`,
	"sharegpt":     `[{"conversations":[{"from":"human","value":"x"},{"from":"function_call","value":"{\"name\":\"n\"}"}]}]`,
	"openai-jsonl": `{"messages":[{"role":"user","content":[{"type":"image_url","image_url":{"url":"data:a;base64,AAAA"}}]}]}` + "\r\n" + `{"messages":[]}`,
	"whatsapp":     "[1/13/25, 3:04:00 PM] Bo: x\ny\n\u200e[1/13/25, 3:04:00 PM] Bo: \u200eimage omitted\r13.01.25, 15:04 - Cy: IMG-20250101-WA1.jpg (file attached)",
}

// parse reads a file as far as the store, and fails if what it would store is not well formed.
func parse(t *testing.T, candidates []format, file []byte) (pieces int) {
	limits := chat.DefaultLimits()
	files, err := openArchive(bytes.NewReader(file), int64(len(file)), limits)
	if err != nil {
		return 0
	}
	r := &run{Service: &Service{conversations: conversations.New(nil, nil, nil, limits)}, zone: time.UTC, workspaces: map[string]*workspace{}}
	for _, doc := range files.documents {
		f, _, err := doc.detect(candidates)
		if f != nil {
			err = f.read(&input{run: r, doc: doc, files: files, take: func(p piece) error {
				pieces++
				checkPiece(t, f.name, &p)
				return nil
			}})
		}
		if err != nil && !isFilesFault(err) {
			t.Errorf("a file's fault would be retried as the server's: %v", err)
		}
	}
	return pieces
}

func checkPiece(t *testing.T, format string, p *piece) {
	if p.fault != nil && !isFilesFault(p.fault) {
		t.Errorf("a piece's fault would be retried as the server's: %v", p.fault)
	}
	seen := map[string]bool{"": true}
	for _, m := range p.conversation.Messages {
		if p.fault == nil && format != "hansard" && !seen[m.Parent.Value] {
			t.Errorf("%q comes before its parent", m.ID)
		}
		for _, value := range []chat.JSON{m.Body.Parts, m.Body.ToolCalls, m.Body.Metadata} {
			if len(value) > 0 && !value.IsValid(lenient...) {
				t.Errorf("%s is not JSON", value)
			}
		}
		seen[m.ID] = true
	}
}

func TestEveryFormatHasASeedThatItReads(t *testing.T) {
	for _, f := range formats {
		if parse(t, formatsNamed(f.name), []byte(seeds[f.name])) == 0 {
			t.Errorf("%s read nothing", f.name)
		}
	}
}

func fuzz(f *testing.F, name string) {
	f.Add([]byte(seeds[name]))
	f.Fuzz(func(t *testing.T, file []byte) { parse(t, formatsNamed(name), file) })
}

func FuzzHansard(f *testing.F)   { fuzz(f, "hansard") }
func FuzzChatGPT(f *testing.F)   { fuzz(f, "chatgpt") }
func FuzzClaude(f *testing.F)    { fuzz(f, "claude") }
func FuzzOpenWebUI(f *testing.F) { fuzz(f, "openwebui") }
func FuzzLibreChat(f *testing.F) { fuzz(f, "librechat") }
func FuzzDiscord(f *testing.F)   { fuzz(f, "discord") }
func FuzzTelegram(f *testing.F)  { fuzz(f, "telegram") }
func FuzzSlack(f *testing.F)     { fuzz(f, "slack") }
func FuzzEngram(f *testing.F)    { fuzz(f, "engram") }
func FuzzShareGPT(f *testing.F)  { fuzz(f, "sharegpt") }
func FuzzOpenAI(f *testing.F)    { fuzz(f, "openai-jsonl") }
func FuzzWhatsApp(f *testing.F)  { fuzz(f, "whatsapp") }

func FuzzAnyFile(f *testing.F) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) { parse(t, formats, file) })
}
