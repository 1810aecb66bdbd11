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
		`(?:^|\s)\*[^*\n]{3,80}\*(?:\s|$)|\bin character\b|\brole[- ]?play|\(ooc|\bjk\b|just kidding|\s/s\b|^(?:chapter|scene|act) \w+\b|^dear (?:diary|sir|madam|hiring|mr|ms)|\bcontinue from\b`)

	// disowned matches a message that says, anywhere, that its statements are an exercise, a game or someone else's.
	disowned = compile(`\b` + anyOf(`textbook worksheet workbook flash_?cards? duolingo phrasebook exercise_\d+ (?:past|present|future|perfect)_(?:tense|simple|continuous) passive_voice reported_speech
		(?:first|second|third)[-_]person the_(?:verbs?|nouns?|adjectives?|subjects?|pronouns?|words|syllables|mistakes?|typos?) sentences (?:this|that|example|sample|practice)_sentence grammar grammatical\w* punctuat\w+ sentiment
		verses? chorus rhymes? lyrics? limerick stanza affirmations? slogan catchphrase punchline (?:this|that|my|old)_joke joke(?::|_i) meme tongue_twister mnemonic in_the_(?:style|voice)_of (?:first|opening|last|famous)_lines?
		(?:logic|maths?|word|physics|probability)_(?:puzzle|problem|question) brain_?teaser riddle quiz_question charades twenty_questions guess_(?:who|what_i) who_am_i two_truths
		improv mystery_(?:night|party|game) (?:new|a|this|our)_game game_time (?:sales|this)_drill scenario (?:worst|best)_case picture_(?:it|this) case_study vignette fiction\w* fanfic npc backstory character_sheet dating_profile
		made-up made_(?:it|this|that)_up making_(?:this|that|it)_up (?:not|isn't|none_of_(?:that|this|it)(?:'s|_is))_(?:true|real) a_lie lying kidding sarcas\w+ just_testing narrator (?:the|this|an)_ad in_my_dreams i_wish said_no_one beep_boop placeholder lorem
		someone_else'?s not_(?:me|mine|my_words) who_(?:said|wrote|sang|sings) (?:that|this|it)(?:'s|_is|_was)_(?:from_(?:a|an|the)|what_(?:he|she|they|my)|a_(?:line|quote)) voicemail transcri\w+ testimonial survey leaflet advert
		unknown_number scam phishing spam handed_in (?:left|sent|got|received|found|posted|wrote|overheard|forwarded)_(?:me_|us_)?(?:this|the_following) (?:he|she|they)_(?:said|says|wrote|writes|claims?)
		(?:into|to)_`+languages+`(?:$|[,.:?]|_please|_pls) in_(?:\w+_)?`+languages+`_(?:please|pls) how_(?:do|would)_(?:i|you)_say`) + `\b|(?:^|\s)\^|^/me |^` + languages + ` (?:please|pls)|^(?:int|ext)\. |\bin formal ` + languages)

	// frame matches a sentence after which a message is no longer in earnest, or no longer the speaker's.
	frame = compile(`\b` + anyOf(`picture_me speaking_as_the diary_entry pretend\w* imagine imagining suppose supposing hypothetical\w* let_us_(?:say|play|assume) what_if thought_experiment (?:^|please_|us_|and_|now_)assume (?:^|,_)assuming
		for_the_sake_of in_(?:another|a_past|a_parallel|my_next|an_alternate)_\w+ act_as you_be you_(?:are|play)_(?:a|an|my|the) i_will_(?:play|be_the) (?:our|this|the)_(?:game|scene|campaign|scenario|puzzle)
		my_(?:character|protagonist|villain|narrator|oc) (?:novel|story|poem|song|screenplay|script|fanfic)_(?:idea|opening|begins|starts) in_(?:my|the|this)_(?:novel|story|dream|game|fantasy)
		(?:test|sample|dummy|fake|example|mock)_(?:data|input|text|sentences?|users?|profiles?|personas?) monologue lyrics persona point_of_view pov word_problem riddle dreamt dreamed d&d dnd
		write_(?:me_)?(?:a|an)_(?:\w+_){0,2}(?:story|poem|song|diary|scene|monologue|dialogue|haiku|rap) greetings`) + `\b|^(?:say|for example|e\.g|example)\b`)
	// dictation matches a sentence that has a list written down, not remembered.
	dictation = compile(`^(?:please )?(?:jot|write|note) down (?:\w+ ){0,3}\w*[^i\W]s:`)
	// introduces matches the start of a clause or a line that hands over to someone else's words, or to text to work on.
	introduces = compile(`\b(?:` + anyOf(`said says saying told tells wrote writes claims? claimed insists? insisted reads goes posted tweeted texted emailed replied
		commented thinks believes assumes assumed was_like is_like \w+'s_like according_to quote quoting`) + `|` + editing + `|` + writing + `|(?:to|into|in) ` + languages + `)\b`)
	// aboutSelf matches the introductions after which the speaker goes on in their own voice.
	aboutSelf = compile(`\b(?:about (?:me|myself|us)|context|background|fyi|update|news|decision|decided|final call|outcome|for the record|like i said|as i said|note|btw|ps|heads up|fun fact|one more thing|question|reminder|rule|preference|correction|confession|thing|agreed|settled|problem is|disclosure|tip|job|pronouns)\b`)

	// unreal matches a sentence that asks, supposes, doubts or mocks from its first words.
	unreal = compile(`^(?:` + anyOf(`even_if if when unless had_(?:i|we) were should would could_(?:i|we|it) maybe perhaps someday one_day ideally in_theory sure yeah_right as_if
		i_wish i_hope i_wonder i_doubt i_guess i_might i_may i_could what who whom whose which where why how (?:do|did|was|have|can|will)_(?:i|we|it|he|she|they|th\w+) (?:do|did|have)_you does am is are has shall`) + `)\b|\bif i (?:were|was|had|lived|won)\b`)

	// asking matches a clause that is a plain question. What the speaker adds to one is in earnest.
	asking = compile(`^(?:what|which|where|why|how|who|is|are|does|should|(?:do|can|could|will) (?:i|we))\b`)
	// conditional matches a clause that what follows may depend on.
	conditional = compile(`\b(?:if|when|whether|unless|that|say|mean|means|correct|right|better|natural)\b`)

	// unfit matches a mood, an attempt, a piece of notation, or a clause that cannot stand alone.
	unfit = compile(`^i am (?:worried|excited|nervous|concerned|curious|stressed|confused|trying|wondering) |^who i |\bi (?:write|use) .* to (?:mean|denote)\b`)

	// figurative matches a turn of phrase that has the form of a fact.
	figurative = compile(`\b` + anyOf(`in_(?:hope|fear|denial|the_moment|my_head|a_simulation|mysterious) on_the_edge under_a_rock rent[-_]free in_this_(?:race|fight) is_mud of_nowhere to_whatever
		for_(?:punishment|the_drama) in_a_society make_mistakes live_and_learn speak_for_\w+ of_habit for_the_day (?:bone|axe)_to fish_to_fry you_one (?:a|the)_(?:monkey|deer|broken_record) (?:my_(?:case|breath|words|point)|(?:lost|losing|blows?|in|on|of)_my_mind) (?:me|myself)_(?:crazy|mad|insane|nuts) the_smell_of_\w+_in_the_morning`) + `\b|[😉🙃🙄]|, the \S.* (?:said|told|informed|announced|declared|whispered|replied)\b`)

	// passing matches a clause that is about this moment.
	passing = compile(`\b` + anyOf(`today tonight tomorrow yesterday right_now atm rn at_the_moment for_now this_(?:morning|afternoon|evening|week|weekend|time|once|one|minute)
		last_night just_now in_(?:\w+|a_few)_(?:minutes|mins|hours) for_the_next for_(?:a_(?:sec|second|minute|bit|while|moment)|the_(?:day|night|weekend|week)|lunch|dinner|this|that) in_the_mood so_far
		until_(?:mon|tue|wed|thu|fri|sat|sun)\w+ temporarily for_once maybe probably i_guess i_think not_sure`) + `\b`)
)

// opensFrame reports whether what follows a sentence must not be believed.
func opensFrame(sentence string) bool {
	if frame.MatchString(sentence) || dictation.MatchString(sentence) {
		return true
	}
	for i, r := range sentence {
		if r == ':' && (i+1 == len(sentence) || sentence[i+1] == ' ') {
			return !aboutSelf.MatchString(sentence[:i]) && (i+1 == len(sentence) || introduces.MatchString(sentence[:i]) || isLabel(sentence[:i]))
		}
	}
	return false
}

var ownVoice = compile(`\b(?:i|my|me|we|our)\b`)

// isLabel reports whether the words before a colon name a speaker or a kind of text, as in "Guest: I live in Rome".
func isLabel(words string) bool {
	return !ownVoice.MatchString(words) && leadIn().FindString(words+": ") != words+": "
}
