package attachments

import (
	"cmp"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"encoding/hex"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const defaultGrantTTL = chat.Hour

// Grant lets whoever holds it read one attachment for a while.
type Grant struct {
	Signature string
	ExpiresAt chat.Time
}

// granted is sealed into a signature, which so shows nothing of the owner.
type granted struct {
	Tenant    chat.TenantID `json:"t"`
	User      string        `json:"u"`
	Ref       chat.Ref      `json:"r"`
	ExpiresAt int64         `json:"e"`
}

func (s *Service) sealer() (cipher.AEAD, error) {
	block, err := aes.NewCipher(s.store.Secret("attachment grants"))
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// Sign grants access to an attachment.
func (s *Service) Sign(ctx context.Context, scope chat.Scope, id string, ttl chat.Duration) (Grant, error) {
	sealer, err := s.sealer()
	if err != nil {
		return Grant{}, err
	}
	// Signing stores nothing, unless its answer must be kept for a repeat.
	transact := repository.Read[Grant]
	if scope.Retry != nil {
		transact = repository.Write[Grant]
	}
	return transact(ctx, s.store, scope, func(tx *repository.Tx) (Grant, error) {
		attachment, err := tx.Attachment(ctx, id)
		if err != nil {
			return Grant{}, err
		}
		tx.Mention(attachment.Ref)
		end := tx.Now().Add(cmp.Or(ttl, defaultGrantTTL))
		claims, err := json.Marshal(granted{scope.Tenant, scope.User, attachment.Ref, int64(end)})
		return Grant{hex.EncodeToString(sealer.Seal(nil, nil, claims, []byte(id))), end}, err
	})
}

// Redeem returns the scope in which a grant's attachment may be read.
func (s *Service) Redeem(ctx context.Context, id, signature string) (chat.Scope, error) {
	sealer, err := s.sealer()
	if err != nil {
		return chat.Scope{}, err
	}
	sealed, err := hex.DecodeString(signature)
	var claims []byte
	if err == nil {
		claims, err = sealer.Open(nil, nil, sealed, []byte(id))
	}
	var grant granted
	if err != nil || json.Unmarshal(claims, &grant) != nil {
		return chat.Scope{}, chat.FieldErrorf(chat.CodeForbidden, "signature", "does not fit this attachment; use the URL exactly as it was given")
	}
	if chat.Time(grant.ExpiresAt).Passed(s.store.Now()) {
		return chat.Scope{}, chat.FieldErrorf(chat.CodeForbidden, "signature", "has expired; ask for a new URL")
	}
	scope := chat.Scope{Tenant: grant.Tenant, User: grant.User}
	return scope, s.store.View(ctx, scope, func(tx *repository.Tx) error {
		attachment, err := tx.Attachment(ctx, id)
		if err != nil {
			return err
		}
		// No credential was checked, so nothing else notices a deleted tenant.
		if live, err := tx.TenantIsLive(ctx); err != nil || (live && attachment.Ref == grant.Ref) {
			return err
		}
		return chat.NotFound("attachment", id)
	})
}
