// Package faults kills, crashes and traces real processes, to show that an acknowledged write is never lost.
package faults

import (
	"flag"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

type object = apptest.Object

var seed = flag.Uint64("seed", 1, "chooses the writes and the faults; their timing still differs from run to run")

func TestMain(m *testing.M) { os.Exit(apptest.MainBuilt(m)) }

// dice returns one of the seed's independent sequences.
func dice(sequence int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(sequence))) }

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
