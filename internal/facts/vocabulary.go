package facts

// The word lists of the rules, as regular expressions over normalised text.
var (
	number = `(?:\d+|` + anyOf(`a an one two three four five six seven eight nine ten eleven twelve (?:thir|four|fif|six|seven|eigh|nine)teen (?:twen|thir|for|fif|six)ty a_few a_couple_of several many`) + `)`
	// forYears says that something has gone on for long.
	forYears = `(?:\bfor (?:\w+ )?(?:` + number + `|\d+\+) months\b|\b(?:` + number + `|\d+\+|over \S+) (?:years?|decades?)\b|\bfor (?:years|decades|ages)\b|\bsince (?:\d{4}|age|i|we|childhood|birth|college|(?:high )?school|uni\w*|my teens|forever)\b|\bmy (?:whole |entire )?life\b)`
	weekday  = `(?:mon|tues|wednes|thurs|fri|satur|sun)day`
	// regularly says that something is a habit.
	regularly = `\b(?:(?:every|each) (?:single |other )?(?:day|morning|evening|night|week|weekend|weekday|month|year|summer|winter|` + weekday + `)|` +
		weekday + `s|(?:on|at) (?:the )?(?:weekends|weekdays)|most (?:days|mornings|evenings|nights|weekends)|daily|weekly|regularly|(?:once|twice|\w+ (?:times|days|nights|mornings)) (?:a|per) (?:day|week|month)|` +
		`for (?:everything|a living|fun|work|my job)|at (?:work|home)|professionally|competitively|fluently|exclusively|full[- ]time|part[- ]time|in my (?:free|spare) time|as a hobby|year[- ]round|as a (?:general )?rule|\d+ ?\w+ a (?:day|week)|each way)\b`

	relatives = anyOf(`wife husband partner spouse girlfriend boyfriend fianc\S+ sons? daughters? kids? child children baby toddlers? teenagers? twins? mother mom mum father dad parents
		brothers? sisters? siblings? grand(?:mother|father|ma|pa|son|daughter|kids|children|parents)s? nieces? nephews? aunt uncle cousin \w+-in-law step\w+ youngest eldest oldest boys? girls?
		(?:half|step)-\w+ god(?:son|daughter) grandad granny nan roommates? flatmates? housemates? best_friend family`)
	colleagues = anyOf(`boss manager supervisor advisor adviser co-?founder business_partner doctor gp dentist therapist landlord mentor accountant`)
	animals    = anyOf(`pets? dogs? pupp(?:y|ies) cats? kittens? rabbits? bunn(?:y|ies) hamsters? guinea_pigs? parrots? budgies? cockatiels? birds? horses? pon(?:y|ies) hens chickens goats? bees
		tortoises? turtles? snakes? geckos? lizards? bearded_dragons? ferrets? rats goldfish aquarium retrievers? labradors? labs? beagles? poodles? \w*hounds? terriers? spaniels? collies? shepherds?
		schnauzers? husk(?:y|ies) corgis? pugs? bulldogs? dachshunds? chihuahuas? whippets? \w+doodles? tabby rescues?`)
	belongings = anyOf(`cars? trucks? vans? motorbike motorcycle bikes? bicycle e-bike scooter boat house flat apartment condo cabin farm garden allotment mortgage piano guitar violin cello drum_kit
		laptop macbook mac thinkpad pc desktop phone iphone ipad android pixel kindle camera nas homelab server ps5 xbox switch 3d_printer oven hob stove air_fryer kitchen
		solar_panels heat_pump balcony yard printer telescope sewing_machine espresso_machine dishwasher freezer microwave tv caravan camper\w* kayak backend frontend codebase infra\w*
		business company startup shop store bakery cafe restaurant studio practice podcast blog channel
		degree master'?s bachelor'?s phd doctorate mba diploma licen[cs]e certification background passport citizenship`)
	conditions = anyOf(`\w*diabet\w+ asthma\w* adhd autis\w+ dyslexi\w+ dyscalculia dyspraxi\w+ epilep\w+ co?eliac crohn'?s ibs ibd pcos endometriosis \w*arthritis \w*thyroid\w* hashimoto'?s
		hypertension (?:high|low)_(?:blood_pressure|cholesterol) migraines eczema psoriasis insomnia sleep_apn\w+ anxiety depression ocd ptsd bipolar fibromyalgia lupus gout tinnitus dementia alzheimer'?s
		parkinson'?s cancer an(?:a)?emi\w+ scoliosis sciatica reflux gerd allerg\w+ intoleran\w+ \w*phobia fear_of chronic \w+_(?:disease|disorder|syndrome|condition|impairment|disability) pacemaker
		macular glaucoma cataracts vertigo osteoporosis copd long_covid hay_?fever stammer stutter epipen inhaler cpap insulin statins chemo\w* dialysis prosthe\w+ guide_dog transplant disability
		(?:bad|dodgy|fused|torn|slipped|artificial)_(?:knees?|back|hip|ankle|shoulder|disc) low_vision hearing_(?:loss|aids?) screen_reader sensitive_skin colou?r[- ]?blind\w* deaf blind hard_of_hearing wheelchair`)
	diets = anyOf(`vegan vegetarian veggie pesc[ae]tarian flexitarian plant-based keto paleo gluten[- ]free dairy[- ]free kosher halal`)
	// traits are what one can be for good, without an article.
	traits = anyOf(`married divorced widowed engaged single retired pregnant self-employed unemployed sober teetotal (?:left|right)[- ]handed bilingual trilingual dyslexic autistic neurodivergent
		non-?binary trans gay lesbian bisexual queer muslim jewish christian catholic hindu buddhist jain mormon quaker orthodox sikh atheist agnostic introverted extroverted (?:near|short|far|long)-?sighted
		american british canadian australian irish scottish welsh english german french spanish italian dutch polish swedish indian pakistani chinese japanese korean filipino brazilian mexican nigerian kenyan
		fluent_in native_speaker (?:scared|afraid|terrified)_of_(?:heights|flying|spiders|dogs|needles|snakes|water) \d_?(?:'|ft|foot|feet)_?\d* \d+_?cm the_(?:youngest|oldest|eldest|middle_child) in_my_(?:\w+_)?(?:\d0s|\w+ties)`)
	occupations = anyOf(`\w{3,}(?:ist|ician|ographer|smith|keeper|maker|worker|minder|eer|wright) engineer developer dev programmer designer architect manager director founder owner ceo cto
		scientist analyst researcher professor lecturer teacher tutor instructor trainer coach student undergrad\w* postdoc candidate intern apprentice graduate
		doctor nurse surgeon dentist pharmacist paramedic midwife vet veterinarian gp psychiatrist counsell?or carer caregiver dietitian physio optometrist
		lawyer solicitor attorney barrister paralegal judge accountant auditor actuary banker trader economist consultant advis[eo]r broker agent realtor recruiter marketer salesperson rep
		writer author editor journalist copywriter translator interpreter librarian artist illustrator animator painter actor actress singer dancer composer producer
		chef cook baker barista bartender waiter waitress cashier farmer gardener florist plumber carpenter welder mechanic builder contractor roofer driver trucker pilot captain
		officer firefighter soldier veteran guard clerk receptionist secretary assistant administrator admin sysadmin coordinator specialist supervisor lead executive operator
		freelancer entrepreneur hairdresser barber stylist nanny priest pastor servant planner surveyor inspector chemist physicist subtitler \w{3,}(?:iser|izer|ector|ator|ucer|aper|oler) scrum_master pm sre tester attendant
		\w*(?:fisher|sales|crafts|trades|post|fire|police|fore)(?:wo)?man \w*mason butcher tailor joiner plasterer bricklayer cleaner janitor porter courier dispatcher ranger defender prosecutor principal
		headteacher medic emt aide sergeant jewell?er brewer rancher logger miner glazier fitter installer underwriter buyer curator chaplain rabbi imam conductor handler groomer`)
	// roles are what one can be for good, with an article, beside an occupation.
	roles = anyOf(`mom mum mother dad father parent grand\w+ widow widower only_child twin retiree pensioner homeowner citizen resident immigrant expat speaker senior junior sophomore freshman major
		introvert extrovert night_owl early_(?:bird|riser) \w+_person learner beginner runner cyclist swimmer climber hiker gamer golfer reader drummer guitarist pianist smoker non-?smoker drinker
		knitter sewist birder skier surfer sailor potter vlogger blogger streamer commuter renter tenant landlord
		woman man (?:ticket|card)_holder redhead survivor amputee newbie novice fan supporter lover enthusiast nerd geek buff user member volunteer leftie lefty`)

	// possessed are the things of which one has one, so that a new value replaces the old.
	possessed = anyOf(`(?:first_|last_|full_|middle_|nick|sur|user)?name pronouns age birthday date_of_birth (?:wedding_)?anniversary (?:home_|email_|work_)?address email phone_number home hometown city
		time_?zone (?:day_)?job(?:_title)? occupation profession role employer company team major degree thesis(?:_topic)? (?:first|native|main|primary)_language mother_tongue nationality religion
		blood_type (?:shoe_|shirt_|dress_|ring_)size height diet hobby commute salary (?:tech_)?stack (?:main_|daily_|default_|preferred_|go-to_)\w+(?:_\w+)? editor ide shell os fiscal_year
		star_sign hobbies`)

	// mishandled is what is said of a name or an address without giving it.
	mishandled = anyOf(`not (?:mis)?spel(?:led|t) (?:mis)?pronounced (?:mis)?typed (?:mis)?printed written shown showing listed displayed appearing missing wrong incorrect correct right
		blank empty invalid cut truncated taken used required capitali[sz]ed outdated out_of different too so often never being getting supposed hidden visible there gone`)
	// noEmployer is what follows "work at" or "work for" and is a time, a manner or a reward.
	noEmployer = `(?:(?:(?:about|around|over|nearly|almost|like|up to|half|long|the|` + number + `) )*(?:\w+ )?` + anyOf(`hours? minutes days weeks months years ages decades`) + `\b|` +
		`(?:a|an|the|my|one) (?:\w+ )?` + anyOf(`while bit day week month year moment time living desk table computer pace speed weekend rest`) + `(?:$|[,.]| (?:on|and|but|in|at|of|to|so)\b)|` +
		anyOf(`night nights home it this that times weekends noon dawn free fun money nothing peanuts tips now you long \d+(?::\d\d)?_?[ap]m`) + `\b|\d+(?::\d\d)?(?:$|[, ]))`
	// tool is something that one moves to without moving house, by its name or by the shape of its name.
	tool = `(?:` + anyOf(`\w*sql\w* \w+db \w+\.(?:js|io|net|dev|ai|com) \w+script \w+ops v?\d+(?:\.\d+)+ v\d+ postgres mongo redis oracle cassandra elastic\w* snowflake bigquery clickhouse supabase firebase kafka rabbitmq
		python\d? rust go golang java kotlin scala swift ruby rails php laravel perl elixir haskell clojure zig dart flutter c c\+\+ c# \.net node\w* deno bun react vue svelte\w* angular next(?:js)? nuxt astro django flask fastapi
		spring htmx tailwind vite webpack npm pnpm yarn pip uv poetry conda cargo gradle maven bazel cmake jest vitest pytest playwright cypress pytorch tensorflow jax pandas polars prisma graphql grpc rest
		linux ubuntu debian fedora arch nix(?:os)? mint \w+bsd windows mac(?:os|book)? ios iphone android pixel docker podman kubernetes k8s terraform ansible helm nginx caddy apache proxmox
		aws azure gcp heroku vercel netlify cloudflare hetzner digitalocean git\w* bitbucket jenkins circleci (?:neo)?vim nvim emacs helix zed cursor vs_?code visual_studio intellij pycharm jetbrains xcode sublime
		bash zsh fish tmux terminal obsidian notion evernote logseq onenote jira linear trello asana todoist slack discord teams zoom signal telegram whatsapp gmail outlook proton\w* fastmail google microsoft apple
		chrome firefox safari brave figma sketch photoshop lightroom canva blender unity unreal godot excel sheets spreadsheets wordpress shopify squarespace substack stripe quickbooks xero salesforce hubspot
		spotify mastodon bluesky bitwarden 1password dropbox chatgpt claude gemini copilot markdown latex typst json yaml toml microservices serverless containers cloud tabs spaces production staging main master`) +
		`(?:$|[,.]| ))`
	// asTool says that what was moved to is used, not lived in.
	asTool = `(?:for|as) (?:(?:my|our|the|a|an) )?(?:\w+ )?` + anyOf(`databases? storage hosting backend frontend editor editing browser framework language notes e?mail builds? ci tests testing logging auth\w*
		apps? api site website code coding deploy\w* backups? search caching queues? analytics performance speed`) + `\b`

	// deictic matches an object that is the matter in hand: the assistant's answer, or something pointed at.
	deictic = anyOf(`it this that these those them you your yours him her what how where when the to_(?:say|admit|break|ask|bother|be|think|know|see|hear) both either neither either option
		version number idea one_of my_(?:life|job|self) myself everything`)
	// standing says that a request holds beyond this answer.
	standing = anyOf(`from_now_on going_forward permanently in_(?:the_)?future by_default as_a_(?:general_)?rule in_general (?:every|any)_(?:reply|answer|time|chat|conversation|recipe)
		(?:in|for|across)_all_(?:\w+_){0,2}(?:chats|conversations|answers|replies|responses|recipes|code) (?:everything|anything)_you_(?:write|give|send|suggest) with_me always ever_again`)
	// answering matches the ways in which one can ask to be answered.
	answering = anyOf(`answers? repl(?:y|ies) respon\w+ units metric imperial celsius fahrenheit spelling emojis? bullet\w* code examples? explanations? tone format\w* markdown jargon disclaimers?
		apolog\w+ concise brief short words sources citations recipes? dates times prices currency comments me`)
)
