package clients

import (
	"testing"
	"time"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

func TestGoClientManagesTenantsAndKeys(t *testing.T) {
	s := serveForGo(t)
	const week = client.Duration(7 * 24 * time.Hour)
	ctx, operator := t.Context(), goClient(t, s.URL+"/", apptest.OperatorKey+"\n")
	limits := client.AllowancePatch{RequestsPerMinute: client.Set[int64](9000), StorageBytes: client.Set[int64](1 << 30)}
	acme := goClient(t, s.URL, got(operator.CreateTenant(ctx, "acme", client.TenantPatch{Limits: limits})).in(t).Key)
	got(operator.PatchTenant(ctx, "acme", client.TenantPatch{Limits: client.AllowancePatch{RequestsPerMinute: client.Null[int64]()}})).in(t)
	alike(t, these(got(acme.GetSettings(ctx)).in(t).Limits), client.Allowance{StorageBytes: 1 << 30})
	got(acme.PatchSettings(ctx, client.SettingsPatch{Titles: client.Set(false), Retention: client.RetentionPatch{Events: client.Set(week)}})).in(t)
	tenant := got(operator.GetTenant(ctx, "acme")).in(t)
	alike(t, these(tenant.Titles, tenant.Extract, tenant.Retention), false, true, client.Retention{Events: week})

	got(acme.CreateKey(ctx, client.KeyDraft{User: client.Set("")})).fails(t, client.ErrInvalid)
	old := got(acme.CreateKey(ctx, client.KeyDraft{User: client.Set("ana"), TTL: week})).in(t)
	successor := got(acme.RotateKey(ctx, old.ID, client.RotateKeyOptions{Grace: client.Set(client.Duration(time.Hour))})).in(t)
	sayIn(t, goClient(t, s.URL, old.Secret), "c", "within the grace")
	apptest.Must(t, acme.RevokeKey(ctx, successor.ID))
	got(goClient(t, s.URL, successor.Secret).GetUserState(ctx)).fails(t, client.ErrUnauthenticated)

	reader := goClient(t, s.URL, got(acme.CreateToken(ctx, client.TokenDraft{User: "ana", ReadOnly: true})).in(t).Secret)
	alike(t, these(len(got(reader.BuildContext(ctx, "c", client.BuildContextOptions{MaxTokens: 100})).in(t).Messages)), 1)
	failsWith(t, reader.EraseSelf(ctx), client.ErrForbidden)

	apptest.Must(t, operator.DeleteTenant(ctx, "acme"))
	alike(t, each(t, operator.ListTenants(client.ListOptions{}), func(t client.Tenant) any { return t.ID }), "default")
}

func TestGoClientCountsAndErasesUsers(t *testing.T) {
	s := serveForGo(t)
	ctx := t.Context()
	for _, user := range []string{"u/1", "u/2", "u/3"} {
		drafts := []client.MessageDraft{{Role: "user", Author: "x", Content: "Hi"}, {Role: "assistant", Content: "Yes", Model: "m", Stats: client.Stats{InputTokens: 4}}}
		got(s.tenant.As(user).AppendMessages(ctx, "c", drafts, client.AppendOptions{Create: true})).in(t)
	}
	apptest.Eventually(t, "the workers are done", func() bool { return got(s.tenant.GetStatus(ctx)).in(t).Pending == 0 })
	alike(t, these(got(s.tenant.GetStored(ctx)).in(t).Messages), int64(6))
	alike(t, each(t, s.tenant.ListUsage(client.ListUsageOptions{User: "u/1"}), func(u client.Usage) any { return u.InputTokens }), int64(0), int64(4))

	apptest.Must(t, s.tenant.EraseAuthor(ctx, "x", client.EraseAuthorOptions{AllUsers: true}))
	apptest.Must(t, s.tenant.EraseUser(ctx, "u/1"))
	apptest.Must(t, s.tenant.As("u/2").EraseSelf(ctx))
	got(s.tenant.As("u/1").GetConversation(ctx, "c")).fails(t, client.ErrNotFound)
	got(s.tenant.As("u/2").GetConversation(ctx, "c")).fails(t, client.ErrNotFound)
	alike(t, each(t, s.tenant.ListUsers(client.ListUsersOptions{Prefix: "u/3"}), func(u client.User) any { return u.Messages }), int64(1))
}

func TestGoClientServesChannels(t *testing.T) {
	s := serveForGo(t)
	const key = "irc:#go/nuts"
	ctx, bot := t.Context(), s.tenant
	early := got(s.ana.EditChannelMessage(ctx, key, "1", client.ChannelEdit{Content: "edited", EditedAt: time.Now()})).in(t)
	first := got(bot.DeliverMessage(ctx, key, client.MessageDraft{ExternalID: "1", Content: "first"})).in(t)
	alike(t, these(early.Message == nil, first.User, first.Message.Content), true, "ana", "edited")
	alike(t, these(got(bot.TakeTurn(ctx, key, "1", client.TakeTurnOptions{Lease: client.Duration(time.Hour)})).in(t).Place), first.Place)
	got(bot.TakeTurn(ctx, key, "1", client.TakeTurnOptions{})).fails(t, client.ErrConflict)
	apptest.Must(t, bot.DeleteChannelMessage(ctx, key, "1"))
	alike(t, these(got(bot.DeliverMessage(ctx, key, client.MessageDraft{ExternalID: "1", Content: "first"})).in(t).Deleted), true)

	place := got(bot.ResetChannel(ctx, key, client.ResetChannelOptions{ExternalID: "2", KeepState: true})).in(t)
	alike(t, these(place != first.Place, got(bot.GetChannel(ctx, key)).in(t).Place), true, place)
	alike(t, each(t, bot.ListChannels(client.ListChannelsOptions{Prefix: "irc:"}), func(c client.Channel) any { return c.Key }), key)
	apptest.Must(t, bot.DeleteChannel(ctx, key))
	got(bot.GetChannel(ctx, key)).fails(t, client.ErrNotFound)
}

func TestGoClientConsumesEvents(t *testing.T) {
	s := serveForGo(t)
	ctx, worker := t.Context(), s.tenant
	said := sayIn(t, s.ana, "c", "Hello")
	got(worker.PutConsumer(ctx, "w", client.ConsumerDraft{Types: []string{"message.completed"}, From: "start", MaxAttempts: 1, IfAbsent: true})).in(t)
	pull := func() []string {
		events := got(worker.PullEvents(ctx, "w", client.PullEventsOptions{Wait: client.Duration(time.Minute)})).in(t)
		alike(t, these(len(events), events[0].User, events[0].MessageID), 1, "ana", said.ID)
		return []string{events[0].DeliveryID}
	}
	alike(t, these(got(worker.NackEvents(ctx, "w", pull())).in(t)), 1)
	alike(t, each(t, worker.ListDeadLetters("w", client.ListOptions{}), func(e client.Event) any { return e.MessageID }), said.ID)
	alike(t, these(got(worker.RedriveEvents(ctx, "w", client.RedriveEventsOptions{DeliveryIDs: []string{}})).in(t)), 0)
	alike(t, these(got(worker.RedriveEvents(ctx, "w", client.RedriveEventsOptions{})).in(t)), 1)
	alike(t, these(got(worker.AckEvents(ctx, "w", nil)).in(t), got(worker.AckEvents(ctx, "w", pull())).in(t)), 0, 1)
	alike(t, each(t, worker.ListConsumers(client.ListOptions{}), func(c client.Consumer) any { return these(c.Name, c.Lag) }), these("w", int64(0)))
	apptest.Must(t, worker.DeleteConsumer(ctx, "w"))
	got(worker.GetConsumer(ctx, "w")).fails(t, client.ErrNotFound)
}
