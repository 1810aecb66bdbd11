package text

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/tiktoken-go/tokenizer/codec"
)

const (
	// pieceBytes bounds what is tokenised at once: the cost grows with the square of an unbroken run.
	pieceBytes = 1000
	// countMask covers any piece's count, since no token is shorter than a byte.
	countMask = 1<<10 - 1
)

// The vocabulary is loaded on first use, so that a server that builds no prompts does not hold it.
var tokeniser = sync.OnceValue(codec.NewO200kBase)

// counts remembers recent pieces, each as its hash with its count in the low bits. Most words recur, and the tokeniser is slow.
var counts [1 << 16]atomic.Uint64

// Tokens counts a text, and stops early once the count is past a limit.
func Tokens(text string, limit int) (tokens int) {
	for text != "" && tokens <= limit {
		end := wordEnd(text)
		if end > pieceBytes {
			if end = strings.LastIndexByte(text[:pieceBytes], ' '); end <= 0 {
				for end, tokens = pieceBytes, tokens+1; end > 1 && !utf8.RuneStart(text[end]); {
					end--
				}
			}
		}
		text, tokens = text[end:], tokens+tokensIn(text[:end])
	}
	return tokens
}

// wordEnd finds the first space after a visible ASCII character. No token spans that place, so the counts on its two sides add up.
func wordEnd(text string) int {
	for i := 1; i < min(len(text), pieceBytes+1); i++ {
		if text[i] == ' ' && text[i-1] > ' ' && text[i-1] < utf8.RuneSelf {
			return i
		}
	}
	return len(text)
}

func tokensIn(piece string) int {
	hash := maphash.String(memoSeed, piece)
	slot, tag := &counts[hash%uint64(len(counts))], hash&^countMask
	if known := slot.Load(); known&^countMask == tag {
		return int(known & countMask)
	}
	count, err := tokeniser().Count(piece)
	if err != nil {
		count = len(piece)
	}
	slot.Store(tag | uint64(count))
	return count
}
