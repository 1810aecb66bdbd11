package chat

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// fieldPath matches "$", or names and subscripts as in a.b[0].c and items[*].name.
var (
	fieldPath = regexp.MustCompile(`^(\$|(\$\.)?([^.\[\]]+|\[(\*|-?\d{1,9})\])(\.[^.\[\]]+|\[(\*|-?\d{1,9})\])*)$`)
	fieldStep = regexp.MustCompile(`[^.\[\]]+|\[[^\]]*\]`)
)

// CheckIndex accepts what says which fields of JSON content are searched: nothing for all, false, or a list of paths.
func CheckIndex(field string, index JSON, limits Limits) error {
	if IsNull(index) || string(index) == "false" {
		return nil
	}
	if index.Kind() != '[' {
		return Invalid(field, `must be false, or a list of field paths such as ["title", "items[*].name"]`)
	}
	paths := ElementsOf(index)
	for i, path := range paths {
		if text := StringOf(path); len(text) > MaxIDBytes || !fieldPath.MatchString(text) {
			return Invalid(fmt.Sprintf("%s[%d]", field, i), "is not a field path; write one like a.b, a[0], a[*].b or $")
		}
	}
	return limits.CheckBatch(field, len(paths))
}

// indexedText returns the words of the fields of some JSON that an index names, a line for each value.
func indexedText(content, index JSON) string {
	var text strings.Builder
	if IsNull(index) {
		writeValues(&text, content)
	}
	for _, path := range ElementsOf(index) {
		steps := fieldStep.FindAllString(StringOf(path), -1)
		if len(steps) > 0 && steps[0] == "$" {
			steps = steps[1:]
		}
		for _, value := range valuesAt(content, steps) {
			// Paths may overlap, and a thousand of them must not make a thousand copies.
			if text.Len() < 2*len(content) {
				writeValues(&text, value)
			}
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func valuesAt(value JSON, steps []string) (found []JSON) {
	if len(steps) == 0 {
		return []JSON{value}
	}
	var children []JSON
	switch step := steps[0]; {
	case step == "[*]", step == "*" && value.Kind() == '[':
		children = ElementsOf(value)
	case step[0] == '[':
		elements := ElementsOf(value)
		at, _ := strconv.Atoi(strings.Trim(step, "[]"))
		if at < 0 {
			at += len(elements)
		}
		if at >= 0 && at < len(elements) {
			children = elements[at : at+1]
		}
	default:
		for _, member := range ObjectOf(value) {
			if member.Name == step || step == "*" {
				children = append(children, member.Value)
			}
		}
	}
	for _, child := range children {
		found = append(found, valuesAt(child, steps[1:])...)
	}
	return found
}

// writeValues reads a value once, however deep it is, and writes each scalar after the names that lead to it since the last.
func writeValues(text *strings.Builder, value JSON) {
	decoder, names := newLenientDecoder(value), ""
	for {
		container, length := decoder.StackIndex(decoder.StackDepth())
		token, err := decoder.ReadToken()
		switch kind := token.Kind(); {
		case err != nil:
			return
		case kind == '"' && container == '{' && length%2 == 0:
			names += token.String() + ": "
		case kind == '"', kind == '0', kind == 't', kind == 'f':
			text.WriteString(names + token.String() + "\n")
			names = ""
		case kind != '{' && kind != '[':
			names = ""
		}
	}
}
