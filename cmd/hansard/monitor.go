package main

import (
	"context"
	"fmt"
	"net"
)

// monitorFlags are a worker's. It has no --addr, so that it can share a server's environment and machine.
type monitorFlags struct {
	MonitorAddr string `placeholder:"ADDR" help:"Offer /healthz, /readyz and /metrics at this address."`
	OperatorKey string `placeholder:"KEY" help:"The key that /metrics takes, if the servers are given one."`
}

// watch offers the monitoring routes, if they are wanted, until the context ends.
func (f monitorFlags) watch(ctx context.Context, serve func(context.Context, net.Listener) error) error {
	if f.MonitorAddr == "" {
		fmt.Println("Hansard's workers are running.")
		<-ctx.Done()
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.MonitorAddr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --monitor-addr", err)
	}
	defer listener.Close()
	fmt.Printf("Hansard's workers are running. Health: %s/healthz\n", localURL(listener.Addr().(*net.TCPAddr)))
	return serve(ctx, listener)
}
