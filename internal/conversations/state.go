package conversations

import (
	"bytes"
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const sweepStates = 50

// States is a user's state, a conversation's, and the second laid over the first.
type States struct {
	User         chat.JSON `json:"user"`
	Conversation chat.JSON `json:"conversation"`
	Effective    chat.JSON `json:"effective"`
}

// stateHolder returns a conversation or, for no id, one without a ref that stands for the user.
func stateHolder(ctx context.Context, tx *repository.Tx, id string) (c chat.Conversation, err error) {
	if id == "" {
		return c, nil
	}
	return tx.Conversation(ctx, id)
}

func statesOf(ctx context.Context, tx *repository.Tx, conversation chat.Ref) (States, error) {
	var own chat.State
	user, err := tx.State(ctx, 0)
	if err == nil && conversation != 0 {
		own, err = tx.State(ctx, conversation)
	}
	states := States{User: chat.OrEmptyObject(user.Value), Conversation: chat.OrEmptyObject(own.Value)}
	states.Effective = chat.MergePatch(states.User, states.Conversation)
	return states, err
}

// State returns the states of a conversation or, without an id, of the user alone.
func (s *Service) State(ctx context.Context, scope chat.Scope, id string) (States, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (States, error) {
		holder, err := stateHolder(ctx, tx, id)
		if err != nil {
			return States{}, err
		}
		return statesOf(ctx, tx, holder.Ref)
	})
}

// PatchState applies a merge patch. With a TTL, the values that it sets expire.
func (s *Service) PatchState(ctx context.Context, scope chat.Scope, id string, patch chat.JSON, ttl chat.Duration) (States, error) {
	if err := chat.CheckSize("body", len(patch), s.limits.MetadataBytes); err != nil {
		return States{}, err
	}
	return s.changeState(ctx, scope, id, func(old chat.State, now chat.Time) chat.State { return old.Patched(patch, now.Deadline(ttl)) })
}

// ClearState empties a state.
func (s *Service) ClearState(ctx context.Context, scope chat.Scope, id string) error {
	_, err := s.changeState(ctx, scope, id, func(chat.State, chat.Time) chat.State { return chat.State{} })
	return err
}

func (s *Service) changeState(ctx context.Context, scope chat.Scope, id string, change func(chat.State, chat.Time) chat.State) (States, error) {
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (none States, err error) {
		holder, err := stateHolder(ctx, tx, id)
		if err != nil {
			return none, err
		}
		old, err := tx.State(ctx, holder.Ref)
		if err != nil {
			return none, err
		}
		state := change(old, tx.Now())
		if err := chat.CheckSize("state", len(state.Value), s.limits.MetadataBytes); err != nil {
			return none, err
		}
		if !bytes.Equal(chat.OrEmptyObject(state.Value), chat.OrEmptyObject(old.Value)) {
			tx.Emit(chat.Event{Type: chat.StateUpdated, Ref: holder.Ref, ConversationID: holder.ID})
		}
		if err := tx.SaveState(ctx, holder.Ref, state); err != nil {
			return none, err
		}
		return statesOf(ctx, tx, holder.Ref)
	})
}

// copyState gives one conversation what another's state will still hold at a time.
func copyState(ctx context.Context, tx *repository.Tx, from, to chat.Ref, at chat.Time) error {
	state, err := tx.State(ctx, from)
	if err != nil {
		return err
	}
	return tx.SaveState(ctx, to, state.At(at))
}

// sweepStates destroys the values that have expired.
func (s *Service) sweepStates(ctx context.Context, scope chat.Scope) error {
	return s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		due, err := tx.DueStates(ctx, sweepStates)
		for i := 0; err == nil && i < len(due); i++ {
			err = copyState(ctx, tx, due[i], due[i], tx.Now())
		}
		return len(due) < sweepStates, err
	})
}
