package search

import (
	"cmp"
	"context"
	"sync"

	"github.com/nqsat/nqsat/internal/native/search/bitboard"
)

// A queue decides the order of the tasks.
type queue interface {
	// take returns a task to start, or nil if there is none for now.
	take() *task
	// finish files the outcome of a task that was taken.
	finish(*task, outcome)
	// deliver returns the solutions that are next in turn, if there are any.
	deliver() []column
}

// progressStep is the least advance that is worth a report.
const progressStep = 1e-4

// A pool of workers goes through a queue on several threads. The caller's
// goroutine is one of them and the only one that calls back. The others start
// once there is work to share, so that a small search starts none.
type pool struct {
	Options
	grid *grid
	goal goal

	mu      sync.Mutex // guards what follows
	changed sync.Cond
	queue   queue
	running int // tasks
	split   bool
	done    float64 // the shares of the finished tasks
	count   uint64  // solutions are counted one by one, so this cannot overflow
	nodes   uint64
}

// run hands lots of solutions to consume until that returns false.
func (c *pool) run(ctx context.Context, consume func([]column) bool) error {
	c.changed.L = &c.mu
	ctx, cancel := context.WithCancel(ctx)
	var helpers sync.WaitGroup
	defer func() {
		cancel()
		c.mu.Lock()
		c.changed.Broadcast()
		c.mu.Unlock()
		helpers.Wait()
		if c.Nodes != nil {
			*c.Nodes += c.nodes
		}
	}()

	w, reported := c.newWorker(), 0.0
	defer trees.Put(w.tree)
	unstarted := c.threads() - 1
	for {
		now := c.turn(ctx, w)
		if err := ctx.Err(); err != nil {
			return err
		}
		for ; now.split && unstarted > 0; unstarted-- {
			helpers.Go(func() { c.help(ctx) })
		}
		if now.finished {
			c.report(1)
			return nil
		}
		if now.done > reported+progressStep {
			reported = now.done
			c.report(min(reported, 1))
		}
		if now.solutions != nil && !consume(now.solutions) {
			return nil
		}
	}
}

func (c *pool) report(fraction float64) {
	if c.Progress != nil {
		c.Progress(fraction)
	}
}

// trees keeps the trees' memory from one search to the next, since a decision
// in units makes thousands of short ones.
var trees = sync.Pool{New: func() any { return new(bitboard.Tree) }}

// newWorker returns a worker whose tree goes back to trees after use.
func (c *pool) newWorker() *worker {
	return &worker{
		position: newPosition(c.grid), tuning: cmp.Or(c.tuning, tuned),
		goal: c.goal, tree: trees.Get().(*bitboard.Tree),
	}
}

// A status is what the caller's goroutine learns in one turn.
type status struct {
	solutions       []column
	done            float64
	split, finished bool
}

// turn collects solutions, or else does a task, or else waits for a helper.
func (c *pool) turn(ctx context.Context, w *worker) (now status) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now.solutions = c.queue.deliver()
	switch {
	case now.solutions != nil:
		c.changed.Broadcast() // there is room for more
	case c.work(ctx, w):
	case c.running > 0:
		c.changed.Wait()
	default:
		now.finished = true
	}
	now.done, now.split = c.done, c.split
	return now
}

func (c *pool) help(ctx context.Context) {
	w := c.newWorker()
	defer trees.Put(w.tree)
	c.mu.Lock()
	defer c.mu.Unlock()
	for ctx.Err() == nil {
		if !c.work(ctx, w) {
			c.changed.Wait()
		}
	}
}

// work does one task, if there is one, and lets go of the lock meanwhile.
func (c *pool) work(ctx context.Context, w *worker) bool {
	t := c.queue.take()
	if t == nil {
		return false
	}
	c.running++
	out := c.unlocked(ctx, w, t)
	c.running--
	c.count += out.count
	c.nodes += out.nodes
	if out.parts == nil {
		c.done += t.share
	} else {
		c.split = true
	}
	c.queue.finish(t, out)
	c.changed.Broadcast()
	return true
}

func (c *pool) unlocked(ctx context.Context, w *worker, t *task) outcome {
	c.mu.Unlock()
	defer c.mu.Lock()
	return w.do(ctx, t)
}
