package facts

import (
	"strings"

	"github.com/hansard-db/hansard/internal/text"
)

// statementsIn returns the clauses of a sentence that a rule recognises, up to the first that is not the speaker's own.
func statementsIn(sentence string) (found []Fact) {
	if strings.ContainsAny(sentence, "\"“«'‘`") {
		sentence = quotation().ReplaceAllString(sentence, " "+quoted)
	}
	clauses := clausesOf(sentence)
	whole := normalise(strings.Join(clauses, ", "))
	if frame.MatchString(whole) || strings.ContainsAny(sentence, "{}=") {
		return nil
	}
	question := strings.HasSuffix(strings.TrimRight(sentence, "!) "), "?")
	// In "What should I cook, I am vegan?" the question is over before its mark.
	askedFirst := isPlainQuestion(sentence, clauses[0])
	if unreal.MatchString(whole) && !askedFirst {
		return nil
	}
	for i, clause := range clauses {
		plain := normalise(trimmed(clause))
		if (i == 0 && askedFirst) || (question && !askedFirst && i == len(clauses)-1) {
			if fact, ok := mentionIn(clause); ok && !conditional.MatchString(plain) && !strings.Contains(clause, quoted) {
				found = append(found, fact)
			}
			continue
		}
		// What follows from a fact is no part of it.
		if at := consequence().FindStringIndex(clause); at != nil && (passing.MatchString(plain) || strings.Contains(clause, quoted)) {
			clause = clause[:at[0]]
			plain = normalise(trimmed(clause))
		}
		if fact, ok := statementOf(trimmed(clause), plain, whole); ok && !isFleeting(plain) && !strings.Contains(clause, quoted) {
			found = append(found, fact)
		} else if (introduces.MatchString(plain) && !aboutSelf.MatchString(plain) && !strings.Contains(sentence, clause+", but ")) || unreal.MatchString(plain) {
			break
		}
	}
	if len(found) > 0 && (isNotMeant(sentence) || dictation.MatchString(normalise(sentence)) || strings.HasPrefix(strings.ToLower(sentence), "oh sure")) {
		return nil
	}
	return found
}

// isPlainQuestion reports whether a clause asks something that the rest of its sentence is no part of.
func isPlainQuestion(sentence, clause string) bool {
	plain := normalise(clause)
	return asking.MatchString(plain) && !conditional.MatchString(plain) && !introduces.MatchString(plain) &&
		!strings.Contains(sentence, clause+" and ") && !strings.Contains(sentence, clause+":")
}

var (
	consequence = compile(`(?i),? (?:so|and (?:the|it|now|today)|but|which) `)
	// setting matches words before a subject that say when, or after what.
	setting = compile(`^(?:after [^,]{1,40}?|(?:last|this) (?:year|month|spring|summer|autumn|fall|winter)|(?:\S+ ){1,3}ago|(?:back )?in \d{4}|these days|nowadays|at (?:work|home)|in our house|in the end|by (?:trade|day|profession)|(?:ever )?since \w+|being [^,]{1,30},|every \w+|most \w+s|(?:before [^,]{1,40}, )?know that|at \d\d|as of \S+(?: \S+)?),? ((?:i|we|my|our) )`)
	// unspoken matches the start of a clause whose "I" or "I am" is left out, as it is in chat.
	unspoken = compile(`^(?:((?:took up|left|went|came out|bought|sold|joined|passed my|qualified|closed on|traded|made up my|never (?:got|had|been)|have not \w+ed|cannot (?:swim|drive|eat|have)|switched|moved|graduated|became an?|got promoted|inherited|have not \w+en|did my|had my|love an?|never learn\w+|(?:live|lived|worked|been) (?:on|near|for)|speak|drive an?|own an?|prefer|run an?|teach|got an?|have (?:two|three|four)|grew up|quit|work (?:as|at|in|from)|live (?:in|with|alone)|hate|decided|went (?:vegan|vegetarian)|turned \d+|adopted|do not (?:eat|drink|drive)) )|` +
		`((?:allergic to|(?:huge|big) into|raising|living (?:with|aboard)|(?:` + traits + `|` + diets + `) (?:so|since|with (?:\w+ )?kids)|long-?time \w+|(?:\w+[- ]){1,2}year \w+ student|proud \w+ of|married|deaf|originally from|native \w+ speaker|fluent in|\d\d[- ]years?[- ]old)\b))`)
	// acquaintance matches a clause that gives the name of someone close, by its capital.
	acquaintance = compile(`(?:^|\b(?:for|with|to|about|and|from) )((?i:my|our) (?:\pL+ )?(?i:` + relatives + `|` + animals + `|` + colleagues + `)(?: is|,)? \p{Lu}\p{Ll}+\b)`)
	// apposition matches the same with the name first.
	apposition = compile(`^(\p{Lu}\p{Ll}+(?:, | \()(?:my|our) (?:\pL+ )?(?:` + relatives + `|` + animals + `)\)?)(?:,|\B )`)
	// ailment matches a condition that the speaker calls their own.
	ailment = compile(`(?i)\b(my (?:\w+ )?` + conditions + `)(?:$|[,.?]| (?:is|and|in|so|has|means|makes|flares)\b)`)
	// ownName matches a clause that is the speaker's name, by its capital.
	ownName = compile(`^(?:(?i:i['’]?m|i am) (\p{Lu}\p{Ll}+)(?: \p{Lu}\p{Ll}+)?(?:$|,| and | from | btw| by the way)|(\p{Lu}\p{Ll}+) here(?:$|,))`)
	// notNames are what else stands there.
	notNames = setOf(`same new not nothing nobody still back right over stuck help look click stop start wait hot cold sorry done fine here ready batman spartacus groot god lost`)
)

// statementOf reads one clause, given as written and normalised, of a normalised sentence.
func statementOf(clause, plain, sentence string) (Fact, bool) {
	if at := setting().FindStringSubmatchIndex(plain); at != nil {
		plain = plain[at[2]:]
	}
	readings := []string{plain}
	if match := unspoken().FindStringSubmatch(plain); match != nil && match[1] != "" {
		readings = append(readings, "i "+plain)
	} else if match != nil {
		readings = append(readings, "i am "+plain, "i am a "+plain)
	}
	for _, reading := range readings {
		if fact, ok := recognise(reading); ok {
			fact.Content = clause
			return fact, true
		}
	}
	if match := ownName().FindStringSubmatch(clause); match != nil && !notNames[strings.ToLower(match[1]+match[2])] {
		return Fact{Kind: KindFact, Attribute: "name", Content: trimmed(strings.TrimSuffix(strings.TrimSuffix(match[0], " and "), " from "))}, true
	}
	for _, reading := range readings {
		if fact, ok := firstMatch(constructions, reading); ok && !trouble.MatchString(sentence) && !pointing.MatchString(reading) {
			fact.Content = clause
			return fact, true
		}
	}
	return mentionIn(clause)
}

// mentionIn finds what a clause takes for granted: "My sister Ana is late" tells only that there is one.
func mentionIn(clause string) (Fact, bool) {
	for _, mention := range []pattern{acquaintance, apposition, ailment} {
		if match := mention().FindStringSubmatch(clause); match != nil {
			return Fact{Kind: KindFact, Content: match[1]}, true
		}
	}
	return Fact{}, false
}

func recognise(clause string) (Fact, bool) { return firstMatch(rules, clause) }

// attributeOf drops what does not tell one object from another, so that "I no longer like tea" meets "I like tea".
func attributeOf(phrase string) string {
	var words []string
	for word := range text.Words(phrase) {
		if len(words) < 8 && !text.IsStopword(word.Folded) && !afterthoughts[word.Folded] {
			words = append(words, word.Folded)
		}
	}
	return strings.Join(words, " ")
}

var afterthoughts = setOf(`anymore longer lot nowadays days though btw lol`)

var (
	thirdPerson = compile(`^(?:the )?user(?:('s)| (is|has|does|was|\w+?)s?) `)
	firstPerson = map[string]string{"is": "am", "has": "have", "does": "do"}
)

// Describe gives the kind and attribute of text that is to be stored in any case. It may speak of "the user".
func Describe(content string) Fact {
	fact := Fact{Kind: KindFact}
	// One that says two things gives the value of neither alone.
	if len(content) <= maxFactBytes && len(Sentences(content)) == 1 && len(clausesOf(content)) == 1 {
		plain := normalise(trimmed(clausesOf(content)[0]))
		if match := thirdPerson().FindStringSubmatch(plain); match != nil {
			verb, irregular := firstPerson[match[2]]
			if !irregular {
				verb = match[2]
			}
			if plain = plain[len(match[0]):]; match[1] != "" {
				plain = "my " + plain
			} else {
				plain = "i " + verb + " " + plain
			}
		}
		if known, ok := recognise(plain); ok {
			fact = known
		}
	}
	fact.Content = content
	return fact
}
