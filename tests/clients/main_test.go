// Package clients runs the project's clients, other people's, and the examples against the built binary.
package clients

import (
	"os"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestMain(m *testing.M) { os.Exit(apptest.MainBuilt(m)) }
