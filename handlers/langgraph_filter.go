package handlers

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

// A matcher tests a JSON value, which is empty for a field that is missing.
type matcher func(chat.JSON) bool

// compileFilter returns the test that an object has all the fields that a filter asks for.
func compileFilter(filter chat.JSON) (matcher, error) {
	fields := chat.ObjectOf(filter)
	tests := make([]matcher, len(fields))
	for i, field := range fields {
		var err error
		if tests[i], err = compileCondition(field.Value); err != nil {
			return nil, chat.Within(excerpt(field.Name), err)
		}
	}
	return func(value chat.JSON) bool {
		members := chat.ObjectOf(value)
		for i, field := range fields {
			if !tests[i](members.Get(field.Name)) {
				return false
			}
		}
		return members != nil
	}, nil
}

// compileCondition takes a value to equal, an object of operators, or a filter for an inner object.
func compileCondition(condition chat.JSON) (matcher, error) {
	operators := chat.ObjectOf(condition)
	if operators == nil {
		return func(value chat.JSON) bool { return sameJSON(value, condition) }, nil
	}
	if !slices.ContainsFunc(operators, func(m chat.Member) bool { return strings.HasPrefix(m.Name, "$") }) {
		return compileFilter(condition)
	}
	tests := make([]matcher, len(operators))
	for i, operator := range operators {
		var err error
		if tests[i], err = compileOperator(operator.Name, operator.Value); err != nil {
			return nil, chat.Within(excerpt(operator.Name), err)
		}
	}
	return func(value chat.JSON) bool {
		return !slices.ContainsFunc(tests, func(test matcher) bool { return !test(value) })
	}, nil
}

// orderings lists the results of a comparison that each operator accepts.
var orderings = map[string][]int{"$gt": {1}, "$gte": {0, 1}, "$lt": {-1}, "$lte": {-1, 0}}

func compileOperator(name string, operand chat.JSON) (matcher, error) {
	switch name {
	case "$eq", "$ne":
		return func(value chat.JSON) bool { return sameJSON(value, operand) == (name == "$eq") }, nil
	case "$in", "$nin":
		if operand.Kind() != '[' {
			return nil, chat.Errorf(chat.CodeInvalid, "must be an array")
		}
		choices := chat.ElementsOf(operand)
		return func(value chat.JSON) bool {
			return slices.ContainsFunc(choices, func(choice chat.JSON) bool { return sameJSON(value, choice) }) == (name == "$in")
		}, nil
	case "$gt", "$gte", "$lt", "$lte":
		if operand.Kind() != '0' && operand.Kind() != '"' {
			return nil, chat.Errorf(chat.CodeInvalid, "must be a number or a string")
		}
		return func(value chat.JSON) bool {
			return value.Kind() == operand.Kind() && slices.Contains(orderings[name], compareScalars(value, operand))
		}, nil
	}
	return nil, chat.Errorf(chat.CodeInvalid, "is not an operator; use $eq, $ne, $gt, $gte, $lt, $lte, $in or $nin")
}

// compareScalars takes two strings or two numbers. Integers of 64 bits are compared exactly.
func compareScalars(a, b chat.JSON) int {
	if a.Kind() == '"' {
		return strings.Compare(chat.StringOf(a), chat.StringOf(b))
	}
	wholeA, errA := strconv.ParseInt(string(a), 10, 64)
	if wholeB, errB := strconv.ParseInt(string(b), 10, 64); errA == nil && errB == nil {
		return cmp.Compare(wholeA, wholeB)
	}
	// A number out of range reads as an infinity.
	first, _ := strconv.ParseFloat(string(a), 64)
	second, _ := strconv.ParseFloat(string(b), 64)
	return cmp.Compare(first, second)
}

// sameJSON ignores the order of members and the spelling of numbers. A missing value equals null.
func sameJSON(a, b chat.JSON) bool {
	switch kind := a.Kind(); {
	case chat.IsNull(a) || chat.IsNull(b):
		return chat.IsNull(a) == chat.IsNull(b)
	case kind != b.Kind():
		return false
	case kind == '[':
		return slices.EqualFunc(chat.ElementsOf(a), chat.ElementsOf(b), sameJSON)
	case kind == '{':
		first, second := chat.ObjectOf(a), chat.ObjectOf(b)
		return len(first) == len(second) && !slices.ContainsFunc(first, func(m chat.Member) bool {
			return second.Get(m.Name) == nil || !sameJSON(m.Value, second.Get(m.Name))
		})
	case kind == '"', kind == '0':
		return compareScalars(a, b) == 0
	}
	return true
}
