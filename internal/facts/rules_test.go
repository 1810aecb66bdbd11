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
		"What should I cook, I am vegan?":                     {"I am vegan"},
		"I restore old clocks":                                {"I restore old clocks"},
		"Note that I am vegan":                                {"I am vegan"},
		"Save this for later: the gate is green":              {"the gate is green"},

		// Chores, and the work in hand.
		"Save that file as foo.txt":                    nil,
		"Save that file to my desktop":                 nil,
		"Note that the output is wrong":                nil,
		"Note that my output is wrong":                 nil,
		"Jot down ideas: cats are fun, dogs are loyal": nil,
		"Jot down ideas: I sell hats, I teach chess":   nil,
		"I work for hours on this":                     nil,
		"My name is spelled wrong on the ticket":       nil,
		"I press the button and nothing happens":       nil,
		"I pass a string to the function":              nil,
		"My answer is a bit long":                      nil,
		"I even tried rebooting":                       nil,
		"My server returns 502":                        nil,
		"My wife is right":                             nil,
		"Vegan recipes for me please":                  nil,
		"Living in Berlin sounds fun to me":            nil,
		"I am an idiot":                                nil,

		// A comparison is no liking, and a list of options no habit.
		"I want to do better, like I did last year":              nil,
		"I can use a thesaurus, use simpler words, or both":      nil,
		"I'm kinda worried about my weekly reviews":              nil,
		"I write x' to mean the derivative":                      nil,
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

func TestOwnWordsThatOnlyLookLikeAValueReplaceNothing(t *testing.T) {
	for message, want := range map[string]string{
		"I moved to Lyon":                        "home",
		"I moved to Lyon for work":               "home",
		"I moved to Postgres":                    "",
		"We moved to CockroachDB last year":      "",
		"I moved from Jira to Shortcut":          "",
		"I moved to Turso for the database":      "",
		"I live in the terminal":                 "",
		"I work for Acme":                        "employer",
		"I have worked at Acme for ten years":    "employer",
		"I work for hours on this":               "",
		"I work for a few days at a time":        "",
		"I work at my desk":                      "",
		"I work for free":                        "",
		"My name is Ahmed":                       "name",
		"My name is spelled wrong on the ticket": "",
		"My name is misspelled":                  "",
		"My name is on the list":                 "",
	} {
		got := ""
		for _, fact := range In(message) {
			got += fact.Attribute
		}
		if got != want {
			t.Errorf("%q gave the attribute %q, want %q", message, got, want)
		}
	}
}

func TestOwnWordsTellARequestToForgetFromADismissal(t *testing.T) {
	for message, want := range map[string]bool{
		"Forget my address":                   true,
		"Actually, forget that.":              true,
		"Please forget where I live":          true,
		"Forget what I said about tea":        true,
		"Forget what you know about tea":      true,
		"Delete tea from your memory":         true,
		"Forget the tests. Just fix the bug.": false,
		"Forget the tests, I need a fix":      false,
		"I want you to forget about speed":    false,
	} {
		if got := slices.ContainsFunc(In(message), func(f Fact) bool { return f.Forget }); got != want {
			t.Errorf("%q is a request to forget: %v, want %v", message, got, want)
		}
	}
	if _, ok := Forgetting("Forget about tea"); !ok {
		t.Error("a proposal to forget was taken for a dismissal")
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
