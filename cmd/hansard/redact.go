package main

import (
	"io"
	"regexp"
)

var userInfo = regexp.MustCompile(`://\S*@`)

// redacting hides the credentials of URLs, since a usage error repeats the argument that it could not place.
type redacting struct{ io.Writer }

func (r redacting) Write(text []byte) (int, error) {
	_, err := r.Writer.Write(userInfo.ReplaceAll(text, []byte("://…@")))
	return len(text), err
}
