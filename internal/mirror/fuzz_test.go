package mirror

import (
	"testing"
	"unicode/utf8"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/namespaces"
)

func FuzzAnEntrysFileReadsBackUnedited(f *testing.F) {
	f.Add("tea")
	f.Add("---\nnamespace: n\nkey: k\n---\n<!-- note k version 1 digest a -->\ntea")
	f.Fuzz(func(t *testing.T, text string) {
		if _, _, err := Parse(text); err != nil && err.Error() == "" {
			t.Error("an error names no cause")
		}
		if !utf8.ValidString(text) || namespaces.AsEdited(text) == "" {
			return
		}
		entry := chat.Entry{Namespace: "n", Key: "k", Version: 1, EntryBody: chat.EntryBody{Kind: "note", Content: text}}
		_, edits, err := Parse(string(entryFile(Owner{Tenant: "t", User: "u"}, &entry)))
		if err != nil || len(edits) != 1 || edits[0].Edited {
			t.Errorf("got %+v, %v", edits, err)
		}
	})
}
