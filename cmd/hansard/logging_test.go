package main

import (
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"
)

func TestTheLogHasRequestIDsAndNoContentOrCredentials(t *testing.T) {
	const secret, ownID = "zqx91", "0f8fad5b-d9cb-469f-a165-70867728950e"
	running := newShell(t).serve("--log-format=json", "--log-level=debug")
	key := running.key("User key")
	me := running.client(key)
	path := "/v1/conversations/" + secret + "/messages?create=true"
	generated := me.Header("X-Request-Id", secret).Post(path, `{"role":"user","content":"Remember that it is `+secret+`"}`).Want(201).Header.Get("X-Request-Id")
	me.Header("X-Request-Id", ownID).Post(path, `{"role":"`+secret+`"}`).Want(400)
	me.Get("/v1/search?q=" + secret).Want(200)
	me.Do(strings.ToUpper(secret), "/"+secret, nil).Want(404)
	running.client(secret).Get("/v1/conversations").Want(401)
	running.client("").Follow("/v1/events?access_token=" + key).Next("")
	running.end(syscall.SIGTERM)

	log := running.stderr.String()
	if strings.Contains(strings.ToLower(log), secret) || strings.Contains(log, "hsd_") {
		t.Errorf("the log holds content or a credential: %s", log)
	}
	for id, want := range map[string]string{generated: `["/v1/conversations/:id/messages",201]`, ownID: `["/v1/conversations/:id/messages",400,"invalid"]`} {
		contains(t, gjson.Get(log, `..#(request_id=="`+id+`").[route,status,code]`).Raw, want)
	}
	contains(t, log, `"route":"/v1/events"`)
}
