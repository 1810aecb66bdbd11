package facts

var (
	// trouble matches a sentence about the work in hand, where the present tense reports steps and symptoms.
	trouble = compile(`\b` + anyOf(`errors? exceptions? bugs? crash\w* fail\w* broken wrong freezes froze hangs undefined null output input functions? methods? variables? arrays? strings? loops?
		files? folders? buttons? menus? tabs? cursor columns? rows? cells? quer(?:y|ies) commands? endpoints? requests? parameters? arguments? values? compil\w+ commits? branch tests? logs? ticket
		npm pip sudo screen_(?:goes|is) segfault weird strange no_signal nothing_happens not_work(?:ing)? again`) + `\b`)
	// pointing matches a clause about something that is in front of both speakers.
	pointing = compile(`\b(?:this|these|those|above|below|your)\b|^(?:it|that) (?:is|was) (?:an?|the|my) |^(?:\S+ ){2,3}(?:it|that|you)\b|^(?:i|we) \w+ them\b`)

	// notHabits are the words after "I" that are no verb in the simple present, or one of thought, speech or the task in hand.
	notHabits = anyOf(`am are was were be been have has had will would could should might may must shall can cannot did do not no i and or to too
		\w{4,}ly only even then first rather sure kind_of sort_of once almost always never often sometimes now currently again somehow maybe either neither so for_one myself \w*[^e]ed agreed \w{3,}ing
		got went left saw said told thought knew felt made took gave came found lost ran sent wrote read put set broke forgot meant heard kept spent slept woke ate drank fell won began bought brought caught built
		drew drove chose paid sat stood met hit cut let tore threw understood misread swore spilt
		need want wish hope think know guess suppose reckon believe assume suspect doubt wonder mean see hear feel seem look_(?:forward|like|at) get keep ask say tell understand remember recall forget mind care
		agree disagree apologi[sz]e appreciate thank promise swear bet admit confess suggest propose recommend insist expect imagine figure gather notice reali[sz]e fear worry regret miss owe fancy accept refuse object
		like love hate prefer enjoy adore plan intend try start stop finish give_up take_(?:back|your) stand rest beg dare deserve require demand declare surrender await second concur gotta wanna better wait sound suck look_\w+$ meet_at
		run_(?:into|out) type_(?:in|the) click press tap select open close enter add remove delete paste copy call pass return check change save load install import send receive create end come leave arrive land`)
	// lasting are things of one's own that outlast a conversation, beside those that other rules name.
	lasting = anyOf(`home household street town village neighbou?rhood firm office school university clients customers students patients in-laws hair skin eyes eyesight hearing
		dissertation thesis research career work job shifts? rota pension savings rent income anniversary band church machines computers notes stack land`)
	// lifeEvents are the verbs in the past tense whose result stays.
	lifeEvents = anyOf(`emigrated immigrated relocated married divorced remarried eloped retired adopted fostered inherited founded co-founded enlisted enrolled converted_to graduated qualified_as trained_as apprenticed
		grew_up came_out_as took_up sworn_off swore_off gave_birth tied_the_knot closed_on paid_off moved_(?:in|out|here|house|abroad|to_the_(?:uk|us|usa|netherlands|coast|countryside|city|suburbs))
		got_(?:married|engaged|divorced|promoted|tenure|diagnosed|laid_off|accepted) (?:was|were)_(?:adopted|raised|born|brought_up|diagnosed|widowed|homeschooled|made_redundant|laid_off|ordained|elected)
		went_(?:freelance|part[-_]time|full[-_]time|remote|solo) turned_\d\d`)
	// milestones are what a life changes by getting or losing.
	milestones = `(?:` + animals + `|` + anyOf(`job career school college university army navy house flat apartment bungalow home farm business company car truck van boat licen[cs]e citizenship
		degree union choir band club gym bar_exam driving_test social_media`) + `)`
	anyPerson = `(?:` + relatives + `|` + animals + `)`
	anyRole   = `(?:` + occupations + `|` + roles + `)`
	// states are the verbs that say how someone or something is, not what it has just done.
	states = anyOf(`live work run use own sell make teache? studie attend speak play love like hate adore prefer start sleep seat flood fall face cost grow keep_(?:kosher|bees) celebrate specialise specialize go_to goes_to`)
	// momentary are the first words of what is said of something for the moment.
	momentary = anyOf(`\w{2,}ing not so too about being gone going dead down off out late here there back home ready done fine ok okay sick ill asleep awake upset angry mad sad tired hungry cold hot slow full empty
		stuck due over open (?:on|at)_(?:\d+|fire|the_way|the_door|work|school|home) in_(?:the|a) killing driving still kind_of low closed clean dirty wet an?_(?:bit|little|mess|nightmare|disaster|pain|joke|idiot)`)
)

// constructions go by grammar more than by subject, and so are tried last, never on the work in hand, and give no attribute.
var constructions = []rule{
	// The simple present of a verb of action states a habit: "I restore clocks".
	is(KindFact, "", we+`(?:do not |never |often |sometimes |no longer )?[a-z]+(?:-[a-z]+)? \S|`+we+`(?:rent|smoke|vape|knit|sew|run|cycle|swim|paint|freelance)$`).
		except(`^` + we + `(?:do not |never |often |sometimes |no longer )?` + notHabits + `\b` + `|^i do not (?:follow|buy)|^i (?:find|choose|pick|vote|go with|type \w+$)\b|\band (?:it|then|nothing|get|see)\b|^\w+ (?:use|run|choose|pick|type|go|move|switch|turn|take|put|make|write|read|find|follow|drag|scroll|restart) (?:the|with|back|to the|option)\b`),
	is(KindFact, "", we+`(?:do not|no longer) (?:own|watch|celebrate|cook|use|work|touch|take|ride|play|believe in) \S|`+we+`do (?:\w+ing|\w+ (?:for|at) an?|most of|the \w+ (?:for|at)) ?|`+
		we+`keep (?:my|our|an?|`+number+`|[a-z]+s)\b|i get (?:\w+sick|around|paid|up at)\b|`+we+`(?:cannot|can only) (?:have|digest|tolerate|afford|walk|stand for|lift|hear|ride|swim|drive)\b|`+
		`i can (?:read|write|understand) `+languages),
	// What has gone on for years, or comes round regularly.
	is(KindFact, "", `(?:.* )?(?:i|we|has been|have been|have not)\b.*`+forYears+`|`+number+` (?:years|decades) (?:as|in|of) \S`).
		except(`\b(?:trying|stuck|meaning|waiting|putting|thinking|wanting|wondering|will|would|could|need|want|ago|took|like|ages|in years|of my life)\b|\bsince (?:i|we) (?:[^w]|went)|^(?:what|how|is|are|can|do|give|write|make|tell|help)\b`),
	is(KindFact, "", `(?:i|we) (?:have|see|get|do|keep|am|are) (?:\S+ ){1,6}`+regularly+`|(?:\S+ ){1,5}(?:is|are) (?:\S+ ){0,2}(?:every \w+|(?:on )?`+weekday+`s)\b|`+
		`(?:`+weekday+`s|weekends|mornings|evenings) (?:are|mean) (?:for|my|our|when) |most (?:days|weekends|mornings|evenings) \S`),
	is(KindFact, "", `(?:i|we|\S+ and i) (?:have )?`+lifeEvents+`\b|`+
		we+`(?:have )?(?:bought|sold|left|quit|joined|accepted|started|opened|passed|traded|rescued|never got|never had|gave up|got) (?:(?:an?|the|my|our) )(?:\S+ ){0,2}?`+milestones+ends+`|`+
		`(?:i|we) had (?:an? |my |our )?(?:\w+ )?(?:baby|twins|surgery|stroke|heart attack|transplant|solar panels)\b|i (?:left|quit) (?:school|college|\w+ing|social media)\b|(?:i|we) used to (?:be|work|live|teach|play|run|own) |i was an? `+few+anyRole+ends).
		except(`\b(?:keys?|at home|in the car|left (?:the|my))\b`),
	// What the speaker is, or has.
	is(KindFact, "", `(?:i am|we are) (?:now )?an? (?:[^\s,]+ ){0,3}?(?:\w{3,}(?:er|or|ist|ian|ant|ent|man|ee)|native|family|couple|studio|firm)s?`+ends+`|`+
		`(?:being|as|you are talking to) (?:an?|the only) `+few+anyRole+`\b|i am (?:the )?(?:head|chair|president|treasurer) of |`+
		am+`(?:(?:huge|big) into|raising|homeschooling|fostering|renting|saving (?:up )?for|apprenticed|enrolled|licensed|certified|qualified|registered|trained|living (?:with|on|aboard)|(?:stuck on|locked into) `+tool+`|`+
		`on (?:an? )?(?:\w+ )?(?:nights|shifts|pension|visa|benefits|medication|leave|income|spectrum)|in (?:recovery|remission|a wheelchair|(?:high|grad|med|law) school|college|the (?:army|navy|military)))`).
		except(`\b(?:bit|little|lot|loser|sucker|disaster|failure|monster|goner|moment|better|user)\b`),
	is(KindFact, "", `(?:i|we) (?:have|have got|own|hold) (?:\S+ ){0,4}?(?:`+anyPerson+`|`+belongings+`|`+conditions+`|passports)`+ends).
		except(`\b(?:questions?|problem|issue|idea|meeting|call|appointment|feeling|open|in (?:my hand|front of me)|coming|visiting|over|with|about|for|to|on|been|\w{3,}ed (?:the|my))\b`),
	// What is so of the speaker's people and things.
	is(KindFact, "", my+`(?:\S+ ){0,2}?(?:(?:`+anyPerson+`|`+colleagues+`|`+belongings+`|`+lasting+`|`+languages+`)(?:'s an? | (?:is|are|has|have|`+states+`s?) )|`+
		anyPerson+` (?:cannot|does not|do not|will not|only|never) (?:eat|have|drink|speak|drive|like|walk|read|hear|see)s? )\S`).
		except(`\b(?:is|are|has|have) (?:` + momentary + `|been|\w+ed|\w+en|an? (?:flat|cold|fever|question|problem|leak|virus))\b|\b(?:is|are) [a-z]+$|\bstarts? (?:to|\w+ing|up)\b|\b(?:runs?|works?) (?:hot|slow\w*|out|fine|now)\b|\b(?:keeps?|says|wants|needs|thinks|seems|looks|feels|hurts?|was|were|shows|asks|tells|does not (?:start|turn|connect|charge|boot|load|work))\b`),
	is(KindFact, "", `(?:\S+ ){1,6}?(?:is|are|has been|have been|has become) (?:(?:my|our) (?:\w+ )?(?:thing|vice|passion|hobby|life|jam|weakness|sport|order|routine|days? off|go-to|`+possessed+`)\b|home\b|how i \w+|what keeps me|(?:all )?i (?:listen|read|watch|eat|drink)|the (?:one|only) \w+ i )|`+
		`the (?:\w+ ){1,2}(?:i|we) (?:have|use|own|drive|run|play|work (?:at|for)) is |(?:ours|mine) is an? |home is \S|(?:her|his) name is \S|(?:day )?job: \S|`+
		`(?:\S+ ){1,3}(?:pays (?:my|the) bills|runs in (?:my|the) family|reports? to me)|there is (?:an?|no) (?:\S+ ){1,3}in (?:my|our) (?:house|home|flat|apartment|cabin|kitchen|garden|life)\b|living with `+few+conditions).
		except(`^(?:that|it|here|what|which|who|where|how)\b|\bis an? (?:bit|little)`),
	// A phrase without a verb that introduces the speaker: "Third-generation fisherman".
	is(KindFact, "", `(?:lifelong|retired|former|qualified|certified|proud|single|(?:full|part)[- ]time|\w+[- ]generation|stay[- ]at[- ]home) (?:\S+ ){0,2}?`+anyRole+ends+`|(?:\S+ ){0,2}(?:mum|mom|dad|mother|father) (?:of|to) `+number+`\b|`+
		number+` (?:kids|children)(?:,| and) |(?:she|he|they)/(?:her|him|they|them)\b|.*\bfor an? \d\d[- ]year[- ]old (?:retired|former) `),

	// How a kind of thing always affects the speaker.
	is(KindPreference, "", `(?:\S+ ){1,3}?(?:(?:terrif(?:y|ies)|scares?|bores?|wrecks?|disgusts?|fascinates?|relax(?:es)?|calms?) me\b|(?:makes?|gives?|brings?) me (?:itch|sick|ill|miserable|anxious|nauseous|sneeze|gag|happy|out in|headaches|heartburn)|`+
		`(?:does|do) not agree with me|tastes? like \w+ to me)|the \w+er the better|(?:\S+ ){1,2}over \w+,? (?:and )?i will die|give me .+ over .+ any day`).
		except(`^(?:that|it|you|the \w+ \w+s me|please)\b`),
	// An instruction that says that it stands.
	is(KindPreference, "", `.*\b(?:(?:in|for|across) (?:our |my |future )+(?:chats|conversations|answers|replies|projects)|in every (?:chat|conversation|reply|answer)|from (?:here|now) on|going forward|as a (?:general )?(?:rule|policy)|whenever you)\b|`+
		`make it a (?:rule|habit)|no (?:\S+ ){1,2}ever\b|(?:please )?(?:address|refer to) me as \S|i answer to \S|`+
		`(?:please )?(?:always|never) (?:use|give|show|include|add|start|open|end|put|write|suggest|recommend|mention|call|ask|tell|explain|assume|schedule|send|list|offer|say) \S`).
		except(`^(?:\S+ ){0,3}\S+$\b(?:on|forward)$|^(?:from (?:here|now) on|going forward)$|never (?:say never|give up)|whenever you (?:are ready|can|like|want|get)`),
}
