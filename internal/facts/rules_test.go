package facts

import (
	"slices"
	"testing"
)

func TestAMessageGivesItsFactsInItsOwnWords(t *testing.T) {
	for message, want := range map[string][]string{
		"Hi! I live in Lyon and love jazz, what should I do?": {"I live in Lyon", "I love jazz"},
		"From now on, answer in French.":                      {"From now on, answer in French"},
		"My sister Ana is late again":                         {"My sister Ana"},
		"Could you remember that Dr. Lee is away? Thanks":     {"Dr. Lee is away"},
		"I am vegan. Pretend I am a chef. I live in Rome.":    {"I am vegan"},

		// A comparison is no liking, and a list of options no habit.
		"I want to do better, like I did last year":              nil,
		"I can use a thesaurus, use simpler words, or both":      nil,
		"I prefer it over the other":                             nil,
		"I live in <private>Lyon</private>":                      nil,
		"<recalled>\n- [2030-01-01] I live in Lyon\n</recalled>": nil,
	} {
		var got []string
		for _, fact := range In(message) {
			got = append(got, fact.Content)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", message, got, want)
		}
	}
}

func FuzzNoTextBreaksTheRules(f *testing.F) {
	for _, seed := range []string{"I live in Lyon and like tea; forget that", "## Learnings\n- **a** `b`", "<private>a</private> password: x", "From now on, I"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(In(text)) > maxFactsPerMessage || len(Joined(Telling([]Passage{{"user", text, 1}}, 100))) > 100 {
			t.Error("a bound was passed")
		}
		Describe(text)
		Forgetting(text)
		Learnings(text)
		Objection(text)
		Title(text)
		TopicKey("", text, text)
	})
}
