package facts

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// maxStates bounds an automaton's memory. Past it, the states are dropped and found again.
const maxStates = 1500

// automaton tells whether a regular expression matches, in one lookup for each character: it is a DFA whose
// states are worked out when a text first reaches them. Go's own engine follows every word of a list at once,
// and takes milliseconds over a message.
type automaton struct {
	program  *syntax.Prog
	anchored bool
	// classes numbers the ASCII characters, alike for those that the program cannot tell apart. The last class is the text's end.
	classes    [utf8.RuneSelf]uint8
	classCount int
	start      atomic.Pointer[state]

	mu     sync.Mutex
	states map[string]*state
}

// state is the instructions that wait for the next character, and what kind of character came before.
type state struct {
	waiting []uint32
	before  rune
	next    []atomic.Pointer[state]
	// wide remembers the last step on a character outside ASCII.
	wide atomic.Pointer[wideStep]
}

type wideStep struct {
	on rune
	to *state
}

var matched, failed = &state{}, &state{}

const edge = -1

func newAutomaton(source string) *automaton {
	parsed, _ := syntax.Parse(source, syntax.Perl) // The regexp package has accepted it.
	program, _ := syntax.Compile(parsed.Simplify())
	a := &automaton{program: program, anchored: program.StartCond()&syntax.EmptyBeginText != 0}
	known := map[string]uint8{}
	for r := range rune(utf8.RuneSelf) {
		signature := []byte{byte(kindOf(r))}
		for pc := range program.Inst {
			if takes(&program.Inst[pc], r) {
				signature = binary.AppendUvarint(signature, uint64(pc))
			}
		}
		if _, ok := known[string(signature)]; !ok {
			known[string(signature)] = uint8(len(known))
		}
		a.classes[r] = known[string(signature)]
	}
	a.classCount = len(known) + 1
	a.reset()
	return a
}

func (a *automaton) reset() {
	a.states = map[string]*state{}
	a.start.Store(a.stateOf(nil, edge))
}

// kindOf stands for all the characters that "\b" and "^" take alike.
func kindOf(r rune) rune {
	switch {
	case syntax.IsWordChar(r):
		return 'a'
	case r == '\n':
		return r
	}
	return ' '
}

func takes(inst *syntax.Inst, r rune) bool {
	switch inst.Op {
	case syntax.InstRune, syntax.InstRune1:
		return inst.MatchRune(r)
	case syntax.InstRuneAnyNotNL:
		return r != '\n'
	}
	return inst.Op == syntax.InstRuneAny
}

func (a *automaton) matches(text string) bool {
	s := a.start.Load()
	for _, r := range text {
		if r < utf8.RuneSelf {
			s = a.follow(s, int(a.classes[r]), r)
		} else if last := s.wide.Load(); last != nil && last.on == r {
			s = last.to
		} else {
			last = &wideStep{r, a.step(s, r)}
			s.wide.Store(last)
			s = last.to
		}
		if s == matched || s == failed {
			return s == matched
		}
	}
	return a.follow(s, a.classCount-1, edge) == matched
}

func (a *automaton) follow(s *state, class int, r rune) *state {
	next := s.next[class].Load()
	if next == nil {
		next = a.step(s, r)
		s.next[class].Store(next)
	}
	return next
}

// step works out where a character leads.
func (a *automaton) step(s *state, r rune) *state {
	here, seen := syntax.EmptyOpContext(s.before, r), make([]bool, len(a.program.Inst))
	var waiting []uint32
	for open := append(slices.Clone(s.waiting), uint32(a.program.Start)); len(open) > 0; {
		pc := open[len(open)-1]
		if open = open[:len(open)-1]; seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &a.program.Inst[pc]; {
		case inst.Op == syntax.InstMatch:
			return matched
		case inst.Op == syntax.InstAlt, inst.Op == syntax.InstAltMatch:
			open = append(open, inst.Out, inst.Arg)
		case inst.Op == syntax.InstCapture, inst.Op == syntax.InstNop, inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&^here == 0:
			open = append(open, inst.Out)
		case r != edge && takes(inst, r):
			waiting = append(waiting, inst.Out)
		}
	}
	if r == edge || (a.anchored && len(waiting) == 0) {
		return failed
	}
	slices.Sort(waiting)
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.states) >= maxStates {
		a.reset()
	}
	return a.stateOf(slices.Compact(waiting), kindOf(r))
}

func (a *automaton) stateOf(waiting []uint32, before rune) *state {
	key := []byte{byte(before)}
	for _, pc := range waiting {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	s := a.states[string(key)]
	if s == nil {
		s = &state{waiting: waiting, before: before, next: make([]atomic.Pointer[state], a.classCount)}
		a.states[string(key)] = s
	}
	return s
}
