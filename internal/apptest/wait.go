package apptest

import (
	"testing"
	"time"
)

const (
	pollEvery = 10 * time.Millisecond
	// patience only ends a test that would hang. No test passes for being quick.
	patience = 60 * time.Second
)

// Eventually returns once a condition holds, and fails the test if it never does.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	poll, deadline := time.NewTicker(pollEvery), time.After(patience)
	defer poll.Stop()
	for !holds() {
		select {
		case <-poll.C:
		case <-deadline:
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
