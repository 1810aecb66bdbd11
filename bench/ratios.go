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
	var millis [2][]float64
	for i := range 2 * count {
		began := time.Now()
		if err := []func(int) error{first, second}[i%2](i / 2); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		millis[i%2] = append(millis[i%2], time.Since(began).Seconds()*1000)
	}
	slices.Sort(millis[0])
	slices.Sort(millis[1])
	_, err := fmt.Fprintf(r, "%s\t%.2f\t%.2f\t%.2f\n", name, median(millis[0]), median(millis[1]), median(millis[1])/median(millis[0]))
	return err
}
