package tally

import (
	"context"
	"math/big"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nqsat/nqsat/internal/cores"
)

// maxBatch is the most units that a goroutine takes at once. Neighbouring units
// share tables, so long batches save work, but the tables of all batches under
// way must fit in memory together.
const maxBatch = 128

// Run counts the given units of a plan, roughly in order, on at most so many
// threads, or on all cores for 0.
//
// It calls done once for each finished unit, never two calls at a time, and done
// may keep the count. The first error, from a counter, from done or from the
// context, ends the run. Once done has failed it is not called again.
func Run(ctx context.Context, plan Plan, units []int, threads int, done func(unit int, count *big.Int) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r := run{waiting: units, threads: min(cores.Allowed(threads), len(units)), done: done}
	workers, ctx := errgroup.WithContext(ctx)
	for range r.threads {
		workers.Go(func() error { return r.work(ctx, plan.NewCounter()) })
	}
	return workers.Wait()
}

// A run is what the goroutines of one call of Run share.
type run struct {
	threads int
	done    func(unit int, count *big.Int) error

	mu      sync.Mutex // guards the fields below and the calls of done
	waiting []int
	doneErr error
}

func (r *run) work(ctx context.Context, counter Counter) error {
	for batch := r.nextBatch(); len(batch) > 0; batch = r.nextBatch() {
		for _, unit := range batch {
			if err := ctx.Err(); err != nil {
				return err
			}
			count, err := counter.Count(ctx, unit)
			if err == nil {
				err = r.finish(unit, count)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// nextBatch hands out ever shorter batches, so that all goroutines end together.
func (r *run) nextBatch() []int {
	r.mu.Lock()
	defer r.mu.Unlock()
	size := min(len(r.waiting)/(16*r.threads)+1, maxBatch, len(r.waiting))
	batch := r.waiting[:size]
	r.waiting = r.waiting[size:]
	return batch
}

func (r *run) finish(unit int, count *big.Int) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.doneErr == nil {
		r.doneErr = r.done(unit, count)
	}
	return r.doneErr
}
