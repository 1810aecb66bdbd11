// Package migrations holds the schema, as golang-migrate files under sqlite/
// and postgres/. Each file runs in one transaction. It is not for import by
// other modules.
package migrations

import "embed"

// Files holds one folder for each kind of database.
//
//go:embed sqlite/*.sql postgres/*.sql
var Files embed.FS
