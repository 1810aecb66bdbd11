package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// compare measures Hansard and its peers over each population.
func compare(hansard peer, folder string, o options) error {
	peers, err := choosePeers(o.peers)
	if err != nil {
		return err
	}
	work, err := choose(o.work, workloads, func(w workload) string { return w.id })
	if err != nil {
		return err
	}
	var populations []int
	for number := range strings.SplitSeq(o.users, ",") {
		users, err := strconv.Atoi(number)
		if err != nil || users < 1 {
			return fmt.Errorf("-users takes numbers such as 50,1000, and not %q", number)
		}
		populations = append(populations, users)
	}
	texts = makeTexts(50_000)
	for _, users := range populations {
		c := comparison{peers: append([]peer{hansard}, peers...), work: work, rates: figures{}, p99s: figures{}}
		if err := c.measure(folder, users, o); err != nil {
			return err
		}
		fmt.Printf("%d users and %d conversations; medians of %d rounds of %s\n\n", users, users*conversationsEach, o.rounds, o.length)
		if err := c.report(); err != nil {
			return err
		}
	}
	return nil
}

// comparison has Hansard as its first peer.
type comparison struct {
	peers       []peer
	work        []workload
	rates, p99s figures
}

// measure fills each server once, with a page in every conversation. They then take
// turns at each workload, and each comes to rest before the next begins.
func (c comparison) measure(folder string, users int, o options) error {
	over, servers := population(users, users*conversationsEach*pageSize), make([]server, len(c.peers))
	for i, p := range c.peers {
		progress("%d users: filling %s", users, p.name)
		s, err := p.start(folder)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		defer s.stop()
		if err := fill(s, over); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		servers[i] = s
	}
	for round := range o.rounds {
		progress("%d users: round %d of %d", users, round+1, o.rounds)
		for _, w := range c.work {
			for i, p := range c.peers {
				measured, err := warmed(w, servers[i], over, o)
				if err != nil {
					return fmt.Errorf("%s: %w", p.name, err)
				}
				c.rates.add(w.id+p.name, measured.perSecond)
				c.p99s.add(w.id+p.name, measured.p99)
			}
		}
	}
	return nil
}

// warmed runs a workload briefly before it counts, so that pools are open and statements prepared.
func warmed(w workload, s server, over []conversation, o options) (result, error) {
	if _, err := w.run(s, over, o.length/30); err != nil {
		return result{}, err
	}
	measured, err := w.run(s, over, o.length)
	if err != nil {
		return result{}, err
	}
	return measured, s.settle()
}

func (c comparison) report() error {
	table, card := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0), newScorecard("Hansard against a peer")
	fmt.Fprintln(table, "Work\tServer\tPer second (range)\tp99")
	for _, w := range c.work {
		of := func(f figures, p peer) []float64 { return slices.Sorted(slices.Values(f[w.id+p.name])) }
		for _, p := range c.peers {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", w.name, p.name, withRange(of(c.rates, p)), amount(median(of(c.p99s, p)), "ms"))
		}
		for _, p := range c.peers[1:] {
			card.ratio(w.name+": "+p.name, median(of(c.rates, c.peers[0])), median(of(c.rates, p)), "/s", w.rateTargets[p.name])
			card.ratio("  p99", median(of(c.p99s, c.peers[0])), median(of(c.p99s, p)), "ms", w.p99Targets[p.name])
		}
	}
	fmt.Fprintln(table)
	fmt.Fprintln(card)
	if err := table.Flush(); err != nil {
		return err
	}
	return card.Flush()
}
