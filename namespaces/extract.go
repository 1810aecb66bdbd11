package namespaces

import (
	"context"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	// maxFactBytes keeps pasted documents from being taken for one fact.
	maxFactBytes       = 2000
	maxFactsPerMessage = 20
	// requestedImportance is that of something the user asked to have remembered.
	requestedImportance = 0.8
)

var (
	// request matches a sentence that tells the assistant to remember
	// something. "I remember that…" and "do you remember that…" do not.
	request = regexp.MustCompile(`(?i)^(?:[-*•]\s+)?(?:(?:hey|hi|hello|ok|okay|oh|so|and|also|but|now|just|always|please|pls|btw|by the way|thanks|one more thing)[\s,:]+)*` +
		`(?:((?:can|could|will|would) you)\s+(?:please\s+|also\s+)*|i(?: want| need|'d like|’d like| would like) you to\s+)?` +
		`remember(?:,?\s+that\s+|(?:\s+th(?:is|at))?\s*:\s*)(.+)$`)
	// borrowed matches text that is not the speaker's own: code blocks, and lines quoted with ">".
	borrowed      = regexp.MustCompile("(?s)```.*?(?:```|$)|(?m:^[ \t]*>[^\n]*)")
	sentenceBreak = regexp.MustCompile(`[.!?]+["”’)]*\s+`)
	abbreviation  = regexp.MustCompile(`(?i)(?:^|[\s(])(?:mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|no|approx|e\.g|i\.e|(?:\pL\.)*\pL)\.\s+$`)
)

// Facts returns what a user's message asks to have remembered, in its own words.
func Facts(text string) (facts []string) {
	if !mentionsRemembering(text) {
		return nil
	}
	for line := range strings.Lines(borrowed.ReplaceAllString(text, "\n")) {
		for _, sentence := range sentences(line) {
			if fact, ok := factOf(sentence); ok && len(facts) < maxFactsPerMessage {
				facts = append(facts, fact)
			}
		}
	}
	return facts
}

// mentionsRemembering spares nearly every message the regular expressions.
func mentionsRemembering(text string) bool {
	return strings.Contains(text, "emember") || strings.Contains(text, "EMEMBER")
}

// sentences splits a line, but not inside quotation marks or after an abbreviation.
func sentences(line string) (found []string) {
	start, scanned, quotes := 0, 0, 0
	for _, gap := range sentenceBreak.FindAllStringIndex(line, -1) {
		end := gap[1]
		piece := line[scanned:end]
		scanned, quotes = end, quotes+strings.Count(piece, `"`)+strings.Count(piece, "“")+strings.Count(piece, "”")
		if quotes%2 == 0 && (!abbreviation.MatchString(piece) || request.MatchString(firstWords(line[end:]))) {
			found, start = append(found, strings.TrimSpace(line[start:end])), end
		}
	}
	return append(found, strings.TrimSpace(line[start:]))
}

func firstWords(text string) string { return strings.TrimSpace(chat.Truncate(text, 60)) }

func factOf(sentence string) (fact string, ok bool) {
	if len(sentence) > maxFactBytes {
		return "", false
	}
	match := request.FindStringSubmatch(sentence)
	if match == nil {
		return "", false
	}
	// "Remember that film we saw?" asks; "Could you remember that I am vegan?" tells.
	if polite := match[1] != ""; strings.Contains(sentence[len(strings.TrimRight(sentence, `?!."”’) `)):], "?") && !polite {
		return "", false
	}
	fact = strings.TrimSpace(strings.TrimRight(match[2], ".!? "))
	for _, closing := range []string{", please", ", thanks", ", ok", ", okay"} {
		fact = strings.TrimSuffix(fact, closing)
	}
	// One word is no statement, except in a script that is written without spaces.
	statement := strings.ContainsFunc(fact, unicode.IsSpace) || len(fact) > 2*utf8.RuneCountInString(fact)
	return fact, statement && strings.ContainsFunc(fact, unicode.IsLetter)
}

// Learn stores a fact from a message in its conversation's namespace. A fact
// that is known already gains the message as a source. An error with a code
// means that the fact was refused, and that the transaction can go on.
func (s *Service) Learn(ctx context.Context, tx *repository.Tx, conversation chat.Conversation, message chat.Message, fact string) error {
	c, err := s.prepare(ctx, tx, conversation.Namespace, &Draft{
		Kind:       chat.Some("fact"),
		Content:    chat.Some(fact),
		Subject:    chat.Some(chat.ID(message.Body.Author())),
		Importance: chat.Some(requestedImportance),
		Source:     chat.Some(chat.WorkerExtractor),
		Note:       Note{Reason: "the user asked to have it remembered"},
	}, nil)
	if err != nil {
		return err
	}
	c.sources = []chat.Source{{ConversationID: conversation.ID, MessageID: message.ID, Ref: message.Ref}}
	_, err = c.add(ctx, gist)
	return err
}
