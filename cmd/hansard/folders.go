package main

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// withInnerZIPs lists the ZIPs directly in each folder, which the server would not open, after it or, if it has nothing else, in its place.
func withInnerZIPs(paths []string) (all []string) {
	for _, path := range paths {
		entries, _ := os.ReadDir(path)
		var zips []string
		others := 0
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."):
			case entry.Type().IsRegular() && strings.EqualFold(filepath.Ext(name), ".zip"):
				zips = append(zips, filepath.Join(path, name))
			default:
				others++
			}
		}
		// Beside a WhatsApp chat, a ZIP is something that was sent.
		if _, err := os.Stat(filepath.Join(path, "_chat.txt")); err == nil {
			zips = nil
		}
		if others > 0 || zips == nil {
			all = append(all, path)
		}
		all = append(all, zips...)
	}
	return all
}

// zipFolder streams a folder as a ZIP. It follows no links, and leaves out names that start with a dot.
func zipFolder(folder string) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		archive, files := zip.NewWriter(writer), os.DirFS(folder)
		err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			switch hidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
			case err != nil:
				return err
			case hidden && entry.IsDir():
				return fs.SkipDir
			case hidden || !entry.Type().IsRegular():
				return nil
			}
			return addToZip(archive, files, name)
		})
		if err == nil {
			err = archive.Close()
		}
		writer.CloseWithError(err)
	}()
	return reader
}

func addToZip(archive *zip.Writer, files fs.FS, name string) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	if err == nil {
		_, err = io.Copy(member, file)
	}
	return errors.Join(err, file.Close())
}
