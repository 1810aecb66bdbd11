package apptest

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// weedVariable holds the path of SeaweedFS's program, if it is not on the PATH.
const weedVariable = "HANSARD_TEST_WEED"

// keeper runs a server in a folder until its standard input closes, as it does however the tests end.
// SeaweedFS has no flag for where its gRPC sockets go, so they are found in its log.
const keeper = `"$@" >log 2>&1 & read -r _; kill -9 $!; wait; rm -rf "$0" $(grep -o '/tmp/seaweedfs-[a-z0-9-]*\.sock' log)`

var seaweed struct {
	once    sync.Once
	err     error
	address url.URL
	log     string
	// lifeline is kept from the garbage collector, which would close it.
	lifeline io.Closer
}

// StartS3 returns a --blob-url, http://KEY:SECRET@HOST/BUCKET, for a new
// bucket. All of a test process's buckets are on one SeaweedFS.
func StartS3(t testing.TB) (blobURL string) {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv(weedVariable), "weed"))
	if err != nil {
		Missing(t, "SeaweedFS: put weed on the PATH, or set "+weedVariable)
	}
	seaweed.once.Do(func() { seaweed.err = startSeaweed(program) })
	Must(t, seaweed.err)
	address := seaweed.address
	address.Path = "/test-" + strings.ToLower(rand.Text())
	client, bucket := S3Client(t, address.String())
	ready := false
	defer func() {
		if !ready {
			log, _ := os.ReadFile(seaweed.log)
			t.Logf("the last error: %v; SeaweedFS's log ends: %s", err, log[max(0, len(log)-3000):])
		}
	}()
	Eventually(t, "SeaweedFS stores an object", func() bool { err = tryBucket(t.Context(), client, bucket); return err == nil })
	ready = true
	return address.String()
}

// S3Client reaches a bucket of StartS3 behind its server's back.
func S3Client(t testing.TB, blobURL string) (client *minio.Core, bucket string) {
	t.Helper()
	address, err := url.Parse(blobURL)
	Must(t, err)
	secret, _ := address.User.Password()
	client, err = minio.NewCore(address.Host, &minio.Options{
		Creds: credentials.NewStaticV4(address.User.Username(), secret, ""), Region: "us-east-1", MaxRetries: 1,
	})
	Must(t, err)
	return client, strings.Split(address.Path, "/")[1]
}

// tryBucket writes to the bucket, since the gateway answers before there is a volume to write to.
func tryBucket(ctx context.Context, client *minio.Core, bucket string) error {
	if exists, _ := client.BucketExists(ctx, bucket); !exists {
		if err := client.MakeBucket(ctx, bucket, minio.MakeBucketOptions{}); err != nil {
			return err
		}
	}
	if _, err := client.Client.PutObject(ctx, bucket, "probe", strings.NewReader("probe"), 5, minio.PutObjectOptions{}); err != nil {
		return err
	}
	return client.RemoveObject(ctx, bucket, "probe", minio.RemoveObjectOptions{})
}

func startSeaweed(program string) error {
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	flags, gateway, err := seaweedPorts()
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "hansard-s3-")
	if err != nil {
		return err
	}
	key, secret := rand.Text(), rand.Text()
	command := exec.Command("sh", append([]string{
		"-c", keeper, folder, program, "-logtostderr", "server", "-dir=" + folder, "-ip=127.0.0.1", "-ip.bind=127.0.0.1",
		"-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=1024", "-volume.max=1000", "-volume.minFreeSpace=0",
		"-filer.localSocket=" + filepath.Join(folder, "filer.sock"), "-s3", "-s3.localSocket=" + filepath.Join(folder, "s3.sock"), "-s3.port.iceberg=0",
	}, flags...)...)
	command.Dir = folder
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "AWS_ACCESS_KEY_ID=" + key, "AWS_SECRET_ACCESS_KEY=" + secret,
		"WEED_MASTER_VOLUME_GROWTH_COPY_1=1",
	}
	if seaweed.lifeline, err = command.StdinPipe(); err != nil {
		return err
	}
	seaweed.address, seaweed.log = url.URL{Scheme: "http", User: url.UserPassword(key, secret), Host: gateway}, filepath.Join(folder, "log")
	return command.Start()
}

// seaweedPorts holds each port until it has them all, so that they differ.
func seaweedPorts() (flags []string, gateway string, err error) {
	for _, name := range []string{"master.port.grpc", "master.port", "volume.port.grpc", "volume.port", "filer.port.grpc", "filer.port", "s3.port.grpc", "s3.port"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, "", err
		}
		defer listener.Close()
		flags, gateway = append(flags, fmt.Sprintf("-%s=%d", name, listener.Addr().(*net.TCPAddr).Port)), listener.Addr().String()
	}
	return flags, gateway, nil
}
