// Bench measures Hansard beside what people would use instead, and as its data
// grows. Run it in this folder with "go run .", and see "go run . -help".
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
)

// interrupted ends at Ctrl-C. Every child process then ends too, so whatever is
// being measured fails, and its folders are removed on the way out.
var interrupted, restoreSignals = signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)

func main() {
	o := parseOptions()
	var err error
	if o.serve != "" {
		restoreSignals()
		err = serveThin(o.serve, o.source)
	} else {
		err = run(o)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	c, err := findCommand(o)
	if err != nil {
		flag.Usage()
		return err
	}
	if o.rounds < 1 || o.length <= 0 || o.count < 0 {
		return errors.New("-rounds, -time and -count must be positive")
	}
	folder, err := os.MkdirTemp(o.parent, "hansard-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	hansard, err := buildHansard(folder)
	if err == nil {
		fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
		err = c.run(hansard, folder, o)
	}
	if interrupted.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}

func progress(format string, values ...any) { fmt.Fprintf(os.Stderr, format+"\n", values...) }
