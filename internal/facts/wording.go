package facts

import (
	"slices"

	"github.com/hansard-db/hansard/internal/text"
)

// Mentions reports whether a text has some form of each of a description's telling words.
func Mentions(content, description string) bool {
	has, wanted := Topics(content), Topics(description)
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(stem string) bool {
		return !slices.ContainsFunc(text.Kin(stem), func(form string) bool { return slices.Contains(has, form) })
	})
}
