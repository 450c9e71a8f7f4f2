// Package compare runs several contestants on the same problems, measures each
// run in a process of its own, and checks their answers against each other.
package compare

import (
	"context"
	"fmt"
	"iter"
	"os"
	"time"

	"github.com/nqsat/nqsat/internal/cores"
	"github.com/nqsat/nqsat/internal/kind"
)

// A Study is a plan of runs and, once it has run, their results.
type Study struct {
	Axis        Axis
	Swept       string      // what a Sweep counts, such as "blocked cells"
	Instances   []*Instance // empty boards in rising order
	Contestants []Contestant
	Goal        kind.Goal     // empty if only some instances have an optimum
	Seeds       int           // each contestant runs with the seeds below it
	Threads     int           // 0 means all cores
	Timeout     time.Duration // of each run
	Metric      Metric
	Program     string // the nqsat executable

	Runs          []*Run
	Disagreements []string    // a sentence for each wrong answer or contradiction
	Unconfirmed   int         // instances whose answer rests on one contestant's word
	Doubted       []*Instance // files for which a new run answers otherwise than an unchecked one

	kept map[slot]*Run
}

// A slot is the place of one run in the plan.
type slot struct {
	instance   *Instance
	contestant Contestant
	seed       int
}

// askedGoal leaves it to each problem whether there is an optimum to find.
func (s *Study) askedGoal() kind.Goal {
	if s.Goal == kind.Count {
		return s.Goal
	}
	return ""
}

// Task says what the contestants do, to follow "time to".
func (s *Study) Task() string {
	switch {
	case s.Goal == kind.Count:
		return "count the solutions"
	case s.Goal == kind.Optimum:
		return "prove the optimum"
	case s.Goal == "":
		return "find a solution or an optimum, or rule one out"
	case s.Axis == Sides:
		return "find a solution"
	}
	return "find a solution or rule one out"
}

// Cores returns the number of threads that each run gets.
func (s *Study) Cores() int { return cores.Allowed(s.Threads) }

// Unchecked returns the number of runs that are [Run.IsUnchecked].
func (s *Study) Unchecked() (count int) {
	for _, run := range s.Runs {
		if run.IsUnchecked() {
			count++
		}
	}
	return count
}

// Planned returns the number of runs in the whole study.
func (s *Study) Planned() int { return len(s.Instances) * s.Seeds * len(s.Contestants) }

// Plan yields the runs on one instance, yet to be made. The contestants take
// turns, so that a slow spell of the machine falls on them all.
func (s *Study) Plan(instance *Instance) iter.Seq[*Run] {
	return func(yield func(*Run) bool) {
		for seed := range s.Seeds {
			for _, contestant := range s.Contestants {
				if !yield(&Run{Instance: instance, Contestant: contestant, Seed: seed}) {
					return
				}
			}
		}
	}
}

// Keep takes over a run of the plan that was made earlier.
func (s *Study) Keep(run *Run) {
	if s.kept == nil {
		s.kept = map[slot]*Run{}
	}
	s.kept[slot{run.Instance, run.Contestant, run.Seed}] = run
}

// Run makes the runs that are not kept, one at a time, and passes each to finished.
// After an error, the study holds the runs so far, with their answers judged.
func (s *Study) Run(ctx context.Context, finished func(*Run) error) error {
	scratch, err := os.MkdirTemp("", "nqsat-compare-")
	if err != nil {
		return fmt.Errorf("making a folder for the runs' files: %w", err)
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // the results stand, whatever becomes of the folder

	r := runner{Study: s, scratch: scratch, finished: finished, timedOutAt: map[Contestant]int{}}
	for _, instance := range s.Instances {
		if err := r.runAll(ctx, instance); err != nil {
			return err
		}
	}
	return nil
}

// A runner is a study under way.
type runner struct {
	*Study
	scratch    string
	finished   func(*Run) error
	timedOutAt map[Contestant]int // the empty board on which every seed timed out
}

func (r *runner) runAll(ctx context.Context, instance *Instance) error {
	problem, text, err := instance.load(ctx)
	if err != nil {
		return fmt.Errorf("%v: %w", instance, err)
	}
	referee := newReferee(r.Study, instance, problem)
	defer referee.conclude()
	timeouts := map[Contestant]int{}
	for run := range r.Plan(instance) {
		if kept := r.kept[slot{instance, run.Contestant, run.Seed}]; kept != nil {
			run, r.Runs = kept, append(r.Runs, kept)
			referee.judge(ctx, run)
		} else if err := r.perform(ctx, run, text, referee); err != nil {
			return err
		}
		if run.Status == Timeout {
			timeouts[run.Contestant]++
		}
	}
	for contestant, count := range timeouts {
		if r.Axis == Sides && count == r.Seeds {
			r.timedOutAt[contestant] = instance.N
		}
	}
	return nil
}

func (r *runner) perform(ctx context.Context, run *Run, text []byte, referee *referee) (err error) {
	run.Threads = r.Cores()
	if run.Digest, err = run.Instance.Digest(ctx); err != nil {
		return err
	}
	if n, ok := r.timedOutAt[run.Contestant]; ok {
		run.Status, run.Note = Skipped, fmt.Sprintf("timed out at n = %d", n)
	} else {
		answer, err := r.measure(ctx, run, text)
		if err != nil {
			return err
		}
		referee.verify(run, answer)
		referee.judge(ctx, run)
	}
	r.Runs = append(r.Runs, run)
	return r.finished(run)
}
