// Bench measures Hansard beside the plain build: the same Echo, sqlx and
// SQLite, with a transaction per request. Run it in this folder with "go run .".
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

func main() {
	var (
		length = flag.Duration("time", 5*time.Second, "how long each piece of work runs")
		rounds = flag.Int("rounds", 5, "how often each server is measured; the median is shown")
		folder = flag.String("dir", os.TempDir(), "where the data goes; it must be on a real disk")
		live   = flag.Bool("live", false, "measure idle SSE clients and streamed chunks instead")
		count  = flag.Int("count", 0, "how many entries \"vectors\" and \"propose\" store, if not 50,000 and 100,000; how many MB \"import\" sends, if not 1,000")
		embed  = flag.String("embeddings-url", "", "an endpoint for \"recall\" to use")
		model  = flag.String("embeddings-model", "", "its model")
		plain  = flag.String("serve-plain", "", "serve the plain build from this folder (used by the benchmark itself)")
	)
	flag.Parse()
	var err error
	switch {
	case *plain != "":
		err = servePlain(*plain)
	case flag.Arg(0) == "recall" && flag.NArg() == 2:
		err = withPeers(*folder, func(peers []peer, folder string) error {
			return measureRecall(peers[0].with("--embeddings-url", *embed, "--embeddings-model", *model), folder, flag.Arg(1))
		})
	case flag.Arg(0) == "vectors" && flag.NArg() == 1:
		err = withPeers(*folder, func(peers []peer, folder string) error {
			return measureVectors(peers[0], folder, cmp.Or(*count, 50_000))
		})
	case flag.Arg(0) == "propose" && flag.NArg() == 1:
		err = withPeers(*folder, func(peers []peer, folder string) error {
			return measureProposals(peers[0], folder, cmp.Or(*count, 100_000))
		})
	case flag.Arg(0) == "tasks" && flag.NArg() == 1:
		err = withPeers(*folder, func(peers []peer, folder string) error {
			return measureTasks(peers[0], folder, cmp.Or(*count, 10_000))
		})
	case flag.Arg(0) == "import" && flag.NArg() == 1:
		err = withPeers(*folder, func(peers []peer, folder string) error {
			return measureImports(peers[0], folder, cmp.Or(*count, 1000))
		})
	case flag.NArg() > 0:
		err = errors.New(`the only arguments are "vectors", "propose", "import" and "recall FOLDER", where the folder holds locomo.json and beam/`)
	case *live:
		err = run(*folder, *rounds, *length, measureLive)
	default:
		err = run(*folder, *rounds, *length, compare)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func withPeers(parent string, use func(peers []peer, folder string) error) error {
	folder, err := os.MkdirTemp(parent, "hansard-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	peers, err := buildPeers(folder)
	if err != nil {
		return err
	}
	return use(peers, folder)
}

func run(parent string, rounds int, length time.Duration, benchmark func(peers []peer, folder string, rounds int, length time.Duration) error) error {
	texts = makeTexts(50_000)
	fmt.Printf("%s/%s, %d cores, %s; medians of %d rounds, with their range\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), rounds)
	return withPeers(parent, func(peers []peer, folder string) error { return benchmark(peers, folder, rounds, length) })
}

// compare runs the servers in turn, each round on an empty store.
func compare(peers []peer, folder string, rounds int, length time.Duration) error {
	results := map[string][][]result{}
	for round := range rounds {
		for _, p := range peers {
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round+1, rounds, p.name)
			measured, err := measure(p, folder, length)
			if err != nil {
				return fmt.Errorf("%s: %w", p.name, err)
			}
			results[p.name] = append(results[p.name], measured)
		}
	}
	return report(results[peers[0].name], results[peers[1].name])
}

// measure returns a result for each of the workloads.
func measure(p peer, folder string, length time.Duration) (results []result, err error) {
	running, err := p.start(folder)
	if err != nil {
		return nil, err
	}
	defer running.stop()
	if err := fill(running); err != nil {
		return nil, err
	}
	for _, w := range workloads {
		if err := running.settle(); err != nil {
			return nil, err
		}
		measured, err := w.run(running, length)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.name, err)
		}
		results = append(results, measured)
	}
	return results, nil
}

func report(hansard, plain [][]result) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "Work\tHansard /s\tPlain /s\tRatio\tHansard p99 ms\tPlain p99 ms")
	for i, w := range workloads {
		rate, p99 := func(r []result) float64 { return r[i].perSecond }, func(r []result) float64 { return r[i].p99.Seconds() * 1000 }
		ours, theirs := sorted(hansard, rate), sorted(plain, rate)
		fmt.Fprintf(table, "%s\t%s\t%s\t%.2f\t%.1f\t%.1f\n", w.name, withRange(ours), withRange(theirs), median(ours)/median(theirs),
			median(sorted(hansard, p99)), median(sorted(plain, p99)))
	}
	return table.Flush()
}

func sorted(rounds [][]result, figure func([]result) float64) (values []float64) {
	for _, round := range rounds {
		values = append(values, figure(round))
	}
	slices.Sort(values)
	return values
}

func median(sorted []float64) float64 { return sorted[len(sorted)/2] }

func withRange(sorted []float64) string {
	return fmt.Sprintf("%.0f (%.0f–%.0f)", median(sorted), sorted[0], sorted[len(sorted)-1])
}
