package main

import (
	"runtime"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestVersionNamesTheBuildAndItsSchema(t *testing.T) {
	sh := newShell(t)
	sh.serve()
	schema := apptest.Column(t, apptest.OpenDatabase(t, sh.data(), sh.databaseURL), `SELECT version FROM schema_migrations`)[0]
	printed := sh.run("version", "--json")
	contains(t, printed, `"schema":`+schema, `"go":"`+runtime.Version()+`"`, `"sqlite":true`)
	contains(t, sh.run("version"), "hansard "+gjson.Get(printed, "version").Str+"\n", "commit  "+gjson.Get(printed, "commit").Str+"\n", "schema  "+schema)
}
