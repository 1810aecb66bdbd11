package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/release"
	"github.com/hansard-db/hansard/repository"
)

type versionCommand struct {
	JSON bool `name:"json" help:"Print JSON, for scripts."`
}

type build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	Schema   int    `json:"schema"`
	SQLite   bool   `json:"sqlite"`
}

func (c *versionCommand) Run() error {
	b := build{
		Version: release.Version(), Commit: cmp.Or(release.Commit(), "unknown"), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Schema: repository.SchemaVersion(), SQLite: repository.CheckSQLite() == nil,
	}
	if c.JSON {
		err := json.MarshalWrite(os.Stdout, b)
		fmt.Println()
		return err
	}
	fmt.Printf("hansard %s\ncommit  %s\ngo      %s %s\nschema  %d\n", b.Version, b.Commit, b.Go, b.Platform, b.Schema)
	if !b.SQLite {
		fmt.Println("This build has no cgo, and so no SQLite.")
	}
	return nil
}
