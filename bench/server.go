package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// server is a peer that is running.
type server struct {
	*process
	address, operatorKey, key string
	// user is whom its requests act for.
	user string
	// stop may be called more than once.
	stop func()
}

func (s server) as(user string) server {
	s.user = user
	return s
}

// settle waits for Hansard's workers, or has a peer do its upkeep, so that one workload's backlog is not charged to the next.
func (s server) settle() error {
	if s.key == "" {
		_, err := s.call("", http.MethodPost, "/tidy", "")
		return err
	}
	for pending := 1; pending > 0; time.Sleep(20 * time.Millisecond) {
		var status struct{ Pending int }
		body, err := s.call(s.key, http.MethodGet, "/v1/status", "")
		if err := errors.Join(err, json.Unmarshal(body, &status)); err != nil {
			return err
		}
		pending = status.Pending
	}
	return nil
}

// call is for the requests that are not measured under load.
func (s server) call(key, method, path, body string) ([]byte, error) {
	return s.send(key, method, path, strings.NewReader(body))
}

func (s server) send(key, method, path string, body io.Reader) ([]byte, error) {
	request, err := http.NewRequest(method, "http://"+s.address+path, body)
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + key}, "Hansard-User": {cmp.Or(s.user, "u0")}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s %s: %s", method, path, reply)
	}
	return reply, err
}
