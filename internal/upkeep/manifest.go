package upkeep

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/blobs"
)

const (
	manifestName = "manifest.json"
	formatName   = "hansard-backup"
	// formatVersion rises when an older build could not restore what this one writes.
	formatVersion    = 1
	maxManifestBytes = 1 << 30
)

var errNotABackup = errors.New("this ZIP file is not a Hansard backup: it has no manifest of one")

type format struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type manifest struct {
	Format    string    `json:"format"`
	Version   int       `json:"version"`
	CreatedAt time.Time `json:"created_at"`
	Files     []member  `json:"files"`
}

type member struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// Summary describes a backup.
type Summary struct {
	CreatedAt time.Time
	Blobs     int
	// Bytes is the size of the database and the blobs, unpacked.
	Bytes int64
}

func (m *manifest) summary() Summary {
	s := Summary{CreatedAt: m.CreatedAt, Blobs: len(m.Files) - 1}
	for _, file := range m.Files {
		s.Bytes += file.Size
	}
	return s
}

// origin is the same only for copies of one backup.
func (m *manifest) origin() string {
	return m.Files[slices.IndexFunc(m.Files, func(file member) bool { return file.Name == databaseName })].SHA256
}

func damaged(problem string, args ...any) error {
	return fmt.Errorf("the backup is damaged: "+problem, args...)
}

// readManifest returns a manifest whose names are safe to use as paths.
func readManifest(file *zip.File) (*manifest, error) {
	if file == nil {
		return nil, errNotABackup
	}
	content, err := file.Open()
	if err != nil {
		return nil, damaged("%s: %w", manifestName, err)
	}
	defer content.Close()
	text, err := io.ReadAll(io.LimitReader(content, maxManifestBytes))
	if err != nil {
		return nil, damaged("%s: %w", manifestName, err)
	}
	// The version is read alone, since a later format may shape the rest differently.
	var f format
	if json.Unmarshal(text, &f) != nil || f.Format != formatName || f.Version < 1 {
		return nil, errNotABackup
	}
	if f.Version > formatVersion {
		return nil, fmt.Errorf("the backup has format %d, which is newer than this build's %d; restore it with the Hansard that wrote it", f.Version, formatVersion)
	}
	m := new(manifest)
	if err := json.Unmarshal(text, m); err != nil {
		return nil, damaged("%s: %w", manifestName, err)
	}
	return m, m.checkNames()
}

func (m *manifest) checkNames() error {
	seen := make(map[string]bool, len(m.Files))
	for _, file := range m.Files {
		path, isBlob := strings.CutPrefix(file.Name, blobsName+"/")
		if known := file.Name == databaseName || (isBlob && blobs.IsPath(path)); !known || seen[file.Name] {
			return damaged("its manifest lists %.100q, which has no place in it", file.Name)
		}
		seen[file.Name] = true
	}
	if !seen[databaseName] {
		return damaged("its manifest lists no database")
	}
	return nil
}
