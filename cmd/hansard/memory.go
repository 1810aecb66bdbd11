package main

import (
	"fmt"
	"time"

	"github.com/hansard-db/hansard/internal/app"
	"github.com/hansard-db/hansard/internal/chat"
)

type memoryFlags struct {
	MarkdownDir   string    `placeholder:"DIR" help:"Mirror every namespace as Markdown files in this folder."`
	IdleAfter     duration  `default:"30m" help:"How long a conversation is silent before it leaves an episode."`
	ConsolidateAt timeOfDay `default:"03:00" help:"When namespaces are consolidated, in UTC."`
}

func (f *memoryFlags) apply(config *app.Config) {
	config.MarkdownDir, config.Night, config.Limits.IdleAfter = f.MarkdownDir, time.Duration(f.ConsolidateAt), chat.Duration(f.IdleAfter)
}

type timeOfDay time.Duration

func (t *timeOfDay) UnmarshalText(text []byte) error {
	parsed, err := time.Parse("15:04", string(text))
	if err != nil {
		return fmt.Errorf("%q is not a time of day; write one like 03:00", text)
	}
	*t = timeOfDay(time.Duration(parsed.Hour())*time.Hour + time.Duration(parsed.Minute())*time.Minute)
	return nil
}
