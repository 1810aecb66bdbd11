package faults

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/hansard-db/hansard/internal/apptest"
)

const natsPassword = "a-password-for-tests"

// natsProgram is built beside Hansard, from the module that Hansard embeds.
var natsProgram = sync.OnceValues(func() (string, error) {
	program := filepath.Join(filepath.Dir(apptest.Program), "nats-server")
	if output, err := exec.Command("go", "build", "-o", program, "github.com/nats-io/nats-server/v2").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build nats-server: %w: %s", err, output)
	}
	return program, nil
})

// natsCluster is three servers that want TLS, a client certificate and a password.
type natsCluster struct {
	t       *testing.T
	folder  string
	servers [3]natsServer
}

type natsServer struct {
	clients, peers, monitor string
	// process is nil while it is down.
	process *apptest.Process
}

// newNATS chooses the addresses, and starts nothing.
func newNATS(t *testing.T) *natsCluster {
	c := &natsCluster{t: t, folder: t.TempDir()}
	writeCertificates(t, c.folder)
	for i := range c.servers {
		c.servers[i] = natsServer{clients: apptest.SteadyAddress(), peers: apptest.SteadyAddress(), monitor: apptest.SteadyAddress()}
	}
	return c
}

func (c *natsCluster) environment() []string {
	return []string{
		fmt.Sprintf("HANSARD_NATS_URL=tls://hansard:%s@%s,tls://%s,tls://%s", natsPassword, c.servers[0].clients, c.servers[1].clients, c.servers[2].clients),
		"HANSARD_NATS_CA=" + c.folder + "/ca.pem", "HANSARD_NATS_CERT=" + c.folder + "/client.pem", "HANSARD_NATS_KEY=" + c.folder + "/client.key",
		"HANSARD_NATS_REPLICAS=3",
	}
}

// start starts the servers that are down.
func (c *natsCluster) start() {
	program, err := natsProgram()
	apptest.Must(c.t, err)
	var routes []string
	for _, server := range c.servers {
		routes = append(routes, "nats://"+server.peers)
	}
	for i := range c.servers {
		server, name := &c.servers[i], fmt.Sprint(i)
		if server.process != nil {
			continue
		}
		config, err := json.Marshal(object{
			"server_name": name, "listen": server.clients, "http": server.monitor,
			"jetstream":     object{"store_dir": filepath.Join(c.folder, "stores", name)},
			"cluster":       object{"name": "tests", "listen": server.peers, "routes": routes},
			"authorization": object{"user": "hansard", "password": natsPassword},
			"tls":           object{"ca_file": "ca.pem", "cert_file": "server.pem", "key_file": "server.key", "verify": true},
		})
		apptest.Must(c.t, err)
		apptest.Must(c.t, os.WriteFile(filepath.Join(c.folder, name+".conf"), config, 0o600))
		command := exec.Command(program, "-c", name+".conf")
		command.Dir = c.folder
		server.process = apptest.Launch(c.t, command)
		server.process.Printed("Server is ready")
	}
}

func (c *natsCluster) kill(i int) {
	if c.servers[i].process.End(syscall.SIGKILL) != -1 {
		c.t.Fatalf("NATS had ended by itself: %s", c.servers[i].process.Output())
	}
	c.servers[i].process = nil
}

// wipe kills every server, and deletes all that they stored.
func (c *natsCluster) wipe() {
	for i := range c.servers {
		if c.servers[i].process != nil {
			c.kill(i)
		}
	}
	stores := filepath.Join(c.folder, "stores")
	if streams, _ := filepath.Glob(stores + "/*/jetstream/*/streams/hansard_*"); len(streams) != len(c.servers) {
		c.t.Fatalf("want a copy of the stream on each server, found %q", streams)
	}
	apptest.Must(c.t, os.RemoveAll(stores))
}

// stream waits until the stream has a leader and three replicas, and says which server leads and when the stream was made.
func (c *natsCluster) stream() (leader int, created string) {
	apptest.Eventually(c.t, "the stream has a leader and three replicas", func() bool {
		for i, server := range c.servers {
			if server.process == nil {
				continue
			}
			_, body, _ := send(http.MethodGet, "http://"+server.monitor+"/jsz?streams=true&config=true", nil, nil)
			stream := gjson.GetBytes(body, "account_details.0.stream_detail.0")
			if stream.Get("cluster.leader").String() == fmt.Sprint(i) && stream.Get("config.num_replicas").Int() == 3 {
				leader, created = i, stream.Get("created").String()
				return strings.HasPrefix(stream.Get("name").String(), "hansard_")
			}
		}
		return false
	})
	return leader, created
}
