package namespaces

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/facts"
	"github.com/hansard-db/hansard/repository"
)

// Echoes of a forgotten fact are looked for this many messages before and after each that told it, and this far into each.
const echoReach, echoBytes = 100, 16 << 10

// messagesTelling returns the messages that give an entry away: the sources of its versions,
// the request to forget it, the answers to those, and the assistant's echoes near them.
func messagesTelling(ctx context.Context, tx *repository.Tx, entry *chat.Entry, request []chat.Source) ([]chat.Ref, error) {
	versions, err := tx.EntryVersions(ctx, entry.Ref, math.MaxInt64, chat.MaxPageSize)
	told, tells := refsOf(request), []string{}
	for _, v := range versions {
		if !Recounts(&v) {
			told, tells = append(told, refsOf(v.Sources)...), append(append(tells, v.Content), namesIn(v.Content)...)
		}
	}
	slices.Sort(told)
	slices.Sort(tells)
	told, tells = slices.Compact(told), slices.Compact(tells)
	found, read, answers := slices.Clone(told), chat.Ref(0), false
	for i := 0; err == nil && i < len(told); i++ {
		near := chat.Span{First: max(read+1, told[i].At(max(1, told[i].Seq()-echoReach))), Last: told[i].At(min(chat.MaxSeq, told[i].Seq()+echoReach))}
		read, answers = near.Last, answers && near.First == read+1
		err = tx.ScanMessages(ctx, repository.MessageScan{Span: near, Limit: 2*echoReach + 1}, func(m chat.Message) bool {
			echoes := func(tell string) bool { return facts.Mentions(chat.Truncate(m.Body.Text(), echoBytes), tell) }
			if role := m.Body.Role(); role == chat.RoleUser {
				answers = slices.Contains(told, m.Ref)
			} else if role == chat.RoleAssistant && (answers || slices.ContainsFunc(tells, echoes)) {
				found = append(found, m.Ref)
			}
			return true
		})
	}
	return found, err
}

// namesIn returns the words of a short text, after its first, that start with a capital.
func namesIn(content string) (names []string) {
	for i, word := range strings.Fields(chat.Truncate(content, 200)) {
		if initial, _ := utf8.DecodeRuneInString(word); i > 0 && unicode.IsUpper(initial) {
			names = append(names, word)
		}
	}
	return names
}

// hush keeps a message out of episodes and generated titles, and destroys those that may repeat it.
func hush(ctx context.Context, tx *repository.Tx, message chat.Ref) error {
	versions, err := tx.VersionsCiting(ctx, message)
	if err != nil {
		return err
	}
	var episodes []repository.Citing
	for _, v := range versions {
		if v.Learned && Recounts(&v) {
			episodes = append(episodes, citingOf(&v))
		}
	}
	slices.SortStableFunc(episodes, func(a, b repository.Citing) int { return cmp.Compare(a.Entry, b.Entry) })
	if err := retractAll(ctx, tx, episodes, false, "a message that it quotes tells what is to be forgotten"); err != nil {
		return err
	}
	return cmp.Or(tx.Hush(ctx, message), untitle(ctx, tx, message))
}

// untitle has a generated title that may repeat a message written again.
func untitle(ctx context.Context, tx *repository.Tx, message chat.Ref) error {
	homes, err := tx.ConversationsAt(ctx, []chat.Ref{message})
	if err != nil || len(homes) == 0 || message.Seq() > homes[0].TitleFrom {
		return err
	}
	c := &homes[0]
	c.Title, c.TitleFinal, c.TitleFrom, c.TitleQuotes, c.Revision, c.UpdatedAt = "", false, 0, false, c.Revision+1, tx.Now()
	tx.Emit(chat.Event{Type: chat.ConversationUpdated, Ref: c.Ref, ConversationID: c.ID})
	return cmp.Or(tx.VoidAnswers(ctx, c.Ref), tx.SaveConversation(ctx, c, ""), tx.CallSummariser(ctx, c.Ref, tx.Now()))
}
