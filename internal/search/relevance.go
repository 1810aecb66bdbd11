package search

import (
	"math"
	"regexp"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	conversationSaturation = 8
	// borrowReach is how many messages on each side lend their words.
	borrowReach = 2

	// answersLengthBias is for a question that wants the assistant's messages, which are long.
	answersLengthBias = 0.3
	// fileFloor is the least that a word counts in a file, which may be as long as a thousand messages.
	fileFloor = 0.5

	conversationShare = 0.1
	periodFloor       = 0.1
	periodBoost       = 2

	togetherBoost     = 1.4
	firstSpeakerBoost = 2
	otherSpeakerBoost = 1.5
	whenBoost         = 1.6
	roleBoost         = 1.5
	assistantBoost    = 2.5
	// openingBoost is for a conversation's first message, which tends to say what it is about.
	openingBoost   = 1.5
	abandonedShare = 0.5
	pinBoost       = 1.3
)

// shareFor is how much of its words a message lends to one near it: an answer seldom repeats its question.
func (e *evidence) shareFor(borrower chat.Ref) float32 {
	distance := borrower - e.ref
	if distance == 1 && e.asks {
		return 0.45
	}
	return [2*borrowReach + 1]float32{0.1, 0.3, 1, 0.2, 0.3}[distance+borrowReach]
}

// Explanation is the parts of a recall score. The first three add up, and the rest multiply the sum.
type Explanation struct {
	Words        float64 `json:"words"`
	Conversation float64 `json:"conversation"`
	InPeriod     float64 `json:"in_period"`

	Period   float64 `json:"period"`
	Together float64 `json:"together"`
	Speaker  float64 `json:"speaker"`
	When     float64 `json:"when"`
	Role     float64 `json:"role"`
	Standing float64 `json:"standing"`

	*Fusion
}

func (e *Explanation) total() float64 {
	return (e.Words + e.Conversation + e.InPeriod) * e.Period * e.Together * e.Speaker * e.When * e.Role * e.Standing
}

// lead is a document that may answer a question, as the index alone scores it.
type lead struct {
	ref                        chat.Ref
	seconds                    int64
	words, conversation, score float64
}

// leads scores the documents of a dossier and the messages around them. The
// best has 1 for its words, and coverage says how much of the question that is.
func (d *dossier) leads(admits func(docInfo) bool) (leads []lead, coverage float64) {
	rarity, whole := make([]float64, len(d.holders)), 0.0
	for c, holders := range d.holders {
		rarity[c] = math.Log(1 + (float64(d.docs)-holders+0.5)/(holders+0.5))
		whole += rarity[c]
	}
	d.allowForLength()
	var bestWords, bestConversation float64
	leads = make([]lead, 0, d.reach())
	for rest := d.found; len(rest) > 0; {
		group := rest[:sameConversation(rest)]
		rest = rest[len(group):]
		before, around := len(leads), 0.0
		if leads = appendLeads(leads, group, rarity, admits); len(leads) > before && group[0].ref.Kind() == chat.KindMessage {
			around = relevance(rarity, group, func(*evidence) float32 { return 1 }, conversationSaturation)
			bestConversation = max(bestConversation, around)
		}
		for i := before; i < len(leads); i++ {
			leads[i].conversation, bestWords = around, max(bestWords, leads[i].words)
		}
	}
	if bestWords == 0 {
		bestWords, bestConversation, whole = 1, max(bestConversation, 1), 1
	}
	for i := range leads {
		l := &leads[i]
		if l.words /= bestWords; l.ref.Kind() == chat.KindMessage {
			l.conversation *= conversationShare / max(bestConversation, math.SmallestNonzeroFloat32)
		} else {
			l.conversation = conversationShare * l.words // It has no surroundings to be judged by.
		}
		explanation := d.explain(l, l.seconds)
		l.score = explanation.total()
	}
	return leads, bestWords / whole
}

// reach is about how many leads there will be.
func (d *dossier) reach() (n int) {
	var previous chat.Ref
	for i := range d.found {
		n, previous = n+int(min(uint64(d.found[i].ref-previous), 2*borrowReach+1)), d.found[i].ref
	}
	return n
}

func (d *dossier) allowForLength() {
	mean := max(1, float32(d.words)/float32(max(d.docs, 1)))
	bias := float32(lengthBias)
	if d.asksOfAssistant || d.asksForRecap {
		bias = answersLengthBias
	}
	for _, e := range d.found {
		for c, count := range e.counts {
			if e.counts[c] /= 1 - bias + bias*float32(e.words)/mean; e.ref.Kind() == chat.KindAttachment {
				e.counts[c] = max(e.counts[c], fileFloor*min(count, 1))
			}
		}
	}
}

// sameConversation counts the first documents that are messages of one conversation. Any other document stands alone.
func sameConversation(found []evidence) (n int) {
	first := found[0].ref
	for n = 1; n < len(found) && first.Kind() == chat.KindMessage && found[n].ref.At(0) == first.At(0); {
		n++
	}
	return n
}

// relevance is BM25 over some documents' counts, each taken at a share.
func relevance(rarity []float64, docs []evidence, share func(*evidence) float32, saturation float64) (sum float64) {
	var buffer [maxConcepts]float32
	counts := buffer[:len(rarity)]
	for i := range docs {
		part := share(&docs[i])
		for c, count := range docs[i].counts {
			counts[c] += part * count
		}
	}
	for c, count := range counts {
		if count > 0 {
			sum += rarity[c] * float64(count) / (float64(count) + saturation)
		}
	}
	return sum
}

// appendLeads adds a conversation's documents, and the places within reach of them, where there may be no message.
func appendLeads(leads []lead, group []evidence, rarity []float64, admits func(docInfo) bool) []lead {
	first, last, reach := group[0].ref, group[0].ref, chat.Ref(0)
	if first.Kind() == chat.KindMessage {
		first, last, reach = first.At(1), first.At(chat.MaxSeq), borrowReach
	}
	from, to := 0, 0
	for _, e := range group {
		for ref := max(first, e.ref-reach); ref <= min(last, e.ref+reach); ref++ {
			for group[from].ref < ref-reach {
				from++
			}
			for to < len(group) && group[to].ref <= ref+reach {
				to++
			}
			info := docInfo{ref: ref, seconds: e.seconds}
			if own := slices.IndexFunc(group[from:to], func(e evidence) bool { return e.ref == ref }); own >= 0 {
				info = group[from+own].docInfo
			}
			if first = ref + 1; admits(info) {
				words := relevance(rarity, group[from:to], func(lender *evidence) float32 { return lender.shareFor(ref) }, saturation)
				leads = append(leads, lead{ref: ref, seconds: info.seconds, words: words})
			}
		}
	}
	return leads
}

// explain gives the parts of a score that need no row.
func (q *question) explain(l *lead, seconds int64) Explanation {
	fit := q.period.fit(seconds)
	return Explanation{
		Words: l.words, Conversation: l.conversation, InPeriod: periodFloor * fit,
		Period: 1 + periodBoost*fit, Together: 1, Speaker: 1, When: 1, Role: 1, Standing: 1,
	}
}

var timeExpression = regexp.MustCompile(`(?i)\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this|past) (?:night|week|weekend|month|year|summer|winter|spring|fall|autumn)|` +
	`(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|september|october|november|december|(?:19|20)\d\d|(?:year|month|week)s)\b`)

// weigh adds the parts of a score that a document's row decides.
func (q *question) weigh(e *Explanation, d *document, together bool) {
	if together {
		e.Together = togetherBoost
	}
	if q.asksWhen && timeExpression.MatchString(d.text[:min(len(d.text), 4<<10)]) {
		e.When = whenBoost
	}
	// What was saved on purpose ranks with the user's own words.
	speaker, role := "", chat.RoleUser
	switch {
	case d.message != nil:
		speaker, role = d.message.Body.Author(), d.message.Body.Role()
		if d.ref.Seq() == 1 {
			e.Standing = openingBoost
		}
		if d.abandoned {
			e.Standing *= abandonedShare
		}
	case d.entry != nil:
		if speaker, e.Standing = d.entry.Subject, (0.8+0.4*d.entry.Importance)*(0.9+0.1*d.entry.Strength); d.entry.Pinned {
			e.Standing *= pinBoost
		}
	}
	if place := slices.Index(q.speakers, speaker); place == 0 {
		e.Speaker = firstSpeakerBoost
	} else if place > 0 {
		e.Speaker = otherSpeakerBoost
	}
	switch {
	case q.asksOfAssistant && role == chat.RoleAssistant:
		e.Role = assistantBoost
	case !q.asksOfAssistant && role == chat.RoleUser, q.asksForRecap && role == chat.RoleAssistant:
		e.Role = roleBoost
	}
}
