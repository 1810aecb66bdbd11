package blobs

import (
	"os"
	"testing"
)

func TestAStartingProcessClearsOnlyTheSpoolsOfDeadOnes(t *testing.T) {
	root := t.TempDir()
	start := func() (*Spool, string) {
		spool, err := privateSpool(root)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = spool.Close() })
		file, err := spool.Create()
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		return spool, file.Name()
	}
	_, arriving := start()
	dead, left := start()
	_ = dead.lock.Close()

	start()
	if _, err := os.Stat(arriving); err != nil {
		t.Errorf("a living process's upload: %v", err)
	}
	if _, err := os.Stat(left); !os.IsNotExist(err) {
		t.Errorf("a dead process's upload: got %v, want it gone", err)
	}
}
