package facts

// rule recognises one kind of lasting statement in a normalised clause.
type rule struct {
	kind string
	// attribute may name the pattern's groups, as $1.
	attribute string
	pattern   pattern
	// unless, if set, rules a match out.
	unless pattern
}

func is(kind, attribute, expression string) rule {
	return rule{kind: kind, attribute: attribute, pattern: compile(`^(?:` + expression + `)`)}
}

func (r rule) except(expression string) rule {
	r.unless = compile(expression)
	return r
}

const (
	we   = `(?:i|we) (?:now |currently )?`
	am   = `(?:i am|we are) (?:now |currently )?`
	have = `(?:i|we) (?:now |currently )?(?:have got|have|got|own|keep|adopted|bought|inherited|hold) `
	my   = `(?:my|our) `
	// few is up to three words that say which.
	few = `(?:[^\s,]+,? ){0,3}?`
	// ends is where a noun ends its phrase.
	ends = `(?:$|[,.(]| ` + `(?:at|in|for|with|who|and|by|on|from|of|based|living|working|named|called|here|that|which|since|so|to|too|btw|lol|but|now|aged|as|doing|looking|studying)\b)`

	liking = `(?:like|love|adore|enjoy|hate|dislike|detest|loathe|despise|cannot stand|cannot bear)`
)

// rules are tried in order. Those with an attribute come before the wider ones that would also match.
var rules = []rule{
	is(KindFact, "name", `(?:(?:my|the) name is|i am called|i go by|(?:you can |please )?call me|(?:everyone|people|friends|my friends) calls? me) \S+(?: \S+){0,2}?(?:$|[,.]| (?:and|but|from|please|not|instead|with|for|so)\b)`).
		except(`\b(?:call me|name is|go by) (?:crazy|mad|old|stupid|naive|paranoid|a|an|the|back|when|if|later|at|on|out|in|bus|train|car|` + mishandled + `)\b`),
	is(KindDecision, "", we+`(?:have )?moved (?:back |over )?(?:(?:from \S+(?: \S+)? )?to `+tool+`|from `+tool+`to \S|to \S+(?: \S+)? (?:from `+tool+`|`+asTool+`))`),
	is(KindFact, "origin", `(?:i am|i come) (?:originally )?from \S|(?:i was )?born and raised in \S|i grew up (?:in|on|near) \S|my hometown is \S|i was (?:born|raised) in \pL`),
	is(KindFact, "birthday", `i was born (?:on |in )?\S|born (?:on|in) (?:\S+ ){0,3}\d{4}|my (?:birthday|date of birth) is (?:on |in )?(?:the )?(?:\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`),
	is(KindFact, "home", we+`(?:do not |no longer )?(?:live|reside) (?:right )?(?:in|near|at|outside|under|by|next to|on the|on a) \S|`+we+`(?:have )?(?:moved|relocated) (?:back |house |from \S+(?: \S+)? )?to \S|`+
		`(?:`+am+`)?(?:based|located) (?:in|out of) \S|`+am+`living in \S|`+we+`have (?:lived|been living) in \S|(?:my )?home is (?:in \S|\S+ (?:now|these days))`).
		except(`\b(?:moved|relocated) to (?:the|a|an|another|step|using|my|our)\b|\blive in my|\b(?:in|to) (?:the )?` + tool + `|\bmoved to (?:\w+ing \w+s\b|(?:line|page|chapter|section|question|phase|plan|nights|days)\b)`),
	is(KindFact, "employer", we+`(?:do not |no longer )?work (?:\w+ )?(?:at|for) \S|`+am+`(?:working|employed) (?:at|for|by) \S|i (?:have )?(?:started|got) (?:working|a (?:new )?job) (?:at|with|for) \S|i have (?:worked|been working) (?:at|for) \D`).
		except(`\bwork\w* (?:out|best|better|hard) |^(?:\S+ ){1,3}?(?:work\w*|employed) (?:\w+ )?(?:at|for) ` + noEmployer),
	is(KindFact, "job", `i (?:now |currently )?(?:work|freelance) (?:\w+ )?as \S|i am (?:now |currently )?working as \S|my (?:day )?job is (?:in|as|a|an) \S|i (?:got|was|have been) promoted to \S`),
	is(KindFact, "age", `i (?:am|turned) \d\d(?: years? old| ?y/?o)?(?:$|[,.]| (?:and|now|last|this|in|btw|with)\b)`),
	is(KindFact, "diet", `(?:`+am+`|`+we+`(?:have been|went|have gone|became|keep|eat|only eat) |been )(?:not |no longer )?(?:an? |strict(?:ly)? |mostly |on (?:a )?)*`+diets+`\b|i follow a `+few+`diet`),
	is(KindFact, "time zone", `(?:my time ?zone is|i am (?:in|on) (?:the )?(?:utc|gmt|[ecmp][sd]t|cet|ist|jst|\w+ time(?: ?zone)?$))`).except(`\b(?:good|no|on) time`),
	is(KindPreference, "favorite $1", my+`(?:all[- ]time |absolute )?favorite (\w+(?: \w+)?) (?:is|are|has to be) \S`).except(`favorite (?:part|bit|one|of|so|thing about)\b`),
	is(KindPreference, "favorite $1", `\S.{0,40} (?:is|are|has (?:always )?been) (?:by far |easily )?my (?:all[- ]time )?favorite (\w+)`).except(`^(?:this|that|it|the (?:first|second|third|last)|number|option)\b|favorite (?:part|bit|one|of|so)\b`),
	is(KindFact, "$1 name", my+`(`+relatives+`|`+animals+`|`+colleagues+`)(?:'s name is| is (?:called|named)) \S`),
	is(KindFact, "$1", my+`(?:current |new )?(`+possessed+`) (?:is|are|starts in) \S`).
		except(`^(?:my|our) (?:\S+ ){1,3}?(?:is|are) ` + mishandled + `\b|name is (?:(?:on|in|at|a|an|the|hard|\w+ly \w+ed) |(?:[^\s,]+ ){4})|\b(?:is|are) (?:not|so|too|being|getting|going|down|broken|killing|driving|wrong|full|slow|a (?:mess|nightmare|disaster)|\w+ing|coming|next|soon|asking|in a meeting|showing|stuck)\b`),

	is(KindFact, "allergy $1", am+`(?:not |no longer )?(?:\w+ly )?(?:allergic|intolerant) to (.+)`).except(`\bto (?:mornings|mondays|work|everything|meetings)\b`),
	is(KindFact, "", `(?:`+am+`|`+have+`(?:had |been diagnosed with )?|i suffer from |i live with |i use |i get |(?:i )?(?:was |got )?diagnosed with )`+few+conditions+`\b`).
		except(`\b(?:a question|questions|no idea|worried|reading|writing|researching|studying|about|feeling|getting)\b`),
	is(KindFact, "", am+`(?:not |happily |newly |a |an |half |\w+ (?:months|weeks) )?`+traits+`(?:$|[,.]| )`).except(`\bengaged (?:in|with)\b|\b(?:english|french|german|spanish) \w+ing`),
	is(KindFact, "job", `(?:i am|as) (?:now |currently )?(?:\w+, )?(?:an?|the) (?:[^\s,]+,? ){0,4}?`+occupations+ends).except(`\b(?:bit|little|lot|fan of|not|of this|mere)\b|^as the\b`),
	is(KindFact, "", `(?:i am|as) (?:now )?(?:not )?(?:more of )?an? `+few+roles+ends).except(`\b(?:bit|little|lot)\b|\b(?:fan|lover) of ` + deictic + `\b|^as a user`),
	is(KindFact, "", `i am an? \d\d[- ]years?[- ]old\b|`+few+`(?:`+occupations+`|`+roles+`|`+diets+`|`+conditions+`|`+traits+`)(?: of \w+)? here(?:$|[,.!])`).except(`^(?:is|the|no|any|my|a|that|this)\b`),

	is(KindFact, "", have+`(?:no |dual |twin |my |`+number+` )`+few+`(?:`+relatives+`|`+animals+`|`+belongings+`)`+ends+`|`+have+`(?:twins|kids|children|solar panels|`+animals+`)\b`).
		except(`\b(?:question|problem|issue|idea|meeting|call|appointment|feeling|open|in (?:my hand|front of me)|coming|visiting|over|with (?:my|the|a)|about|for (?:my|the|a))\b`),
	is(KindFact, "", we+`(?:do not )?(?:own|drive|ride|rent|run|manage|lead|co-own) (?:`+number+` |my own |our own )\S|i (?:maintain|manage|lead|head|run) the \S.* (?:at|for) \S|i never learn(?:ed|t) to \S|`+we+`do not (?:drive|have (?:a |any )?(?:`+relatives+`|`+animals+`|`+belongings+`)\b)`).
		except(`\brun an? (?:\w+ )?(?:test|query|script|command|build|check|scan|loop|search|simulation)|hard bargain`),
	is(KindFact, "", my+few+`(?:`+relatives+`|`+animals+`|`+colleagues+`)(?:,? [^\s,]+,?)?(?:,? (?:who|he|she))?(?: |')`+
		`(?:i?s (?:an? `+few+occupations+`\b|\d\d?\b|an? \w+$|(?:\w+ly )?(?:`+conditions+`|`+diets+`)|from )|are \d\d?\b|turn(?:s|ed) \d|has `+few+conditions+`\b|(?:lives?|has lived|works?|was born|passed away|died|goes to|(?:only |does not |cannot )(?:eats?|speaks?)) )`).
		except(`\d+ (?:min|hour)|\bis an? (?:mess|nightmare|idiot|pain|menace|legend)`),
	is(KindFact, "", my+`(?:main |work |current |daily )?`+belongings+` (?:is an? (?:\d|\w+ \S*\d)|(?:only )?has (?:an?|no) |is on the \w+ floor|faces |(?:is written in|runs on|is built (?:on|with)) )`).
		except(`\b(?:a flat|no signal|weird|strange|dead|bug|problem|leak|virus|error|issue)\b`),
	is(KindFact, "", my+`(?:backend|frontend|stack) is \w+ (?:\+|and|with|on) |(?:all )?`+my+`(?:\w+ )?\w+s (?:live in|are (?:written|kept|stored|hosted) (?:in|on)|run on) \S|my `+conditions+` (?:is|means|makes|flares) `),
	is(KindFact, "", `(?:\S+ ){1,2}?(?:is|are) my `+few+`(?:`+relatives+`|`+colleagues+`)`+ends+`|\S+,? \(?`+my+`(?:`+relatives+`|`+animals+`)[,)] (?:has|is|turned) |\S+ (?:\S+ )?gives? me (?:hives|migraines|a rash)`).
		except(`^(?:this|that|it|you|who|where|what|coffee|\w+ing)\b`),
	is(KindFact, "", `i (?:did|have|got|finished|completed|earned) (?:my|an?) `+few+`(?:degree|phd|master'?s|mba|apprenticeship)\b|i (?:had|have had) my `+few+`(?:replaced|removed)\b|`+
		`i became an? `+few+`(?:`+roles+`|`+occupations+`)\b|(?:i am )?`+number+` (?:years|months) (?:sober|clean|married)|\d\d ?[mf](?:$|[,.]| here)|no kids(?:$|,)`),

	is(KindFact, "", `(?:\S+ ){1,6}?(?:for|to|with) `+my+`(?:\w+ )?(?:`+relatives+`|`+animals+`),? (?:he|she|who) (?:is (?:an? `+few+occupations+`|`+number+`\b|`+diets+`|`+conditions+`)|has `+few+conditions+`|loves|lives)`),
	is(KindFact, "", `we are (?:an? `+few+`(?:family|team|household|company|startup|shop|charity|nonprofit|agency|couple)\b|expecting|getting married)|there are `+number+` of us|`+
		`i am (?:getting married|expecting (?:a baby|twins|my)|on the \w+ floor|moving to \S+ (?:in|next)|raising `+number+`|the (?:primary|main|sole|only) `+few+`(?:carer|caregiver|earner|`+occupations+`))|`+
		`i (?:used to be an? `+few+occupations+`|sing in|belong to|moved here|lost my (?:`+relatives+`|hearing|sight)|(?:take|am on) (?:\w{3,}(?:formin|aline|xetine|opram|pril|statin|oxine|olol|farin)|insulin|blood thinners|antidepressants)|`+
		`(?:care for|look after) my|am (?:studying|learning) (?:to be|for the|\w+$)|am (?:speciali[sz]ing|training) (?:in|as|to be)|do (?:shift work|nights|crossfit|yoga|pilates))`),
	is(KindFact, "", we+`(?:only |do not |can |cannot )?speak (?:\w+ ){0,3}?`+languages+`|i am (?:an? )?native `+few+`(?:speaker|`+languages+`)|`+languages+` is (?:not )?my (?:first|second|third|native|mother) `),
	is(KindFact, "", `i (?:majored|graduated|trained|qualified|speciali[sz]e|retired|served) \S|i stud(?:y|ied) \S+(?: \S+)? (?:at|in) \S|i (?:teach|study|coach|volunteer|tutor|homeschool) \S|`+
		`i am (?:currently )?(?:majoring in|doing (?:an?|my) (?:phd|master|mba|degree|apprenticeship|residency)|in (?:my|the) \w+ year|studying `+few+`at \S|training for (?:a|the|my) `+few+`(?:marathon|triathlon|ironman)|learning `+languages+`)|(?:graduated|retired) (?:in|from|last) `),
	is(KindFact, "", we+`(?:work|live) (?:in|from home|remotely|nights|night shifts|shifts|alone|with my|by myself|abroad|part[- ]time|full[- ]time|on an? \w+ (?:farm|team|ward))\b|i work (?:\d|(?:four|three|five) days)`),
	is(KindFact, "", `(?:(?:i|we|\w+ and i) have )?(?:not )?(?:been|had|kept|eaten|drunk|run|taught|done|driven|sung|\w+ed) \S.*`+forYears+`|(?:\S+ ){0,3}(?:`+conditions+`|`+diets+`|`+occupations+`) `+forYears).except(`\b(?:trying|stuck|meaning|waiting|putting|thinking|wanting|wondering)\b`),
	is(KindFact, "", we+`(?:do not|never|cannot|no longer|only) (?:eat|drink|smoke|swim|fly|wear|cook with|have (?:dairy|gluten|caffeine|nuts))\b|i (?:have )?(?:quit|gave up|given up|stopped) (?:smoking|drinking|eating|alcohol|caffeine|coffee|sugar|meat)`).
		except(`\b(?:enough|that|this|it)$`),
	is(KindFact, "", `i (?:play|practi[cs]e) (?:the )?`+anyOf(`piano guitar bass drums violin cello viola flute sax\w* trumpet clarinet ukulele chess tennis football soccer basketball volleyball rugby cricket golf hockey badminton squash yoga judo karate in_a`)+
		`\b|i (?:(?:take|am) a size|shoot (?:on|with)|(?:cycle|bike|walk|drive) to (?:work|the office)|wear (?:a size|size|glasses|contacts|hearing)|collect|commute|take my (?:coffee|tea)|am on \d+ ?mg|take \d+ ?mg)\b|i (?:am|support) `+few+`(?:fc|united)\b`),

	is(KindPreference, "likes $1", we+`(?:do not |no longer |never |have always |have never |always )?`+liking+`(?:e?d)? (.+)`).
		except(liking + `d? (?:` + deictic + `|a good challenge)\b|^\w+ (?:liked|loved|enjoyed|hated)\b`),
	is(KindPreference, "likes $1", `(?:`+am+`(?:not )?(?:into|obsessed with|passionate about|keen on|fond of|crazy about|a sucker for)|(?:i am )?(?:not )?(?:an? )?(?:huge |big |massive |lifelong )?fan of|cannot stand) (.+)`).
		except(`(?:into|with|about|on|of|for|stand) ` + deictic + `\b`),
	is(KindPreference, "", we+`(?:generally |usually |always |tend to |would always )?prefer \S|i would (?:always )?rather \S.* than \S|i (?:learn|work|think|focus) (?:best|better) \S|i (?:like|love|hate|prefer) (?:it )?when \S|`+
		`i (?:like|want) (?:my|your) (?:`+answering+`|coffee|tea|steak|eggs) \S|\S.{0,40}(?: is not| are not| never been) my thing|`+
		`(?:\S+ ){1,3}over (?:\S+ ?){1,3}?,? (?:for me|always|every time|any day)|nothing (?:makes me happier|beats) |i only (?:ever )?(?:listen to|read|watch) |i do not do (?:spic|horror|small talk|dairy|gluten|crowds)|(?:\S+ ){1,3}(?:for me)?, always$|only \S.{0,30} for me\b|(?:i am an? )?(?:\S+ )(?:user|person), always`).
		except(`prefer (?:it(?:$| (?:over|to|because|like))|this|that|these|those|your|the (?:first|second|third|last|other|old|new|original|previous|former|latter|earlier|\w+er|\w+ (?:one|version|option))|option|version|number|not to say)|^(?:this|that|it)\b`),
	is(KindPreference, "", `(?:from now on|going forward|in (?:the )?future|from here on|by default|whenever (?:i|you)|any ?time (?:i|you)|every time (?:i ask|you))\b,? .*\w+ \w+|`+
		`(?:please )?(?:always|never) (?:\w+ ){0,4}?`+answering+`\b|(?:please )?default to \S|i would (?:appreciate|like|love|prefer) (?:it )?if you (?:always|never) |`+
		`(?:please )?(?:use|keep|answer|reply|respond|write|give|stop|skip|avoid|stick to|show|do not|no|only|\w+ spelling|i (?:want|like)) .*\b`+standing+`\b|(?:in general|as a rule),? i (?:want|like) `).
		except(`^(?:always|never) (?:mind|thought|knew|heard|seen|been|had|wanted|wondered|fails?|gets?|works?|returns?)\b|\b(?:error|crash\w*|fails?|i get|it (?:throws|says))\b|\b(?:argu\w+|mess\w*|play\w*|bear|agree\w*|wrong|stay|honest) with me`),

	is(KindDecision, "", we+`(?:have )?(?:decided|agreed|chosen|chose|settled on|ruled out|opted|voted|committed to|made (?:the|a) decision|made up (?:my|our) minds?|standardi[sz]ed on|(?:switched|migrated) (?:over )?(?:to|from)) \S|`+
		`we are (?:going with|sticking with|switching to|moving to|migrating to|standardi[sz]ing on|dropping support) \S|we will (?:go with|stick with|use) \S|we went with \S|`+
		`(?:final )?(?:decision|call)(?: made| from \w+)?[:,] \S|(?:it is |that is )?(?:decided|settled|agreed)(?: then)?[:,] \S|`+
		`(?:the|our) (?:team|board|family|committee|group|club) (?:has )?(?:decided|agreed|voted|chose|picked) \S`).
		except(`\b(?:to (?:grab|get lunch|take (?:a (?:break|nap|walk)|the (?:stairs|bus|train|day))|call it|skip|stay in|order|ask|try|give it|check|have a look|go for a|wait|sleep)|with (?:you|your|it|that|this|option|the (?:first|second|third|last))|chose (?:the wrong|your|option))\b`),

	is(KindFact, "", we+`(?:mostly|mainly|primarily|usually|normally|typically|generally|always|only|exclusively|never|rarely|tend to) [a-z]+ \S|`+we+`[a-z]+ (?:\S.* )?`+regularly+`|(?:every (?:day|morning|evening|night|week|weekend|`+weekday+`)|(?:on )?`+weekday+`s),? (?:i|we) \S|`+
		`(?:i|we) (?:do|keep|write) (?:my|our) \w+ (?:in|with|on) \S|(?:i|we) (?:use|track \w+ in|code in|program in|develop (?:in|on)|deploy (?:on|to|with)|host on|bank with) \S`).
		except(`^\w+ (?:\w+ )?(?:am|are|was|were|have|had|will|would|could|should|might|can|cannot|did|\w+ed|need|want|wish|hope|think|thought|knew|know|said|told|got|get|went|left|saw|see|mean|meant|feel|felt|forget|forgot|wonder|seem|keep|ask|understand|remember|mind|made)\b|` +
			`\buse (?:it|this|that|these|the|them|your|an?)\b`),
}

func firstMatch(table []rule, clause string) (Fact, bool) {
	for _, r := range table {
		match := r.pattern().FindStringSubmatchIndex(clause)
		if match == nil || (r.unless != nil && r.unless.MatchString(clause)) {
			continue
		}
		return Fact{Kind: r.kind, Attribute: attributeOf(string(r.pattern().ExpandString(nil, r.attribute, clause, match)))}, true
	}
	return Fact{}, false
}
