package repository

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	// madeSuffix ends the name of an empty file beside the database, which says that there has been one.
	madeSuffix = "-made"
	// checkedBytes is the largest database whose pages are all checked at each start.
	checkedBytes = 128 << 20
)

func sizeOf(path string) (size int64, exists bool) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, !errors.Is(err, fs.ErrNotExist)
	}
	return info.Size(), true
}

func damaged(path, how string) error {
	return fmt.Errorf("%s is damaged (%s), and was left untouched; restore a backup into a new folder with \"hansard restore\"", path, how)
}

// inspectSQLite refuses a database that is damaged, lost or too new. It looks through a read-only
// connection, which cannot even checkpoint a file that this build does not understand.
func inspectSQLite(ctx context.Context, path string) error {
	size, _ := sizeOf(path)
	logged, _ := sizeOf(path + "-wal")
	_, made := sizeOf(path + madeSuffix)
	if size == 0 && (made || logged > 0) {
		return fmt.Errorf("%s is missing or empty, though this folder has had a database; put it back, restore a backup, "+
			"or to start afresh choose a new --data folder", path)
	} else if size == 0 {
		return nil
	}
	db := openSQLitePool(path, "mode=ro", "")
	defer db.Close()
	var tables, own, version int
	verdict := "ok"
	err := db.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE name = 'schema_migrations') FROM sqlite_master WHERE type = 'table'`).Scan(&tables, &own)
	if err == nil && own > 0 {
		err = db.GetContext(ctx, &version, `SELECT coalesce(max(version), 0) FROM schema_migrations`)
	}
	if err == nil && size <= checkedBytes {
		err = db.GetContext(ctx, &verdict, `PRAGMA quick_check(1)`)
	}
	switch {
	case sqliteTrouble(err) == chat.Damaged:
		return damaged(path, err.Error())
	case err != nil:
		return fmt.Errorf("read %s: %w", path, asOutage(err))
	case verdict != "ok":
		return damaged(path, verdict)
	case own == 0 && (made || tables > 0):
		return damaged(path, "it does not hold Hansard's tables")
	}
	return refuseNewer(sqliteDialect, version)
}

// noteMade is called once the database has its tables on disk.
func noteMade(path string) error {
	if _, made := sizeOf(path + madeSuffix); made {
		return nil
	}
	return os.WriteFile(path+madeSuffix, nil, 0o600)
}
