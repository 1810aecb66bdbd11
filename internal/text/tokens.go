package text

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tiktoken-go/tokenizer/codec"
)

// pieceBytes bounds what is tokenised at once: the cost grows with the square of an unbroken run.
const pieceBytes = 1000

// The vocabulary is loaded on first use, so that a server that builds no prompts does not hold it.
var tokeniser = sync.OnceValue(codec.NewO200kBase)

// Tokens counts a text, and stops early once the count is past a limit.
func Tokens(text string, limit int) (tokens int) {
	for text != "" && tokens <= limit {
		end := len(text)
		if end > pieceBytes {
			if end = strings.LastIndexByte(text[:pieceBytes], ' '); end <= 0 {
				for end, tokens = pieceBytes, tokens+1; end > 1 && !utf8.RuneStart(text[end]); {
					end--
				}
			}
		}
		count, err := tokeniser().Count(text[:end])
		if err != nil {
			count = end // No token is shorter than a byte.
		}
		text, tokens = text[end:], tokens+count
	}
	return tokens
}
