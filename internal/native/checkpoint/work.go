package checkpoint

import (
	"context"
	"fmt"
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/count"
	"github.com/nqsat/nqsat/internal/native/cubes"
	"github.com/nqsat/nqsat/internal/native/tally"
)

// Options steer [Count] and [Decide].
type Options struct {
	Shard    Shard
	Path     string                 // of the checkpoint; empty for none
	Threads  int                    // 0 means all cores
	Progress func(fraction float64) // of the work that was left at the start
	Warn     func(message string)   // may be nil
}

// A Report tells how far a shard has come.
type Report struct {
	PlanID string
	// Sum is nil unless the shard is finished. For a decision it is then 0 if all
	// its units are refuted, and else there is a Solution.
	Sum      *big.Int
	Solution board.Solution // verified
	Units    int            // of the shard
	Resumed  int            // units that the checkpoint held at the start
	Saved    int            // units that it holds now; 0 after a failed write
}

// Count counts a shard of p. It takes over the units that the checkpoint has,
// and adds the others to it. A checkpoint that it refuses is left as it was.
func Count(ctx context.Context, p board.Problem, o Options) (Report, error) {
	return job{goal: counting, problem: p, Options: o}.run(ctx)
}

// A job is one call of Count or Decide.
type job struct {
	Options
	goal    goal
	problem board.Problem
	engine  Engine // for a decision
}

func (j job) run(ctx context.Context) (Report, error) {
	if err := j.Shard.Validate(); err != nil {
		return Report{}, err
	}
	if j.Progress == nil {
		j.Progress = func(float64) {}
	}
	if j.Path != "" {
		j.problem = canonical(j.problem)
		return j.runIntoFile(ctx)
	}
	w, err := j.newWork(ctx)
	if err != nil {
		return Report{}, err
	}
	r := w.report()
	if err := w.do(ctx, j, func(record) error { return nil }); err != nil {
		return r, err
	}
	r.Sum, r.Solution = w.sum, w.solution
	return r, nil
}

// A plan is a [tally.Plan] for a count, and a [cubes.Plan] for a decision.
type plan interface {
	ID() string
	Units() int
	Shard(index, parts int) []int
}

// plan returns the plan that the file was begun with, whichever new work would get.
func (h *header) plan(ctx context.Context) (plan, error) {
	if h.goal == deciding {
		if h.planID != cubes.ID {
			return nil, fmt.Errorf("unknown way of splitting a decision, %q: a later release of nqsat may know it", h.planID)
		}
		return cubes.New(ctx, h.problem, h.planUnits)
	}
	plan, err := count.ByID(h.planID, h.problem)
	if err == nil && plan.Units() != h.planUnits {
		return nil, fmt.Errorf("%w: it claims %d units, but plan %s has %d", errDamaged, h.planUnits, h.planID, plan.Units())
	}
	return plan, err
}

// work is a shard, done in part or not at all.
type work struct {
	header   header
	plan     plan
	left     []int          // units, in the order of the plan
	sum      *big.Int       // of the other units
	solution board.Solution // of a decision, if one of the other units has one
}

func (j job) newWork(ctx context.Context) (_ *work, err error) {
	var chosen plan
	if j.goal == deciding {
		chosen, err = cubes.Choose(ctx, j.problem)
	} else {
		chosen, err = count.Choose(j.problem)
	}
	if err != nil {
		return nil, err
	}
	return j.workOf(chosen), nil
}

func (j job) workOf(plan plan) *work {
	units := plan.Shard(j.Shard.Index-1, j.Shard.Parts)
	return &work{
		header: header{
			goal: j.goal, problem: j.problem, planID: plan.ID(), planUnits: plan.Units(), shard: j.Shard, shardUnits: len(units),
		},
		plan: plan, left: units, sum: new(big.Int),
	}
}

func (w *work) report() Report {
	return Report{PlanID: w.header.planID, Units: w.header.shardUnits, Resumed: w.header.shardUnits - len(w.left)}
}

// finish does the units that are left, and appends their records to s.
func (w *work) finish(ctx context.Context, j job, s store) (Report, error) {
	r := w.report()
	_, headerSum := w.header.text()
	journal, done := startJournal(s), r.Resumed
	var line []byte
	err := w.do(ctx, j, func(rec record) error {
		done += rec.units(j.Shard)
		line = w.header.appendRecord(line[:0], headerSum, rec)
		return journal.add(line)
	})
	if err := journal.close(); err != nil {
		return r, writeError(err)
	}
	if r.Saved = done; err == nil {
		r.Sum, r.Solution = w.sum, w.solution
	}
	return r, err
}

// do passes the record of each unit that is left to save, never two at a time.
func (w *work) do(ctx context.Context, j job, save func(record) error) error {
	if plan, isCount := w.plan.(tally.Plan); isCount {
		return w.count(ctx, j, plan, save)
	}
	return w.decide(ctx, j, w.plan.(*cubes.Plan), save)
}

func (w *work) count(ctx context.Context, j job, plan tally.Plan, save func(record) error) error {
	meter := tally.NewMeter(plan, w.left, j.Progress)
	return tally.Run(ctx, plan, w.left, j.Threads, func(unit int, count *big.Int) error {
		if j.Path != "" && !count.IsUint64() {
			return fmt.Errorf("unit %d has %v solutions, more than a record holds", unit, count)
		}
		if err := save(record{first: unit, last: unit, count: count.Uint64()}); err != nil {
			return err
		}
		w.sum.Add(w.sum, count)
		meter.Done(unit)
		return nil
	})
}
