// Package web holds the built console, which the server shows at "/". Its
// sources are in the folder console. It is not for import by other modules.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"path"
	"strings"
	"sync"
)

//go:embed dist
var dist embed.FS

// Asset is a file of the console.
type Asset struct {
	ContentType   string
	Plain, Zipped []byte
	// Digest changes with the content.
	Digest string
	// Immutable says that the name changes with the content too.
	Immutable bool
}

// The system's own table is not used, since some call a script text/plain, which browsers refuse to run.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
}

// Find returns the file at a path such as "assets/icon.svg".
func Find(name string) (Asset, bool) {
	asset, ok := assets()[name]
	return asset, ok
}

var assets = sync.OnceValue(func() map[string]Asset {
	found := map[string]Asset{}
	// Nothing here can fail, since it reads and writes only memory.
	_ = fs.WalkDir(dist, "dist", func(name string, _ fs.DirEntry, _ error) error {
		if content, err := dist.ReadFile(name); err == nil {
			found[strings.TrimPrefix(name, "dist/")] = newAsset(path.Ext(name), content)
		}
		return nil
	})
	return found
})

func newAsset(extension string, content []byte) Asset {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write(content)
	_ = zipper.Close()
	digest := sha256.Sum256(content)
	return Asset{
		ContentType: contentTypes[extension],
		Plain:       content,
		Zipped:      zipped.Bytes(),
		Digest:      hex.EncodeToString(digest[:12]),
		Immutable:   extension == ".js" || extension == ".css",
	}
}
