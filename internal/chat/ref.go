package chat

// Ref names any stored thing by one number, which is never reused. Events,
// the search index and idempotency records all point at things this way.
//
// A message is conversation<<32 | seq, so a conversation's messages lie
// together, after the conversation itself at seq 0. Other things are
// negative, with their kind in the low bits.
type Ref int64

// Kind is what a Ref points at.
type Kind uint8

// The kinds. The values of the first five are stored inside refs.
const (
	KindEntry Kind = iota
	KindAttachment
	KindKey
	KindTask
	KindBriefing
	KindConversation Kind = 8
	KindMessage      Kind = 9
)

const (
	seqBits  = 32
	kindBits = 3

	// MaxSeq is the highest seq in a conversation.
	MaxSeq = 1<<seqBits - 1
)

// ConversationRef returns the ref of the conversation with a row number.
func ConversationRef(row int64) Ref { return Ref(row << seqBits) }

// RefOf returns the ref of anything but a conversation or a message, by its row number.
func RefOf(kind Kind, row int64) Ref { return -Ref(row<<kindBits | int64(kind)) }

// Kind says what r points at.
func (r Ref) Kind() Kind {
	switch {
	case r < 0:
		return Kind(-r & (1<<kindBits - 1))
	case r.Seq() == 0:
		return KindConversation
	}
	return KindMessage
}

// Row returns the thing's row number; for a message, its conversation's.
func (r Ref) Row() int64 {
	if r < 0 {
		return int64(-r >> kindBits)
	}
	return int64(r >> seqBits)
}

// Seq returns a message's place in its conversation.
func (r Ref) Seq() int64 { return int64(r & MaxSeq) }

// At returns the message at seq in r's conversation, or for 0 the conversation.
func (r Ref) At(seq int64) Ref { return r&^MaxSeq | Ref(seq) }

// Span is the refs from First to Last, both included.
type Span struct{ First, Last Ref }

// Only returns the span of r alone.
func (r Ref) Only() Span { return Span{r, r} }

// Whole returns the span of r's conversation and all its messages.
func (r Ref) Whole() Span { return Span{r.At(0), r.At(MaxSeq)} }

// Holds reports whether r is in the span.
func (s Span) Holds(r Ref) bool { return s.First <= r && r <= s.Last }
