package client

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"time"
)

const (
	maxBackoff = 30 * time.Second
	// maxRetryAfter is the longest Retry-After that a call waits out. After a longer one, it returns the refusal.
	maxRetryAfter = time.Minute
)

// retry sends a request until take accepts a reply, or another attempt is of no use.
func (c *Client) retry(ctx context.Context, r *request, take func(*http.Response) error) error {
	prepared, err := c.prepare(ctx, r)
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	defer r.upload.release()
	lost := false
	for attempt := 1; ; attempt++ {
		err := c.attempt(prepared, r, take)
		if err == nil || (lost && r.method == http.MethodDelete && errors.Is(err, ErrNotFound)) {
			return nil
		}
		if failure := r.upload.failure(); failure != nil {
			return conclude(fmt.Errorf("read what is being uploaded: %w", failure), lost)
		}
		lost = lost || (!r.reads && mayHaveArrived(err))
		wait := c.pause(attempt, err)
		if attempt >= c.maxAttempts || !isTransient(err) || !worthWaiting(ctx, wait) || !r.upload.rewind() {
			return conclude(err, lost)
		}
		if stopped := sleep(ctx, wait); stopped != nil {
			return conclude(fmt.Errorf("%w while waiting to retry: %w", stopped, err), lost)
		}
	}
}

// conclude returns a call's error, given whether an attempt may have written something.
func conclude(err error, lost bool) error {
	switch {
	case !lost:
		return err
	case errors.Is(err, ErrVersionMismatch):
		// The other version may be this call's own, and a caller who reads and writes again would apply its change twice.
		return fmt.Errorf("%w: %s", ErrUncertain, err.Error())
	}
	return fmt.Errorf("%w: %w", ErrUncertain, err)
}

// isTransient reports whether the same request could succeed later.
func isTransient(err error) bool {
	if refused, ok := errors.AsType[*Error](err); ok {
		return refused.Status == http.StatusTooManyRequests || fromGateway(refused.Status)
	}
	return !isMisconfigured(err)
}

func fromGateway(status int) bool {
	return status == http.StatusBadGateway || status == http.StatusServiceUnavailable || status == http.StatusGatewayTimeout
}

func isMisconfigured(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return untrusted || errors.Is(err, http.ErrSchemeMismatch)
}

// mayHaveArrived reports whether the server could have carried out an attempt that failed.
func mayHaveArrived(err error) bool {
	if refused, ok := errors.AsType[*Error](err); ok {
		return refused.Code == "" && fromGateway(refused.Status)
	}
	network, ok := errors.AsType[*net.OpError](err)
	return !isMisconfigured(err) && (!ok || network.Op != "dial")
}

// pause is how long to wait after the given number of failures, of which err is the last.
func (c *Client) pause(failures int, err error) time.Duration {
	most := min(c.backoff, maxBackoff)
	for ; failures > 1 && most < maxBackoff; failures-- {
		most = min(2*most, maxBackoff)
	}
	wait := most - rand.N(most/2+1)
	if refused, ok := errors.AsType[*Error](err); ok {
		wait = max(wait, refused.RetryAfter)
	}
	return wait
}

func worthWaiting(ctx context.Context, wait time.Duration) bool {
	deadline, ok := ctx.Deadline()
	return ctx.Err() == nil && wait <= maxRetryAfter && (!ok || time.Until(deadline) > wait)
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
	return ctx.Err()
}
