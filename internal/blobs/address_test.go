package blobs

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
)

func withoutAWSVariables(t *testing.T) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
}

func TestAnAddressNamesItsStore(t *testing.T) {
	withoutAWSVariables(t)
	for address, want := range map[string]string{
		"":                                     "data/blobs",
		"/srv/blobs/":                          "/srv/blobs",
		"file:///srv/my%20blobs":               "/srv/my blobs",
		"s3://k:s@files":                       "s3://files at https://s3.amazonaws.com",
		"https://k:s%2F@s3.example/files/a/b/": "s3://files/a/b at https://s3.example",
		"s3://k:s@files/a?endpoint=http://127.0.0.1:8333": "s3://files/a at http://127.0.0.1:8333",
	} {
		store, err := At(address, "data")
		if err != nil {
			t.Fatalf("%s: %v", address, err)
		}
		got := store.String()
		if b, ok := store.(*bucket); ok {
			got += " at " + b.client.EndpointURL().String()
		}
		if got != want {
			t.Errorf("%s is %s, want %s", address, got, want)
		}
	}
}

func TestABadAddressIsRefusedWithoutBeingQuoted(t *testing.T) {
	withoutAWSVariables(t)
	for address, cause := range map[string]string{
		"key:hidden@host/files":                          "write s3://",
		"s3://key:hidden/more@files":                     "percent-encode",
		"https://key:12/hidden@host/files":               "percent-encode",
		"s3://key:hidden%zz@files":                       "percent-encode",
		"gs://key:hidden@files":                          "write s3://",
		"https://key:hidden@host":                        "no valid bucket",
		"s3://files?hidden=1":                            "unknown parameter",
		"s3://key:hidden@files?path_style=hidden":        "true or false",
		"s3://key:hidden@files?endpoint=hidden":          "write its endpoint",
		"http://key:hidden@host/files?endpoint=http://b": "two endpoints",
		"s3://key:hidden@files?credentials=role":         "in place of",
		"s3://hidden@files":                              "no credentials",
		"s3://files":                                     "no credentials",
	} {
		if _, err := At(address, "data"); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%s: got %v, want %q", address, err, cause)
		}
	}
}

func TestCredentialsComeFromTheAddressOrTheEnvironment(t *testing.T) {
	withoutAWSVariables(t)
	requests := make(chan *http.Request, attempts)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- r
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprint(w, `<Error><Code>InvalidAccessKeyId</Code><Message>there is no key hidden</Message></Error>`)
	}))
	defer server.Close()
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	t.Setenv("AWS_REGION", "eu-west-3")
	t.Setenv("AWS_ACCESS_KEY_ID", "variable")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "hidden")
	t.Setenv("AWS_SESSION_TOKEN", "token")
	for address, want := range map[string][3]string{
		"s3://files/a": {"Credential=variable/", "/eu-west-3/", "token"},
		"s3://given:hidden@files/a?region=auto&endpoint=" + url.QueryEscape(server.URL): {"Credential=given/", "/auto/", ""},
	} {
		store, err := At(address, "data")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := store.Marker(t.Context()); !IsOutage(err) || strings.Contains(err.Error(), "hidden") {
			t.Fatalf("%s: got %v", address, err)
		}
		r := <-requests
		signed := r.Header.Get("Authorization")
		if !strings.Contains(signed, want[0]) || !strings.Contains(signed, want[1]) || r.Header.Get("X-Amz-Security-Token") != want[2] || r.URL.Path != "/files/a/store-id" {
			t.Errorf("%s: asked for %s with %v", address, r.URL, r.Header)
		}
	}
}
