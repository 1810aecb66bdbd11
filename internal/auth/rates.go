package auth

import (
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"github.com/hansard-db/hansard/internal/chat"
)

// maxBuckets bounds the memory of rate limits. One that is forgotten starts full.
const maxBuckets = 100_000

// bucketKey has no user for a tenant's own bucket. It holds the rate, so that a new limit starts afresh.
type bucketKey struct {
	tenant    chat.TenantID
	user      string
	perMinute chat.Cap
}

type buckets struct {
	mu    sync.Mutex
	known *simplelru.LRU[bucketKey, *rate.Limiter]
}

func newBuckets() *buckets {
	known, _ := simplelru.NewLRU[bucketKey, *rate.Limiter](maxBuckets, nil) // It fails only for a size below 1.
	return &buckets{known: known}
}

func (b *buckets) get(key bucketKey) *rate.Limiter {
	bucket, ok := b.known.Get(key)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(float64(key.perMinute)/60), int(min(key.perMinute, 1<<30)))
		b.known.Add(key, bucket)
	}
	return bucket
}

// Admit counts a request against its tenant's rate and, if it is for a user,
// against that user's. A refused request counts against neither, so one user's
// flood cannot use up the tenant's share.
func (s *Service) Admit(caller Caller, user string) error {
	keys := make([]bucketKey, 0, 2)
	if caller.Rates.User != 0 && user != "" {
		keys = append(keys, bucketKey{caller.Tenant, user, caller.Rates.User})
	}
	if caller.Rates.Tenant != 0 {
		keys = append(keys, bucketKey{caller.Tenant, "", caller.Rates.Tenant})
	}
	if len(keys) == 0 {
		return nil
	}
	s.buckets.mu.Lock()
	defer s.buckets.mu.Unlock()
	now := s.store.Now().Std()
	for _, key := range keys {
		if missing := 1 - s.buckets.get(key).TokensAt(now); missing > 0 {
			return tooFast(key, time.Duration(missing*float64(time.Minute)/float64(key.perMinute)))
		}
	}
	for _, key := range keys {
		s.buckets.get(key).AllowN(now, 1)
	}
	return nil
}

func tooFast(key bucketKey, wait time.Duration) error {
	whose := "user"
	if key.user == "" {
		whose = "tenant"
	}
	return &chat.Error{
		Code: chat.CodeRateLimited, RetryAfter: chat.Duration(wait.Microseconds()),
		Message: fmt.Sprintf("the %s is past its limit of %d requests a minute; wait as long as Retry-After says", whose, key.perMinute),
	}
}
