package attachments

import (
	"archive/zip"
	"bytes"
	"io"
	"testing"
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
