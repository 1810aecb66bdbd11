package facts

import (
	"regexp"
	"sync"
)

// pattern is a regular expression that is compiled when it is first used, so that an idle server does not hold it.
type pattern func() *expression

// expression is a regexp that asks an automaton first whether there is a match at all.
type expression struct {
	*regexp.Regexp
	automaton *automaton
}

func compile(source string) pattern {
	return sync.OnceValue(func() *expression { return &expression{regexp.MustCompile(source), newAutomaton(source)} })
}

func (p pattern) MatchString(text string) bool { return p().MatchString(text) }

func (e *expression) MatchString(text string) bool { return e.automaton.matches(text) }

func (e *expression) FindStringSubmatch(text string) []string {
	if !e.MatchString(text) {
		return nil
	}
	return e.Regexp.FindStringSubmatch(text)
}

func (e *expression) FindStringSubmatchIndex(text string) []int {
	if !e.MatchString(text) {
		return nil
	}
	return e.Regexp.FindStringSubmatchIndex(text)
}

func (e *expression) FindAllStringIndex(text string, n int) [][]int {
	if !e.MatchString(text) {
		return nil
	}
	return e.Regexp.FindAllStringIndex(text, n)
}

func (e *expression) FindAllStringSubmatchIndex(text string, n int) [][]int {
	if !e.MatchString(text) {
		return nil
	}
	return e.Regexp.FindAllStringSubmatchIndex(text, n)
}

func (e *expression) FindString(text string) string {
	if !e.MatchString(text) {
		return ""
	}
	return e.Regexp.FindString(text)
}

func (e *expression) FindStringIndex(text string) []int {
	if !e.MatchString(text) {
		return nil
	}
	return e.Regexp.FindStringIndex(text)
}

func (e *expression) ReplaceAllString(text, with string) string {
	if !e.MatchString(text) {
		return text
	}
	return e.Regexp.ReplaceAllString(text, with)
}
