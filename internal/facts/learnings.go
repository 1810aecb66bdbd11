package facts

import (
	"strings"
	"unicode/utf8"
)

const minLearning = 20

var (
	learningsHeading = compile(`(?i)^(?:#{1,6}\s*)?[^\pL\d\s-]*\s*(?:\d+\.\s+)?(?:key learnings?|learnings?|aprendizajes(?: clave)?)[\s:*_#]*$`)
	otherHeading     = compile(`^(?:#{1,6}\s|(?:\*\*|__)[^*_]+(?:\*\*|__):?$|(?:-{3,}|\*{3,}|_{3,})$)`)
	listItem         = compile(`^(\s*)(?:\d+[.)]|[-*+•])\s+(?:\[[ xX]\]\s+)?(.*)`)
	emphasis         = compile("\\*\\*(.+?)\\*\\*|`([^`]+)`|~~(.+?)~~|\\B\\*(\\S(?:[^*]*\\S)?)\\*\\B|\\b__(\\S.*?\\s.*?)__\\b|\\b_([^_\\s](?:[^_]*[^_\\s])?)_\\b")
)

// Learnings returns the items of the last "Key Learnings" section that has any.
func Learnings(output string) (last []string) {
	var items []string
	inSection, inCode, inItem := false, false, false
	closeSection := func() {
		if kept := longEnough(items); len(kept) > 0 {
			last = kept
		}
		items, inSection, inItem = nil, false, false
	}
	for line := range strings.Lines(strings.TrimPrefix(Redact(output), "\ufeff")) {
		line = strings.TrimRight(line, " \t\r\n")
		bare := strings.TrimSpace(line)
		switch item := listItem().FindStringSubmatch(line); {
		case strings.HasPrefix(bare, "```"), strings.HasPrefix(bare, "~~~"):
			inCode = !inCode
		case inCode:
		case learningsHeading.MatchString(bare):
			closeSection()
			inSection = true
		case !inSection:
		case otherHeading.MatchString(bare):
			closeSection()
		case item != nil:
			items, inItem = append(items, item[2]), true
		case inItem && bare != "" && bare != line:
			items[len(items)-1] += " " + bare
		case bare != "" && strings.HasSuffix(bare, ":") && len(items) > 0:
			closeSection() // Another list is being introduced.
		default:
			inItem = false
		}
	}
	closeSection()
	return last
}

func longEnough(items []string) (kept []string) {
	for _, item := range items {
		if item = strings.Join(strings.Fields(withoutEmphasis(item)), " "); utf8.RuneCountInString(item) >= minLearning {
			kept = append(kept, item)
		}
	}
	return kept
}

func withoutEmphasis(text string) string {
	for range 2 { // Marks may stand inside marks.
		if strings.ContainsAny(text, "*_`~") {
			text = emphasis().ReplaceAllString(text, "$1$2$3$4$5$6")
		}
	}
	return text
}
