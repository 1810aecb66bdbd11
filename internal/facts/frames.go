package facts

// The patterns in this file match normalised text.

var (
	editing = anyOf(`translat\w+ proofread\w* proof-read rewrite re-write rephrase reword paraphrase shorten polish summari[sz]e edit correct fix check
		improve mark grade continue finish convert turn put make tidy simplify critique analy[sz]e classify parse`)
	writing = anyOf(`sentences? text paragraphs? bio essay lines? passage email letter message post draft caption phrases? lyrics poem story quote review grammar
		spelling wording statement intro introduction profile summary homework exercise dialogue script verse monologue speech`)
	languages = anyOf(`english spanish french german italian portuguese dutch russian polish ukrainian czech swedish norwegian danish finnish greek turkish
		arabic hebrew persian farsi hindi urdu bengali punjabi tamil telugu chinese mandarin cantonese japanese korean thai vietnamese indonesian malay tagalog
		swahili welsh irish latin hungarian romanian catalan`)

	// pointsAtText matches a message that hands over text, before or after it, to be worked on.
	pointsAtText = compile(`\b` + editing + `\b[^.!?\n]{0,20}\b(?:the above|(?:this|that|these|those|the following|the|above) (?:\S+ )?` + writing + `)\b|` +
		`\b(?:translate|proofread|rephrase|reword|paraphrase) (?:this|that|it|these|those|to|into)\b|(?:->|→|=>) *(?:in )?` + languages +
		`|\b(?:this|that|these|those|it) (?:in|into|to) ` + languages + `|\bis (?:this|that) (?:\S+ )?(?:grammatical|grammatically|correct english|natural)|` +
		`(?:^|\s)\*[^*\n]{3,80}\*(?:\s|$)|\bin character\b|\brole[- ]?play|\(ooc|\bjk\b|just kidding|\s/s\b|^(?:chapter|scene|act) \w+\b|^dear\b|\bcontinue from\b`)

	// frame matches a sentence after which a message is no longer in earnest, or no longer the speaker's.
	frame = compile(`\b` + anyOf(`pretend\w* imagine imagining suppose supposing hypothetical\w* let_us_(?:say|play|assume) what_if thought_experiment assume assuming
		for_the_sake_of in_(?:another|a_past|a_parallel|my_next|an_alternate)_\w+ act_as you_be you_(?:are|play)_(?:a|an|my|the) i_will_(?:play|be_the) (?:our|this|the)_(?:game|scene|campaign|scenario)
		my_(?:character|protagonist|villain|narrator|oc) (?:novel|story|poem|song|screenplay|script|fanfic)_(?:idea|opening|begins|starts) in_(?:my|the|this)_(?:novel|story|dream|game|fantasy)
		(?:test|sample|dummy|fake|example|mock)_(?:data|input|text|sentences?|users?|profiles?|personas?) monologue lyrics persona point_of_view pov word_problem riddle dreamt dreamed d&d dnd
		write_(?:me_)?(?:a|an)_(?:\w+_){0,2}(?:story|poem|song|diary|scene|monologue|dialogue|haiku|rap) greetings`) + `\b|^(?:say|for example|e\.g|example)\b`)
	// introduces matches the start of a clause or a line that hands over to someone else's words, or to text to work on.
	introduces = compile(`\b(?:` + anyOf(`said says saying told tells wrote writes claims? claimed insists? insisted reads goes posted tweeted texted emailed replied
		commented thinks believes assumes assumed was_like is_like \w+'s_like according_to quote quoting`) + `|` + editing + `|` + writing + `|(?:to|into|in) ` + languages + `)\b`)
	// aboutSelf matches the introductions after which the speaker goes on in their own voice.
	aboutSelf = compile(`\b(?:about (?:me|myself|us)|context|background|fyi|update|news|decision|decided|final call|outcome|for the record|like i said|as i said)\b`)

	// unreal matches a sentence that asks, supposes, doubts or mocks from its first words.
	unreal = compile(`^(?:` + anyOf(`if when unless had were should would could maybe perhaps someday one_day ideally in_theory sure yeah_right as_if
		i_wish i_hope i_wonder i_doubt i_guess i_might i_may i_could what who whom whose which where why how do does did am is are was can will have has shall`) + `)\b|\bif i (?:were|was|had|lived|won)\b`)

	// passing matches a clause that is about this moment.
	passing = compile(`\b` + anyOf(`today tonight tomorrow yesterday right_now atm rn at_the_moment for_now this_(?:morning|afternoon|evening|week|weekend|time|once|one|minute)
		last_night in_(?:\w+|a_few)_(?:minutes|mins|hours) for_the_next for_(?:a_(?:sec|second|minute|bit|while|moment)|the_(?:day|night|weekend|week)|lunch|dinner|this|that) in_the_mood so_far
		until_(?:mon|tue|wed|thu|fri|sat|sun)\w+ temporarily for_once maybe probably i_guess i_think not_sure`) + `\b`)
)

// opensFrame reports whether what follows a sentence must not be believed.
func opensFrame(sentence string) bool {
	if frame.MatchString(sentence) {
		return true
	}
	for i, r := range sentence {
		if r == ':' && (i+1 == len(sentence) || sentence[i+1] == ' ') {
			// A line that ends on a colon introduces something, whatever its words.
			return (i+1 == len(sentence) || introduces.MatchString(sentence[:i])) && !aboutSelf.MatchString(sentence[:i])
		}
	}
	return false
}
