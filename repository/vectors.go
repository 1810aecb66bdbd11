package repository

import (
	"context"
	"database/sql"
	"encoding/binary"

	"github.com/hansard-db/hansard/internal/chat"
)

// A vector's row always fits its document's present text: whatever changes or
// destroys a text removes its vectors in the same transaction.

// CallersModel is the Model of the vectors that callers bring.
const CallersModel = 0

// VectorRow is the embedding of one piece of a document.
type VectorRow struct {
	Ref   chat.Ref
	Model int64
	// Digest is that of the document's text, and Hash that of the model and the piece.
	Digest, Hash int64
	// Start is where the piece starts in the text.
	Start int64
	Data  chat.Vector
}

const selectVectors = `SELECT ref, model, digest, hash, start, data FROM vectors`

func scanVector(rows *sql.Rows) (v VectorRow, err error) {
	err = rows.Scan((*int64)(&v.Ref), &v.Model, &v.Digest, &v.Hash, &v.Start, (*[]byte)(&v.Data))
	return v, err
}

// VectorsOf returns the vectors of some documents that callers brought, or that a model made.
func (tx *Tx) VectorsOf(ctx context.Context, refs []chat.Ref, model int64) ([]VectorRow, error) {
	return collect(ctx, tx.querier, scanVector, selectVectors+` WHERE ref IN (?*) AND +user_id = ? AND model IN (0, ?)`, int64s(refs), tx.user, model)
}

// VectorsByHash returns a vector for each of the hashes that the user has one for.
func (tx *Tx) VectorsByHash(ctx context.Context, hashes []int64) (map[int64]chat.Vector, error) {
	found := map[int64]chat.Vector{}
	for _, hash := range hashes {
		rows, err := collect(ctx, tx.querier, scanVector, selectVectors+` INDEXED BY vectors_by_hash WHERE hash = ? AND user_id = ? LIMIT 1`, hash, tx.user)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			found[hash] = row.Data
		}
	}
	return found, nil
}

// ScanVectors hands visit the vectors after a row, in order, until it returns false. It must not keep them.
func (tx *Tx) ScanVectors(ctx context.Context, model, after int64, visit func(row int64, ref chat.Ref, v chat.Vector) bool) error {
	var row, ref int64
	var data sql.RawBytes
	return tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		err := rows.Scan(&row, &ref, &data)
		return err == nil && visit(row, chat.Ref(ref), chat.Vector(data)), err
	}, `SELECT id, ref, data FROM vectors INDEXED BY vectors_by_user WHERE user_id = ? AND id > ? AND model IN (0, ?) ORDER BY id`, tx.user, after, model)
}

// ReplaceVectors stores all the vectors of a document. They are derived, and not charged.
func (tx *Tx) ReplaceVectors(ctx context.Context, ref chat.Ref, vectors []VectorRow) error {
	if err := tx.dropVectors(ctx, ref.Only()); err != nil {
		return err
	}
	return insertRows(ctx, tx.querier, `INSERT INTO vectors (user_id, ref, model, digest, hash, start, data)`, vectors, func(v VectorRow) []any {
		return []any{tx.user, int64(ref), v.Model, v.Digest, v.Hash, v.Start, []byte(v.Data)}
	})
}

func (tx *Tx) dropVectors(ctx context.Context, span chat.Span) error {
	return tx.dropVectorsWhere(ctx, `ref BETWEEN ? AND ?`, span.First, span.Last)
}

// dropStaleVectors keeps a document's vectors only if they are of this text.
func (tx *Tx) dropStaleVectors(ctx context.Context, ref chat.Ref, text string) error {
	return tx.dropVectorsWhere(ctx, `ref = ? AND digest <> ?`, ref, chat.TextDigest(text))
}

func (tx *Tx) dropVectorsWhere(ctx context.Context, where string, args ...any) error {
	dropped, err := tx.affect(ctx, `DELETE FROM vectors WHERE `+where+` AND +user_id = ?`, append(args, tx.user)...)
	if err != nil || dropped == 0 {
		return err
	}
	tx.noteResidue()
	return tx.exec(ctx, `
		INSERT INTO vector_states (user_id, removed) VALUES (?, ?)
		ON CONFLICT (user_id) DO UPDATE SET removed = vector_states.removed + excluded.removed`, tx.user, dropped)
}

// syncVector makes an entry's vectors fit its current version.
func (tx *Tx) syncVector(ctx context.Context, e *chat.Entry) error {
	if e.Status != chat.EntryActive {
		return tx.dropVectors(ctx, e.Ref.Only())
	}
	embedding := make([]float32, len(e.Embedding)/4)
	if _, err := binary.Decode(e.Embedding, binary.LittleEndian, embedding); err != nil {
		return err
	}
	if own := chat.Quantise(embedding); own != nil {
		return tx.ReplaceVectors(ctx, e.Ref, []VectorRow{{Model: CallersModel, Data: own}})
	}
	return tx.dropStaleVectors(ctx, e.Ref, e.Text())
}
