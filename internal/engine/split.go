package engine

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/nqsat/nqsat/internal/cores"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/native/checkpoint"
)

// admitSplit says why the work cannot go unit by unit, if it is to and cannot.
func (r Request) admitSplit(e kind.Engine) error {
	if !r.IsSplit() {
		return nil
	}
	option, options := kind.OptCheckpoint, r.Options
	if r.Shard != nil {
		option = kind.OptShard
	}
	options.Engine = e
	// The traits of any other problem refuse the option.
	switch err := r.Problem.(kind.Splitter).RefuseSplit(options, option); {
	case err != nil:
		return err
	case r.Goal != kind.First && r.Goal != kind.Count:
		return kind.Refuse("%v goes with %v or %v", option, kind.OptFirst, kind.OptCount)
	case !e.Can().Splits:
		return kind.Refuse("%v needs engine native, or sat for %v: engine %s does not split its work", option,
			kind.OptFirst, e)
	case r.wantsProof():
		return kind.Refuse("a proof is for a whole decision in one run, so it does not go with %v", option)
	case r.Goal == kind.Count && (e.UsesSAT() || r.WantsSAT()):
		return kind.Refuse("a count with %v needs engine native: engine sat, %v and %v split only %v",
			option, kind.OptEncoding, kind.OptSolver, kind.OptFirst)
	case r.Shard != nil && r.Unique:
		return kind.Refuse("only a whole count has classes under symmetry: leave %v out here, "+
			"and give it to `nqsat merge`", kind.OptUnique)
	}
	return nil
}

// split meets the goal unit by unit, for a shard or with a checkpoint.
func (r *run) split(ctx context.Context) (err error) {
	splitter := r.Problem.(kind.Splitter)
	options := checkpoint.Options{Shard: checkpoint.Whole, Path: r.Checkpoint, Threads: r.Threads, Progress: r.Progress,
		Warn: r.Warn}
	if r.Shard != nil {
		options.Shard = *r.Shard
	}
	var report checkpoint.Report
	if r.Goal == kind.Count {
		report, err = splitter.CountUnits(ctx, options)
	} else {
		report, err = r.decideUnits(ctx, splitter, options)
	}
	r.result.Method, r.result.Units = report.PlanID, Units{Total: report.Units, Resumed: report.Resumed,
		Saved: report.Saved}
	switch {
	case err != nil:
		return err
	case r.Shard != nil && report.Solution == nil:
		r.result.Status, r.result.Subtotal = Unknown, report.Sum
	case r.Goal == kind.Count:
		return r.setTotal(ctx, report.Sum)
	default:
		r.setVerdict(report.Solution)
	}
	return nil
}

// decideUnits makes each unit a request of its own, which is checked like any other.
func (r *run) decideUnits(
	ctx context.Context, splitter kind.Splitter, options checkpoint.Options,
) (checkpoint.Report, error) {
	var mu sync.Mutex
	var solved *Result
	decide := func(ctx context.Context, part kind.Problem) (*kind.Answer, error) {
		request := Request{Problem: part, Options: r.Options, Warn: r.Warn}
		request.Threads, request.Shard, request.Checkpoint = 1, nil, ""
		unit, err := request.newRun(r.setup.Attempt, new(progressSoFar)).complete(ctx)
		if err == nil && unit.Unconfirmed != "" && unit.Answer == nil {
			err = ctx.Err() // a stop that cut the cross-check short leaves the unit for the next run
		}
		mu.Lock()
		defer mu.Unlock()
		if r.result.addUnit(unit); err == nil && unit.Answer != nil {
			solved = &unit
		}
		return unit.Answer, err
	}
	report, err := splitter.DecideUnits(ctx, r.setup, decide, options)
	switch {
	case solved != nil:
		r.result.CheckedBy, r.result.Unconfirmed = solved.CheckedBy, solved.Unconfirmed
	case report.Solution != nil || report.Resumed > 0 && report.Resumed == report.Units:
		r.result.Engine, r.result.Solver = "", "" // a record does not say who decided it
	case report.Resumed > 0 || r.result.Unconfirmed != "": // nor what checked it
		r.result.CheckedBy = nil
	}
	// The times of the units are sums over the threads.
	threads := time.Duration(cores.Allowed(r.Threads))
	r.result.EncodeTime, r.result.CheckTime = r.result.EncodeTime/threads, r.result.CheckTime/threads
	return report, err
}

func (r *Result) addUnit(unit Result) {
	r.addEarlier(unit.Stats)
	r.CheckTime += unit.CheckTime
	r.Encoding = cmp.Or(unit.Encoding, r.Encoding)
	r.Vars, r.Clauses = max(unit.Vars, r.Vars), max(unit.Clauses, r.Clauses)
	r.Unconfirmed, r.Seeded = cmp.Or(r.Unconfirmed, unit.Unconfirmed), r.Seeded || unit.Seeded
	for _, checker := range unit.CheckedBy {
		r.checked(checker)
	}
}

// setVerdict takes the outcome of a whole decision from package checkpoint, which
// lets no board through that the verifier has not accepted.
func (r *run) setVerdict(solution []int) {
	r.result.Status = StatusOf(solution != nil)
	switch {
	case solution != nil:
		r.result.Answer = new(r.Problem.(kind.Splitter).Recorded(solution))
		r.result.checked(Verifier)
	case !slices.Contains(r.result.CheckedBy, Backtracker):
		r.result.Unchecked = []Claim{NoSolution}
	}
}

func (r *run) setTotal(ctx context.Context, total *big.Int) (err error) {
	claim := NoOthers
	if total.Sign() == 0 {
		claim = NoSolution
	}
	r.result.Status, r.result.Count, r.result.Unchecked = StatusOf(total.Sign() > 0), total, []Claim{claim}
	if err := r.label(claim, total, r.traits.Published.Count); err != nil || !r.Unique {
		return err
	}
	if r.result.Count, err = r.Problem.(kind.Splitter).Classes(ctx, total, r.Threads); err != nil {
		return err
	}
	return r.label(claim, r.result.Count, r.traits.Published.Classes)
}

// Merge makes a result of all the units of a count or a decision.
func Merge(ctx context.Context, request Request, merged checkpoint.Merged) (Result, error) {
	r := &run{Request: request, traits: request.Problem.Traits()}
	if merged.IsDecision {
		r.setVerdict(merged.Solution)
		return r.result, nil
	}
	r.result.Engine = kind.Native // no other counts in units
	err := r.setTotal(ctx, merged.Total)
	return r.result, err
}
