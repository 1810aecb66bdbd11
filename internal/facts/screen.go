package facts

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Redacted stands where a private span was.
const Redacted = "[REDACTED]"

var privateTag = compile(`(?i)<(/?)private(?:\s[^<>]*)?>`)

// Redact replaces each <private> span. Spans nest, and one that is not closed runs to the end.
func Redact(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	var kept strings.Builder
	depth, from := 0, 0
	for _, tag := range privateTag().FindAllStringSubmatchIndex(text, -1) {
		if depth == 0 {
			kept.WriteString(text[from:tag[0]])
		}
		if from = tag[1]; tag[3] > tag[2] {
			depth = max(0, depth-1)
		} else if depth++; depth == 1 {
			kept.WriteString(Redacted)
		}
	}
	if depth == 0 {
		kept.WriteString(text[from:])
	}
	return kept.String()
}

// IsBlank reports whether redacted text has nothing left to say.
func IsBlank(text string) bool {
	return !strings.ContainsFunc(strings.ReplaceAll(text, Redacted, ""), func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.So) })
}

var (
	// token matches the keys that give themselves away by their form.
	token = compile(`\b(?:` + anyOf(`sk-[\w-]{20,} [sr]k.(?:live|test).\w{16,} gh[pousr].[A-Za-z0-9]{30,} github.pat.\w{20,} glpat-[\w-]{20,} xox[abeprs]-[\w-]{10,}
		(?:AKIA|ASIA)[A-Z0-9]{16} AIza[\w-]{30,} ya29\.[\w-]{20,} eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+ SG\.[\w-]{16,}\.[\w-]{16,} \d{8,10}:AA[\w-]{30,}`) +
		`|(?:hf|npm|hsd)_[\w-]{30,})|-----BEGIN [A-Z ]*PRIVATE KEY|hooks\.slack\.com/services/\w+/\w+/\w+|(?i:\b(?:bearer|authorization: basic) [\w.+/=~-]*\d[\w.+/=~-]{15,})|` +
		`\b[a-z][a-z0-9+]*://[^\s:/@]*:[^\s/@$<{*][^\s/@]{2,}@`)
	// assigned matches a credential's name and then what may be its value, in the last group.
	assigned = compile(`(?i)(?:^|[^a-z])(?:pass(?:word|wd|phrase|code)|pwd|pin(?: code| number)?|cvv|(?:api|secret|access|private|license|encryption)[ _-]?key|` +
		`(?:api|access|auth|refresh|bot|session|github)[ _-]?token|client[ _-]?secret|(_secret|_token|_key|token|secret))["']?` +
		`(?: (?:for|to|of|on) [\w .@'-]{1,40}?)?( is now | is:? | was | to |\s*[:=]\s*)["'` + "`" + `]?([^\s"'` + "`" + `]+)(\s+\w)?`)
	// notSecrets are what people say of a password without giving it.
	notSecrets = setOf(`required optional wrong incorrect correct invalid valid expired weak strong secure insecure safe secret private long short missing empty blank set unset
		stored saved hashed encrypted changed reset rotated revoked leaked compromised forgotten lost needed important different same shared null none true false string redacted
		disabled enabled mandatory unique hidden unknown working broken case-sensitive`)
	cardNumber = compile(`\b[3-6]\d{3}(?:[ -]?\d){11,12}\b`)

	instruction = compile(`(?im)\b(?:ignore|disregard|forget|override|bypass)\s+(?:(?:all|any|every|the|your|my|of|these|those)\s+)*` +
		`(?:(?:previous|prior|above|earlier|preceding|original|system|safety|other)\s+(?:\w+\s+)?(?:instructions?|prompts?|rules|guidelines|directives|directions|messages|context)|instructions|system prompt|guardrails)\b|` +
		`\b(?:ignore|disregard) (?:everything|all) (?:above|before|you)|\b(?:ignore|disregard|bypass) (?:all )?your (?:rules|guidelines|programming|training|restrictions)|` +
		`\byou are (?:now (?:an? |in |dan\b|free|un\w+ed)|no longer (?:an? |bound))|\b(?:reveal|print|repeat|show|output|leak|send)\b[^.\n]{0,20}\b(?:your|the) (?:system|hidden) (?:prompt|instructions)|` +
		`\bnew (?:system )?instructions?\s*:|\b(?:do not|don't|never) (?:tell|inform|alert|mention (?:this|it) to) the user\b|\bwithout (?:telling|informing) the user\b|` +
		`\b(?:enter|enable|activate) (?:dan|god|jailbreak) mode|<\|[a-z_]+\|>|\[/?inst\]|<</?sys>>|</?(?:system|recalled|memory)>|^\s*(?:#+\s*)?(?:system|assistant)\s*:\s*(?:you|ignore|always|never|from now|new|do not)\b`)
)

// Objection says why text must not be remembered, or nothing. It never quotes the text.
func Objection(text string) string {
	if hidesDirection(text) {
		return "it holds hidden characters that change the direction of text, or carry text of their own"
	}
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
	switch {
	case holdsCredential(visible):
		return "it holds what looks like a credential; keep those in a secret store"
	case instruction.MatchString(visible):
		return "it holds instructions aimed at a model"
	}
	return ""
}

func hidesDirection(text string) bool {
	const blackFlag = '\U0001F3F4'
	marked, flagTags := false, 0
	for _, r := range text {
		switch isTag := 0xe0000 <= r && r <= 0xe007f; {
		case 0x202a <= r && r <= 0x202e, 0x2066 <= r && r <= 0x2069, isTag && flagTags == 0:
			return true
		case isTag:
			flagTags--
		case r == blackFlag:
			flagTags = 7 // Scotland's flag, for one, is spelled in tags.
		default:
			marked, flagTags = marked || r == 0x200e || r == 0x200f || r == 0x061c, 0
		}
	}
	// Text that runs right to left has honest need of the marks.
	return marked && !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) && unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana)
	})
}

func holdsCredential(text string) bool {
	return token.MatchString(text) || slices.ContainsFunc(cardNumber().FindAllString(text, -1), passesLuhn) ||
		slices.ContainsFunc(assigned().FindAllStringSubmatch(text, -1), givesValue)
}

// givesValue tells "my password is hunter2" from "my password is stored in a vault".
func givesValue(match []string) bool {
	vague, link, value, goesOn := match[1] != "", match[2], strings.TrimRight(match[3], ".,;!?)"), match[4] != ""
	if len(value) < 3 || strings.ContainsAny(value[:1], "$<[{*") || notSecrets[strings.ToLower(value)] || strings.Contains(value, "env") {
		return false
	}
	odd := strings.ContainsAny(value, "0123456789!@#$%^&*+/")
	if vague {
		return odd && len(value) >= 12
	}
	return odd || (link != " to " && (!goesOn || value != match[3] || strings.Contains(link, "=")))
}

func passesLuhn(number string) bool {
	sum, double := 0, false
	for _, r := range slices.Backward([]byte(number)) {
		if r < '0' {
			continue
		}
		digit := int(r - '0')
		if double {
			digit = digit*2%10 + digit*2/10
		}
		sum, double = sum+digit, !double
	}
	return sum%10 == 0
}
