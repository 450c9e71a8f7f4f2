package cli

import (
	"cmp"
	"context"
	"io"
	"math/big"
	"os/exec"

	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/engine/grace"
	"github.com/nqsat/nqsat/internal/kind"
)

func solveCommand() command {
	return command{
		name:    "solve",
		usage:   "(-n N | FILE) [--first | --all [--limit K] | --count] [flags]",
		summary: "find one solution, list them all, or count them (the default command)",
		examples: []string{
			"nqsat -n 30 --first",
			"nqsat -n 8 --queen 5,2 --queen 4,4 --all",
			"nqsat -n 16 --count",
			"nqsat -n 1000000 --format list",
			"nqsat -n 20 --encoding ladder --stats",
			"nqsat --puzzle domination -n 8",
		},
		define: defineSolve,
	}
}

// A solving is one run of the solve command.
type solving struct {
	*solveFlags
	console *console
	request engine.Request
	printer *output.Printer
}

func (f *solveFlags) run(ctx context.Context, c *console, args []string) error {
	if err := f.validate(c); err != nil {
		return err
	}
	program, _ := exec.LookPath(f.options.Solver.Name()) // empty if there is none
	if err := c.keepInputs(f.proofPath, append([]string{program}, args...)...); err != nil {
		return err
	}
	problem, err := grace.Wait(ctx, grace.ForEngine, func() (kind.Problem, error) {
		return c.readProblem(ctx, *f.spec, args)
	})
	if f.output.Format == output.Competition && c.isOutOfTime(err) {
		return cmp.Or(c.print("s UNKNOWN\n"), error(exitError{exitUnknown, err}))
	}
	if err != nil {
		return err
	}
	s := &solving{solveFlags: f, console: c, request: engine.Request{Problem: problem, Options: f.options}}
	if f.proofPath != "" {
		s.request.Proof = io.Discard // until the file is made, which a refusal should spare
	}
	if f.wantsTrace {
		s.request.Trace = new(kind.Trace) // until there is a tracer
	}
	if s.request, err = s.request.Validated(); err != nil {
		return err
	}
	s.noteFlags()
	printer, err := c.newPrinter(s.request, f.output)
	if err != nil {
		return err
	}
	s.request.List = printer.List
	s.printer = printer
	s.request.Warn = func(message string) { c.say(doubtful, "nqsat: "+message) }
	result, err := s.solveWithProof(ctx)
	s.summarizeCheckpoint(result.Units, err != nil)
	s.noteUnproved(result)
	if err == nil && f.options.Seed != 0 && !result.Seeded {
		c.noteIdle("--seed", "nothing in this search is left to chance")
	}
	return c.conclude(printer, result, err, func() { s.summarize(result) })
}

// noteFlags says, before the work begins, which flags will not do what one may expect.
func (s *solving) noteFlags() {
	c, t := s.console, s.request.Problem.Traits()
	c.noteIdleOptions(t, s.options.CNFOptions(), s.options.Reduced && s.proofPath != "")
	if s.options.Reduced && s.proofPath == "" {
		c.noteIdle("--reduced", "it chooses the formula for --proof")
	}
	if s.options.Shard != nil && s.options.Checkpoint == "" {
		c.summarize(doubtful, "Without a --checkpoint, `nqsat merge` will not be able to join this shard.")
	}
	if s.wantsFirst && s.request.Goal == kind.Optimum {
		c.noteIdle("--first", "without --size, only an optimal board solves this puzzle")
	}
	if s.options.Optimal && t.Objective == nil {
		c.noteIdle("--optimal", "the problem has nothing to optimize")
	}
}

// solveWithProof keeps the proof if there is no solution.
func (s *solving) solveWithProof(ctx context.Context) (r engine.Result, err error) {
	if s.proofPath == "" {
		return s.solve(ctx)
	}
	// The proof outlives a timeout that cuts only the cross-check short.
	proof, err := createFile(context.WithoutCancel(ctx), s.proofPath)
	if err != nil {
		return r, err
	}
	defer proof.Discard()
	s.request.Proof = proof
	if r, err = s.solve(ctx); err == nil && r.Status == engine.Unsat {
		err = proof.Commit()
	}
	return r, err
}

func (s *solving) solve(ctx context.Context) (r engine.Result, err error) {
	bar := new(progress)
	// A bar would tear a trace, or a list that goes to the same screen.
	if !s.wantsTrace && (s.request.Goal != kind.All || !isTerminal(s.console.stdout)) {
		bar = s.console.startProgress()
		defer func() { bar.stopAfter(s.console, err) }()
		s.request.Progress = bar.set
	}
	var best *big.Int
	s.request.Bounds = func(cost, bound *big.Int) {
		if bar.setBounds(cost, bound); cost != best {
			best = cost
			s.printer.Improved(cost)
		}
	}
	if !s.wantsTrace {
		return engine.Solve(ctx, s.request)
	}
	t := &tracer{console: s.console}
	s.request.Trace = t.hooks()
	if r, err = engine.Solve(ctx, s.request); err == nil {
		t.finish(r)
	}
	return r, err
}
