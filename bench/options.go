package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type options struct {
	arguments          []string
	length             time.Duration
	rounds, count      int
	parent, keep       string
	users, peers, work string
	live               bool
	embeddings, model  string
	serve, source      string
}

// parseOptions takes flags on either side of the arguments.
func parseOptions() (o options) {
	flag.DurationVar(&o.length, "time", 5*time.Second, "how long each workload runs")
	flag.IntVar(&o.rounds, "rounds", 5, "how often each server is measured; the median is shown")
	flag.StringVar(&o.parent, "dir", os.TempDir(), "where the data goes; it must be on a real disk")
	flag.StringVar(&o.users, "users", "50,1000", "the populations to compare over; each user has 4 conversations")
	flag.StringVar(&o.peers, "peers", "plain,postgres,redis", "the peers to compare Hansard with")
	flag.StringVar(&o.work, "work", "append1,append64,latest", "the workloads to compare")
	flag.BoolVar(&o.live, "live", false, `the same as the command "live"`)
	flag.IntVar(&o.count, "count", 0, "the size of a command's data, if not its default")
	flag.StringVar(&o.keep, "keep", "", `a folder in which "scale" builds its stores once, and finds them afterwards`)
	flag.StringVar(&o.embeddings, "embeddings-url", "", `an endpoint for "recall" to use`)
	flag.StringVar(&o.model, "embeddings-model", "", "its model")
	flag.StringVar(&o.serve, "serve", "", "serve this peer (used by the benchmark itself)")
	flag.StringVar(&o.source, "source", "", "that peer's folder or address")
	flag.Usage = usage
	for flag.Parse(); flag.NArg() > 0; _ = flag.CommandLine.Parse(flag.Args()[1:]) { // A bad flag exits.
		o.arguments = append(o.arguments, flag.Arg(0))
	}
	if absolute, err := filepath.Abs(o.parent); err == nil {
		o.parent = absolute
	}
	return o
}

func usage() {
	fmt.Fprintln(os.Stderr, "Usage: go run . [command] [flags]\n\nCommands:")
	for _, c := range commands {
		fmt.Fprintf(os.Stderr, "  %-15s %s\n", c.usage, c.about)
	}
	fmt.Fprintln(os.Stderr, "\nFlags:")
	flag.PrintDefaults()
}

// choose returns the items that a flag's comma-separated value names.
func choose[T any](value string, items []T, id func(T) string) (chosen []T, err error) {
	var ids []string
	for _, item := range items {
		ids = append(ids, id(item))
	}
	for name := range strings.SplitSeq(value, ",") {
		i := slices.Index(ids, name)
		if i < 0 {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(ids, ", "))
		}
		chosen = append(chosen, items[i])
	}
	return chosen, nil
}
