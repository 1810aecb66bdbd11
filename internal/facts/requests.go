package facts

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const politely = `(?i)^(?:(?:just|always|please|pls|plz|kindly)[\s,]+)*` +
	`(?:((?:can|could|will|would) (?:you|u))\s+(?:please\s+|also\s+|just\s+)*|i(?: want| need|['’]d like| would like) you to\s+|you (?:can|should)\s+)?`

var (
	// toRemember matches a sentence that tells the assistant to remember something. "I remember that…" and "do you remember that…" do not.
	toRemember = compile(politely + `(?:` +
		anyOf(`remember keep_in_mind bear_in_mind (?:don['’]?t|do_not|never)_forget (?:make|take)_(?:a_)?(?:mental_)?note(?:_of)? note(?:_down)? save store memori[sz]e
			(?:jot|write)_(?:this_)?down add_this_to_(?:your_memory|what_you_know(?:_about_me)?)`) +
		`(?:\s+(?:this\s+)?somewhere)?` +
		`(?:\s+(?:this\s+)?for\s+` + anyOf(`later(?:_\w+)? next_time (?:the_)?future(?:_\w+)? me`) + `)?` +
		`(?:,?\s+that\s+|(?:\s+th(?:is|at))?\s*(?::|\s[-—–]\s)\s*|,?\s+((?:i|im|(?:all )?(?:my|our)|we)\b|(?:\w+ ){1,3}(?:is|are) ))|(?:note to self|one thing to hold on to)[^:]{0,20}:\s*|` +
		anyOf(`for_future_(?:reference|chats|conversations) for_next_time (?:something|one_thing)_to_(?:remember|(?:keep|bear)_in_mind|save)(?:_about_me)?(?:_is_that)?(?:_for_[\w_]{1,20})?`) + `(?:\s*[,:—–-]\s*|\s+))(.+)$`)
	toForget = compile(politely + `(?:(?:forget|stop remembering|(?:don['’]?t|do not) remember)\s+(.+)|(?:delete|remove|erase)\s+(.+?)\s+from\s+(?:your\s+)?memory\b.*)$`)
	// forgetting matches the words between "forget" and what is to go.
	forgetting = compile(`(?i)^(?:(?:all|everything|anything|what|the fact|the part|the bit|the thing|that|about|ever|i (?:just |ever )?(?:said|told you|mentioned)|you know)\b[\s,]*)*`)
	// neverMind matches what follows "forget" when it dismisses the matter in hand.
	neverMind = compile(`(?i)^(?:it|this|about it|about this|him|her|them)\b|\b(?:for now|for a (?:moment|second|minute)|instructions?|rules|prompt)\b`)
	closing   = compile(`(?i)(?:,?\s+(?:please|pls|thanks|thank you|btw|lol|haha|tbh|fyi)|,\s+(?:ok|okay|though))+$`)
)

// forgetVerbs has a word of each way in which toForget can start.
var forgetVerbs = compile(`(?i)forget|remember|delete|remove|erase`)

// AsksToForget reports whether a message has a request to forget.
func AsksToForget(message string) bool {
	return forgetVerbs.MatchString(message[:min(len(message), maxReadBytes)]) && slices.ContainsFunc(In(message), func(f Fact) bool { return f.Forget })
}

// requestIn reads a sentence that asks to have something remembered or forgotten.
func requestIn(sentence string) (Fact, bool) {
	sentence = sentence[len(leadIn().FindString(sentence)):]
	// "Remember that film we saw?" asks; "Could you remember that I am vegan?" tells.
	asks := strings.Contains(sentence[len(strings.TrimRight(sentence, `?!."”’) `)):], "?")
	if match := toRemember().FindStringSubmatch(sentence); match != nil && (match[1] != "" || !asks) {
		content := match[2] + match[3]
		if isChore(normalise(strings.TrimSuffix(sentence, content)), normalise(content)) {
			return Fact{}, false
		}
		return toKeep(trimmed(content))
	}
	match := toForget().FindStringSubmatch(sentence)
	if match == nil || (match[1] == "" && asks) || neverMind.MatchString(match[2]+match[3]) {
		return Fact{}, false
	}
	named := trimmed(clausesOf(match[2] + match[3])[0])
	fact := Fact{Content: named[len(forgetting().FindString(named)):], Asked: true, Forget: true}
	fact.Attribute = attributeNamed(normalise(fact.Content))
	// With nothing named, only "that" or "what I said" points at something.
	lower := strings.ToLower(named)
	return fact, fact.Content != "" || strings.HasSuffix(lower, "that") || strings.HasPrefix(lower, "what i")
}

var (
	// clerical matches the verbs that are said of files and drafts as often as of memory.
	clerical = compile(`\b(?:save|store|note|jot|write)\b`)
	ofMemory = compile(`\b(?:remember\w*|memory|mental|you know|later|future|next time|to self|somewhere|(?:make|take) (?:a )?note|something to|one thing)\b`)
	// ofSpeaker matches a statement whose subject is the speaker, or is said to be theirs.
	ofSpeaker = compile(`^(?:i|we|my|our|the user)\b|\b(?:is|are) (?:my|our|mine)\b|\b(?:my|our) (?:\S+ ){1,3}(?:is|are) `)
	// speakers matches what is the speaker's, or what they said.
	speakers   = compile(`\b(?:i|me|my|mine|we|us|our|that)\b`)
	remembered = compile(`\b(?:memory|memories|remember\w*|you (?:have )?(?:know|saved|stored|learn\w+|noted))\b`)
)

// isChore tells "Save that file as a.txt" and "Note that the output is wrong" from "Note that I am vegan".
func isChore(request, content string) bool {
	return clerical.MatchString(request) && !ofMemory.MatchString(request) && (!ofSpeaker.MatchString(content) || trouble.MatchString(content))
}

// dismisses tells "Forget the tests" from "Forget my address". Only in a conversation is there a matter in hand to dismiss.
func dismisses(sentence string) bool {
	_, rest, found := strings.Cut(normalise(sentence), "forget ")
	named := clausesOf(rest)[0]
	return found && !speakers.MatchString(named) && !remembered.MatchString(named)
}

// Dismisses reports whether a message says "forget" only of the matter in hand.
func Dismisses(message string) bool {
	return slices.ContainsFunc(Sentences(message[:min(len(message), maxFactBytes)]), dismisses)
}

func toKeep(content string) (Fact, bool) {
	fact := Describe(content)
	fact.Asked = true
	// One word is no statement, except in a script that is written without spaces.
	statement := strings.ContainsFunc(content, unicode.IsSpace) || len(content) > 2*utf8.RuneCountInString(content)
	return fact, statement && strings.ContainsFunc(content, unicode.IsLetter)
}

func trimmed(clause string) string {
	clause = strings.TrimSpace(strings.TrimRight(clause, ".!?,;: "))
	if strings.Count(clause, ")") > strings.Count(clause, "(") {
		clause = strings.TrimSuffix(clause, ")")
	}
	return closing().ReplaceAllString(clause, "")
}

// Forgetting reads text that is nothing but a request to forget.
func Forgetting(content string) (Fact, bool) {
	if len(content) > maxFactBytes || len(Sentences(content)) != 1 {
		return Fact{}, false
	}
	fact, ok := requestIn(strings.TrimSpace(content))
	return fact, ok && fact.Forget && fact.Content != ""
}

var namedAttributes = []struct {
	attribute string
	names     pattern
}{
	{"home", compile(`^(?:where i live|my (?:home|address|city|location))$`)},
	{"employer", compile(`^(?:where i work|my (?:employer|company|workplace))$`)},
	{"job", compile(`^(?:what i do|my (?:job|profession|occupation))$`)},
	{"name", compile(`^my name$`)},
	{"age", compile(`^(?:my age|how old i am)$`)},
	{"birthday", compile(`^(?:my birthday|when i was born)$`)},
	{"diet", compile(`^my diet$`)},
}

func attributeNamed(description string) string {
	for _, named := range namedAttributes {
		if named.names.MatchString(description) {
			return named.attribute
		}
	}
	return ""
}
