package facts

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/text"
)

const (
	titleLength = 60
	// A text is read this far, and a sentence of it is quoted this far.
	tellingBytes, sentenceLength = 2000, 240
)

var (
	markup   = compile(`^(?:#{1,6}|[-*•]|\d+[.)])\s+`)
	pleading = compile(`(?i)^(?:(?:please|pls|(?:can|could|would|will) you|help me(?: to| with)?|tell me(?: about)?|i (?:need|want|would like|'d like) (?:you to|to know))[\s,]+)+`)
	// smallTalk are words that say nothing of what a conversation is about.
	smallTalk = setOf(`hi hey hello thanks thank sure ok okay yes yeah great good nice cool sorry help welcome glad happy hope let know today morning evening certainly course assist bye`)
)

// prose returns the sentences of a message that may be quoted: its own, with nothing private and nothing to object to.
func prose(message string) (sentences []string) {
	message = Redact(message)
	for _, sentence := range Sentences(ownWords(strings.ToValidUTF8(message[:min(len(message), tellingBytes)], ""))) {
		if sentence = oneLine(withoutEmphasis(sentence)); !IsBlank(sentence) {
			sentences = append(sentences, sentence[len(markup().FindString(sentence)):])
		}
	}
	return sentences
}

// oneLine makes each run of spaces and control characters one space. Most sentences have nothing to change.
func oneLine(sentence string) string {
	isOdd := func(r rune) bool { return r < ' ' || r > '~' }
	if !strings.ContainsFunc(sentence, isOdd) && !strings.Contains(sentence, "  ") {
		return strings.TrimSpace(sentence)
	}
	return strings.Join(strings.FieldsFunc(sentence, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Topics returns the stems of a text's telling words, in order.
func Topics(sentence string) (stems []string) {
	for word := range text.Words(sentence) {
		if !text.IsStopword(word.Folded) && !smallTalk[word.Folded] {
			stems = append(stems, word.Stem)
		}
	}
	return stems
}

// Title returns the start of a message's first sentence that is about something. For a greeting, telling is false.
func Title(message string) (title string, telling bool) {
	for _, sentence := range prose(message) {
		if Objection(sentence) != "" {
			continue
		}
		if len(Topics(sentence)) == 0 {
			title = cmp.Or(title, sentence)
			continue
		}
		if rest := sentence[len(leadIn().FindString(sentence)):]; len(Topics(rest)) > 0 && len(rest) < len(sentence) && len(sentence) > titleLength {
			sentence = rest
		}
		if rest := sentence[len(pleading().FindString(sentence)):]; len(Topics(rest)) > 0 && len(sentence) > titleLength {
			sentence = rest
		}
		return Shorten(strings.TrimRight(sentence, ".:,; "), titleLength), true
	}
	return Shorten(title, titleLength), false
}

// Shorten cuts a line at a word, and marks the cut.
func Shorten(line string, length int) string {
	short := chat.Truncate(line, length)
	if short == line {
		return line
	}
	short = chat.Truncate(line, length-1)
	if space := strings.LastIndexByte(short, ' '); space > len(short)/2 {
		short = short[:space]
	}
	return strings.TrimRight(short, " ,;:") + "…"
}

// Passage is a message, or a line of an earlier summary.
type Passage struct {
	// Speaker is empty for a line that names its own.
	Speaker, Text string
	// Weight scales its sentences' worth.
	Weight float64
}

// Line is a sentence with its speaker, from the passage at an index.
type Line struct {
	Text    string
	Passage int

	place int
	// topics are numbered, and index their weights.
	topics []int
	worth  float64
}

// Telling returns, in order, the sentences that say most and repeat each other least, within some bytes.
func Telling(passages []Passage, bytes int) (chosen []Line) {
	lines, weights := candidates(passages)
	for len(lines) > 0 {
		best, most := 0, 0.0
		for i, line := range lines {
			var sum float64
			for _, topic := range line.topics {
				sum += weights[topic]
			}
			if value := line.worth * sum / math.Sqrt(float64(len(line.topics))+3); value > most {
				best, most = i, value
			}
		}
		line := lines[best]
		if most == 0 && len(chosen) > 0 {
			break
		}
		if lines = slices.Delete(lines, best, best+1); len(line.Text) >= bytes {
			break
		} else if Objection(line.Text) != "" {
			continue
		}
		chosen, bytes = append(chosen, line), bytes-len(line.Text)-1
		for _, topic := range line.topics {
			weights[topic] = 0
		}
	}
	slices.SortFunc(chosen, func(a, b Line) int { return cmp.Compare(a.place, b.place) })
	return chosen
}

// candidates weighs a topic by how many passages come back to it, with less and less gain.
func candidates(passages []Passage) (lines []Line, weights []float64) {
	type tally struct{ passages, last int }
	numbers, tallies := map[string]int{}, []tally(nil)
	for i, passage := range passages {
		sentences := []string{passage.Text}
		if passage.Speaker != "" {
			sentences = prose(passage.Text)
		}
		for n, sentence := range sentences {
			line := Line{Text: sentence, Passage: i, place: len(lines), worth: passage.Weight * Importance(sentence) / (1 + 0.1*float64(n))}
			if passage.Speaker != "" {
				sentence = Shorten(sentence, sentenceLength)
				line.Text = passage.Speaker + ": " + sentence
			}
			for _, topic := range Topics(sentence) {
				number, known := numbers[topic]
				if !known {
					number, numbers[topic], tallies = len(tallies), len(tallies), append(tallies, tally{last: -1})
				}
				if t := &tallies[number]; t.last != i {
					t.passages, t.last = t.passages+1, i
				}
				line.topics = append(line.topics, number)
			}
			slices.Sort(line.topics)
			line.topics = slices.Compact(line.topics)
			lines = append(lines, line)
		}
	}
	weights = make([]float64, len(tallies))
	for number, t := range tallies {
		weights[number] = 1 + math.Log(float64(min(t.passages, 4)))
	}
	return lines, weights
}

// Joined returns lines as one text.
func Joined(lines []Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return strings.Join(texts, "\n")
}

// ForModel returns the start of a message's own words, without what is private or what looks like a credential.
func ForModel(message string, bytes int) string {
	message = ownWords(Redact(message[:min(len(message), maxReadBytes)]))
	sentences := Sentences(strings.ToValidUTF8(message[:min(len(message), bytes)], ""))
	for i, sentence := range sentences {
		if holdsCredential(sentence) {
			sentences[i] = Redacted
		}
	}
	return strings.Join(sentences, " ")
}
