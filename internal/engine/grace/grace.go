// Package grace bounds the wait for work that cannot be stopped, such as a read
// from a terminal, or gophersat while it sets up a search.
package grace

import (
	"context"
	"time"
)

// An engine's grace period is shorter than its command's, so that the command
// can still say "undecided".
const (
	ForEngine  = 400 * time.Millisecond
	ForCommand = 750 * time.Millisecond

	// ForProgram is added where another program optimizes, and may still print its best model.
	ForProgram = 2500 * time.Millisecond
)

// Wait waits for work, but for no longer than period after ctx has ended. Work
// that is still running then ends with the process.
func Wait[T any](ctx context.Context, period time.Duration, work func() (T, error)) (T, error) {
	if ctx.Done() == nil {
		return work()
	}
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
	case <-time.After(period):
		var none T
		return none, ctx.Err()
	}
}
