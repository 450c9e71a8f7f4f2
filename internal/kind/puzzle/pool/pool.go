// Package pool runs the tasks of a search on several goroutines, and delivers
// their results in the order of the tasks. So the number of threads changes
// neither the answer nor the count of nodes.
package pool

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/nqsat/nqsat/internal/cores"
)

// Options steer a search. The zero value works.
type Options struct {
	Threads  int                    // 0 means all cores
	Progress func(fraction float64) // called after each task, on the caller's goroutine
	Nodes    *uint64                // if set, the nodes of the search are added to it
}

const (
	tasksAhead   = 4096 // how far the workers may run ahead of the task being delivered
	resultsAhead = 64   // how many results of a task may wait
)

// A Meter counts the nodes of one worker, and tells it when to stop.
type Meter struct {
	nodes uint64
	stop  *atomic.Bool
	_     [112]byte // keeps the counts of two workers out of one cache line
}

// Step counts some nodes, and reports whether the search goes on.
func (m *Meter) Step(nodes int) bool {
	m.nodes += uint64(nodes)
	return !m.stop.Load()
}

// A Worker searches one task at a time and emits what it finds. It must return
// soon after its Meter says stop.
type Worker[T, R any] func(task T, emit func(R))

// Run searches the tasks, each of which comes with its share of the whole work.
// It calls start once on each goroutine, and visit on the caller's.
//
// It returns nil if every task was searched to its end or visit returned false,
// and the context's error otherwise. No goroutine outlives it.
func Run[T, R any](
	ctx context.Context, o Options, tasks iter.Seq2[T, float64], start func(*Meter) Worker[T, R], visit func(R) bool,
) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	r := run[T, R]{ctx: inner, waiting: make(chan *job[T, R], tasksAhead), inOrder: make(chan *job[T, R], tasksAhead)}
	context.AfterFunc(inner, func() { r.stop.Store(true) })

	var running sync.WaitGroup
	running.Go(func() { r.feed(tasks) })
	for range cores.Allowed(o.Threads) {
		running.Go(func() { r.work(start) })
	}
	nodes, err := r.deliver(o.Progress, visit)
	cancel()
	running.Wait()
	if err != nil {
		nodes = r.nodes.Load()
	}
	if o.Nodes != nil {
		*o.Nodes += nodes
	}
	return err
}

// A run is what the goroutines of one call of Run share.
type run[T, R any] struct {
	ctx     context.Context
	stop    atomic.Bool
	nodes   atomic.Uint64   // of all jobs, delivered or not
	waiting chan *job[T, R] // for the workers
	inOrder chan *job[T, R] // the same jobs, for the caller
}

type job[T, R any] struct {
	task    T
	share   float64
	results chan result[R]
	nodes   uint64 // set before results is closed
}

type result[R any] struct {
	value R
	nodes uint64 // that the job had taken by then
}

func send[V any](ctx context.Context, to chan<- V, value V) bool {
	select {
	case to <- value:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

func (r *run[T, R]) feed(tasks iter.Seq2[T, float64]) {
	defer close(r.inOrder)
	defer close(r.waiting)
	for task, share := range tasks {
		j := &job[T, R]{task: task, share: share, results: make(chan result[R], resultsAhead)}
		if !send(r.ctx, r.waiting, j) || !send(r.ctx, r.inOrder, j) {
			return
		}
	}
}

func (r *run[T, R]) work(start func(*Meter) Worker[T, R]) {
	meter := &Meter{stop: &r.stop}
	search := start(meter)
	for j := range r.waiting {
		meter.nodes = 0
		if r.ctx.Err() == nil {
			search(j.task, func(value R) { send(r.ctx, j.results, result[R]{value, meter.nodes}) })
		}
		j.nodes = meter.nodes
		r.nodes.Add(j.nodes)
		close(j.results)
	}
}

// deliver returns the nodes that one thread takes to come as far as visit wants.
// Once the context has ended, jobs may be cut short and results lost, so it
// looks at the context before it trusts either.
func (r *run[T, R]) deliver(progress func(float64), visit func(R) bool) (nodes uint64, err error) {
	var done float64
	for j := range r.inOrder {
		for found := range j.results {
			if err := r.ctx.Err(); err != nil {
				return 0, err
			}
			if !visit(found.value) {
				return nodes + found.nodes, nil
			}
		}
		if err := r.ctx.Err(); err != nil {
			return 0, err
		}
		nodes += j.nodes
		if done += j.share; progress != nil {
			progress(min(done, 1))
		}
	}
	return nodes, r.ctx.Err()
}
