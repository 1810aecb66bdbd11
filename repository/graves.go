package repository

import (
	"context"
	"database/sql"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
)

// graveOf is a keyed hash, so that a grave does not keep the name of what is in it.
func (tx *Tx) graveOf(kind chat.Kind, ref chat.EntryRef) []byte {
	return chat.Digest(tx.store.Secret("grave"), []byte{byte(kind)}, []byte(ref.Namespace), []byte(ref.Key))[:16]
}

// Grave returns what has been destroyed of an entry or a task.
func (tx *Tx) Grave(ctx context.Context, kind chat.Kind, ref chat.EntryRef) (grave chat.Grave, err error) {
	var stored []byte
	if err = tx.get(ctx, &stored, `SELECT stamps FROM graves WHERE user_id = ? AND hash = ?`, tx.user, tx.graveOf(kind, ref)); isNoRows(err) {
		return grave, nil
	} else if err == nil {
		err = json.Unmarshal(stored, &grave)
	}
	return grave, err
}

// Entomb adds to a grave, and returns the whole of it.
func (tx *Tx) Entomb(ctx context.Context, kind chat.Kind, ref chat.EntryRef, more chat.Grave) (chat.Grave, error) {
	old, err := tx.Grave(ctx, kind, ref)
	grave := old.With(more)
	if err != nil || (grave.Through == old.Through && len(grave.Stamps) == len(old.Stamps)) {
		return grave, err
	}
	stored, err := json.Marshal(grave)
	if err != nil {
		return grave, err
	}
	return grave, tx.exec(ctx, `INSERT INTO graves (user_id, hash, stamps) VALUES (?, ?, ?) ON CONFLICT (user_id, hash) DO UPDATE SET stamps = excluded.stamps`,
		tx.user, tx.graveOf(kind, ref), stored)
}

// Mark is what can differ between two servers' copies of one version.
type Mark struct {
	Stamp chat.Stamp `json:"stamp"`
	// Flips counts how often it has been hidden or shown again, so it is odd while hidden.
	Flips     int64     `json:"flips,omitzero"`
	ExpiresAt chat.Time `json:"expires_at,omitzero"`

	Version     int64      `json:"-"`
	Op          chat.Op    `json:"-"`
	Basis       chat.Stamp `json:"-"`
	Fingerprint int64      `json:"-"`
}

// Hidden reports whether the version is out of sight.
func (m Mark) Hidden() bool { return m.Flips%2 == 1 }

// Marks returns the marks of all an entry's versions, in order of their stamps. A version that was made current again has its stamp twice.
func (tx *Tx) Marks(ctx context.Context, entry chat.Ref) ([]Mark, error) {
	return collect(ctx, tx.querier, func(rows *sql.Rows) (m Mark, err error) {
		err = rows.Scan(&m.Stamp, &m.Flips, &m.ExpiresAt, &m.Version, &m.Op, &m.Fingerprint, &m.Basis)
		return m, err
	}, `SELECT stamp, flips, expires_at, version, op, fingerprint, basis FROM entry_versions WHERE entry_id = ? AND +user_id = ? ORDER BY stamp, version`, entry.Row(), tx.user)
}

// SaveVersionMark stores a mark in its version.
func (tx *Tx) SaveVersionMark(ctx context.Context, entry chat.Ref, m Mark) error {
	return tx.exec(ctx, `UPDATE entry_versions SET flips = ?, hidden = ?, expires_at = ? WHERE entry_id = ? AND version = ? AND user_id = ?`,
		m.Flips, m.Hidden(), m.ExpiresAt, entry.Row(), m.Version, tx.user)
}
