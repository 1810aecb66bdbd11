package upkeep

import (
	"archive/zip"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/repository"
)

// Backup writes the store as it is at one moment to a new file, which appears
// whole and synced or not at all. Servers may run meanwhile.
func Backup(ctx context.Context, from Location, out string) (_ Summary, err error) {
	if err := requireAbsent(out); err != nil {
		return Summary{}, err
	}
	store, err := from.read(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer store.Close()
	files, err := from.blobsOf(ctx, store)
	if err != nil {
		return Summary{}, err
	}
	work, err := os.MkdirTemp(filepath.Dir(out), ".hansard-backup-")
	if err != nil {
		return Summary{}, fmt.Errorf("cannot write in the folder of --out: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	// The pin comes before the snapshot, so that each file that the snapshot uses stays.
	release, err := files.Pin(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer func() { err = errors.Join(err, release()) }()

	p := packer{snapshot: Location{Data: work}, blobs: files}
	p.manifest = manifest{Format: formatName, Version: formatVersion, CreatedAt: time.Now().UTC().Truncate(time.Second)}
	if err := store.Snapshot(ctx, p.snapshot.path(databaseName)); err != nil {
		return Summary{}, fmt.Errorf("copy the database: %w", err)
	}
	packed := filepath.Join(work, "backup.zip")
	if err := p.pack(ctx, packed); err != nil {
		return Summary{}, err
	}
	return p.manifest.summary(), publish(packed, out)
}

func requireAbsent(out string) error {
	_, err := os.Lstat(out)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = fmt.Errorf("%s already exists, and a backup overwrites nothing; give --out the name of a new file", out)
	}
	return err
}

// publish links, which unlike a rename cannot replace a file that has appeared meanwhile.
func publish(packed, out string) error {
	if os.Link(packed, out) != nil {
		if err := requireAbsent(out); err != nil {
			return err
		}
		// Some file systems have no links.
		if err := os.Rename(packed, out); err != nil {
			return err
		}
	}
	return syncPath(filepath.Dir(out))
}

// packer writes a snapshot and its blobs as a ZIP file.
type packer struct {
	snapshot Location
	blobs    blobs.Store
	manifest manifest
	archive  *zip.Writer
}

func (p *packer) pack(ctx context.Context, path string) error {
	file, err := createPrivate(path)
	if err != nil {
		return err
	}
	defer file.Close()
	p.archive = zip.NewWriter(file)
	p.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	if err := p.addDatabase(ctx); err != nil {
		return err
	}
	if err := p.addBlobs(ctx); err != nil {
		return err
	}
	last, err := p.create(manifestName, zip.Deflate)
	if err != nil {
		return err
	}
	return errors.Join(json.MarshalWrite(last, &p.manifest), p.archive.Close(), file.Sync())
}

func (p *packer) addDatabase(ctx context.Context) error {
	file, err := os.Open(p.snapshot.path(databaseName))
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = p.add(ctx, databaseName, zip.Deflate, file)
	return err
}

func (p *packer) addBlobs(ctx context.Context) error {
	store, err := p.snapshot.read(ctx)
	if err != nil {
		return err
	}
	defer store.Close()
	return store.EachBlob(ctx, func(blob repository.StoredBlob) error {
		if !blob.InUse {
			return nil
		}
		const cure = `"hansard check" lists such files; put them back, or delete their attachments`
		file, err := p.blobs.Open(ctx, blob.Path)
		if blobs.IsOutage(err) {
			return err
		} else if err != nil {
			return fmt.Errorf("%s; %s", blobProblem(blob, err), cure)
		}
		defer file.Close()
		sum, err := p.add(ctx, blobsName+"/"+blob.Path, zip.Store, file)
		if err == nil && sum != blob.SHA256 {
			return fmt.Errorf("%s; %s", blobProblem(blob, errChecksum), cure)
		}
		return err
	})
}

func (p *packer) add(ctx context.Context, name string, method uint16, content io.Reader) (sum string, err error) {
	to, err := p.create(name, method)
	if err != nil {
		return "", err
	}
	size, sum, err := copyHashed(ctx, to, content)
	p.manifest.Files = append(p.manifest.Files, member{name, size, sum})
	return sum, err
}

func (p *packer) create(name string, method uint16) (io.Writer, error) {
	header := &zip.FileHeader{Name: name, Method: method, Modified: p.manifest.CreatedAt}
	header.SetMode(0o600)
	return p.archive.CreateHeader(header)
}
