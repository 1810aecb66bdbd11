package facts

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

// Both sets are model-written and model-labelled. The held-out one was written without sight of the rules.
// Never change a rule to fit it: its misses are not printed for that reason.
func TestTheRulesArePreciseAndFindMostFacts(t *testing.T) {
	for _, set := range []string{"development", "held_out"} {
		t.Run(set, func(t *testing.T) {
			content, err := os.ReadFile("testdata/" + set + ".jsonl")
			if err != nil {
				t.Fatal(err)
			}
			var right, found, facts float64
			for line := range strings.Lines(string(content)) {
				var message struct {
					Text string
					Fact bool
				}
				if err := json.Unmarshal([]byte(line), &message); err != nil {
					t.Fatal(err)
				}
				got := slices.DeleteFunc(In(message.Text), func(f Fact) bool { return f.Forget })
				right, found, facts = right+count(message.Fact && len(got) > 0), found+count(len(got) > 0), facts+count(message.Fact)
				if message.Fact != (len(got) > 0) && set == "development" {
					t.Logf("%q gave %v", message.Text, got)
				}
			}
			t.Logf("precision %.1f%% (%v of %v), recall %.1f%% (of %v)", 100*right/found, right, found, 100*right/facts, facts)
			if right < 0.95*found || right < 0.75*facts {
				t.Error("want 95% precision and 75% recall")
			}
		})
	}
}

func count(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
