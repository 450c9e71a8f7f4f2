package pool

import (
	"context"
	"math/bits"
	"sync/atomic"
)

// Alone runs one search on the caller's goroutine, and adds its nodes to those
// given, if any. It returns the context's error if the search may have been cut short.
func Alone(ctx context.Context, nodes *uint64, search func(*Meter)) error {
	meter := &Meter{stop: new(atomic.Bool)}
	meter.stop.Store(ctx.Err() != nil)
	defer context.AfterFunc(ctx, func() { meter.Stop() })()
	search(meter)
	if nodes != nil {
		*nodes += meter.nodes
	}
	return ctx.Err()
}

// Stop ends the search of a meter that [Alone] has made.
func (m *Meter) Stop() { m.stop.Store(true) }

// Scatter permutes the numbers below count, so that any stretch or stride of them
// is a fair sample. The plans of checkpoints rest on it, so it must never change.
func Scatter(i, count int) int {
	width := bits.Len(uint(count - 1))
	for x := uint64(i); ; { // each step permutes the numbers of that width
		for range 3 {
			x = (x*0x9e3779b97f4a7c15 + 1) & (1<<width - 1)
			x ^= x >> (width/2 + 1)
		}
		if x < uint64(count) {
			return int(x)
		}
	}
}
