package attachments

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/hansard-db/hansard/internal/chat"
)

func FuzzNoFileBreaksAReader(f *testing.F) {
	f.Add([]byte(`<p>a &amp; <script>b</script><img src="data:a;base64,AAAA" alt="c">`))
	f.Add([]byte(`<w:document><w:p><w:r><w:t>a</w:t><w:tab/></w:r></w:p></w:document>`))
	f.Fuzz(func(t *testing.T, content []byte) {
		var docx bytes.Buffer
		archive := zip.NewWriter(&docx)
		part, _ := archive.CreateHeader(&zip.FileHeader{Name: "word/document.xml"})
		_, _ = part.Write(content)
		_ = archive.Close()
		for i, read := range []reader{readPlain, readHTML, readDOCX} {
			file := [][]byte{content, content, docx.Bytes()}[i]
			out := &sheet{limit: 100}
			_ = read(t.Context(), io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), out)
			if out.text.Len() > 100 {
				t.Errorf("reader %d wrote %d bytes", i, out.text.Len())
			}
		}
	})
}

type countedReader struct {
	io.ReaderAt
	bytes int
}

func (c *countedReader) ReadAt(p []byte, offset int64) (int, error) {
	c.bytes += len(p)
	return c.ReaderAt.ReadAt(p, offset)
}

func FuzzDuration(f *testing.F) {
	paths, _ := filepath.Glob("testdata/media/*")
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(content)
	}
	f.Add(bytes.Repeat([]byte("ID3\x04\x00\x00\x00\x00\x00\x00"), 20_000))
	f.Fuzz(func(t *testing.T, content []byte) {
		file := &countedReader{ReaderAt: bytes.NewReader(content)}
		if duration := durationOf(file, int64(len(content))); duration < 0 || duration > longestSeconds*chat.Second || file.bytes > 100<<10 {
			t.Errorf("found %s after reading %d bytes", duration.Std(), file.bytes)
		}
	})
}
