package apptest

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"sync/atomic"
	"testing"
)

// postgres is the server of the suite's second pass. It is nil during the first.
var postgres *cluster

// Main runs a package's tests on SQLite, and again on PostgreSQL if it is
// found. An error that any server logs fails the suite.
func Main(m *testing.M) int {
	flag.Parse()
	log := watchedLog{slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}), new(atomic.Int64)}
	slog.SetDefault(slog.New(log))
	code := max(runOn("SQLite", m), runOnPostgres(m))
	if n := log.errors.Load(); n > 0 {
		fmt.Printf("FAIL: the servers logged %d errors\n", n)
		return 1
	}
	return code
}

func runOn(database string, m *testing.M) int {
	fmt.Println("Testing on", database)
	return m.Run()
}

func runOnPostgres(m *testing.M) int {
	found, err := findPostgres()
	if err != nil {
		fmt.Println("FAIL: PostgreSQL was found, and cannot be used:", err)
		return 1
	}
	if found == nil && skipsFail() {
		fmt.Println("FAIL: PostgreSQL is not installed")
		return 1
	} else if found == nil {
		fmt.Printf("Not testing on PostgreSQL: install it, or set %s\n", databaseVariable)
		return 0
	}
	defer found.close()
	postgres = found
	return runOn("PostgreSQL", m)
}

// skipsFail is true in CI, where a program that is missing must not pass for a success.
func skipsFail() bool { return os.Getenv("HANSARD_TEST_NO_SKIPS") != "" }

// Missing skips a test for want of something or, in CI, fails it.
func Missing(t testing.TB, what string) {
	t.Helper()
	if skipsFail() {
		t.Fatal("needs " + what)
	}
	t.Skip("needs " + what)
}

// OnPostgres reports whether this pass of the suite is on PostgreSQL.
func OnPostgres() bool { return postgres != nil }

// OnlyOnPostgres skips a test in the pass on SQLite.
func OnlyOnPostgres(t testing.TB) {
	t.Helper()
	if !OnPostgres() {
		t.Skip("needs PostgreSQL")
	}
}

// OnlyOnSQLite skips a test in the pass on PostgreSQL.
func OnlyOnSQLite(t testing.TB) {
	t.Helper()
	if OnPostgres() {
		t.Skip("ran in the pass on SQLite")
	}
}

type watchedLog struct {
	slog.Handler
	errors *atomic.Int64
}

func (l watchedLog) Handle(ctx context.Context, record slog.Record) error {
	if record.Level >= slog.LevelError {
		l.errors.Add(1)
	}
	return l.Handler.Handle(ctx, record)
}
