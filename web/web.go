// Package web holds the page that the server shows at "/". It is not for
// import by other modules.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// Files returns the page and its assets.
func Files() fs.FS {
	files, _ := fs.Sub(dist, "dist") // It fails only for a malformed name.
	return files
}
