package auth

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	fetchTimeout = 5 * time.Second
	maxSetBytes  = 1 << 20
	maxSetKeys   = 100
	// Keys are fetched again after freshFor. While that fails, the old ones are used up to usableFor.
	freshFor  = 10 * chat.Minute
	usableFor = chat.Day
	// A token that no key fits causes a fetch, since keys rotate; anyone can send one, so fetches are rationed.
	fetchEvery = 10 * time.Second
	fetchBurst = 3
)

var errNoKeys = errors.New("no keys have been fetched")

// keySets holds identity providers' public keys, by address.
type keySets struct {
	now     func() chat.Time
	client  *http.Client
	sets    sync.Map
	fetches singleflight.Group
}

type keySet struct {
	ration  *rate.Limiter
	current atomic.Pointer[fetched]
}

type fetched struct {
	keys []jose.JSONWebKey
	at   chat.Time
}

func newKeySets(now func() chat.Time) *keySets {
	refuse := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &keySets{now: now, client: &http.Client{Timeout: fetchTimeout, CheckRedirect: refuse}}
}

// any reports whether one of the keys at an address passes a test.
func (k *keySets) any(ctx context.Context, address string, passes func(jose.JSONWebKey) bool) (bool, error) {
	stored, ok := k.sets.Load(address)
	if !ok {
		stored, _ = k.sets.LoadOrStore(address, &keySet{ration: rate.NewLimiter(rate.Every(fetchEvery), fetchBurst)})
	}
	set := stored.(*keySet)
	if have := set.current.Load(); have != nil && !have.at.Add(freshFor).Passed(k.now()) && slices.ContainsFunc(have.keys, passes) {
		return true, nil
	}
	select {
	case <-k.fetches.DoChan(address, func() (any, error) { k.refresh(set, address); return nil, nil }):
	case <-ctx.Done():
		return false, ctx.Err()
	}
	have := set.current.Load()
	if have == nil || have.at.Add(usableFor).Passed(k.now()) {
		return false, errNoKeys
	}
	return slices.ContainsFunc(have.keys, passes), nil
}

func (k *keySets) refresh(set *keySet, address string) {
	if !set.ration.AllowN(k.now().Std(), 1) {
		return
	}
	keys, err := k.fetch(address)
	if err != nil {
		slog.Warn("an identity provider's keys could not be fetched", "error", err)
		return
	}
	set.current.Store(&fetched{keys, k.now()})
}

// fetch passes over keys that are not for checking signatures, or are of a kind that it does not know.
func (k *keySets) fetch(address string) (keys []jose.JSONWebKey, err error) {
	response, err := k.client.Get(address)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %d, and only 200 will do: redirects are not followed", response.Request.URL.Host, response.StatusCode)
	}
	var set struct {
		Keys []chat.JSON `json:"keys"`
	}
	if err := json.UnmarshalRead(io.LimitReader(response.Body, maxSetBytes), &set); err != nil || set.Keys == nil || len(set.Keys) > maxSetKeys {
		return nil, fmt.Errorf("%s sent no JWKS of at most %d keys and %d bytes within %s", response.Request.URL.Host, maxSetKeys, maxSetBytes, fetchTimeout)
	}
	for _, encoded := range set.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(encoded) == nil && key.IsPublic() && (key.Use == "" || key.Use == "sig") {
			keys = append(keys, key)
		}
	}
	return keys, nil
}
