package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"net"
	"net/http"
	"sync"
)

// client writes its own requests: it shares the server's cores, and
// http.Client would take more of them than some of the work does.
type client struct {
	server     server
	connection net.Conn
	replies    *bufio.Reader
	request    []byte
	body       bytes.Buffer
}

func connect(s server) (*client, error) {
	connection, err := net.Dial("tcp", s.address)
	if err != nil {
		return nil, err
	}
	return &client{server: s, connection: connection, replies: bufio.NewReaderSize(connection, 64<<10)}, nil
}

type request struct{ user, method, path, body string }

// send returns the reply's body, which lasts until the next request.
func (c *client) send(r request, want int) ([]byte, error) {
	c.request = fmt.Appendf(c.request[:0], "%s %s HTTP/1.1\r\nHost: bench\r\n"+
		"Authorization: Bearer %s\r\nHansard-User: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
		r.method, r.path, c.server.key, r.user, len(r.body), r.body)
	if _, err := c.connection.Write(c.request); err != nil {
		return nil, err
	}
	reply, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	c.body.Reset()
	if _, err = c.body.ReadFrom(reply.Body); err == nil && reply.StatusCode != want {
		err = fmt.Errorf("%s %s: %s: %.500s", r.method, r.path, reply.Status, c.body.Bytes())
	}
	return c.body.Bytes(), err
}

// together runs some clients at once, each on a connection of its own, and returns one of their failures.
func together(s server, clients int, work func(c *client, i int) error) error {
	var running sync.WaitGroup
	failures := make([]error, clients)
	for i := range clients {
		running.Go(func() {
			c, err := connect(s)
			if failures[i] = err; err == nil {
				defer c.connection.Close()
				failures[i] = work(c, i)
			}
		})
	}
	running.Wait()
	return cmp.Or(failures...)
}
