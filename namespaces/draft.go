package namespaces

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/facts"
)

// Draft is the fields of an entry that a caller sets. A field that is null,
// or absent from a whole write, has its default.
type Draft struct {
	Kind        chat.Optional[string]        `json:"kind"`
	Title       chat.Optional[string]        `json:"title"`
	Content     chat.Optional[string]        `json:"content"`
	Compact     chat.Optional[string]        `json:"compact"`
	ContentType chat.Optional[string]        `json:"content_type"`
	Category    chat.Optional[string]        `json:"category"`
	Tags        chat.Optional[[]string]      `json:"tags"`
	Related     chat.Optional[[]string]      `json:"related"`
	Metadata    chat.Optional[chat.JSON]     `json:"metadata"`
	Subject     chat.Optional[chat.ID]       `json:"subject"`
	Attribute   chat.Optional[string]        `json:"attribute"`
	Importance  chat.Optional[float64]       `json:"importance"`
	Confidence  chat.Optional[float64]       `json:"confidence"`
	Pinned      chat.Optional[bool]          `json:"pinned"`
	Source      chat.Optional[string]        `json:"source"`
	TTL         chat.Optional[chat.Duration] `json:"ttl"`
	Index       chat.Optional[chat.JSON]     `json:"index"`
	Sources     chat.Optional[[]Citation]    `json:"sources"`
	Embedding   chat.Optional[[]float32]     `json:"embedding"`
	Note
}

// Note says who makes a version, and why.
type Note struct {
	// Actor defaults to the user, or to the worker at work.
	Actor  chat.ID `json:"actor"`
	Reason string  `json:"reason"`
}

// Citation names a message as an entry's source.
type Citation struct {
	ConversationID chat.ID `json:"conversation_id"`
	MessageID      chat.ID `json:"message_id"`
}

const (
	defaultKind = "note"
	// generatedKey starts the keys that no caller chose.
	generatedKey = "mem"
)

func defaultConfidence(kind string) float64 {
	if kind == chat.KindInsight {
		return 0.5
	}
	return 1
}

// body returns the draft as a whole entry of a namespace.
func (d *Draft) body(n chat.Namespace) chat.EntryBody {
	return d.over(n, chat.EntryBody{Importance: facts.Importance(d.Title.Value + "\n" + d.Content.Value), Confidence: defaultConfidence(d.Kind.Value), TTL: n.DefaultTTL}, d.Metadata.Value)
}

// patched returns a body with the draft applied as a merge patch.
func (d *Draft) patched(n chat.Namespace, b chat.EntryBody) chat.EntryBody {
	return d.over(n, b, chat.PatchObject(b.Metadata, d.Metadata))
}

func (d *Draft) over(n chat.Namespace, b chat.EntryBody, metadata chat.JSON) chat.EntryBody {
	d.Kind.Patch(&b.Kind, "")
	d.Title.Patch(&b.Title, "")
	d.Content.Patch(&b.Content, "")
	d.Compact.Patch(&b.Compact, "")
	d.ContentType.Patch(&b.ContentType, "")
	d.Index.Patch(&b.Index, nil)
	d.Category.Patch(&b.Category, "")
	d.Tags.Patch(&b.Tags, nil)
	d.Related.Patch(&b.Related, nil)
	d.Subject.Patch((*chat.ID)(&b.Subject), "")
	d.Attribute.Patch(&b.Attribute, "")
	if d.Importance.Set {
		d.Importance.Patch(&b.Importance, facts.Importance(b.Text()))
	}
	d.Confidence.Patch(&b.Confidence, defaultConfidence(b.Kind))
	d.Pinned.Patch(&b.Pinned, false)
	d.Source.Patch(&b.Source, "")
	d.TTL.Patch(&b.TTL, n.DefaultTTL)
	b.Kind, b.ContentType, b.Metadata = cmp.Or(b.Kind, defaultKind), cmp.Or(b.ContentType, "text"), chat.OrEmptyObject(metadata)
	return b
}

func (n Note) check() error {
	return cmp.Or(chat.CheckLabel("actor", string(n.Actor)), chat.CheckSize("reason", len(n.Reason), chat.MaxTitleBytes))
}

// check accepts what can be judged without the entry that the draft may change.
func (d *Draft) check(limits chat.Limits) error {
	err := cmp.Or(
		d.Note.check(),
		chat.CheckLabel("kind", d.Kind.Value),
		chat.CheckLabel("category", d.Category.Value),
		chat.CheckLabel("subject", string(d.Subject.Value)),
		chat.CheckLabel("attribute", d.Attribute.Value),
		chat.CheckLabel("source", d.Source.Value),
		chat.CheckSize("title", len(d.Title.Value), chat.MaxTitleBytes),
		chat.CheckSize("content", len(d.Content.Value), limits.EntryBytes),
		chat.CheckSize("compact", len(d.Compact.Value), limits.EntryBytes),
		chat.CheckObject("metadata", d.Metadata.Value, limits.EntryBytes),
		chat.CheckIndex("index", d.Index.Value, limits),
		checkFraction("importance", d.Importance.Value),
		checkFraction("confidence", d.Confidence.Value),
		limits.CheckLabels("tags", d.Tags.Value),
		limits.CheckLabels("related", d.Related.Value),
		limits.CheckBatch("sources", len(d.Sources.Value)),
	)
	for i := 0; err == nil && i < len(d.Sources.Value); i++ {
		cited := d.Sources.Value[i]
		err = chat.Within(fmt.Sprintf("sources[%d]", i),
			cmp.Or(chat.CheckID("conversation_id", string(cited.ConversationID)), chat.CheckID("message_id", string(cited.MessageID))))
	}
	return err
}

func checkFraction(field string, value float64) error {
	if value < 0 || value > 1 {
		return chat.Invalid(field, "%v is out of range; give a number from 0 to 1", value)
	}
	return nil
}

// checkBody accepts an entry as it would be stored.
func checkBody(b *chat.EntryBody, limits chat.Limits) error {
	switch {
	case b.Content == "":
		return chat.Invalid("content", "is missing; an entry needs some text")
	case !slices.Contains([]string{"text", "markdown", "json"}, b.ContentType):
		return chat.Invalid("content_type", "%q is not a content type; use text, markdown or json", chat.Excerpt(b.ContentType))
	case b.ContentType == "json" && !chat.JSON(b.Content).IsValid():
		return chat.Invalid("content", `is not valid JSON, though content_type is "json"`)
	case b.ContentType != "json" && b.Index != nil:
		return chat.Invalid("index", `chooses among the fields of JSON content; set content_type to "json", or index to null`)
	case b.Size() > limits.EntryBytes:
		return chat.FieldErrorf(chat.CodeTooLarge, "content", "with its title, compact form, labels and metadata the entry has %d bytes, past the limit of %d; split it",
			b.Size(), limits.EntryBytes)
	}
	return nil
}

// vector returns the draft's embedding as it is stored, if it has one.
func (d *Draft) vector(n chat.Namespace) ([]byte, error) {
	size := int64(len(d.Embedding.Value))
	switch {
	case !d.Embedding.Given():
		return nil, nil
	case size < 1 || size > chat.MaxDimensions:
		return nil, chat.Invalid("embedding", "has %d numbers; give 1 to %d", size, chat.MaxDimensions)
	case n.EmbeddingDim != nil && size != *n.EmbeddingDim:
		return nil, chat.Invalid("embedding", "has %d numbers, but the namespace's embedding_dim is %d", size, *n.EmbeddingDim)
	}
	return binary.Append(nil, binary.LittleEndian, d.Embedding.Value)
}

// gist is text without the differences that do not change what a sentence says.
func gist(text string) string {
	return strings.TrimRight(strings.Join(strings.Fields(strings.ToLower(text)), " "), ".!")
}

func fingerprint(b *chat.EntryBody) int64 {
	return int64(binary.BigEndian.Uint64(chat.Digest([]byte(b.Subject), []byte(gist(b.Content)))))
}

func slotOf(b *chat.EntryBody) int64 {
	if b.Attribute == "" {
		return 0
	}
	return chat.TextDigest("slot", b.Subject, gist(strings.ReplaceAll(b.Attribute, "_", " ")))
}
