package facts

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestTheAutomatonAgreesWithGosEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []string{"a", "b", "ab", "A", "s", "k", " ", "é", "É", "\u017f", "\u212a", "\n", "_"}
	word := func(most int) (text string) {
		for range 1 + random.IntN(most) {
			text += letters[random.IntN(len(letters))]
		}
		return text
	}
	var source func(depth int) string
	source = func(depth int) string {
		if depth == 0 {
			return word(3)
		}
		a, b := source(depth-1), source(random.IntN(depth))
		forms := []string{a + b, a + `\b` + b, a + "." + b, "(?:" + a + "|" + b + ")", "(" + a + ")?" + b, a + "(?:" + b + ")+", a + "(?:" + b + "){0,2}", "(?i:" + a + ")", a + "(?:|" + b + ")",
			"^" + a, a + "$", "(?m:^" + a + "$)", a + `\B[^a]*` + b, `\pL` + a, "(?s:" + a + ".{0,12}" + b + ")"}
		return forms[random.IntN(len(forms))]
	}
	matched := 0
	for range 2000 {
		e := compile(source(random.IntN(4)))()
		for range 50 {
			text := word(14)
			if want := e.Regexp.MatchString(text); want != e.MatchString(text) {
				t.Fatalf("whether %q matches %q must be %v", e, text, want)
			} else if want {
				matched++
			}
		}
	}
	// This one has more states than are kept.
	e := compile(`a[ab]{12}$`)()
	for range 500 {
		text := strconv.FormatUint(random.Uint64(), 2)
		if text = strings.NewReplacer("0", "a", "1", "b").Replace(text); e.Regexp.MatchString(text) != e.MatchString(text) {
			t.Fatalf("it errs on %q", text)
		}
	}
	if matched < 1000 {
		t.Errorf("only %d matched", matched)
	}
}
