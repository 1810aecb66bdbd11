package prompt

import (
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/formats"
)

// turns chooses a branch's units for a prompt, from the newest back.
type turns struct {
	units []formats.Unit
	meter meter
	// opener is the unit in which the user spoke last, or -1.
	opener int
	// The units from next on are taken, and so is the opener.
	next int
}

func newTurns(units []formats.Unit, m meter) *turns {
	t := &turns{units: units, meter: m, opener: -1, next: len(units)}
	for i, u := range units {
		if u.Opens {
			t.opener = i
		}
	}
	return t
}

// takeNewest takes what no prompt may lack, and returns its cost: the user's last message, and the last of all.
func (t *turns) takeNewest() (tokens int) {
	if t.next == 0 {
		return 0
	}
	if t.next--; t.opener >= 0 && t.opener != t.next {
		tokens = t.meter.unit(t.units[t.opener])
	}
	return tokens + t.meter.unit(t.units[t.next])
}

// takeMore goes on back within a budget, and returns what it spent. It takes
// the newest turn's steps one by one, and older turns whole, so that a prompt
// never starts in the middle of one.
func (t *turns) takeMore(budget int) (spent int) {
	for t.next > 0 {
		from := t.next - 1
		for from < t.opener && from > 0 && !t.units[from].Opens {
			from--
		}
		cost := 0
		for i := from; i < t.next && spent+cost <= budget; i++ {
			if i != t.opener {
				cost += t.meter.unit(t.units[i])
			}
		}
		if spent+cost > budget {
			break
		}
		spent, t.next = spent+cost, from
	}
	return spent
}

// first returns the oldest message of the unbroken run that is taken, or 0 if there is none.
func (t *turns) first() chat.Ref {
	if t.next == len(t.units) {
		return 0
	}
	return t.units[t.next].First
}

// restFits reports whether all that is not taken would fit a budget.
func (t turns) restFits(budget int) bool {
	t.takeMore(budget)
	return t.next == 0
}

// split returns the taken units before the user's last message, and from it on.
func (t *turns) split() (earlier, newest []formats.Unit) {
	switch {
	case t.opener < 0:
		return nil, t.units[t.next:]
	case t.next > t.opener:
		return nil, slices.Concat(t.units[t.opener:t.opener+1], t.units[t.next:])
	}
	return t.units[t.next:t.opener], t.units[t.opener:]
}
