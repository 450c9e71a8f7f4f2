package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/satsolve"
)

// A Verdict says whether the models of a formula, projected on the cells, are exactly
// the solutions of a problem. Each witness is confirmed by the verifier.
type Verdict struct {
	Extra *kind.Answer // a board that the formula allows, and the rules do not
	Fault error        // the rule that Extra breaks
	Lost  *kind.Answer // a solution that is no model

	Tried int  // how many solutions were put to the formula
	All   bool // they were all of the solutions

	// Where no witness was found, one may still be among what was too much to try.
	SampledSolutions, SampledModels bool
}

// IsWrong reports whether a witness was found.
func (v Verdict) IsWrong() bool { return v.Extra != nil || v.Lost != nil }

// IsUndecided reports whether the formula is shown neither wrong nor right.
func (v Verdict) IsUndecided() bool { return !v.IsWrong() && (v.SampledSolutions || v.SampledModels) }

const (
	// Solutions or models are all tried if there are no more than mostTried, with no more
	// than mostTriedCells cells between them. That takes in the empty boards up to n = 14.
	mostTried, mostTriedCells = 400_000, 80_000_000

	// With a 25th of that many, it is not worth looking for a quicker way. A sample is a 10th of those.
	fewShare, sampleShare = 25, 250
)

// Audit judges somebody's own encoding of a problem. In it, cell (r, c) is variable
// r·n + c + 1, or n² more for a black queen, and any further variable is auxiliary.
func Audit(ctx context.Context, p kind.Problem, f *encode.Formula) (Verdict, error) {
	t := p.Traits()
	switch {
	case t.IsFromFile():
		return Verdict{}, errors.New("a formula is judged against a board's problem, not against another formula")
	case t.Objective != nil:
		return Verdict{}, kind.Refuse("a formula of %s is judged for one number of queens, so it needs %v", t.Name,
			kind.OptSize)
	case t.N > 1<<15 || f.Vars() < t.CellVars():
		return Verdict{}, fmt.Errorf("the formula has %d variables, too few for the %d×%[2]d board: "+
			"cell r,c must be variable (r-1)·%[2]d + c",
			f.Vars(), t.N)
	}
	most := min(mostTried, mostTriedCells/t.CellVars())
	a := &audit{problem: p, board: t.Board, formula: f, verify: p.Verifier(), most: most}
	err := a.findExtra(ctx)
	if err == nil && !a.IsWrong() {
		err = a.findLost(ctx)
	}
	return a.Verdict, err
}

type audit struct {
	Verdict
	problem kind.Problem
	board   kind.Board
	formula *encode.Formula
	verify  func(kind.Answer) error
	most    int
}

func (a *audit) findExtra(ctx context.Context) (err error) {
	if auditor, ok := a.problem.(kind.Auditor); ok {
		if a.Extra, err = auditor.FindExtra(ctx, a.formula); a.Extra == nil {
			return err
		}
		if a.Fault = a.verify(*a.Extra); a.Fault == nil {
			return fmt.Errorf("%w: the verifier accepts a board that should break a rule", ErrWrongAnswer)
		}
		return nil
	}
	models := 0
	for m, err := range (satsolve.Solver{}).Projected(ctx, a.formula, kind.FirstVars(a.board.CellVars())) {
		if err != nil {
			return err
		}
		answer := a.board.ReadPlain(m)
		if a.Fault = a.verify(answer); a.Fault != nil {
			a.Extra = &answer
			break
		}
		if models++; models > a.most {
			a.SampledModels = true
			break
		}
	}
	return nil
}

func (a *audit) findLost(ctx context.Context) (err error) {
	var solutions []kind.Answer
	listed, err := Request{
		Problem: a.problem, Options: kind.Options{Goal: kind.All, Engine: kind.Auto, Limit: a.most + 1, NoCheck: true},
		List: func(s kind.Answer) error {
			solutions = append(solutions, s)
			return nil
		},
	}.tryInTurn(ctx, new(progressSoFar))
	if err != nil {
		return err
	}
	var failure error
	session := satsolve.Solver{}.NewSession(a.formula)
	try := func(s kind.Answer) (more bool) {
		if fault := a.verify(s); fault != nil {
			failure = fmt.Errorf("%w: the native solver's board fails: %w", ErrWrongAnswer, fault)
			return false
		}
		var isModel bool // once the auxiliary variables are filled in
		_, isModel, failure = session.Solve(ctx, a.board.PlainLiterals(s)...)
		if a.Tried++; !isModel && failure == nil {
			a.Lost = &s
		}
		return isModel
	}
	auditor, knowsMore := a.problem.(kind.Auditor)
	if knowsMore && len(solutions) > a.most/fewShare {
		settled, err := auditor.Suspects(ctx, a.formula, try)
		if err = errors.Join(err, failure); settled || err != nil || a.IsWrong() {
			return err
		}
	}
	a.All, a.SampledSolutions = !listed.Partial, listed.Partial
	if listed.Partial && knowsMore {
		return errors.Join(auditor.Sample(ctx, a.most/sampleShare, try), failure)
	}
	a.Tried = 0
	for _, s := range solutions {
		if !try(s) {
			break
		}
	}
	return failure
}
