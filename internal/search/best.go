package search

import "slices"

// best moves the first count of all, by an order, to its front. It sorts those, and not the rest.
func best[T any](all []T, count int, order func(a, b T) int) (first, rest []T) {
	kept := min(count, len(all))
	slices.SortFunc(all[:kept], order)
	for i := kept; i < len(all); i++ {
		if order(all[i], all[count-1]) >= 0 {
			continue
		}
		if all[i], all[kept], kept = all[kept], all[i], kept+1; kept == 2*count {
			slices.SortFunc(all[:kept], order)
			kept = count
		}
	}
	slices.SortFunc(all[:kept], order)
	kept = min(kept, count)
	return all[:kept], all[kept:]
}
