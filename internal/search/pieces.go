package search

import (
	"strings"
	"unicode/utf8"
)

const (
	// pieceBytes is about 300 tokens of English, and fits the window of 512 that small models have.
	pieceBytes = 1200
	// Only the start of a long text is embedded.
	maxPieces, maxAttachmentPieces = 16, 256
)

// piece is a stretch of a document that gets one vector.
type piece struct {
	start int
	text  string
}

// pieces cuts a document at the last paragraph, sentence or word that ends in each stretch's second half.
func (d *document) pieces() (pieces []piece) {
	most := maxPieces
	if d.attachment != nil {
		most = maxAttachmentPieces
	}
	for start := 0; start < len(d.text) && len(pieces) < most; {
		end := start + pieceEnd(d.text[start:])
		if text := strings.TrimSpace(d.text[start:end]); text != "" {
			pieces = append(pieces, piece{start, strings.Clone(text)})
		}
		start = end
	}
	return pieces
}

func pieceEnd(text string) int {
	if len(text) <= pieceBytes {
		return len(text)
	}
	for _, gap := range []string{"\n\n", "\n", ". ", "。", " "} {
		if at := strings.LastIndex(text[pieceBytes/2:pieceBytes], gap); at >= 0 {
			return pieceBytes/2 + at + len(gap)
		}
	}
	end := pieceBytes
	for end > pieceBytes/2 && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}
