package blobs

import (
	"context"
	"net"
	"net/http"
	"time"
)

const (
	attempts = 3
	// stall ends a request in which no byte has moved. One that moves may take any time.
	stall = 15 * time.Second
)

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment, DisableCompression: true, MaxIdleConnsPerHost: 32, IdleConnTimeout: stall * 2 / 3,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := (&net.Dialer{Timeout: stall / 3}).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return watchedConn{conn}, nil
		},
	}
}

// watchedConn moves both deadlines with each call, since a read waits all through an upload.
type watchedConn struct{ net.Conn }

func (c watchedConn) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(stall))
	return c.Conn.Read(p)
}

func (c watchedConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(stall))
	return c.Conn.Write(p)
}
