package tests

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/hansard-db/hansard/internal/apptest"
	"github.com/hansard-db/hansard/internal/chat"
)

// pdfOf returns a PDF with a page for each content stream.
func pdfOf(pages ...string) []byte {
	objects, kids := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"}, ""
	for _, content := range pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>", len(objects)+2),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", len(pages), kids)
	file, table := bytes.NewBufferString("%PDF-1.4\n"), ""
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "xref\n0 %[1]d\n0000000000 65535 f \n%[2]strailer\n<< /Size %[1]d /Root 1 0 R >>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, table, file.Len())
	return file.Bytes()
}

func shown(text string) string { return "BT /F 12 Tf 50 700 Td (" + text + ") Tj ET\n" }

func docxOf(t *testing.T, body string) []byte {
	return zipOf(t, map[string][]byte{
		"[Content_Types].xml": []byte("<Types/>"),
		"word/document.xml":   []byte(`<?xml version="1.0"?><w:document xmlns:w="w"><w:body>` + body + `</w:body></w:document>`),
		"word/footnotes.xml":  []byte(`<w:footnotes><w:p><w:r><w:t>A note.</w:t></w:r></w:p></w:footnotes>`),
	})
}

func textOf(c apptest.Client, id string) apptest.Reply {
	return c.Get("/v1/attachments/" + id + "/text").Want(200)
}

func TestTextIsReadFromDocuments(t *testing.T) {
	app, ana := start(t)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("café\r\nlime")
	const page = `<title>Menu</title><style>p{}</style><script>let a = "<p>hidden"</script><h1>Caf&eacute;</h1><p>l<b>i</b>me
		<img alt="a photo"></p><table><tr><td>1<td>2</table><!-- no -->`
	files := []struct{ name, content, text string }{
		{"a.txt", "\ufeffcafé\r\nlime", "café\nlime"},
		{"utf16.txt", utf16, "café\nlime"},
		{"latin.txt", "lime caf\xe9", "lime café"},
		{"late.txt", strings.Repeat("x ", 40_000) + "café lime", strings.Repeat("x ", 40_000) + "café lime"},
		{"a.md", "# Café\n*lime*", "# Café\n*lime*"},
		{"cut.txt", strings.Repeat("x ", 600) + "café café lime\xc3", strings.Repeat("x ", 600) + "café café lime\ufffd"},
		{"tag.md", "<p>café</p> `<script>` lime", "<p>café</p> `<script>` lime"},
		{"a.xhtml", `<html><script/><p>café <img src="data:image/png;base64,` + strings.Repeat("A", 5<<20) + `">lime</p></html>`, "café lime"},
		{"a.csv", "name;fruit\ncafé;lime", "name;fruit\ncafé;lime"},
		{"a.html", page, "Menu\nCafé\nlime a photo \n1 2"},
		{"part.html", "café <span>lime</span>", "café lime"},
		{"a.docx", string(docxOf(t, `<w:p><w:r><w:t>Ca</w:t></w:r><w:r><w:t>fé</w:t><w:tab/><w:t>lime</w:t></w:r><w:del><w:delText>gone</w:delText></w:del></w:p>`)), "Café lime\nA note."},
		{"no-extension", string(pdfOf(shown("Cafe"), shown("lime"))), "Cafe\nlime"},
	}
	ids := make([]string, len(files))
	for i, file := range files {
		ids[i] = upload(ana, "name="+file.name, file.content)
	}
	app.Settle()
	for i, file := range files {
		equal(t, file.name, textOf(ana, ids[i]).Has(`{"text_status":"complete","text_reason":null}`).Text("text"), file.text)
	}
	equal(t, "found", find(ana, "cafe lime").Has(`{"complete":true}`).Int("data.#"), len(files))
	ask(ana, "Is there a note?", onlyBest).Lists("attachment.name", "a.docx")
}

func TestAFileThatCannotBeReadIsKeptAndSaysWhy(t *testing.T) {
	app, ana := start(t)
	whole := docxOf(t, "")
	for name, file := range map[string]struct{ content, reason string }{
		"cut.pdf":   {"%PDF-1.4\n1 0 obj", "damaged"},
		"scan.pdf":  {string(pdfOf("0 0 9 9 re f")), "OCR"},
		"cut.docx":  {string(whole[:len(whole)/2]), "DOCX"},
		"bomb.docx": {string(docxOf(t, strings.Repeat("<!--"+strings.Repeat(" ", 1<<19)+"-->", 66))), "32 MiB"},
		"tag.docx":  {string(docxOf(t, "<w:p"+strings.Repeat(` a=""`, 1<<20)+"/>")), "one tag"},
		"other.zip": {string(zipOf(t, map[string][]byte{"a": nil})), "application/zip"},
		"photo.png": {string(noise(t, 2, 2)), "caption"},
	} {
		id := upload(ana, "name="+name, file.content)
		app.Settle()
		ana.Get("/v1/attachments/" + id).Has(`{"text_status":"none"}`).Says(file.reason)
		equal(t, name, string(ana.Get("/v1/attachments/"+id+"/content").Body), file.content)
		find(ana, name).Lists("attachment.id", id)
	}
}

func TestReadingStopsAtItsLimits(t *testing.T) {
	app, ana := start(t, func(c *apptest.Config) { c.Limits.AttachmentTextBytes = 8 })
	long := upload(ana, "name=a", "lime éé and plum")
	textOf(ana, long).Has(`{"text":"lime é","text_status":"partial"}`).Says("8 bytes")

	app.Restart(func(c *apptest.Config) { c.Limits.ReadTimeout = chat.Duration(time.Millisecond.Microseconds()) })
	for name, content := range map[string][]byte{"a.pdf": pdfOf(strings.Repeat(shown("x"), 100_000)), "a.docx": docxOf(t, strings.Repeat("<w:r/>", 1<<20))} {
		id := upload(ana, "name="+name, content)
		app.Settle()
		textOf(ana, id).Has(`{"text_status":"none"}`).Says("longer than the limit")
	}
}

func TestAFileWaitsForAWorkerAndSearchSaysSo(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	upload(ana, "name=small.txt", "lime")
	find(ana, "lime").Lists("attachment.name", "small.txt").Has(`{"complete":true}`)
	page := upload(ana, "name=a.html", "<html><p>plum "+secret)
	textOf(ana, page).Has(`{"text":"","text_status":"pending"}`)
	find(ana, "plum").Has(`{"complete":false,"data":[]}`)
	ask(ana, "plum", object{"in": []string{"messages"}}).Has(`{"complete":true}`)

	app.Restart(func(c *apptest.Config) { c.Workers = true })
	app.Settle()
	find(ana, "plum").Lists("attachment.id", page)
	wantErased(t, app, func() { ana.Delete("/v1/attachments/" + page).Want(204) })
}

func TestRecallQuotesAFactDeepInALongFile(t *testing.T) {
	app, ana := start(t)
	upload(ana, "name=lease.txt", strings.Repeat("The tenant pays for the flat. ", 9000)+"The boiler is serviced in May.")
	sayApart(ana, object{"id": "a", "content": "The flat is warm."}, object{"id": "b", "content": "Hello."})
	app.Settle()
	ask(ana, "When is the flat's boiler serviced?", onlyBest).Says("boiler is serviced in May")
}

func TestGeneratedImagesAreListedAndFoundByTheirPrompts(t *testing.T) {
	_, ana := start(t)
	image := base64.StdEncoding.EncodeToString(noise(t, 2, 2))
	ana.Post(create, object{"role": "user", "attachments": []object{{"name": "mine", "data": image, "caption": "my cat"}}}).Want(201)
	ana.Post(create, object{"role": "assistant", "attachments": []object{{"name": "first", "data": image, "metadata": object{"prompt": "a red fox"}}}}).Want(201)
	ana.Post(create, object{"role": "assistant", "parts": []object{{"type": "image_generation_call", "revised_prompt": "a blue heron", "result": image}}}).Want(201)
	ana.Get("/v1/attachments?type=image&role=assistant").Lists("caption", "a blue heron", "")
	ana.Get("/v1/search?in=attachments&q=fox").Lists("attachment.name", "first")
	ask(ana, "the picture of herons", object{"in": []string{"attachments"}}).Lists("attachment.caption", "a blue heron")
}
