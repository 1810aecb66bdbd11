package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
)

type update struct {
	ID      int64    `json:"update_id"`
	Message *message `json:"message"`
	Edited  *message `json:"edited_message"`
}

type message struct {
	ID       int64 `json:"message_id"`
	Chat     struct{ ID int64 }
	From     *user
	ThreadID int64 `json:"message_thread_id"`
	InTopic  bool  `json:"is_topic_message"`
	Date     int64
	EditDate int64 `json:"edit_date"`
	Text     string
	Caption  string
}

func (m *message) id() string   { return strconv.FormatInt(m.ID, 10) }
func (m *message) text() string { return cmp.Or(m.Text, m.Caption) }

type user struct {
	ID       int64
	Username string
}

// refusal is Telegram's answer to a call that failed.
type refusal struct {
	Code        int `json:"error_code"`
	Description string
	Parameters  struct {
		RetryAfter int `json:"retry_after"`
	}
}

func (r *refusal) Error() string {
	return fmt.Sprintf("Telegram answered %d: %s", r.Code, r.Description)
}

type telegram struct{ url, token string }

// updates waits for those from offset on, and so confirms the ones before.
func (t telegram) updates(ctx context.Context, offset int64) (updates []update, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	err = t.call(ctx, "getUpdates", map[string]any{"offset": offset, "timeout": 30, "allowed_updates": []string{"message", "edited_message"}}, &updates)
	return updates, err
}

// reply answers a message, in as many as it takes.
func (t telegram) reply(ctx context.Context, to *message, text string) error {
	body := map[string]any{"chat_id": to.Chat.ID, "reply_parameters": map[string]any{"message_id": to.ID, "allow_sending_without_reply": true}}
	if to.InTopic {
		body["message_thread_id"] = to.ThreadID
	}
	for text = strings.TrimSpace(text); text != ""; {
		end := fitting(text)
		body["text"], text = text[:end], strings.TrimSpace(text[end:])
		if err := t.call(ctx, "sendMessage", body, new(message)); err != nil {
			return err
		}
		delete(body, "reply_parameters")
	}
	return nil
}

// fitting returns how many of a text's bytes go in one message. Telegram takes 4,096 characters, and counting UTF-16
// units keeps within that however it counts them. The cut is at a line or a word if one ends in the second half.
func fitting(text string) int {
	units := 0
	for end, r := range text {
		if units += utf16.RuneLen(r); units <= 4096 {
			continue
		}
		for _, gap := range []string{"\n", " "} {
			if at := strings.LastIndex(text[:end], gap); at > end/2 {
				return at
			}
		}
		return end
	}
	return len(text)
}

// call waits out flood control. It repeats nothing else, since a message whose reply was lost may have been sent.
func (t telegram) call(ctx context.Context, method string, body, result any) error {
	for {
		err := t.post(ctx, method, body, result)
		if failure, ok := errors.AsType[*url.Error](err); ok {
			return fmt.Errorf("call Telegram's %s: %w", method, failure.Err) // The URL holds the token.
		}
		refused, ok := errors.AsType[*refusal](err)
		if !ok || refused.Parameters.RetryAfter <= 0 {
			return err
		}
		sleep(ctx, time.Duration(refused.Parameters.RetryAfter)*time.Second)
	}
}

func (t telegram) post(ctx context.Context, method string, body, result any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(t.url, "/")+"/bot"+t.token+"/"+method, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply := struct {
		OK     bool
		Result any
		refusal
	}{Result: result}
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return fmt.Errorf("read Telegram's %s (%s): %w", method, response.Status, err)
	}
	if !reply.OK {
		reply.Description = strings.ReplaceAll(reply.Description, t.token, "TOKEN") // A proxy may quote the URL.
		return &reply.refusal
	}
	return nil
}
