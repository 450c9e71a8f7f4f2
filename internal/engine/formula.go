package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// maxListedVars bounds the length of a blocking clause.
const maxListedVars = 10_000_000

// Formula is a formula from a file. Only SAT solves it, so every model is
// checked, but "no solution", a count and an optimum have no second opinion.
type Formula struct {
	*encode.File
	export *Export // nil unless nqsat wrote the file for a board
}

// NewFormula returns the problem of a file.
func NewFormula(file *encode.File) (Formula, error) {
	export, err := exportOf(file)
	return Formula{file, export}, err
}

// Exported returns the problem that nqsat wrote the file for, or nil.
func (f Formula) Exported() Problem {
	if f.export == nil {
		return nil
	}
	return f.export.Problem
}

// BreaksSymmetry reports whether the file is an export that leaves out some solutions of each class.
func (f Formula) BreaksSymmetry() bool { return f.export != nil && f.export.BreaksSymmetry }

// Side returns that of the exported board, if there is one.
func (f Formula) Side() int {
	if f.export == nil {
		return 0
	}
	return f.export.Problem.Side()
}

// Verify says why an answer is no model, if it is none.
func (f Formula) Verify(a Answer) error {
	if a.Model == nil {
		return errors.New("there is no model")
	}
	return a.Model.Check(f.Formula)
}

// Counted returns the variables that tell models apart: those that the file
// projects on, or else an export's cells, or else all of the file's.
func (f Formula) Counted() []encode.Lit {
	if f.Projection != nil {
		return f.Projection
	}
	count := f.Vars
	if f.export != nil {
		count = f.export.Cells
	}
	vars := make([]encode.Lit, count)
	for i := range vars {
		vars[i] = encode.Lit(i + 1)
	}
	return vars
}

// IsProjected reports whether some models count as one.
func (f Formula) IsProjected() bool {
	return f.Projection != nil || f.export != nil && f.export.Cells < f.Vars
}

func (f Formula) validate(r *Request) error {
	if _, hasObjective := f.Formula.Objective(); r.Goal == "" && hasObjective {
		r.Goal = Optimum
	} else if r.Goal == "" {
		r.Goal = First
	}
	switch {
	case r.Unique:
		return errors.New("--unique is for boards, and this file is a formula")
	case r.Goal.needsAll() && f.Vars > maxListedVars:
		return fmt.Errorf("%d variables is %w for a list or a count: the limit is %d", f.Vars, board.ErrTooLarge, maxListedVars)
	case r.IsSplit():
		return errors.New("--shard and --checkpoint are for boards, and this file is a formula")
	case r.wantsProof() && r.Goal == Optimum:
		return errors.New("a proof cannot show that a cost is the least: add --first to ask only whether there is a model")
	case r.Proof != nil && len(r.Assume) > 0:
		return errors.New("--proof is for the file as it stands, so it does not go with --assume: use --certify, or add unit clauses")
	}
	if i := slices.IndexFunc(r.Assume, func(l encode.Lit) bool { return l == 0 || int(l.Var()) > f.Vars }); i >= 0 {
		return fmt.Errorf("cannot assume %d: the formula has %d variables", r.Assume[i], f.Vars)
	}
	return nil
}

func (Formula) attempts(Request) []attempt { return []attempt{{engine: SAT}} }

type formulaRun struct {
	*run
	file    Formula
	formula *encode.Formula // with the assumptions as unit clauses
	warned  bool
}

func (f Formula) solve(ctx context.Context, r *run) error {
	fr := &formulaRun{run: r, file: f, formula: f.Formula.Clone()}
	for _, l := range r.Assume {
		fr.formula.Clause(l)
	}
	err := fr.meetGoal(ctx)
	if err == nil && r.result.Status == Unsat && len(r.Assume) > 0 {
		err = fr.findCore(ctx)
	}
	if (f.Format == encode.DIMACS || f.Format == encode.WCNF) && r.result.Encoding != encode.PB {
		r.result.Encoding = "" // clauses need none
	}
	return err
}

func (r *formulaRun) meetGoal(ctx context.Context) error {
	switch r.Goal {
	case Optimum:
		return r.optimize(ctx)
	case All, Count:
		return r.all(ctx)
	case First:
	}
	return r.first(ctx)
}

func (r *formulaRun) first(ctx context.Context) error {
	constraints := r.formula
	return r.certify(ctx, r.cnfOf(constraints), func(proof io.Writer) (refuted bool, err error) {
		solver := r.solver()
		solver.Proof = proof
		m, ok, err := solver.Solve(ctx, constraints)
		r.result.Status = StatusOf(ok)
		if _, hasObjective := r.formula.Objective(); ok && hasObjective {
			r.improve(r.answer(m), m.Cost(r.formula))
		} else if ok {
			r.result.Answer = r.answer(m)
		}
		return !ok, err
	})
}

func (r *formulaRun) all(ctx context.Context) error {
	isWeight := func(comment string) bool { return strings.HasPrefix(comment, "p weight ") }
	if r.Warn != nil && slices.ContainsFunc(r.file.Comments, isWeight) {
		r.Warn("the file's \"c p weight\" lines are not read: each model counts 1")
	}
	r.result.Status, r.result.Count = Unsat, new(big.Int)
	for m, err := range r.solver().Projected(ctx, r.formula, r.file.Counted()) {
		if err != nil {
			return err
		}
		r.result.Status = Sat
		if more, err := r.list(r.answer(m)); !more {
			return err
		}
	}
	return nil
}

func (r *formulaRun) optimize(ctx context.Context) error {
	solver := r.solver()
	solver.Improved = func(m satsolve.Model, cost int64) { r.improve(r.answer(m), cost) }
	best, ok, err := solver.Optimize(ctx, r.formula)
	if r.result.Status = StatusOf(ok); ok {
		r.result.Bound, r.result.Optimal = big.NewInt(best.Bound), best.Optimal
	}
	return err
}

// findCore is for assumptions that cannot hold.
func (r *formulaRun) findCore(ctx context.Context) error {
	solver := r.solver()
	solver.Trace = nil
	session := solver.NewSession(r.file.Formula)
	_, ok, err := session.Solve(ctx, r.Assume...)
	if ok {
		return r.wrong("it found no model, and then found one")
	} else if err != nil {
		return err
	}
	core, err := session.Core(ctx)
	r.result.Core = append([]encode.Lit{}, core...)
	return err
}

// solver traces an export of n-queens in cells.
func (r *formulaRun) solver() satsolve.Solver {
	solver := r.satSolver()
	solver.Proof = nil
	if r.Trace != nil {
		solver.Trace = func(clause []encode.Lit, _ *encode.Board) bool { return r.Trace.Learnt(clause, r.file.Board) }
	}
	return solver
}

// answer is for a model that satsolve has checked. An export's model comes with
// its board, unless the file was changed so that it allows a wrong one.
func (r *formulaRun) answer(m satsolve.Model) (a Answer) {
	r.result.checked(Verifier)
	if r.file.export != nil {
		trueVars := make([]int, len(m))
		for i, v := range m {
			trueVars[i] = int(v)
		}
		var fault error
		if a, fault = r.file.export.Decode(trueVars); fault != nil && !r.warned && r.Warn != nil {
			r.warned = true
			r.Warn("a model is no solution of the problem in the file's comments, so it is not shown as a board: " + fault.Error())
		}
	}
	a.Model = append(satsolve.Model{}, m...)
	return a
}
