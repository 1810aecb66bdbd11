package main

import (
	"errors"

	"github.com/hansard-db/hansard/internal/app"
)

type natsFlags struct {
	URL      string `name:"nats-url" placeholder:"URL" help:"Use this NATS with JetStream in place of the embedded one. Separate a cluster's addresses with commas."`
	Creds    string `name:"nats-creds" type:"existingfile" placeholder:"FILE" help:"A credentials file. A user and password, or a token, go in the URL."`
	CA       string `name:"nats-ca" type:"existingfile" placeholder:"FILE" help:"Require TLS, and trust these authorities in place of the system's."`
	Cert     string `name:"nats-cert" type:"existingfile" placeholder:"FILE" help:"A client certificate."`
	Key      string `name:"nats-key" type:"existingfile" placeholder:"FILE" help:"The client certificate's key."`
	Replicas int    `name:"nats-replicas" placeholder:"N" help:"How many NATS servers keep the queue of work; 3 outlives the loss of one."`
	Name     string `name:"nats-name" placeholder:"NAME" help:"Sets a deployment apart from one that runs on a snapshot of its PostgreSQL server."`
}

// Validate is called by kong.
func (f natsFlags) Validate() error {
	switch {
	case f.URL == "" && f != natsFlags{}:
		return errors.New("the other --nats flags are for an outside NATS; give its address with --nats-url")
	case (f.Cert == "") != (f.Key == ""):
		return errors.New("--nats-cert and --nats-key go together; give both")
	case f.Replicas < 0 || f.Replicas > 5:
		return errors.New("--nats-replicas must be from 1 to 5")
	}
	return nil
}

func (f natsFlags) apply(config *app.Config) { config.NATS = app.NATS(f) }
