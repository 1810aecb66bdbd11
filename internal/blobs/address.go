package blobs

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// No error of this file quotes the address, any part of which may be a misplaced secret.
var errAddress = errors.New("write s3://BUCKET/PREFIX, https://HOST/BUCKET/PREFIX or file:///FOLDER, and percent-encode any KEY:SECRET@ in it")

var parameters = []string{"endpoint", "region", "path_style", "credentials", "create"}

func atURL(text string) (store Store, err error) {
	address, err := url.Parse(text)
	switch {
	case err != nil, address.Opaque != "", address.Fragment != "":
		err = errAddress
	case address.Scheme == "file" && address.Host == "" && address.Path != "" && address.RawQuery == "":
		return Folder(filepath.Clean(filepath.FromSlash(address.Path))), nil
	case !slices.Contains([]string{"s3", "http", "https"}, address.Scheme), address.Host == "", strings.Contains(address.Path+address.RawQuery, "@"):
		err = errAddress
	default:
		store, err = bucketAt(address)
	}
	if err != nil {
		return nil, fmt.Errorf("--blob-url: %w", err)
	}
	return store, nil
}

func bucketAt(address *url.URL) (*bucket, error) {
	query, err := url.ParseQuery(address.RawQuery)
	for name := range query {
		if !slices.Contains(parameters, name) {
			err = errAddress
		}
	}
	if err != nil {
		return nil, fmt.Errorf("it has an unknown parameter; use %s", strings.Join(parameters, ", "))
	}
	endpoint, place, err := splitEndpoint(address, query.Get("endpoint"))
	if err != nil {
		return nil, err
	}
	b := new(bucket)
	if b.name, b.prefix, _ = strings.Cut(strings.Trim(path.Clean("/"+place), "/"), "/"); s3utils.CheckValidBucketName(b.name) != nil {
		return nil, fmt.Errorf("it names no valid bucket; %w", errAddress)
	}
	if b.prefix != "" {
		b.prefix += "/"
	}
	if b.create, err = flag(query, "create", false); err != nil {
		return nil, err
	}
	options, err := optionsFor(endpoint, address.User, query)
	if err != nil {
		return nil, err
	}
	if b.client, err = minio.NewCore(endpoint.Host, options); err != nil {
		return nil, errors.New("its endpoint is not a host's name or address")
	}
	return b, nil
}

// splitEndpoint returns the server, and the bucket with its prefix.
func splitEndpoint(address *url.URL, given string) (endpoint *url.URL, place string, err error) {
	if address.Scheme != "s3" {
		if given != "" {
			return nil, "", errors.New("it names two endpoints; endpoint= goes with s3://")
		}
		return &url.URL{Scheme: address.Scheme, Host: address.Host}, address.Path, nil
	}
	endpoint, err = url.Parse(cmp.Or(given, os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), "https://s3.amazonaws.com"))
	if err != nil || (endpoint.Scheme != "http" && endpoint.Scheme != "https") || endpoint.User != nil || strings.Trim(endpoint.Path, "/") != "" {
		return nil, "", errors.New("write its endpoint as http://HOST:PORT or https://HOST")
	}
	return endpoint, address.Host + address.Path, nil
}

func optionsFor(endpoint *url.URL, user *url.Userinfo, query url.Values) (*minio.Options, error) {
	options := &minio.Options{
		Secure: endpoint.Scheme == "https", Transport: newTransport(), MaxRetries: attempts, BucketLookup: minio.BucketLookupDNS,
		Region: cmp.Or(query.Get("region"), os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")),
	}
	pathStyle, err := flag(query, "path_style", !s3utils.IsAmazonEndpoint(*endpoint))
	if err != nil {
		return nil, err
	}
	if pathStyle {
		options.BucketLookup = minio.BucketLookupPath
	}
	if !s3utils.IsAmazonEndpoint(*endpoint) { // Amazon can be asked for a bucket's region.
		options.Region = cmp.Or(options.Region, "us-east-1")
	}
	options.Creds, err = credentialsFor(user, query.Get("credentials"))
	return options, err
}

// credentialsFor has no chain of fallbacks: a metadata service is called only if the address says so.
func credentialsFor(user *url.Userinfo, source string) (*credentials.Credentials, error) {
	key, secret, token := os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_SECRET_ACCESS_KEY"), os.Getenv("AWS_SESSION_TOKEN")
	if user != nil {
		key, token = user.Username(), ""
		secret, _ = user.Password()
	}
	switch {
	case source == "role" && user == nil:
		return credentials.NewIAM(""), nil
	case source != "":
		return nil, errors.New(`credentials= can only be "role", in place of KEY:SECRET@`)
	case key == "" || secret == "":
		return nil, errors.New("it has no credentials; put KEY:SECRET@ before the host, set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or add credentials=role")
	}
	return credentials.NewStaticV4(key, secret, token), nil
}

func flag(query url.Values, name string, otherwise bool) (bool, error) {
	if !query.Has(name) {
		return otherwise, nil
	}
	value, err := strconv.ParseBool(query.Get(name))
	if err != nil {
		return false, fmt.Errorf("%s= must be true or false", name)
	}
	return value, nil
}
