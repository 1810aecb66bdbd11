package main

import (
	"errors"
	"strings"
)

var (
	errNoCredential = errors.New("there is no credential; pass --key, or set HANSARD_KEY to a key that the first \"hansard serve\" printed")
	errNoUser       = errors.New("a tenant key must name the user it acts for; pass --user, or use a user's key")
)

func (r remote) address() string {
	address := strings.TrimRight(r.URL, "/")
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	return address
}
