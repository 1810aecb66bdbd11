package text

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCountingWordByWordIsExact(t *testing.T) {
	parts := []string{" ", " ", "  ", "\n", "\r\n", "\t", "\u00a0", "tea", "The", "I'm", "'s", "HTTP", "12345", ".", "?!", "/", "é", "茶", "🙂", "{\"a\":", "\x7f"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var text strings.Builder
		for range random.IntN(20) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		want, err := tokeniser().Count(text.String())
		if got := Tokens(text.String(), 1000); err != nil || got != want {
			t.Fatalf("%q has %d tokens (%v), and was counted as %d", text.String(), want, err, got)
		}
	}
}
