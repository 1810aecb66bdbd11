package main

import (
	"fmt"
	"os"
	"text/tabwriter"
)

// target bounds a figure or a ratio. The zero value is for one that is only reported.
type target struct{ least, most float64 }

func atLeast(bound float64) target { return target{least: bound} }
func atMost(bound float64) target  { return target{most: bound} }

// judge returns the cells for the target and for whether a value meets it.
func (t target) judge(value float64, unit string) string {
	verdict := map[bool]string{true: "met", false: "MISSED"}
	switch {
	case t.least > 0:
		return fmt.Sprintf("≥ %g%s\t%s", t.least, unit, verdict[value >= t.least])
	case t.most > 0:
		return fmt.Sprintf("≤ %g%s\t%s", t.most, unit, verdict[value <= t.most])
	}
	return "\t"
}

// scorecard is a table of figures beside their targets.
type scorecard struct{ *tabwriter.Writer }

func newScorecard(title string) scorecard {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s\tFigure\tAgainst\tRatio\tTarget\tResult\n", title)
	return scorecard{table}
}

// ratio judges one figure over another.
func (s scorecard) ratio(name string, value, against float64, unit string, t target) {
	fmt.Fprintf(s, "%s\t%s\t%s\t%.2f×\t%s\n", name, amount(value, unit), amount(against, unit), value/against, t.judge(value/against, "×"))
}

// figure judges a figure by itself.
func (s scorecard) figure(name string, value float64, unit string, t target) {
	fmt.Fprintf(s, "%s\t%s\t\t\t%s\n", name, amount(value, unit), t.judge(value, " "+unit))
}

func amount(value float64, unit string) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f %s", value, unit)
	}
	return fmt.Sprintf("%.3g %s", value, unit)
}
