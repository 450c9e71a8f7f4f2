package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Once the context has ended, an engine gets engineGrace to return, so that its
// command can still say "undecided". The command gets commandGrace.
const (
	engineGrace  = 400 * time.Millisecond
	commandGrace = 750 * time.Millisecond
)

// untilSignalled returns a context that ends when the process is told to.
func untilSignalled() (context.Context, context.CancelFunc) {
	// A closed pipe becomes a failed write, so temporary files are still removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(context.Background(), signals...)
}

// leaveBehind waits for work, but for no longer than grace after ctx has ended.
// Some work cannot be stopped: a read from a terminal, or gophersat between two
// conflicts. It is left to end with the process.
func leaveBehind[T any](ctx context.Context, grace time.Duration, work func() (T, error)) (T, error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return value, err
	case <-time.After(grace):
		var none T
		return none, ctx.Err()
	}
}
