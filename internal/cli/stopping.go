package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

// errTerminated is the cause of a stop by SIGTERM, with which the competitions end a run.
var errTerminated = fmt.Errorf("terminated: %w", context.Canceled)

// untilSignalled returns a context that ends when the process is told to.
func untilSignalled() context.Context {
	// A closed pipe becomes a failed write, so temporary files are still removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	// The handlers stay until the process ends: removing them costs a twentieth of a short run.
	received := make(chan os.Signal, 1)
	signal.Notify(received, signals...)
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		if <-received == syscall.SIGTERM {
			cancel(errTerminated)
		}
		cancel(nil)
	}()
	return ctx
}
