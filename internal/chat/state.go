package chat

import (
	"cmp"
	"strconv"
)

// State is a caller's JSON object, some of whose values expire.
type State struct {
	Value JSON
	// Deadlines has the shape of Value, with a time in place of each value that expires.
	Deadlines JSON
}

// Patched applies a merge patch. The values that it sets last until a deadline or, with none, for good.
func (s State) Patched(patch JSON, deadline Time) State {
	return State{Value: MergePatch(s.Value, patch), Deadlines: pruned(MergePatch(s.Deadlines, deadlinesFor(patch, deadline)))}
}

func deadlinesFor(patch JSON, deadline Time) JSON {
	if patch.Kind() != '{' {
		if deadline == 0 || IsNull(patch) {
			return JSON("null")
		}
		return strconv.AppendInt(nil, int64(deadline), 10)
	}
	members := ObjectOf(patch)
	for i := range members {
		members[i].Value = deadlinesFor(members[i].Value, deadline)
	}
	return members.JSON()
}

// pruned drops the objects that hold no deadline.
func pruned(deadlines JSON) JSON {
	if deadlines.Kind() != '{' {
		return deadlines
	}
	members := ObjectOf(deadlines)
	for i := range members {
		members[i].Value = pruned(members[i].Value)
	}
	return nonEmpty(members)
}

func nonEmpty(members Object) JSON {
	if object := members.JSON(); len(object) > len("{}") {
		return object
	}
	return nil
}

// At returns the state without the values that have expired by a time, or the objects that this leaves empty.
func (s State) At(now Time) State {
	switch {
	case len(s.Deadlines) == 0:
		return s
	case s.Deadlines.Kind() != '{':
		if s.DueAt().Passed(now) {
			return State{}
		}
		return s
	}
	values, deadlines := ObjectOf(s.Value), ObjectOf(s.Deadlines)
	places := make(map[string]int, len(values))
	for i, member := range values {
		places[member.Name] = i
	}
	for i, deadline := range deadlines {
		value := &values[places[deadline.Name]].Value
		left := State{*value, deadline.Value}.At(now)
		*value, deadlines[i].Value = left.Value, left.Deadlines
	}
	return State{nonEmpty(values), nonEmpty(deadlines)}
}

// DueAt returns the first deadline, if there is one.
func (s State) DueAt() (first Time) {
	if s.Deadlines.Kind() == '0' {
		at, _ := strconv.ParseInt(string(s.Deadlines), 10, 64)
		return Time(at)
	}
	for _, member := range ObjectOf(s.Deadlines) {
		at := State{Deadlines: member.Value}.DueAt()
		first = min(cmp.Or(first, at), at)
	}
	return first
}
