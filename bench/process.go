package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

const startTimeout = 5 * time.Minute

// process is a child that runs until it is ended or the benchmark is interrupted.
type process struct {
	command *exec.Cmd
	quit    os.Signal
	ended   chan struct{}
}

// launch starts a program with its log in a folder, and returns ready's groups once the log
// matches it. The signal quit must end the program, and any children, at once.
func launch(command *exec.Cmd, folder string, ready *regexp.Regexp, quit os.Signal) (*process, []string, error) {
	log, err := os.CreateTemp(folder, "log-")
	if err != nil {
		return nil, nil, err
	}
	defer log.Close()
	command.Stdout, command.Stderr, command.Env = log, log, []string{} // No HANSARD_ or PG setting may reach it.
	if err := command.Start(); err != nil {
		return nil, nil, err
	}
	p := &process{command, quit, make(chan struct{})}
	forget := context.AfterFunc(interrupted, p.kill)
	go func() {
		_ = command.Wait() // ProcessState has the outcome.
		forget()
		close(p.ended)
	}()
	for deadline := time.Now().Add(startTimeout); ; time.Sleep(10 * time.Millisecond) {
		failed := isClosed(p.ended) || time.Now().After(deadline)
		printed, err := os.ReadFile(log.Name())
		if failed || err != nil {
			p.kill()
			return nil, nil, errors.Join(err, fmt.Errorf("%s did not become ready: %s", filepath.Base(command.Path), printed))
		}
		if match := ready.FindStringSubmatch(string(printed)); match != nil {
			return p, match[1:], nil
		}
	}
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

func (p *process) kill() {
	_ = p.command.Process.Signal(p.quit) // It may have ended already.
	<-p.ended
}

// shutDown stops Hansard as its operator would.
func (p *process) shutDown() error {
	if err := p.command.Process.Signal(os.Interrupt); err != nil {
		return err
	}
	<-p.ended
	if !p.command.ProcessState.Success() {
		return fmt.Errorf("the server did not stop cleanly: %s", p.command.ProcessState)
	}
	return nil
}

// The lines of Linux's process status that megabytes reads.
const (
	residentNow  = "VmRSS"
	residentOwn  = "RssAnon"
	residentPeak = "VmHWM"
)

func (p *process) megabytes(line string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprint("/proc/", p.command.Process.Pid, "/status"))
	match := regexp.MustCompile(line + `:\s+(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return 0, errors.Join(err, fmt.Errorf("the server's status has no %s", line))
	}
	kibibytes, err := strconv.ParseFloat(string(match[1]), 64)
	return kibibytes * 1024 / 1e6, err
}

// freePort returns a loopback port on which nothing listens.
func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}

// pause sleeps, unless the benchmark is interrupted.
func pause(length time.Duration) {
	select {
	case <-time.After(length):
	case <-interrupted.Done():
	}
}
