package tests

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

// noise returns a PNG that does not compress: about four bytes for each pixel.
func noise(t *testing.T, width, height int) []byte {
	picture, encoded := image.NewNRGBA(image.Rect(0, 0, width, height)), new(bytes.Buffer)
	_, _ = rand.Read(picture.Pix)
	apptest.Must(t, png.Encode(encoded, picture))
	return encoded.Bytes()
}

// upload stores a file, and returns its id.
func upload(c apptest.Client, query string, content any) string {
	return c.Post("/v1/attachments?"+query, content).Want(201).Text("id")
}

func attach(c apptest.Client, conversationID, id string) apptest.Reply {
	return c.Post("/v1/conversations/"+conversationID+"/messages?create=true", object{"role": "user", "content": "see", "attachments": []object{{"id": id}}})
}

// form returns a multipart body with a file and then some fields, and a client that can send it.
func form(t *testing.T, c apptest.Client, name string, content []byte, fields map[string]string) (apptest.Client, io.Reader) {
	body := new(bytes.Buffer)
	writer := multipart.NewWriter(body)
	file, err := writer.CreateFormFile("file", name)
	apptest.Must(t, err)
	_, _ = file.Write(content)
	for field, value := range fields {
		apptest.Must(t, writer.WriteField(field, value))
	}
	apptest.Must(t, writer.Close())
	return c.Header("Content-Type", writer.FormDataContentType()), body
}

func TestAnUploadIsDescribedByItsBytesNotItsName(t *testing.T) {
	_, ana := start(t)
	picture, asJPEG, asGIF := image.NewRGBA(image.Rect(0, 0, 3, 2)), new(bytes.Buffer), new(bytes.Buffer)
	apptest.Must(t, jpeg.Encode(asJPEG, picture, nil))
	apptest.Must(t, gif.Encode(asGIF, picture, nil))
	for content, want := range map[string]string{
		string(noise(t, 3, 2)):             `{"type":"image","mime_type":"image/png","width":3,"height":2}`,
		asJPEG.String():                    `{"type":"image","mime_type":"image/jpeg","width":3,"height":2}`,
		asGIF.String():                     `{"type":"image","mime_type":"image/gif","width":3,"height":2}`,
		string(noise(t, 3, 2)[:12]):        `{"size":12}`,
		"%PDF-1.7\n":                       `{"type":"file","mime_type":"application/pdf"}`,
		"RIFF\x24\x00\x00\x00WAVEfmt \x10": `{"type":"audio"}`,
		"\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom": `{"type":"video","mime_type":"video/mp4"}`,
	} {
		got := ana.Header("Content-Type", "text/plain").Post("/v1/attachments?name=wrong.txt", content).Want(201).Has(want)
		equal(t, "digest", got.Text("sha256"), fmt.Sprintf("%x", sha256.Sum256([]byte(content))))
		equal(t, "content", string(ana.Get("/v1/attachments/"+got.Text("id")+"/content").Want(200).Body), content)
	}
}

func TestAMultipartUpload(t *testing.T) {
	_, ana := start(t)
	client, body := form(t, ana, "notes.txt", []byte("hello"), map[string]string{"caption": "walrus notes", "metadata": `{"a":1}`, "keep": "true"})
	client.Post("/v1/attachments", body).Want(201).
		Has(`{"name":"notes.txt","size":5,"caption":"walrus notes","metadata":{"a":1},"keep":true,"expires_at":null}`)
	find(ana, "walrus").Lists("attachment.name", "notes.txt")
}

func TestContentHonoursRangesAndETags(t *testing.T) {
	_, ana := start(t)
	content := "/v1/attachments/" + upload(ana, "name=a.txt", "0123456789") + "/content"
	part := ana.Header("Range", "bytes=2-4").Get(content).Want(206)
	equal(t, "range", []string{string(part.Body), part.Header.Get("Content-Range")}, []string{"234", "bytes 2-4/10"})
	ana.Header("Range", "bytes=50-").Get(content).Want(416)
	ana.Header("If-None-Match", part.Header.Get("ETag")).Get(content).Want(304)
	equal(t, "length", ana.Do("HEAD", content, nil).Want(200).Header.Get("Content-Length"), "10")
}

func TestAFileNameStaysTextInHeadersAndOnDisk(t *testing.T) {
	app, ana := start(t)
	for _, name := range []string{`zqx"; filename="b.exe`, "zqx 报告.txt", "../../zqx.txt", "zqx\r\nSet-Cookie: a=b"} {
		uploaded := ana.Post("/v1/attachments?name="+url.QueryEscape(name), "x").Want(201)
		equal(t, "name", uploaded.Text("name"), name)
		header := ana.Get("/v1/attachments/" + uploaded.Text("id") + "/content?download=true").Want(200).Header
		disposition, parameters, err := mime.ParseMediaType(header.Get("Content-Disposition"))
		if err != nil || disposition != "attachment" || !strings.Contains(parameters["filename"], "zqx") || header.Get("Set-Cookie") != "" {
			t.Errorf("%q gave the headers %v", name, header)
		}
	}
	for _, path := range app.Files() {
		if strings.Contains(path, "zqx") {
			t.Errorf("a user's text is in the path %s", path)
		}
	}
}

func TestASignedURLWorksUntilItExpires(t *testing.T) {
	app, ana := start(t)
	id, other := upload(ana, "name=a.txt", "mine"), upload(ana, "name=b.txt", "other")
	signed := strings.TrimPrefix(ana.Post("/v1/attachments/"+id+"/url", `{"ttl":"1m"}`).Want(200).Text("url"), app.URL)
	anyone := app.With("")
	anyone.Get(strings.Replace(signed, id, other, 1)).Want(403)
	anyone.Get(signed[:len(signed)-2]).Want(403)
	anyone.Get("/v1/signed/" + id).Want(401)

	app.Restart()
	anyone.Get(signed).Want(200).Says("mine")
	app.Advance(time.Minute)
	anyone.Get(signed).Want(403)

	signed = strings.TrimPrefix(ana.Post("/v1/attachments/"+id+"/url", nil).Want(200).Text("url"), app.URL)
	ana.Delete("/v1/attachments/" + id).Want(204)
	anyone.Get(signed).Want(404)
}

func TestInlineBase64MovesOutOfTheMessage(t *testing.T) {
	_, ana := start(t)
	picture := noise(t, 1000, 500)
	encoded := base64.StdEncoding.EncodeToString(picture)
	for name, fields := range map[string]string{
		"openai":    `"content":[{"type":"text","text":"hi"},{"type":"image_url","image_url":{"url":"data:image/png;base64,` + encoded + `"}}]`,
		"anthropic": `"content":[{"type":"text","text":"hi"},{"type":"image","source":{"type":"base64","media_type":"image/png","data":"` + encoded + `"}}]`,
		"ai-sdk":    `"parts":[{"type":"text","text":"hi"},{"type":"file","mediaType":"image/png","url":"data:image/png;base64,` + encoded + `"}]`,
		"own":       `"content":"hi","attachments":[{"name":"a.png","mime_type":"image/png","data":"` + encoded + `"}]`,
	} {
		path, body := "/v1/conversations/"+name+"/messages", `{"id":"m","role":"user",`+fields+`}`
		ana.Post(path+"?create=true", body).Want(201)
		ana.Post(path, body).Want(200)
		ana.Put(path+"/m", body).Want(200).Has(`{"revision":1}`)
		page := ana.Get(path).Want(200).Has(`{"data":[{"content":"hi","attachments":[{"type":"image","width":1000}]}]}`)
		if len(page.Body) > 10_000 {
			t.Errorf("%s: the page has %d bytes", name, len(page.Body))
		}
		id := page.Text("data.0.attachments.0.id")
		if name != "own" {
			page.Says(`"attachment:` + id + `"`)
		}
		if !bytes.Equal(ana.Get("/v1/attachments/"+id+"/content").Want(200).Body, picture) {
			t.Errorf("%s: the bytes differ", name)
		}
	}
}

func TestAMessageThatWasReadCanBeSentBack(t *testing.T) {
	_, ana := start(t)
	read := ana.Post(create, `{"id":"m","role":"user","x":1,"parts":[{"type":"file","url":"data:text/plain;base64,aGVsbG8="}],
		"tool_calls":[{"id":"1","name":"f","arguments":{}}]}`).Want(201)
	again := ana.Put(messages+"/m", read.Body).Want(200)
	equal(t, "the message", string(again.Body), string(read.Body))

	copied := ana.Post("/v1/conversations/copy/messages?create=true", `{"role":"user","parts":`+read.Raw("parts")+`}`).Want(201)
	ana.Delete(conversation).Want(204)
	ana.Get("/v1/attachments/" + copied.Text("attachments.0.id") + "/content").Want(200).Says("hello")
}

func TestAFileLastsAsLongAsItsLastMessage(t *testing.T) {
	app, ana := start(t)
	id := upload(ana, "name=a.txt", secret)
	attach(ana, "one", id).Want(201).Has(`{"attachments":[{"name":"a.txt","expires_at":null}]}`)
	attach(ana, "two", id).Want(201)
	ana.Get("/v1/attachments?conversation_id=one").Lists("id", id)

	ana.Delete("/v1/conversations/one").Want(204)
	app.Advance(48 * time.Hour)
	app.Settle()
	ana.Get("/v1/attachments/" + id + "/content").Want(200)
	wantErased(t, app, func() {
		ana.Delete("/v1/conversations/two").Want(204)
		ana.Get("/v1/attachments/" + id + "/content").Want(404)
	})
}

func TestAnEarlierRevisionKeepsItsFile(t *testing.T) {
	app, ana := start(t)
	id := upload(ana, "name=a.txt", "x")
	message := messages + "/" + attach(ana, "c", id).Want(201).Text("id")
	ana.Patch(message, `{"attachments":[]}`).Want(200).Has(`{"attachments":[]}`)
	app.Advance(48 * time.Hour)
	app.Settle()
	ana.Get(message+"/revisions").Lists("attachments.#", "0", "1")
	ana.Delete(message).Want(204)
	ana.Get("/v1/attachments/" + id).Want(404)
}

func TestEqualBytesAreStoredOnceAndDeletedApart(t *testing.T) {
	app, ana := start(t)
	first, second := upload(ana, "name=a", secret), upload(ana, "name=b", secret)
	equal(t, "copies", len(slices.DeleteFunc(app.Traces(secret), func(place string) bool { return !strings.Contains(place, "blobs") })), 1)
	bens := upload(app.As("acme", "ben"), "name=c", secret)

	ana.Delete("/v1/attachments/" + first).Want(204)
	app.Settle()
	ana.Get("/v1/attachments/" + second + "/content").Want(200).Says(secret)
	ana.Delete("/v1/attachments/" + second).Want(204)
	app.Settle()
	app.As("acme", "ben").Get("/v1/attachments/" + bens + "/content").Want(200).Says(secret)
}

func TestUploadsRacingWithDeletesKeepTheirBytes(t *testing.T) {
	app, ana := start(t, func(c *apptest.Config) { c.SweepEvery = 5 * time.Millisecond })
	statuses := race(4, func(int) (read apptest.Reply) {
		for range 25 {
			path := "/v1/attachments/" + ana.Post("/v1/attachments", "the same bytes").Text("id")
			if read = ana.Get(path + "/content"); read.Status != 200 {
				break
			}
			ana.Delete(path)
		}
		return read
	})
	equal(t, "statuses", statuses, map[int]int{200: 4})
	app.Until("the bytes are gone", func() bool { return app.Traces("the same bytes") == nil })
}

func TestAnUnusedUploadIsCollectedAfterADay(t *testing.T) {
	app, ana := start(t)
	unused, kept := upload(ana, "name=a", secret), upload(ana, "name=b&keep=true", "kept")
	app.Advance(24*time.Hour - time.Second)
	ana.Get("/v1/attachments").Lists("id", kept, unused)
	wantErased(t, app, func() {
		app.Advance(time.Second)
		ana.Get("/v1/attachments/" + unused).Want(404)
		attach(ana, "c", unused).Refused(422, "attachments[0].id")
	})
	ana.Get("/v1/attachments").Lists("id", kept)
}

func TestDeletingAnAttachmentTakesItOffItsMessages(t *testing.T) {
	_, ana := start(t)
	id := upload(ana, "name=a", "x")
	attach(ana, "c", id).Want(201)
	ana.Delete("/v1/attachments/" + id).Want(204)
	ana.Get(messages).Want(200).Has(`{"data":[{"content":"see","attachments":[]}]}`)
}

func TestAttachmentFilters(t *testing.T) {
	app, ana := start(t)
	picture := upload(ana, "name=a", noise(t, 1, 1))
	app.Advance(time.Hour)
	text := upload(ana, "name=b", "x")
	ana.Get("/v1/attachments?type=image").Lists("id", picture)
	ana.Get("/v1/attachments?since=2030-03-01T12:30:00Z").Lists("id", text)
	equal(t, "pages", ana.Walk("/v1/attachments?limit=1", "id"), []string{text, picture})
}

func TestAFileExpiresWithItsConversationWithoutASweep(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	const message = `{"role":"user","attachments":[{"name":"walrus.txt","data":"YWJj"}]}`
	ana.Post("/v1/conversations", `{"id":"c","ttl":60}`).Want(201)
	file := "/v1/attachments/" + ana.Post(messages, message).Want(201).Text("attachments.0.id")
	shared := upload(ana, "name=shared", "x")
	attach(ana, "c", shared).Want(201)
	attach(ana, "lasting", shared).Want(201)

	app.Advance(time.Minute)
	ana.Get(file + "/content").Want(404)
	ana.Get("/v1/attachments").Lists("id", shared)
	find(ana, "walrus").Lists("type")

	ana.Post(create, message).Want(201)
	app.Restart(func(c *apptest.Config) { c.Workers = true })
	app.Settle()
	ana.Get(file + "/content").Want(200).Says("abc")
}
