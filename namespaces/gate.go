package namespaces

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/facts"
	"github.com/hansard-db/hansard/repository"
)

// Proposal is an entry that is offered to the gate, which decides what becomes of it.
type Proposal struct {
	Key chat.Optional[chat.ID] `json:"key"`
	Draft

	// because starts the reason of a change.
	because string
	// sources, if not nil, are used in place of the draft's. quotes says that the text goes with any one of them.
	sources []chat.Source
	quotes  bool
	// saidAt, if not zero, is when something was said that has come late, and so may have been overtaken.
	saidAt chat.Time
	// extracted is true of what a message taught, and reworded if that message has been edited.
	extracted, reworded bool
	// unsaid are the telling words that a model wrote and its message lacks.
	unsaid []string
	// objection is why the screen refused it.
	objection string
	// withheld is true of what came from an import that no model was to see.
	withheld bool
}

// screen redacts a proposal, and finds what there is to object to. It needs no transaction.
func (p *Proposal) screen() {
	for _, field := range []*string{&p.Content.Value, &p.Title.Value, &p.Compact.Value, &p.Reason} {
		*field = strings.TrimSpace(facts.Redact(*field))
	}
	labels := slices.Concat(p.Tags.Value, p.Related.Value, stringsIn(p.Metadata.Value),
		[]string{string(p.Key.Value), p.Kind.Value, p.Category.Value, p.Source.Value, p.Attribute.Value, string(p.Actor)})
	switch {
	case p.Content.Value != "" && facts.IsBlank(p.Content.Value):
		p.objection = "nothing is left of it outside <private>"
	case slices.ContainsFunc(labels, func(label string) bool { return facts.Redact(label) != label }):
		p.objection = "its key, labels or metadata hold a <private> span; only its texts can be redacted"
	default:
		p.objection = facts.Objection(strings.Join(append(labels, p.Title.Value, p.Compact.Value, p.Reason, p.Content.Value), "\n"))
	}
}

// stringsIn returns the strings of some JSON, each after its member's name.
func stringsIn(value chat.JSON) (found []string) {
	if value.Kind() == '"' {
		return []string{chat.StringOf(value)}
	}
	for _, element := range chat.ElementsOf(value) {
		found = append(found, stringsIn(element)...)
	}
	for _, member := range chat.ObjectOf(value) {
		inner := append(stringsIn(member.Value), "")
		found = append(append(found, member.Name+": "+inner[0]), inner[1:]...)
	}
	return found
}

// Propose puts a caller's proposal through the gate.
func (s *Service) Propose(ctx context.Context, scope chat.Scope, namespace string, p Proposal) (chat.Outcome, error) {
	err := p.check(s.limits)
	if err == nil && p.Key.Given() {
		err = chat.CheckID("key", string(p.Key.Value))
	}
	if err != nil {
		return chat.Outcome{}, err
	}
	p.screen()
	if described := facts.Describe(p.Content.Value); !p.Attribute.Set && !p.Key.Given() {
		p.Attribute = chat.Some(described.Attribute)
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Outcome, error) {
		outcome, err := s.decide(ctx, tx, namespace, &p)
		tx.Mention(outcome.Entry)
		return outcome, err
	})
}

// decide carries out a proposal that has been screened, and logs why. An error with a code leaves the transaction as it was.
func (s *Service) decide(ctx context.Context, tx *repository.Tx, namespace string, p *Proposal) (chat.Outcome, error) {
	c, err := s.prepare(ctx, tx, namespace, &p.Draft, nil)
	if err != nil {
		return chat.Outcome{}, err
	}
	if c.quotes, c.withheld = p.quotes, p.withheld; p.sources != nil {
		c.sources = p.sources
	}
	if p.objection != "" {
		return c.refuse(ctx, chat.VerdictReject, p.objection)
	}
	if forgotten, err := c.wasForgotten(ctx); err != nil || forgotten {
		if err != nil {
			return chat.Outcome{}, err
		}
		return c.refuse(ctx, chat.VerdictReject, "it was learned from the same message before, and has been forgotten")
	}
	return c.place(ctx, p)
}

// place finds the entry that an accepted proposal repeats, replaces or becomes.
func (c *change) place(ctx context.Context, p *Proposal) (chat.Outcome, error) {
	rival, why, err := c.rival(ctx, p)
	if err != nil {
		return chat.Outcome{}, err
	}
	switch twin, err := c.twin(ctx, p, &rival); {
	case err != nil:
		return chat.Outcome{}, err
	case twin != nil && p.spares(twin) && twin.TTL == 0:
		return record(ctx, c.tx, twin, chat.VerdictNoop, chat.Irreversible, "a pinned entry has the same text")
	case twin != nil:
		return c.confirm(ctx, *twin)
	case rival.Status != chat.EntryActive:
		return c.decided(ctx, rival, chat.VerdictAdd, p.because+"nothing like it was known")
	}
	overtaken, err := c.isOvertakenBy(ctx, &rival, p.saidAt)
	if err != nil {
		return chat.Outcome{}, err
	}
	if c.inherit(&rival, &p.Draft); overtaken {
		return c.fileBehind(ctx, rival, p)
	}
	c.borrow(&rival, p.unsaid)
	return c.decided(ctx, rival, chat.VerdictUpdate, p.because+why)
}

// spares reports whether the proposal must leave an entry as it is.
func (p *Proposal) spares(e *chat.Entry) bool { return p.extracted && e.Pinned }

// twin returns the entry that has the change's text already, if confirming it leaves no rival out of date.
func (c *change) twin(ctx context.Context, p *Proposal, rival *chat.Entry) (*chat.Entry, error) {
	alike, err := c.tx.EntriesLike(ctx, c.namespace.Row, fingerprint(&c.body))
	for _, e := range alike {
		leavesStale := rival.Status == chat.EntryActive && rival.Ref != e.Ref && (rival.Key == string(p.Key.Value) || p.spares(&e))
		if !leavesStale && c.saysAgain(&e, gist) && Recounts(&e) == c.quotes {
			return &e, err
		}
	}
	return nil, err
}

// borrow makes a change that has words only from an old version go with that version's messages as well as its own.
func (c *change) borrow(old *chat.Entry, unsaid []string) {
	if old.Learned && slices.ContainsFunc(facts.Topics(old.Content), func(stem string) bool { return slices.Contains(unsaid, stem) }) {
		c.sources, c.quotes = inOrder(slices.Concat(old.Sources, c.sources)), true
	}
}

// fileBehind leaves an entry saying what was said last. An edited message still gets a version to fall back to,
// and since versions only go up, those that were said after it are made again on top.
func (c *change) fileBehind(ctx context.Context, entry chat.Entry, p *Proposal) (chat.Outcome, error) {
	const reason = "something that was said later has replaced it"
	later, err := c.saidSince(ctx, &entry, p)
	if err != nil {
		return chat.Outcome{}, err
	} else if len(later) == 0 {
		return record(ctx, c.tx, &entry, chat.VerdictNoop, chat.Irreversible, reason)
	}
	c.borrow(&entry, p.unsaid)
	c.note.Reason = p.because + "its message was edited"
	entry, err = c.commit(ctx, entry, "")
	for i := len(later) - 1; err == nil && i >= 0; i-- {
		later[i].LastVersion, later[i].Status = entry.LastVersion, chat.EntryActive
		entry = later[i]
		err = addVersion(ctx, c.tx, &entry, chat.OpRevert, Note{Reason: "it was said after a message that has been edited"})
	}
	if err != nil {
		return chat.Outcome{}, err
	}
	return record(ctx, c.tx, &entry, chat.VerdictUpdate, chat.Irreversible, "an edited message gave it an earlier version, and "+reason)
}

// saidSince returns an entry's versions that overtake an edited message, newest first. It returns none if the entry could never fall back past them.
func (c *change) saidSince(ctx context.Context, entry *chat.Entry, p *Proposal) (later []chat.Entry, err error) {
	if !p.reworded {
		return nil, nil
	}
	versions, err := c.tx.EntryVersions(ctx, entry.Ref, entry.Version+1, chat.MaxPageSize)
	for _, v := range versions {
		isCopy := func(e chat.Entry) bool { return e.Content == v.Content && slices.Equal(e.Sources, v.Sources) }
		if v.Status == chat.EntryHidden || slices.ContainsFunc(later, isCopy) {
			continue
		}
		switch overtakes, err := c.isOvertakenBy(ctx, &v, p.saidAt); {
		case err != nil || !overtakes:
			return later, err
		case !v.Learned || v.Op.Retires():
			return nil, nil
		}
		later = append(later, v)
	}
	return later, err
}

func (c *change) saysAgain(e *chat.Entry, normalise func(string) string) bool {
	return e.Subject == c.body.Subject && normalise(e.Content) == normalise(c.body.Content)
}

func (c *change) wasForgotten(ctx context.Context) (bool, error) {
	forgotten, err := c.tx.Forgotten(ctx, refsOf(c.sources))
	for _, marks := range forgotten {
		if slices.Contains(marks, fingerprint(&c.body)) || slices.Contains(marks, slotOf(&c.body)) {
			return true, err
		}
	}
	return false, err
}

// rival returns the entry that the change would replace, or else one that is not active for it to become.
func (c *change) rival(ctx context.Context, p *Proposal) (entry chat.Entry, why string, err error) {
	key := string(p.Key.Value)
	if key != "" {
		if entry, err = c.tx.Entry(ctx, chat.EntryRef{Namespace: c.namespace.ID, Key: key}); !chat.IsNotFound(err) {
			return entry, "it has the key of an entry that was known", err
		}
	}
	if slot := slotOf(&c.body); slot != 0 {
		found, err := c.tx.EntriesInSlot(ctx, c.namespace.Row, slot)
		if found = slices.DeleteFunc(found, func(e chat.Entry) bool { return p.spares(&e) }); err != nil || len(found) > 0 {
			return append(found, entry)[0], "it gives a new value for an attribute of the same subject", err
		}
	}
	return c.blank(cmp.Or(key, chat.NewID(generatedKey))), "", nil
}

// isOvertakenBy reports whether a rival was said after the change's message: later in the same conversation, or else later in time.
func (c *change) isOvertakenBy(ctx context.Context, rival *chat.Entry, saidAt chat.Time) (bool, error) {
	if saidAt == 0 {
		return false, nil
	}
	own := c.sources[0].Ref
	if same := slices.DeleteFunc(refsOf(rival.Sources), func(ref chat.Ref) bool { return ref.At(0) != own.At(0) }); rival.Learned && len(same) == len(rival.Sources) && len(same) > 0 {
		return slices.Max(same) > own, nil
	}
	at, err := c.tx.SaidAt(ctx, citingOf(rival))
	if !rival.Learned || at == 0 {
		at = rival.UpdatedAt
	}
	return at > saidAt, err
}

// inherit keeps how an entry was filed, where the draft does not say. Its texts are not kept: they may have to go with their sources.
func (c *change) inherit(old *chat.Entry, d *Draft) {
	for _, field := range []struct {
		given bool
		keep  func()
	}{
		{d.Kind.Set, func() { c.body.Kind = old.Kind }},
		{d.Category.Set, func() { c.body.Category = old.Category }},
		{d.Tags.Set, func() { c.body.Tags = old.Tags }},
		{d.Related.Set, func() { c.body.Related = old.Related }},
		{d.Metadata.Set, func() { c.body.Metadata = old.Metadata }},
		{d.Pinned.Set, func() { c.body.Pinned = old.Pinned }},
		{d.TTL.Set, func() { c.body.TTL = old.TTL }},
		{d.Subject.Set, func() { c.body.Subject = old.Subject }},
		{d.Attribute.Value != "", func() { c.body.Attribute = old.Attribute }},
		{d.Confidence.Set, func() { c.body.Confidence = defaultConfidence(c.body.Kind) }},
	} {
		if !field.given {
			field.keep()
		}
	}
}

// confirm takes what an entry says already. One that was hidden with its branch comes back.
func (c *change) confirm(ctx context.Context, entry chat.Entry) (chat.Outcome, error) {
	if entry.Status == chat.EntryHidden {
		if !entry.Quotes {
			c.sources = inOrder(slices.Concat(entry.Sources, c.sources))
		}
		return c.decided(ctx, entry, chat.VerdictAdd, "it was said again, on a branch that is active")
	}
	c.quotes = entry.Quotes
	if len(c.sources) == 0 || slices.ContainsFunc(c.sources, func(s chat.Source) bool { return !slices.Contains(entry.Sources, s) }) {
		countDuplicate(c.tx, &entry)
	}
	entry, err := c.repeat(ctx, entry)
	if err != nil {
		return chat.Outcome{}, err
	}
	return record(ctx, c.tx, &entry, chat.VerdictNoop, chat.Irreversible, "the same text is known already")
}

// decided commits the change as an entry's next version, with its decision.
func (c *change) decided(ctx context.Context, entry chat.Entry, op chat.Verdict, reason string) (chat.Outcome, error) {
	previous := liveVersion(&entry)
	c.note.Reason = cmp.Or(c.note.Reason, reason)
	entry, err := c.commit(ctx, entry, "")
	if err != nil {
		return chat.Outcome{}, err
	}
	return record(ctx, c.tx, &entry, op, previous, reason)
}

func (c *change) refuse(ctx context.Context, op chat.Verdict, reason string) (chat.Outcome, error) {
	outcome, err := record(ctx, c.tx, &chat.Entry{NamespaceRow: c.namespace.Row}, op, chat.Irreversible, reason)
	outcome.Result = nil
	return outcome, err
}

func refsOf(sources []chat.Source) []chat.Ref {
	refs := make([]chat.Ref, len(sources))
	for i, source := range sources {
		refs[i] = source.Ref
	}
	return refs
}

func citingOf(e *chat.Entry) repository.Citing {
	return repository.Citing{Entry: e.Ref, Version: e.Version}
}
