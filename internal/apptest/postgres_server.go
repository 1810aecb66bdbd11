package apptest

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
)

// Postgres is a PostgreSQL server that was started from the programs installed here.
type Postgres struct {
	cluster
	programs, folder, settings string
	wrapper                    []string
}

// postgresPrograms returns the folder of PostgreSQL's programs, or "".
func postgresPrograms() string {
	candidates, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil {
		candidates = append(candidates, onPath)
	}
	if len(candidates) == 0 {
		return ""
	}
	return filepath.Dir(candidates[len(candidates)-1])
}

// StartPostgres runs a server of the test's own, with more settings ("-c name=value") and under a wrapper such as strace.
func StartPostgres(t testing.TB, settings string, wrapper ...string) *Postgres {
	t.Helper()
	programs := postgresPrograms()
	if programs == "" {
		Missing(t, "PostgreSQL")
	}
	p, err := newPostgres(programs, wrapper, settings)
	Must(t, err)
	t.Cleanup(p.stop)
	return p
}

func newPostgres(programs string, wrapper []string, settings string) (*Postgres, error) {
	folder, err := os.MkdirTemp("", "hansard-postgres-")
	if err != nil {
		return nil, err
	}
	address := SteadyAddress()
	_, port, _ := net.SplitHostPort(address)
	p := &Postgres{programs: programs, folder: folder, wrapper: wrapper}
	p.settings = "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c max_connections=400 " + settings
	p.url = url.URL{Scheme: "postgres", User: url.User("postgres"), Host: address, Path: "/postgres"}
	p.stop = func() {
		_ = p.Crash()
		_ = os.RemoveAll(folder)
	}
	if err = p.run(nil, "initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync"); err == nil {
		err = p.Start()
	}
	if err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

// Start returns once the server takes connections.
func (p *Postgres) Start() error {
	return p.run(p.wrapper, "pg_ctl", "start", "-w", "-l", "log", "-o", p.settings)
}

// Crash stops the server without a checkpoint, so that its next start must recover from the log.
func (p *Postgres) Crash() error { return p.run(nil, "pg_ctl", "stop", "-m", "immediate") }

// Log returns what the server has logged.
func (p *Postgres) Log() string {
	log, _ := os.ReadFile(filepath.Join(p.folder, "log"))
	return string(log)
}

// NewDatabase returns the URL of an empty database, for an owner who has no other privilege.
func (p *Postgres) NewDatabase(t testing.TB) string {
	t.Helper()
	name, address := "hansard_"+strconv.FormatUint(rand.Uint64(), 36), p.url
	Must(t, p.exec("CREATE USER "+name))
	Must(t, p.exec("CREATE DATABASE "+name+" OWNER "+name))
	address.User, address.Path = url.User(name), "/"+name
	return address.String()
}

// run runs one of the programs. PostgreSQL refuses to be root, so root runs it as nobody.
func (p *Postgres) run(wrapper []string, program string, arguments ...string) error {
	if os.Geteuid() == 0 {
		const nobody = 65534
		if err := os.Chown(p.folder, nobody, nobody); err != nil {
			return err
		}
		wrapper = slices.Concat(wrapper, []string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"})
	}
	// A pipe would be held open by a wrapper that outlives the program.
	output, err := os.Create(filepath.Join(p.folder, "output"))
	if err != nil {
		return err
	}
	defer output.Close()
	command := slices.Concat(wrapper, []string{filepath.Join(p.programs, program), "-D", "data"}, arguments)
	process := exec.Command(command[0], command[1:]...)
	process.Dir, process.Stdout, process.Stderr = p.folder, output, output
	if err := process.Run(); err != nil {
		printed, _ := os.ReadFile(output.Name())
		return fmt.Errorf("%s: %w: %s%s", process, err, printed, p.Log())
	}
	return nil
}

// steadyPorts lie below those that the system gives to outgoing connections.
const firstSteadyPort, steadyPorts = 10_000, 20_000

var (
	portsOffset = rand.Int64N(steadyPorts)
	portsGiven  atomic.Int64
)

// SteadyAddress is FreeAddress for a server that restarts: no connection takes its port while it is down.
func SteadyAddress() string {
	for range steadyPorts {
		address := fmt.Sprint("127.0.0.1:", firstSteadyPort+(portsOffset+portsGiven.Add(1))%steadyPorts)
		if listener, err := net.Listen("tcp", address); err == nil && listener.Close() == nil {
			return address
		}
	}
	panic("no port is free")
}
