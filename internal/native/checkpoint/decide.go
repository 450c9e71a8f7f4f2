package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/cores"
	"github.com/nqsat/nqsat/internal/native/cubes"
)

// An Engine decides the units of a decision. Its functions are called from
// several goroutines at once, each time with a part of the problem.
type Engine struct {
	// First returns a solution, or nil if there is none.
	First func(context.Context, board.Problem) (board.Solution, error)
	// Promise, which may be nil, takes a quick look. It reports false if there is
	// certainly no solution, and else estimates the logarithm of their number.
	Promise func(context.Context, board.Problem) (logSolutions float64, possible bool, err error)
}

// Decide is like [Count], but it looks for one solution in the shard of p, and
// stops at the first. The units are the same for every engine.
func Decide(ctx context.Context, p board.Problem, e Engine, o Options) (Report, error) {
	return job{goal: deciding, problem: p, engine: e, Options: o}.run(ctx)
}

// A decision is what the goroutines that decide one shard share.
type decision struct {
	job

	choosing sync.Mutex // guards the schedule, which may keep it for a while
	schedule *schedule

	mu    sync.Mutex // guards the fields below and the calls of save
	work  *work
	save  func(record) error
	meter meter
}

// errSolved stops the other goroutines once one has a solution.
var errSolved = errors.New("solved")

func (w *work) decide(ctx context.Context, j job, plan *cubes.Plan, save func(record) error) error {
	if w.solution != nil {
		return nil
	}
	d := &decision{
		job: j, schedule: newSchedule(j, plan.Root, w.left), work: w, save: save, meter: meter{left: len(w.left)},
	}
	workers, ctx := errgroup.WithContext(ctx)
	for range min(cores.Allowed(j.Threads), len(w.left)) {
		workers.Go(func() error {
			for {
				if more, err := d.step(ctx); err != nil || !more {
					return err
				}
			}
		})
	}
	if err := workers.Wait(); !errors.Is(err, errSolved) {
		return err
	}
	return nil
}

// step does one task, and reports whether there may be another.
func (d *decision) step(ctx context.Context) (more bool, err error) {
	d.choosing.Lock()
	start := time.Now()
	t, err := d.schedule.next(ctx)
	d.choosing.Unlock()
	if t == nil && err == nil {
		return false, nil
	}
	var solution board.Solution
	if err == nil && !t.isRefuted {
		solution, err = d.engine.First(ctx, t.cube.Of(d.problem))
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.work.solution != nil: // that is why this task was stopped, if it was
		return false, nil
	case err != nil:
		return false, err
	case solution != nil:
		return false, cmp.Or(d.solved(t, solution), errSolved)
	}
	return true, d.refuted(t, time.Since(start))
}

func (d *decision) solved(t *task, solution board.Solution) error {
	if err := check(d.problem, solution); err != nil {
		return err
	}
	unit := t.runs[0].first
	d.work.solution = solution
	d.work.sum.SetInt64(1)
	return d.save(record{first: unit, last: unit, count: 1, columns: openColumns(d.problem, solution)})
}

func (d *decision) refuted(t *task, took time.Duration) error {
	units := 0
	for _, run := range t.runs {
		if err := d.save(run); err != nil {
			return err
		}
		units += run.units(d.Shard)
	}
	if fraction, known := d.meter.add(units, took, t.isSample); known {
		d.Progress(fraction)
	}
	return nil
}

// A meter estimates which part of the time has passed. The promising units take
// longer than most, so it judges those that are left by the sampled ones alone.
type meter struct {
	left, sampled     int // units
	spent, sampleTime time.Duration
}

func (m *meter) add(units int, took time.Duration, isSample bool) (fraction float64, known bool) {
	took = max(took, 1) // some clocks are coarse
	m.left, m.spent = m.left-units, m.spent+took
	if isSample {
		m.sampled, m.sampleTime = m.sampled+units, m.sampleTime+took
	}
	if m.sampled == 0 {
		return 0, false
	}
	toCome := float64(m.sampleTime) / float64(m.sampled) * float64(m.left)
	return float64(m.spent) / (float64(m.spent) + toCome), true
}
