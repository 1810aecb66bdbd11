package main

import (
	"fmt"
	"time"
)

// figures gathers each round's value of each figure, by its name.
type figures map[string][]float64

func (f figures) add(name string, value float64) { f[name] = append(f[name], value) }

func millisSince(began time.Time) float64 { return time.Since(began).Seconds() * 1000 }

func quantile(sorted []float64, share float64) float64 {
	return sorted[min(int(share*float64(len(sorted))), len(sorted)-1)]
}

func median(sorted []float64) float64 { return quantile(sorted, 0.5) }

func withRange(sorted []float64) string {
	return fmt.Sprintf("%.0f (%.0f–%.0f)", median(sorted), sorted[0], sorted[len(sorted)-1])
}
