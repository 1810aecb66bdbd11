package repository

import (
	"context"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
)

// HoldBlob registers bytes that are about to be written, and keeps their blob
// from collection until the hold is released or lapses.
func (tx *Tx) HoldBlob(ctx context.Context, sha256 string, until chat.Time) (hold chat.Hold, err error) {
	path := fmt.Sprintf("%d/%s", tx.user, chat.NewID(sha256))
	if err := tx.exec(ctx, `INSERT INTO blobs (user_id, sha256, path) VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, tx.user, sha256, path); err != nil {
		return hold, err
	}
	if err := tx.get(ctx, &hold.Blob, `SELECT id AS "row", path FROM blobs WHERE user_id = ? AND sha256 = ?`, tx.user, sha256); err != nil {
		return hold, err
	}
	err = tx.get(ctx, &hold.Row, `INSERT INTO blob_holds (user_id, blob_id, expires_at) VALUES (?, ?, ?) RETURNING id`, tx.user, hold.Blob.Row, until)
	return hold, err
}

// RenewHolds moves the end of those holds that are still in force.
func (tx *Tx) RenewHolds(ctx context.Context, holds []chat.Hold, until chat.Time) error {
	rows := make([]int64, len(holds))
	for i, hold := range holds {
		rows[i] = hold.Row
	}
	return tx.exec(ctx, `UPDATE blob_holds SET expires_at = ? WHERE id IN (?*) AND +user_id = ?`, until, rows, tx.user)
}

// HoldStands reports whether a hold is still in force.
func (tx *Tx) HoldStands(ctx context.Context, hold chat.Hold) (stands bool, err error) {
	err = tx.get(ctx, &stands, `SELECT EXISTS (SELECT 1 FROM blob_holds WHERE id = ? AND user_id = ?)`, hold.Row, tx.user)
	return stands, err
}

// ReleaseHold ends a hold, and gives up its blob if nothing else refers to it.
func (tx *Tx) ReleaseHold(ctx context.Context, hold chat.Hold) error {
	if err := tx.exec(ctx, `DELETE FROM blob_holds WHERE id = ? AND user_id = ?`, hold.Row, tx.user); err != nil {
		return err
	}
	return tx.giveUpBlob(ctx, hold.Blob.Row)
}

// LapsedHolds returns up to limit holds that a crashed upload left behind.
func (tx *Tx) LapsedHolds(ctx context.Context, limit int) (holds []chat.Hold, err error) {
	err = tx.all(ctx, &holds, `SELECT id AS "row", blob_id AS "blob.row" FROM blob_holds WHERE user_id = ? AND expires_at <= ? LIMIT ?`, tx.user, tx.now, limit)
	return holds, err
}

func (tx *Tx) giveUpBlob(ctx context.Context, row int64) error {
	return tx.exec(ctx, `
		UPDATE blobs SET sha256 = NULL WHERE id = ? AND +user_id = ?
			AND NOT EXISTS (SELECT 1 FROM attachments WHERE blob_id = blobs.id)
			AND NOT EXISTS (SELECT 1 FROM blob_holds WHERE blob_id = blobs.id)
			AND NOT EXISTS (SELECT 1 FROM imports WHERE blob_id = blobs.id)`, row, tx.user)
}

// GivenUpBlobs returns up to limit blobs whose files are to be removed.
func (tx *Tx) GivenUpBlobs(ctx context.Context, limit int) (blobs []chat.Blob, err error) {
	err = tx.all(ctx, &blobs, `SELECT id AS "row", path FROM blobs WHERE user_id = ? AND sha256 IS NULL LIMIT ?`, tx.user, limit)
	return blobs, err
}

// DropBlobs forgets blobs that were given up, once their files are gone.
func (tx *Tx) DropBlobs(ctx context.Context, blobs []chat.Blob) error {
	rows := make([]int64, len(blobs))
	for i, b := range blobs {
		rows[i] = b.Row
	}
	return tx.exec(ctx, `DELETE FROM blobs WHERE id IN (?*) AND +user_id = ?`, rows, tx.user)
}
