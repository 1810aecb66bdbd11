package main

import (
	"cmp"
	"fmt"
	"strings"
)

type command struct {
	// usage is its name, and then a word for each argument.
	usage, about string
	run          func(hansard peer, folder string, o options) error
}

// commands has the default first.
var commands = []command{
	{"compare", "appends and reads, beside the peers (the default)", compare},
	{"scale", "reads, recall, indexing, memory and disk in a store of -count messages (1,000,000)", measureScale},
	{"live", "idle SSE clients and streamed chunks", measureLive},
	{"recall FOLDER", "how often recall finds the evidence in FOLDER's locomo.json and beam/", func(p peer, folder string, o options) error {
		return measureRecall(p.with("--embeddings-url", o.embeddings, "--embeddings-model", o.model), folder, o.arguments[1])
	}},
	{"vectors", "recall among -count vectors (50,000)", counted(measureVectors, 50_000)},
	{"propose", "proposals among -count entries (100,000)", counted(measureProposals, 100_000)},
	{"tasks", "ready tasks among -count closed ones (10,000)", counted(measureTasks, 10_000)},
	{"import", "an import of -count MB (1,000), and a large attachment", counted(measureImports, 1000)},
}

func counted(measure func(p peer, folder string, count int) error, usual int) func(peer, string, options) error {
	return func(p peer, folder string, o options) error { return measure(p, folder, cmp.Or(o.count, usual)) }
}

func findCommand(o options) (command, error) {
	given := o.arguments
	if o.live {
		given = append([]string{"live"}, given...)
	}
	if len(given) == 0 {
		return commands[0], nil
	}
	for _, c := range commands {
		if words := strings.Fields(c.usage); words[0] == given[0] && len(words) == len(given) {
			return c, nil
		}
	}
	return command{}, fmt.Errorf("%q is not a command", strings.Join(given, " "))
}
