//go:build cgo

package repository

import (
	"errors"

	"github.com/mattn/go-sqlite3"

	"github.com/hansard-db/hansard/internal/chat"
)

const haveCgo = true

func sqliteTrouble(err error) chat.Trouble {
	failure, ok := errors.AsType[sqlite3.Error](err)
	switch {
	case !ok:
		return ""
	case failure.Code == sqlite3.ErrFull:
		return chat.DiskFull
	case failure.Code == sqlite3.ErrCorrupt, failure.Code == sqlite3.ErrNotADB:
		return chat.Damaged
	case failure.Code == sqlite3.ErrBusy:
		return chat.Overloaded
	}
	return chat.TroubleOf(failure.SystemErrno)
}

// endsTransaction is true of the errors on which SQLite may roll back more than the statement.
func endsTransaction(err error) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	return ok && (failure.Code == sqlite3.ErrFull || failure.Code == sqlite3.ErrIoErr || failure.Code == sqlite3.ErrNomem)
}
