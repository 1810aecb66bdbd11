package upkeep

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// archive is an open backup. Only what its manifest lists is ever unpacked.
type archive struct {
	io.Closer
	files    map[string]*zip.File
	manifest *manifest
}

func openArchive(path string) (*archive, error) {
	reader, err := zip.OpenReader(path)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failed.Err
	} else if err != nil {
		return nil, errors.New("this is not a whole ZIP file: it is truncated, damaged or not a backup")
	}
	a := &archive{Closer: reader, files: make(map[string]*zip.File, len(reader.File))}
	for _, file := range reader.File {
		a.files[file.Name] = file
	}
	if a.manifest, err = readManifest(a.files[manifestName]); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// unpack verifies each file as it writes it. It syncs nothing.
func (a *archive) unpack(ctx context.Context, to Location) error {
	for _, m := range a.manifest.Files {
		if err := a.extract(ctx, m, to.path(m.Name)); err != nil {
			return err
		}
	}
	return nil
}

func (a *archive) extract(ctx context.Context, m member, path string) error {
	if a.files[m.Name] == nil {
		return damaged("%s is missing", m.Name)
	}
	content, err := a.files[m.Name].Open()
	if err != nil {
		return damaged("%s: %w", m.Name, err)
	}
	defer content.Close()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := createPrivate(path)
	if err != nil {
		return err
	}
	size, sum, err := copyHashed(ctx, file, io.LimitReader(content, m.Size+1))
	err = errors.Join(err, file.Close())
	if _, ofDisk := errors.AsType[*fs.PathError](err); ofDisk || ctx.Err() != nil {
		return errors.Join(err, ctx.Err())
	}
	if err != nil || size != m.Size || sum != m.SHA256 {
		return damaged("%s does not match its checksum", m.Name)
	}
	return nil
}
