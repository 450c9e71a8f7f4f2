package gopher

import (
	"context"
	"runtime"

	"github.com/crillab/gophersat/solver"
)

// solveUntilDone runs a search that the context can stop.
//
// gophersat has no way to be stopped. But while it writes a proof it sends each
// learnt clause on a channel, and a send on a closed channel panics. So to stop
// it we turn its proof on, into a closed channel, and recover from that one
// panic. This acts at the next conflict, and costs nothing before.
func solveUntilDone(ctx context.Context, search *solver.Solver) (status solver.Status, err error) {
	closed := make(chan string)
	close(closed)
	if search.CertChan == nil {
		search.CertChan = closed // with none, gophersat would print the clause
	}
	tripped := make(chan struct{})
	disarm := context.AfterFunc(ctx, func() {
		trip(search, closed)
		close(tripped)
	})
	defer func() {
		if disarm() {
			return
		}
		<-tripped
		if cause := recover(); cause != nil {
			if e, ok := cause.(runtime.Error); !ok || e.Error() != "send on closed channel" {
				panic(cause)
			}
		}
		status, err = solver.Indet, ctx.Err()
	}()
	return search.Solve(), nil
}

// trip races with the search on purpose. Each write is of one word or less, and
// the search may see either one first, or late, without harm.
//
//go:norace
//go:noinline
func trip(search *solver.Solver, closed chan string) {
	search.CertChan = closed
	search.Certified = true
}
