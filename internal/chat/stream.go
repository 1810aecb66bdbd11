package chat

// Chunk is one piece of a streamed message.
type Chunk struct {
	Index int64 `json:"index"`
	// Text adds to the message's content. Data is relayed, and never looked at.
	Text string `json:"text"`
	Data JSON   `json:"data,omitzero"`
}

// Stream is how far a streaming message has come.
type Stream struct {
	Message Ref
	Next    int64
	// The content is the text in the message's row, of Opening bytes, and then that of the chunks from First on.
	First, Opening int64
	// Restarts counts how often the row's text has been set.
	Restarts int64
	// TextBytes is the length of the content so far, and Bytes that of all the chunks.
	TextBytes, Bytes int64
	// Ended is true for the short while that chunks outlast their stream, for followers to catch up.
	Ended bool
	// DueAt is when silence interrupts it or, once it has ended, when its chunks go.
	DueAt Time
}

// Restart records that the message's row has new text, in place of all that came before.
func (s *Stream) Restart(text string) {
	s.First, s.Opening, s.TextBytes, s.Restarts = s.Next, int64(len(text)), int64(len(text)), s.Restarts+1
}

// Lapsed reports whether the stream has been silent for too long, and has not yet been stored as interrupted.
func (s *Stream) Lapsed(now Time) bool { return !s.Ended && s.DueAt.Passed(now) }
