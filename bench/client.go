package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
)

// client writes its own requests: it shares the server's cores, and
// http.Client would take more of them than some of the work does.
type client struct {
	server     server
	connection net.Conn
	replies    *bufio.Reader
	request    []byte
}

func connect(s server) (*client, error) {
	connection, err := net.Dial("tcp", s.address)
	if err != nil {
		return nil, err
	}
	return &client{server: s, connection: connection, replies: bufio.NewReaderSize(connection, 64<<10)}, nil
}

// send returns the size of the reply's body.
func (c *client) send(method string, conversation int, query, body string, want int) (int64, error) {
	c.request = fmt.Appendf(c.request[:0], "%s /v1/conversations/c%d/messages%s HTTP/1.1\r\nHost: bench\r\n"+
		"Authorization: Bearer %s\r\nHansard-User: u%d\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
		method, conversation, query, c.server.key, conversation%users, len(body), body)
	if _, err := c.connection.Write(c.request); err != nil {
		return 0, err
	}
	reply, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return 0, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != want {
		cause, _ := io.ReadAll(reply.Body)
		return 0, fmt.Errorf("%s: %s", reply.Status, cause)
	}
	return io.Copy(io.Discard, reply.Body)
}
