package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/nats-io/jwt/v2"
	nats "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/hansard-db/hansard/internal/apptest"
)

// learnsThrough wants a fact to be learned, which takes a message through JetStream.
func learnsThrough(running server) {
	me := running.client(running.key("User key"))
	me.Post(create, `{"role":"user","content":"Remember that I like tea."}`).Want(201)
	apptest.Eventually(running.t, "the fact is learned", func() bool { return me.Get(learned).Int("data.#") == 1 })
}

func TestATokenForNATSIsSentAndNeverShown(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	sh := newShell(t)
	address := startNATSWith(t, &nats.Options{Port: -1, Authorization: "sesame/1"}).Addr().String()
	refused := sh.serve("--data", t.TempDir(), "--nats-url", "nats://sesame2@"+address)
	apptest.Eventually(t, "the refusal is logged", func() bool {
		return strings.Contains(strings.ToLower(refused.stderr.String()), "authorization violation")
	})
	admitted := sh.serve("--nats-url", "nats://sesame%2F1@"+address)
	learnsThrough(admitted)

	all := []*process{refused.process, admitted.process}
	for _, bad := range []string{"nats://u:sesame/1@%s", "nats://u:1/sesame@%s", "nats://sesame,sesame@%s", "u:sesame@%s", "nats://sesame@%s,nats://u:sesame@%[1]s"} {
		p := sh.start("serve", "--data", t.TempDir(), "--nats-url", fmt.Sprintf(bad, address))
		if all = append(all, p); p.wait() == 0 || !strings.Contains(p.stderr.String(), "--nats-url: ") {
			t.Errorf("%s must be refused: %s", bad, &p.stderr)
		}
	}
	for _, p := range all {
		if printed := p.stdout.String() + p.stderr.String(); strings.Contains(printed, "sesame") {
			t.Errorf("the secret was shown: %s", printed)
		}
	}
}

func TestFlagsForNATSAreChecked(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	sh := newShell(t)
	url, junk := startNATS(t, -1).ClientURL(), filepath.Join(sh.folder, "junk")
	apptest.Must(t, os.WriteFile(junk, []byte("junk"), 0o600))
	sh.fails("give its address", "serve", "--nats-replicas", "3")
	sh.fails("from 1 to 5", "serve", "--nats-url", url, "--nats-replicas", "6")
	sh.fails("give both", "serve", "--nats-url", url, "--nats-cert", junk)
	sh.fails("root certificate", "serve", "--nats-url", url, "--nats-ca", junk)
	sh.fails("no such file", "serve", "--nats-url", url, "--nats-creds", "missing")
}

// sure returns a value that is made without input, and so without failing.
func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestACredentialsFileAdmitsToAnAccount(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	sh := newShell(t)
	operator, accounts := sure(nkeys.CreateOperator()), &nats.MemAccResolver{}
	newAccount := func(limits jwt.JetStreamLimits) nkeys.KeyPair {
		account := sure(nkeys.CreateAccount())
		claims := jwt.NewAccountClaims(sure(account.PublicKey()))
		claims.Limits.JetStreamLimits = limits
		apptest.Must(t, accounts.Store(claims.Subject, sure(claims.Encode(operator))))
		return account
	}
	system, ours, user := newAccount(jwt.JetStreamLimits{}), newAccount(jwt.JetStreamLimits{DiskStorage: -1, Streams: -1, Consumer: -1}), sure(nkeys.CreateUser())
	token, creds := sure(jwt.NewUserClaims(sure(user.PublicKey())).Encode(ours)), filepath.Join(sh.folder, "hansard.creds")
	apptest.Must(t, os.WriteFile(creds, sure(jwt.FormatUserConfig(token, sure(user.Seed()))), 0o600))
	bus := startNATSWith(t, &nats.Options{
		Port: -1, TrustedOperators: []*jwt.OperatorClaims{jwt.NewOperatorClaims(sure(operator.PublicKey()))},
		AccountResolver: accounts, SystemAccount: sure(system.PublicKey()),
	})
	learnsThrough(sh.serve("--nats-url", bus.ClientURL(), "--nats-creds", creds))
}

func TestARestoredCopyTakesNoWorkFromItsOriginal(t *testing.T) {
	sh := newShell(t)
	bus, backup := startNATS(t, -1), filepath.Join(sh.folder, "backup.zip")
	sh = sh.with("HANSARD_NATS_URL=" + bus.ClientURL())
	learnsThrough(sh.serve())
	sh.run("backup", "--out", backup)

	copied := sh.with("HANSARD_DATA="+filepath.Join(sh.folder, "copy"), "HANSARD_DATABASE_URL="+apptest.DatabaseURL(t))
	copied.run("restore", "--from", backup)
	streams := func(want int) {
		apptest.Eventually(t, fmt.Sprint("NATS has ", want, " streams"), func() bool { return sure(bus.Jsz(nil)).Streams == want })
	}
	running := copied.serve()
	streams(2)
	running.end(syscall.SIGTERM)
	copied.serve("--nats-name", "snapshot")
	streams(3)
}

func TestTwoWorkersDoNotAskAModelTheSameThing(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	sh, bus, model := newShell(t), startNATS(t, -1), apptest.StartModel(t)
	var config apptest.Config
	model.Chats(&config)
	var asked atomic.Int64
	model.Follow(func(w http.ResponseWriter, r *http.Request, call apptest.Call) bool {
		if !call.Extracts() {
			return false
		}
		asked.Add(1)
		return apptest.Hangs(w, r, call)
	})
	sh = sh.with("HANSARD_NATS_URL="+bus.ClientURL(), "HANSARD_LLM_URL="+config.Chat.URL, "HANSARD_LLM_MODEL=m", "HANSARD_LLM_KEY="+apptest.ModelKey)
	running := sh.serve()
	me := running.client(running.key("User key"))
	me.Post(create, `{"role":"user","content":"I moved to Lisbon last year."}`).Want(201)
	apptest.Eventually(t, "the model is asked", func() bool { return asked.Load() == 1 })

	sh.start("worker")
	extractor := func() (waiting int, delivered uint64) {
		for _, consumer := range sure(bus.Jsz(&nats.JSzOptions{Accounts: true, Streams: true, Consumer: true})).AccountDetails[0].Streams[0].Consumer {
			if consumer.Name == "extractor_events" {
				waiting, delivered = consumer.NumWaiting, consumer.Delivered.Consumer
			}
		}
		return waiting, delivered
	}
	apptest.Eventually(t, "both wait for work", func() bool { waiting, _ := extractor(); return waiting >= 2 })
	_, before := extractor()
	apptest.Eventually(t, "both have heard of the user again", func() bool {
		me.Post(create, `{"role":"user","content":"I work as a baker."}`).Want(201)
		_, delivered := extractor()
		return delivered >= before+10
	})
	if asked.Load() != 1 {
		t.Errorf("the model was asked %d times", asked.Load())
	}
}
