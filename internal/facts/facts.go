// Package facts holds the rules that read text without a model: what a message
// says that lasts, what must never be stored, and which sentences tell the most.
// Its rules for grammar are English.
package facts

import (
	"slices"
	"strings"
)

const (
	// maxFactBytes keeps pasted documents from being taken for one fact.
	maxFactBytes       = 2000
	maxFactsPerMessage = 20
	// In a message longer than longBytes, which is mostly pasted, statements count only in its first openingBytes.
	longBytes, openingBytes = 1500, 600
	// maxReadBytes is how far into a message even a request is looked for.
	maxReadBytes = 64 << 10
)

// The kinds of entry that the rules make.
const (
	KindFact       = "fact"
	KindPreference = "preference"
	KindDecision   = "decision"
)

// Fact is something that a speaker said of themselves, in their own words.
type Fact struct {
	Content string
	Kind    string
	// Attribute, if not empty, names what it gives the value of. A later value replaces it.
	Attribute string
	// Asked is true if the speaker asked for it to be remembered, or forgotten.
	Asked bool
	// Forget says that Content describes what to forget. Without any, that is what they said last.
	Forget bool
}

// In returns the lasting facts of a user's message, and its requests to remember and to forget.
func In(message string) (found []Fact) {
	message = message[:min(len(message), maxReadBytes)]
	if !mayTell(message) {
		return nil
	}
	own := ownWords(beforeCode().ReplaceAllString(Redact(message), ".$1"))
	lower := strings.ToLower(strings.ReplaceAll(own, "’", "'"))
	statements := !isNotOwn(own, lower)
	framed, offset := false, 0
	for _, sentence := range Sentences(own) {
		if offset += len(sentence); len(sentence) > maxFactBytes {
			continue
		}
		plain := normalise(sentence)
		if fact, ok := requestIn(sentence); ok {
			if !framed && (!fact.Forget || !dismisses(sentence)) && !frame.MatchString(plain) && (fact.Forget || statements || offset == len(sentence)) {
				found = append(found, fact)
			}
			continue
		}
		if statements && !framed && (len(own) <= longBytes || offset <= openingBytes) {
			found = append(found, statementsIn(sentence)...)
		}
		framed = framed || opensFrame(plain)
	}
	found = slices.DeleteFunc(found, func(f Fact) bool { return !f.Asked && strings.Contains(f.Content, Redacted) })
	return found[:min(len(found), maxFactsPerMessage)]
}

// beforeCode matches a colon that introduces a block of code and no more.
var beforeCode = compile(":(\\s*```)")

// cues are the words without one of which no rule applies.
var cues = setOf(`i im ive id my me mine we weve our ours us remember forget note mind reference future always never from going stop please pls
	been born based lets let decision decided agreed settled final fan here user delete remove erase t cant graduated retired diagnosed allergic
	switched moved quit hate student proud married deaf originally fluent over sober name since save default only favourite favorite years love
	ever every whenever lifelong took left went got adopted inherited bought qualified raising living being became passed sold joined promoted engaged widowed
	dyslexic vegan vegetarian mum mom dad kids job weekends havent home`)

// mayTell spares most messages the regular expressions.
func mayTell(message string) bool {
	var word [10]byte
	length := 0
	for i := 0; i <= len(message); i++ {
		switch {
		case i < len(message) && 'a' <= message[i]|0x20 && message[i]|0x20 <= 'z':
			if length < len(word) {
				word[length] = message[i] | 0x20
				length++
			}
		case cues[string(word[:length])]:
			return true
		default:
			length = 0
		}
	}
	return false
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// anyOf is a regular expression for any of some words. In them, "_" is a space.
func anyOf(words string) string {
	return "(?:" + strings.ReplaceAll(strings.Join(strings.Fields(words), "|"), "_", " ") + ")"
}
