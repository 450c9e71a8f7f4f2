package optimize

import (
	"iter"
	"sync"
)

// A worker runs one search as a coroutine. The turn goes to the one that has done
// the least work, which is counted and not timed, so one thread always takes the
// same turns. More threads take them from the same list.
type worker struct {
	*run
	work     uint64 // in the ticks of package cdcl
	handicap uint64 // its work counts so many times
	proves   bool   // whether it has a lower bound of its own
	proved   int64  // that bound
	busy     bool   // a thread has it, or it has ended

	resume func() (struct{}, bool)
	pause  func(struct{}) bool
}

// prove is raise for a search that works on the lower bound.
func (w *worker) prove(lower int64) {
	w.proved, w.proves = lower, true
	w.raise(lower)
}

// lag returns the handicap of such a search. It grows with the gap that its own bound
// leaves, against that of the best bound, so the one that suits the problem gets the time.
func (w *worker) lag() uint64 {
	const most = 12
	known := w.known()
	if known.best == nil || known.lower >= known.best.cost || w.proved >= known.lower {
		return 1
	}
	ratio := float64(known.best.cost-w.proved) / float64(known.best.cost-known.lower)
	ratio = max(ratio, float64(known.lower)/float64(w.proved+1))
	return uint64(min(ratio*ratio+0.5, most))
}

// spend notes some work and offers the turn to the others. It reports whether to go on.
func (w *worker) spend(work uint64) bool {
	if w.proves {
		w.handicap = w.lag()
	}
	w.work += work * w.handicap
	return w.pause(struct{}{}) && w.running()
}

func (w *worker) running() bool { return w.ctx.Err() == nil }

func (r *run) takeTurns(searches []search) {
	workers := make([]*worker, len(searches))
	for i, s := range searches {
		w := &worker{run: r, work: s.delay * r.size, handicap: 1}
		var stop func()
		w.resume, stop = iter.Pull(func(pause func(struct{}) bool) {
			w.pause = pause
			s.run(w)
		})
		defer stop()
		workers[i] = w
	}
	var mutex sync.Mutex
	swap := func(paused *worker) (next *worker) {
		mutex.Lock()
		defer mutex.Unlock()
		if paused != nil {
			paused.busy = false
		}
		for _, w := range workers {
			if !w.busy && (next == nil || w.work < next.work) {
				next = w
			}
		}
		if next != nil {
			next.busy = true
		}
		return next
	}
	thread := func() {
		for w := swap(nil); w != nil && w.running(); w = swap(w) {
			if _, paused := w.resume(); !paused {
				w = nil
			}
		}
	}
	var others sync.WaitGroup
	defer others.Wait()
	defer r.stop() // in case one of the problem's functions panics
	for range min(r.Threads, len(workers)) - 1 {
		others.Go(thread)
	}
	thread()
	others.Wait()
}
