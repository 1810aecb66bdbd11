package facts

import (
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
)

var (
	// borrowed matches text that is not the speaker's own: code blocks, lines quoted with ">", and what a prompt recalled.
	borrowed = compile("(?s)```.*?(?:```|$)|(?m:^[ \t]*>[^\n]*)|<recalled>.*?(?:</recalled>|$)|<memory>.*?(?:</memory>|$)|<summary>.*?</summary>|\"\"\".*?(?:\"\"\"|$)")
	// quotation matches three words or more in quotation marks. Fewer are a name.
	quotation     = compile(`"[^"\s]+\s+[^"\s]+\s[^"]+"|“[^”\s]+\s+[^”\s]+\s[^”]+”|«[^»]+»|(?:^|\s)['‘](?i:i|my|we|our)\b(?:[^'’]|['’]\pL)+['’]|` + "`[^`\\s]+\\s+[^`\\s]+\\s[^`]+`")
	sentenceBreak = compile(`[.!?]+["”’)]*\s+|[。！？]`)
	abbreviation  = compile(`(?i)(?:^|[\s(])(?:mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|no|approx|e\.g|i\.e|(?:\pL\.)*\pL)\.\s+$`)
	// resumes matches what starts a new sentence even after an abbreviation.
	resumes = compile(`^(?:I|My|We|Our|Please|Remember|Forget|What|How|Can)\b`)
)

// quoted stands for a quotation.
const quoted = "\ufffc"

func ownWords(message string) string {
	if !strings.ContainsAny(message, "`><\"") {
		return message
	}
	return borrowed().ReplaceAllString(message, "\n")
}

// Sentences splits text at the ends of lines and sentences, but not inside quotation marks or after an abbreviation.
func Sentences(text string) (found []string) {
	add := func(sentence string) {
		if sentence = strings.TrimSpace(sentence); sentence != "" {
			found = append(found, sentence)
		}
	}
	for line := range strings.Lines(text) {
		start, scanned, quotes := 0, 0, 0
		for _, gap := range sentenceBreak().FindAllStringIndex(line, -1) {
			end := gap[1]
			piece := line[scanned:end]
			scanned, quotes = end, quotes+strings.Count(piece, `"`)+strings.Count(piece, "“")+strings.Count(piece, "”")
			if quotes%2 == 0 && (!abbreviation.MatchString(piece[max(0, len(piece)-16):]) || resumes.MatchString(chat.Truncate(line[end:], 12))) {
				add(line[start:end])
				start = end
			}
		}
		add(line[start:])
	}
	return found
}

var spelledOut = map[string]string{
	"i'm": "i am", "im": "i am", "i've": "i have", "ive": "i have", "i'd": "i would", "i'll": "i will",
	"we're": "we are", "we've": "we have", "weve": "we have", "we'd": "we would", "we'll": "we will", "you're": "you are", "let's": "let us", "lets": "let us",
	"don't": "do not", "dont": "do not", "doesn't": "does not", "doesnt": "does not", "didn't": "did not", "didnt": "did not",
	"can't": "cannot", "cant": "cannot", "won't": "will not", "isn't": "is not", "aren't": "are not", "haven't": "have not", "havent": "have not",
	"it's": "it is", "that's": "that is", "there's": "there is", "mine's": "mine is", "hasn't": "has not", "what's": "what is", "whats": "what is", "here's": "here is", "name's": "name is", "home's": "home is", "he's": "he is", "she's": "she is", "who's": "who is", "birthday's": "birthday is", "anniversary's": "anniversary is",
	"favourite": "favorite", "fav": "favorite", "fave": "favorite", "colour": "color", "pls": "please", "plz": "please", "u": "you", "yrs": "years",
}

// padding are words that change nothing about whether a statement lasts.
var padding = setOf(`really actually also absolutely truly totally honestly genuinely definitely still just simply personally basically officially
	finally recently already kinda sorta quite very pretty strongly much both all completely fully seriously super`)

// normalise gives the form that rules match: lower case, contractions spelled out, and no padding.
func normalise(text string) string {
	var plain strings.Builder
	plain.Grow(len(text) + 8)
	for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(text, "’", "'"))) {
		end := len(word)
		for end > 0 && word[end-1] < 'a' && strings.IndexByte(",.!?;:", word[end-1]) >= 0 {
			end--
		}
		if full, ok := spelledOut[word[:end]]; ok {
			word = full + word[end:]
		}
		if padding[word] {
			continue
		}
		if plain.Len() > 0 {
			plain.WriteByte(' ')
		}
		plain.WriteString(word)
	}
	return plain.String()
}

var (
	// seam matches where another clause starts. Its first group is what starts it, and its second a verb that shares the subject before.
	seam = compile(`(?i)(?:\s*[,;:—–(]\s*(?:(?:and|but|so|plus|though|because|since)\s+)?|\s+-+\s+|\s+(?:and|but|so|because|since|though|although|cause|as|plus)\s+)` +
		`(?:(` + anyOf(`i i['’]\w+ im ive my we we['’]\w+ our what\S* how which where when why can could would should do does is are any please pls
		(?:everyone|people|friends)_calls?_me give tell help write draft suggest recommend need want don['’]?t keep make show explain let['’]?s if leave skip no_need will who never always anything`) + `)\b|(` +
		anyOf(`live work have love hate like prefer speak use drive own go_by am`) + `)\s)`)
	// leadIn matches words with which people start a sentence, and which belong to no clause.
	leadIn = compile(`(?i)^(?:[-*•]\s+|\d+[.)]\s+|@\w+[\s,:]+)?(?:` + anyOf(`hey(?:_there|_all|_everyone|_guys)? hi(?:_there|_all|_everyone)? hello ok(?:ay)?(?:_team)? oh so and also but now
		well yeah yes yep no nope right alright anyway btw by_the_way fyi thanks thank_you sorry ugh god man hiya heya yo omg unrelated um hmm lol haha actually honestly personally tbh plus since because
		for_(?:some_)?(?:context|background|reference|the_record) (?:some_|quick_|a_bit_of_)?(?:context|background) just_so_you_know heads_up quick_update update
		(?:just_)?(?:to_be_clear|so_you_know) in_case_it_(?:helps|matters) (?:side|quick)_note one_more_thing fun_fact good_news big_news news ps`) + `[\s,:!—–-]+)*`)
)

// clausesOf splits a sentence where a new subject, a question or a request starts.
func clausesOf(sentence string) (clauses []string) {
	// held is the start of the clause that rest goes on with.
	rest, held := sentence[len(leadIn().FindString(sentence)):], ""
	for {
		at := seam().FindStringSubmatchIndex(rest)
		if at == nil {
			return append(clauses, held+rest)
		}
		clause, next := held+rest[:at[0]], max(at[2], at[4])
		switch plain := normalise(clause); {
		case preface.MatchString(plain), isApposed(clause, rest[at[0]:]), strings.HasPrefix(strings.ToLower(rest[at[0]:]), " since i was"), at[2] < 0 && !sharesSubject(plain, rest[at[0]:at[4]]):
			end := next + strings.IndexAny(rest[next:]+" ", " \t")
			held, rest = held+rest[:end], rest[end:]
		case at[2] < 0:
			clauses, held, rest = append(clauses, clause), "I ", rest[next:]
		default:
			clauses, held, rest = append(clauses, clause), "", rest[next:]
		}
	}
}

// preface matches what belongs to the clause after it.
var preface = compile(`^(?:from now on|going forward|in (?:the )?future|from here on|by default)$`)

// apposed matches the ", my dog," of "Rex, my dog, is ill".
var apposed = compile(`^(?:, | \()(?:my|our) (?:\pL+ )?\pL+[,)] `)

func isApposed(before, after string) bool {
	return !strings.Contains(before, " ") && apposed.MatchString(after)
}

// sharesSubject tells "I live in Lyon and like tea" from "I read a lot, like novels".
func sharesSubject(before, link string) bool {
	_, isFact := recognise(before)
	return isFact && strings.HasPrefix(before, "i ") && (strings.Contains(link, "and") || strings.Contains(link, "but"))
}
