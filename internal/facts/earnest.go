package facts

import "strings"

// The patterns in this file tell a statement made in earnest from one that only has its form.

var (
	// reporting are the verbs that give words to a speaker.
	reporting = anyOf(`said says claim(?:s|ed) wr(?:ites|ote) t(?:old|ells) (?:brag|boast|shout|yell|scream|whisper|mutter|mumble|sob|sigh|growl|snap|insist|admit|confess|declare|announce|explain)(?:s|d|ed|[bgp]ed)
		(?:recall|exclaim|remark|complain|protest|joke|quip|tweet|post|text|answer|state)(?:s|d|ed|[bgp]ed) repl(?:ies|ied) cried testifie[sd] lied`)
	// stranger is a speaker who is neither the user nor one of their people.
	stranger = `(?:he|she|they|someone|somebody|(?:the|a|an|one|some|this|that|his|her|their) (?:[\w'-]+ ){0,2}?[\w'-]+)`
	// unearthly are what one is only in a story.
	unearthly = anyOf(`vampire werewolf dragon wizard sorcer(?:er|ess) warlock necromancer paladin elf half-elf orc goblin hobbit mermaid ghost zombie demon cyborg android_from alien_from
		superhero supervillain jedi pirate bounty_hunter assassin time[-_]travell?er`)

	// attributed matches a normalised sentence that names its speaker after the words, or before them without "that".
	attributed = compile(`[,—–-] (?:(?:or )?so )?(?:` + reporting + ` ` + stranger + `|` + stranger + ` ` + reporting + `(?: (?:me|us|\w+ly|(?:at|to|in|on|with|the) [^,]+))?[.!]*$|` +
		`according to (?:the|a|an|his|her|their|some|this) |as (?:the|a|an) (?:\w+ ){1,2}(?:goes|says|has it|puts? it)|to quote |in the words of )|^` + stranger + ` ` + reporting + `, (?:i|my|we)\b`)
	// authority matches those whose word about the speaker is worth keeping.
	authority = compile(`\b(?:doctors?|gp|specialist|consultant|optician|dentist|vet|physio|hospital|clinic|scan|tests?|passport)\b`)
	// source matches the words before a colon when they say whose words follow, or what to do with them.
	source = compile(`\b(?:his|her|their|overheard|heard|seen|spotted|sign|poster|sticker|headline|title|banner|billboard|tweet|comment|excerpt|extract|template|prompt|subtitles?|interview|` + languages + `)\b|` +
		`^(?:please )?(?:repeat|fill|complete|read|type|spell|copy|echo|print|recite|rate|format|unscramble|negate|from (?:a|an|the))\b`)
	// cast matches a speaker's name in a script, and the name under an epigraph, as written.
	cast = compile(`^\p{Lu}{4,}(?: \([^)]*\))?: (?:I|My|We)\b.*\p{Ll}|[.!"”] +[—–] ?\p{Lu}\pL+(?: \p{Lu}\pL+){0,2}(?:, [^.]{1,30})?\s*$`)
	// heading matches the words that people put in capitals before words of their own.
	heading = compile(`^(?:NOTE|IMPORTANT|UPDATE|EDIT|CONTEXT|BACKGROUND|REMEMBER|REMINDER|WARNING|TLDR|DECISION|CORRECTION|NEWS|HELP|URGENT)\b`)

	// borrowedWords matches a message, in lower case, that gives its statements to someone else, or takes them back.
	borrowedWords = compile(`\b` + anyOf(`(?:his|her|their)_(?:exact_|own_|actual_|last_|very_)?words that(?:'s|_is|_was)_(?:what|how)_(?:the|a|an|some|his|her|their)_(?:\w+_){1,2}(?:\w+ed|said|says|wrote|told|put|began)
		(?:texted|e-?mailed|messaged|dm'?e?d|told|wrote|gave|showed)_(?:me_|us_)?this here(?:'s|_is)_(?:a|an|the|my)_\w+'s_\w+ (?:his|her|their)_(?:bio|profile|cv|resume|post|tweet|statement)
		(?:mock|practice|fake|pretend)_(?:exam|trial|call|debate|date) for_(?:the|this|our)_mock my_(?:avatar|sim|alter_ego) in-game (?:take|consider)_(?:a|the)_(?:case|situation|example)
		same_(?:thing_)?in_`+languages+` (?:this|that|it)_into_an?_(?:haiku|poem|song|rap|sonnet|tweet|question|headline) fill_in_the_(?:blank|gap)s? repeat_after_me`) + `\b|` +
		`\b` + editing + ` (?:the following|what follows|the below|this (?:comment|tweet|excerpt|extract|snippet|blurb))\b|\bwhat am i\?|(?:^|\s)_{3,}\s\pL|\b(?:a|an|in|at|am|is) \[[a-z ]+\]|` +
		`[.!,] +(?:hypothetically|in theory|not really|only joking|i'?m joking|joking|as if|sike|psych|yeah,? right)(?:,? (?:of course|speaking|obviously|though|that is|anyway))?[.!]*$|` +
		`\bi(?:'m| am) (?:an?|the) (?:level \d+ (?:[\w-]+ ){0,2}(?:ranger|rogue|bard|cleric|druid|barbarian|fighter|monk|mage|` + unearthly + `)\b|(?:[\w-]+ ){0,2}` + unearthly + `(?:$|[,.!]| (?:and|who|with|from|of|in|named|called)\b))|\bi(?:'m| am) \w+, (?:son|daughter|lord|lady|king|queen|heir|slayer|keeper) of |` +
		`\b(?:of|aboard|on) (?:this|the|my) (?:starship|spaceship|kingdom|realm)\b`)

	// mocking matches a sentence that opens or closes as sarcasm does.
	mocking = compile(`^(?:yeah,? (?:right|sure|because)|oh,? (?:great|good|wonderful|joy|fantastic|perfect|brilliant|lovely|goody)|(?:right|sure|yes|oh),? because|because (?:obviously|clearly|of course)|gee)\b|, (?:clearly|evidently)[.!]*$|` +
		`\b(?:love|adore|enjoy) (?:it when (?:\S+ ){1,3}(?:breaks?|crash\w*|fails?|dies)|(?:being|getting) (?:ignored|interrupted|ghosted|lied|woken|stuck|charged|put on hold|spammed)|paying (?:tax|fees|fines)|(?:waiting|sitting) (?:on hold|in traffic))`)
	// supposed matches a sentence that is set in a time, or among choices, that may never be.
	supposed = compile(`^(?:(?:\S+ ){1,2}(?:years|decades) from now|in \w+ years(?:' time)?,|fast forward|(?:option|case|plan|version) (?:[a-d1-4]|one|two)[,:])`)

	// vices are what one is an expert in only for a joke.
	vices = anyOf(`procrastinat\w+ overthink\w+ napp\w+ sarcasm worrying worrier complaining snacking laziness spite chaos (?:bad|poor|terrible)_(?:decisions|ideas|choices|puns) nonsense legalese gibberish`)
	// jesting matches a clause whose verb is that of a fact, and whose object cannot be meant.
	jesting = compile(`\b(?:(?:professional|expert|certified|fluent|speak|(?:phd|degree|doctorate|belt|fluent|majored|ceo|king|queen|master) (?:in|of)) ` + vices + `|` +
		`allergic to (?:` + weekday + `s|mornings|meetings|work|everything|people|drama|effort|bad |stupid|` + vices + `)|` +
		`(?:live|run|survive) (?:on|off) (?:caffeine|coffee|snacks|vibes|hope|fumes|adrenaline|` + vices + `)|married to (?:my|the) (?:job|work|desk|inbox|phone|laptop|\w+ app)|work for my ` + animals + `|` +
		`am \d{3,} years old|mind reader|(?:speak|spoke) too soon|middle name is (?:danger|trouble|` + vices + `)|blood type is (?:coffee|tea|caffeine|wine|\w{6,}$))\b|` +
		`^my (?:therapist|doctor|boss|trainer|best friend) is an? (?:tub|bottle|glass|bag|bar|box|cup|pint|slice) of `)

	// inHand matches a clause that is placed in the document or the code being worked on, or that gives a passing reading.
	inHand = compile(`\b(?:(?:in|on|at) (?:slide|section|line|page|chapter|paragraph|step|figure|table|cell|column|row) (?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)|` +
		`in (?:the|this|that) (?:\w+ )?(?:snippet|component|function|method|constructor|loop|document|draft|paragraph|essay|table|spreadsheet|file|example|query|reply|email)|` +
		`(?:that|this|these|those) (?:method|function|import|variable|file|flag|parameter|column|button|line|field)s?|play the (?:clip|video|file|recording)|(?:phone|battery|laptop) is (?:at|on) \w+ percent)\b`)
)

// isNotOwn reports whether a message, given as written and in lower case, shows that its statements are not the speaker's.
func isNotOwn(message, lower string) bool {
	return pointsAtText.MatchString(lower) || disowned.MatchString(lower) || borrowedWords.MatchString(lower) ||
		(cast.MatchString(message) && !heading.MatchString(message))
}

// isNotMeant reports whether a sentence is another's words, sarcasm or a supposition.
func isNotMeant(sentence string) bool {
	plain := normalise(sentence)
	if label, _, ok := strings.Cut(plain, ": "); ok && source.MatchString(label) && !aboutSelf.MatchString(label) && !firstPersonSubject.MatchString(label) {
		return true
	}
	return (attributed.MatchString(plain) && !authority.MatchString(plain)) || mocking.MatchString(plain) || supposed.MatchString(plain)
}

var firstPersonSubject = compile(`\b(?:i|my|we|our)\b`)

// isFleeting reports whether a normalised clause is about this moment or this task, or is not meant literally.
func isFleeting(clause string) bool {
	return passing.MatchString(clause) || figurative.MatchString(clause) || unfit.MatchString(clause) || jesting.MatchString(clause) || inHand.MatchString(clause)
}
