package tests

import (
	"bytes"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/app"
	"github.com/hansard-db/hansard/internal/apptest"
	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/internal/upkeep"
)

// inParts is past the size at which an upload is sent in parts.
const inParts = 17 << 20

func TestABucketServesFilesWholeAndInRanges(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	server, ana, b := startOnBucket(t)
	for _, size := range []int{0, 1, 256 << 10, inParts} {
		content := randomBytes(size)
		id := upload(ana, "name=a.bin", content)
		wantContent(t, ana, id, content)
		path := "/v1/attachments/" + id + "/content"
		ana.Header("If-None-Match", ana.Get(path).Header.Get("ETag")).Get(path).Want(304)
		if size > 1 {
			part := ana.Header("Range", fmt.Sprintf("bytes=%d-%d", size/3, size/2)).Get(path).Want(206)
			equal(t, "a range is right", bytes.Equal(part.Body, content[size/3:size/2+1]), true)
		}
		equal(t, "objects", len(b.objects()), 1)
		ana.Delete("/v1/attachments/" + id).Want(204)
		equal(t, "objects after the delete", b.objects(), nil)
	}

	document := upload(ana, "name=a.docx", docxOf(t, "<w:p><w:r><w:t>a narwhal's tusk</w:t></w:r></w:p>"))
	upload(ana, "name=b.bin", "\x00only in the bucket")
	server.Settle()
	textOf(ana, document).Says("a narwhal's tusk")
	equal(t, "local copies", server.Traces("only in the bucket"), nil)
	ana.Delete("/v1/users/ana").Want(204)
	server.Until("the erased user's objects are gone", func() bool { return b.objects() == nil })
}

// exportWithFiles returns an export of several blocks, and its attachments by id.
func exportWithFiles(c apptest.Client) (file []byte, contents map[string][]byte) {
	contents = map[string][]byte{}
	for i := range 3 {
		content := randomBytes(900 << 10)
		id := upload(c, "name=a.bin", content)
		attach(c, fmt.Sprint("c", i), id).Want(201)
		contents[id] = content
	}
	return c.Get("/v1/export").Want(200).Body, contents
}

func TestAnImportIsTakenUpFromABucketAndOutlastsItsOutage(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	server, ana, b := startOnBucket(t, apptest.NoWorkers)
	file, contents := exportWithFiles(ana)
	bo := server.As("acme", "bo")
	job := "/v1/imports/" + bo.Post("/v1/imports", file).Want(202).Text("id")

	// The ZIP's directory can be read, and its middle cannot. In whatever order the files are read, a range starts there.
	b.refuse(func(r *http.Request) bool {
		var start int
		_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-", &start)
		return start >= 1<<20 && start < 2<<20
	})
	server.Restart(func(c *apptest.Config) { c.Workers, c.Data = true, t.TempDir() })
	t.Cleanup(server.Stop)
	db := apptest.OpenDatabase(t, server.Config.Data, server.Config.DatabaseURL)
	server.Until("two attempts have met the outage", func() bool {
		return metric(server, `hansard_worker_steps_total{result="waiting",worker="importer"}`) >= 2
	})
	equal(t, "only one that is under way is counted", apptest.Column(t, db, `SELECT attempt FROM imports`)[0] <= "1", true)
	bo.Get(job).Has(`{"status":"running","errors":[]}`)

	b.mend()
	server.Until("the import has ended", func() bool { return bo.Get(job).Text("status") != "running" })
	bo.Get(job).Has(`{"status":"done","conversations":3,"errors":[]}`)
	for id, content := range contents {
		wantContent(t, bo, id, content)
	}
	server.Until("the import's own file is gone", func() bool { return len(b.objects()) == 2*len(contents) })
}

func TestABucketsOutageIs503AndLosesNothing(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	server, ana, b := startOnBucket(t, apptest.NoWorkers)
	long := []byte(strings.Repeat("filler ", 100_000) + "narwhal")
	kept, doomed := upload(ana, "name=a.txt", long), upload(ana, "name=b.bin", "\x00doomed")

	b.shut()
	for _, reply := range []apptest.Reply{ana.Post("/v1/attachments?name=c.bin", "\x00new"), ana.Get("/v1/attachments/" + kept + "/content"), ana.Get("/v1/export")} {
		reply.Want(503).Has(`{"error":{"code":"unavailable"}}`)
		equal(t, "Retry-After", reply.Header.Get("Retry-After"), "2")
	}
	say(ana, "c", "m", "messages go on")
	ana.Delete("/v1/attachments/" + doomed).Want(204)
	ana.Get("/v1/attachments").Lists("id", kept)

	// The start of the long file can be read, and the rest cannot.
	b.refuse(func(r *http.Request) bool { return strings.HasPrefix(r.Header.Get("Range"), "bytes=2") })
	before := b.refused.Load()
	server.Restart(func(c *apptest.Config) { c.Workers = true })
	server.Until("reading the text has failed twice", func() bool { return b.refused.Load() > before+6 })
	textOf(ana, kept).Has(`{"text_status":"pending"}`)

	b.mend()
	server.Settle()
	textOf(ana, kept).Has(`{"text_status":"complete"}`).Says("narwhal")
	wantContent(t, ana, kept, long)
	equal(t, "objects", len(b.objects()), 1)
}

func TestThePartsOfABrokenUploadAreRemoved(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	server, ana, b := startOnBucket(t)
	b.refuse(func(r *http.Request) bool { return r.URL.Query().Has("uploadId") && r.Method != http.MethodPut })
	ana.Post("/v1/attachments?name=a.bin", randomBytes(inParts)).Want(503)
	if left := b.objects(); len(left) != 1 || !strings.HasPrefix(left[0], "parts of") {
		t.Fatalf("want parts to be left, and have %v", left)
	}
	b.mend()
	server.Until("the parts are gone", func() bool { return b.objects() == nil })
}

func TestAFileThatArrivesAfterItsUserIsErasedIsRemoved(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	server, ana, b := startOnBucket(t)
	arrived, erased := make(chan struct{}), make(chan struct{})
	announce, proceed := sync.OnceFunc(func() { close(arrived) }), sync.OnceFunc(func() { close(erased) })
	defer proceed()
	b.refuse(func(r *http.Request) bool {
		if r.Method == http.MethodPut {
			announce()
			<-erased
		}
		return false
	})
	reply := make(chan apptest.Reply, 1)
	go func() { reply <- ana.Post("/v1/attachments?name=a.bin", "\x00late") }()
	<-arrived
	ana.Delete("/v1/users/ana").Want(204)
	db := apptest.OpenDatabase(t, server.Config.Data, server.Config.DatabaseURL)
	server.Until("the blob is collected", func() bool { return apptest.Column(t, db, `SELECT id FROM blobs`) == nil })
	proceed()
	(<-reply).Want(503)
	equal(t, "objects", b.objects(), nil)
}

func TestAWrongBlobStoreIsRefused(t *testing.T) {
	server, ana, b := startOnBucket(t)
	id := upload(ana, "name=a.bin", "\x00kept")
	server.Stop()
	refused := func(cause string, change apptest.Option) {
		t.Helper()
		config := server.Config
		change(&config)
		_, err := app.Open(t.Context(), config)
		wantError(t, err, cause)
		if err != nil && strings.Contains(err.Error(), "SECRET") {
			t.Errorf("an error shows credentials: %v", err)
		}
	}
	other := strings.Replace(b.url, bucketPrefix, "other", 1)
	_, rest, _ := strings.Cut(b.url, "@")
	refused("not the blob store", func(c *apptest.Config) { c.BlobURL = other })
	refused("not the blob store", func(c *apptest.Config) { c.BlobURL = t.TempDir() })
	refused("give the --blob-url", func(c *apptest.Config) { c.BlobURL = "" })
	refused("check the credentials", func(c *apptest.Config) { c.BlobURL = "s3://SECRETKEY:SECRET@" + rest })
	refused("create the bucket", func(c *apptest.Config) { c.BlobURL = strings.Replace(b.url, b.name, "absent", 1) })
	refused("another database's blobs", func(c *apptest.Config) { c.Data, c.DatabaseURL = t.TempDir(), "" })
	refused("is not empty", func(c *apptest.Config) {
		c.Data, c.DatabaseURL, c.BlobURL = t.TempDir(), "", strings.Replace(b.url, bucketPrefix, "", 1)
	})
	wrong := locationOf(server)
	wrong.BlobURL = other
	wantError(t, upkeep.Check(t.Context(), wrong, func(string) {}), "not the blob store")

	server.Restart()
	wantContent(t, ana, id, []byte("\x00kept"))
}

func TestACopyOfADatabaseMustAdoptItsOriginalsFiles(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	server, ana := start(t)
	id := upload(ana, "name=a.bin", "\x00kept")
	server.Stop()
	original := server.Config
	refused := func(cause, databaseURL string) {
		t.Helper()
		config := original
		config.DatabaseURL = databaseURL
		_, err := app.Open(t.Context(), config)
		wantError(t, err, cause)
	}
	clone := apptest.CloneDatabase(t, original.DatabaseURL)
	refused("another copy of this database", clone)
	refused("another database's blobs", apptest.DatabaseURL(t))

	server.Restart(func(c *apptest.Config) { c.DatabaseURL, c.AdoptBlobs = clone, true })
	server.Restart(func(c *apptest.Config) { c.AdoptBlobs = false })
	wantContent(t, ana, id, []byte("\x00kept"))
	refused("another copy of this database", original.DatabaseURL)
}

func TestAServerWithAnotherFolderStoresAndDestroysNoFile(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	server, ana := start(t)
	id, right := upload(ana, "name=a.bin", "\x00doomed"), server.Config.Data
	server.Restart(func(c *apptest.Config) { c.Data = t.TempDir() })
	say(ana, "c", "m", "served")
	wantUnavailable(t, ana.Post("/v1/attachments", "stray"), "--blob-url or --data")
	wantUnavailable(t, ana.Get("/v1/attachments/"+id+"/content"), "--blob-url or --data")
	ana.Delete("/v1/attachments/" + id).Want(204)
	server.Until("the sweeper has tried", func() bool { return metric(server, `hansard_troubles_total{trouble="blobs_unreachable"}`) > 2 })

	server.Restart(func(c *apptest.Config) { c.Data = right })
	server.Until("the file is gone", func() bool {
		files, _ := filepath.Glob(filepath.Join(right, "blobs", "[0-9]*", "*"))
		return len(files) == 0
	})
}

func TestAStoreInABucketIsBackedUpUnderLoadAndRestoredAnywhere(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	server, ana, b := startOnBucket(t)
	content := randomBytes(600 << 10)
	id := upload(ana, "name=a.bin", content)
	_, stop := churn(t, server.As("other", "bo"))
	equal(t, "problems under load", problemsOf(t, locationOf(server)), "")
	backup := backUp(t, locationOf(server))
	stop()

	to := newLocation(t)
	to.BlobURL = b.url
	_, err := upkeep.Restore(t.Context(), backup, to)
	wantError(t, err, "is not empty")
	b.overwrite(b.objects()[0], "damaged")
	wantProblem(t, locationOf(server), "does not match its SHA-256")

	for _, blobURL := range []string{strings.Replace(b.url, b.name, b.name+"-new", 1) + "&create=true", "file://" + filepath.Join(t.TempDir(), "named"), ""} {
		to = newLocation(t)
		to.BlobURL = blobURL
		moveTo(t, server, backup, to)
		wantContent(t, ana, id, content)
	}
}

func TestAnObjectDeletedDuringABackupGoesAfterIt(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	server, ana, b := startOnBucket(t)
	id := upload(ana, "name=a.bin", "\x00narwhal")
	path := strings.TrimPrefix(b.objects()[0], bucketPrefix)
	store, err := blobs.At(b.url, "")
	apptest.Must(t, err)
	release, err := store.Pin(t.Context())
	apptest.Must(t, err)
	ana.Delete("/v1/attachments/" + id).Want(204)
	server.Advance(time.Hour)
	server.Settle()
	apptest.Must(t, store.Tidy(t.Context()))
	file, err := store.Open(t.Context(), path)
	apptest.Must(t, err)
	apptest.Must(t, file.Close())
	apptest.Must(t, release())
	equal(t, "objects after it", b.objects(), nil)
}
