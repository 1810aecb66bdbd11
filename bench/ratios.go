package main

import (
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
	"time"
)

// ratios is a table of pairs of requests that are timed in turn, one at a time.
type ratios struct{ *tabwriter.Writer }

func newRatios(corner, first, second string) ratios {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s\t%s\t%s\tRatio\n", corner, first, second)
	return ratios{table}
}

// add gives the median of each of two requests, and the second's over the first's.
func (r ratios) add(name string, count int, first, second func(i int) error) error {
	a, b, err := inTurn(count, first, second)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	_, err = fmt.Fprintf(r, "%s\t%.2f\t%.2f\t%.2f\n", name, a, b, b/a)
	return err
}

// inTurn times each of two requests count times, and returns their medians in milliseconds.
func inTurn(count int, first, second func(i int) error) (a, b float64, err error) {
	var millis [2][]float64
	for i := range 2 * count {
		began := time.Now()
		if err := []func(int) error{first, second}[i%2](i / 2); err != nil {
			return 0, 0, err
		}
		millis[i%2] = append(millis[i%2], millisSince(began))
	}
	slices.Sort(millis[0])
	slices.Sort(millis[1])
	return median(millis[0]), median(millis[1]), nil
}
