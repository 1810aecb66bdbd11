package text

import (
	"strings"
	"testing"
)

func TestAWordIsAdmittedByItsOwnStem(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyzAY9é\u0301ß"
	for _, first := range letters {
		for _, second := range letters {
			for ending := range strings.SplitSeq(" s d ed es ies ied ing ng g y ly ying edly ingly ness ational é", " ") {
				written := string(first) + string(second) + ending
				for word := range Words(written) {
					var openings Openings
					if openings.Add(word.Stem); !openings.Admit(written[word.Start:word.End]) {
						t.Errorf("%q has the stem %q, and is ruled out", written, word.Stem)
					}
				}
			}
		}
	}
	var openings Openings
	if openings.Add("tea"); openings.Admit("coffee") || openings.Admit("toast") {
		t.Error("nothing is ruled out")
	}
}
