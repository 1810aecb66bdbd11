package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	snippetBytes = 240
	// snippetLead is how much text is shown before the first match.
	snippetLead = 60
	ellipsis    = "…"
)

// snippetOf returns the part of a text that shows most of a query, and the
// matches in it as [start, end) in UTF-16 units.
func snippetOf(content string, matches []match) (snippet string, highlights [][2]int) {
	slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(a.start, b.start) })
	var best match
	if len(matches) > 0 {
		best = densest(matches)
	}
	start := max(0, min(best.start-snippetLead, len(content)-snippetBytes))
	end := min(len(content), max(start+snippetBytes, min(best.end, start+4*snippetBytes)))
	start, end = wordStart(content, start, best.start), wordEnd(content, min(best.end, end), end)
	if start > 0 {
		snippet = ellipsis
	}
	position, units := start, utf16Length(snippet)
	advance := func(to int) int {
		position, units = to, units+utf16Length(content[position:to])
		return units
	}
	for _, m := range matches {
		from, to := max(m.start, position), min(m.end, end)
		if from >= to {
			continue
		}
		span := [2]int{advance(from), advance(to)}
		if last := len(highlights) - 1; last >= 0 && highlights[last][1] == span[0] {
			highlights[last][1] = span[1]
		} else {
			highlights = append(highlights, span)
		}
	}
	if snippet += content[start:end]; end < len(content) {
		snippet += ellipsis
	}
	return snippet, highlights
}

// densest returns the first match that has the most different needs met soon after it.
func densest(matches []match) (best match) {
	most := 0
	for i, first := range matches {
		needs := []int{first.need}
		for _, m := range matches[i:] {
			if m.start > first.start+snippetBytes-snippetLead {
				break
			}
			if !slices.Contains(needs, m.need) {
				needs = append(needs, m.need)
			}
		}
		if len(needs) > most {
			best, most = first, len(needs)
		}
	}
	return best
}

// wordStart moves an offset forward to the start of a word, or at least of a character, but not past limit.
func wordStart(content string, offset, limit int) int {
	if offset == 0 {
		return 0
	}
	for offset < limit && !utf8.RuneStart(content[offset]) {
		offset++
	}
	if space := strings.IndexAny(content[offset:limit], " \n"); space >= 0 && space < snippetLead/2 {
		return offset + space + 1
	}
	return offset
}

// wordEnd moves an offset back to the end of a word, or at least of a character, but not before limit.
func wordEnd(content string, limit, offset int) int {
	if offset == len(content) {
		return offset
	}
	for !utf8.RuneStart(content[offset]) {
		offset--
	}
	from := max(min(limit, offset), offset-snippetLead/2)
	if space := strings.LastIndexFunc(content[from:offset], unicode.IsSpace); space >= 0 {
		return from + space
	}
	return offset
}

func utf16Length(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}
