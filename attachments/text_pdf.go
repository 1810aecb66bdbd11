package attachments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// pdfMemoryPages is 256 MiB, in WebAssembly's pages.
	pdfMemoryPages = 4096
	// pdfIdle is how long the engine stays loaded after its last file.
	pdfIdle = 5 * time.Minute
)

var (
	errBadPDF = errors.New("the PDF is damaged, or needs more than the limit of 256 MiB of memory")
	// PDFium marks a hyphen that ends a line with U+FFFE or U+0002.
	pdfMarks = strings.NewReplacer("\r\n", "\n", "\ufffe", "", "\x02", "", "\x00", "")
)

// pdfEngine runs PDFium as WebAssembly, which sees no files, has bounded
// memory and can be stopped. Each PDF gets an instance of its own.
type pdfEngine struct {
	mu      sync.Mutex
	pool    pdfium.Pool
	holders int
	unload  *time.Timer
}

// pdfs is the process's one engine: it holds compiled code, and nothing of any file.
var pdfs pdfEngine

// hold keeps the engine loaded until release is called. Loading it takes seconds.
func (e *pdfEngine) hold() (release func(), err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.pool == nil {
		e.pool, err = webassembly.Init(webassembly.Config{
			MaxTotal: -1, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
			RuntimeConfig: wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
				WithMemoryLimitPages(pdfMemoryPages).WithCloseOnContextDone(true),
		})
		if err != nil {
			return nil, fmt.Errorf("load the PDF engine: %w", err)
		}
		e.unload = time.AfterFunc(pdfIdle, e.unloadIfIdle)
	}
	e.holders++
	return func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.holders--
		e.unload.Reset(pdfIdle)
	}, nil
}

func (e *pdfEngine) unloadIfIdle() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.pool != nil && e.holders == 0 {
		_ = e.pool.Close()
		e.pool = nil
		debug.FreeOSMemory()
	}
}

// read needs the engine to be held.
func (e *pdfEngine) read(ctx context.Context, file *io.SectionReader, out *sheet) error {
	instance, err := e.pool.GetInstanceWithContext(ctx)
	if err != nil {
		return cmp.Or(ctx.Err(), errBadPDF)
	}
	killed := make(chan struct{})
	spare := context.AfterFunc(ctx, func() {
		defer close(killed)
		_ = instance.Kill()
	})
	err = readPages(instance, file, out)
	if !spare() {
		<-killed
		return ctx.Err()
	}
	_ = instance.Close()
	return err
}

func readPages(instance pdfium.Pdfium, file *io.SectionReader, out *sheet) error {
	opened, err := instance.OpenDocument(&requests.OpenDocument{FileReader: file, FileReaderSize: file.Size()})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return errors.New("the PDF is protected by a password")
	} else if err != nil {
		return errBadPDF
	}
	pages, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return errBadPDF
	}
	for n := range pages.PageCount {
		page, err := instance.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: n}}})
		if err != nil {
			return fmt.Errorf("page %d could not be read: %w", n+1, errBadPDF)
		}
		if err := cmp.Or(out.write(pdfMarks.Replace(page.Text)), out.separate("\n")); err != nil {
			return err
		}
	}
	return nil
}
