package repository

import "context"

// blobStoreSetting is where the database keeps its copy of its blob store's marker.
const blobStoreSetting = "blob store"

// BlobStoreID returns the id of the database's blob store, or "" if it has none yet.
func (s *Store) BlobStoreID(ctx context.Context) (string, error) {
	var ids [][]byte
	err := s.query(ctx, func(q querier) error {
		return q.all(ctx, &ids, `SELECT value FROM settings WHERE name = ?`, blobStoreSetting)
	})
	if len(ids) == 0 {
		return "", err
	}
	return string(ids[0]), err
}

// ProposeBlobStoreID returns the id of the database's blob store, which becomes id if it has none.
func (s *Store) ProposeBlobStoreID(ctx context.Context, id string) (string, error) {
	chosen, err := s.Setting(ctx, blobStoreSetting, []byte(id))
	return string(chosen), err
}

// SetBlobStoreID gives the database another blob store.
func (s *Store) SetBlobStoreID(ctx context.Context, id string) error {
	return s.write(ctx, func(q querier) error { return setBlobStoreID(ctx, q, id) })
}

func setBlobStoreID(ctx context.Context, q querier, id string) error {
	return q.exec(ctx, `INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value`, blobStoreSetting, []byte(id))
}

// HasBlobs reports whether any user has a blob.
func (s *Store) HasBlobs(ctx context.Context) (bool, error) {
	blobs, err := s.storedBlobs(ctx, ` LIMIT 1`)
	return len(blobs) > 0, err
}

// BlobIsWanted is false for a blob that has been given up, which is for good.
func (s *Store) BlobIsWanted(ctx context.Context, row int64) (bool, error) {
	blobs, err := s.storedBlobs(ctx, ` WHERE id = ?`, row)
	return len(blobs) > 0 && blobs[0].SHA256 != "", err
}
