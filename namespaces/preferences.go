package namespaces

import (
	"cmp"
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Preferences returns a user's own settings.
func (s *Service) Preferences(ctx context.Context, scope chat.Scope) (chat.Preferences, error) {
	switches, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (repository.Switches, error) { return tx.Switches(ctx) })
	return switches.Preferences, err
}

// PatchPreferences changes them, for the messages that come from now on.
func (s *Service) PatchPreferences(ctx context.Context, scope chat.Scope, extract chat.Optional[bool]) (chat.Preferences, error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Preferences, error) {
		switches, err := tx.Switches(ctx)
		extract.Patch(&switches.Extract, true)
		return switches.Preferences, cmp.Or(err, tx.SavePreferences(ctx, switches.Preferences))
	})
}
