// Package audit judges somebody's own encoding of a queens problem: are its
// models, projected on the cells, exactly the solutions?
//
// The formula is in the plain numbering. Cell (r, c) is variable r·n + c + 1, and
// any further variable is auxiliary. The rules are stated here afresh, and every
// witness is confirmed by package verify.
package audit

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

// A Verdict says whether the formula is right. The search for extra boards is
// always complete; that for lost solutions is complete unless Sampled is set.
type Verdict struct {
	Extra []board.Cell // a board that the formula allows, if Fault is set
	Fault error        // the rule that Extra breaks
	Lost  board.Solution

	Tried   int  // how many solutions were put to the formula
	All     bool // they were all of the solutions
	Sampled bool // a solution that was not tried might be lost
}

// Right reports whether no witness was found.
func (v Verdict) Right() bool { return v.Fault == nil && v.Lost == nil }

// Marked returns the cells of Extra that are at fault, if there are such.
func (v Verdict) Marked() []board.Cell {
	if fault, ok := errors.AsType[*verify.Fault](v.Fault); ok {
		return fault.Cells
	}
	return nil
}

// Check compares the models of f with the solutions of p.
func Check(ctx context.Context, f *encode.Formula, p board.Problem) (Verdict, error) {
	verifier, err := verify.New(p)
	if err != nil {
		return Verdict{}, err
	}
	if cells := int64(p.N) * int64(p.N); int64(f.Vars()) < cells {
		return Verdict{}, fmt.Errorf("the formula has %d variables, but the %d×%[2]d board has %d cells, and cell r,c must be variable (r-1)·%[2]d + c",
			f.Vars(), p.N, cells)
	}
	a := &audit{formula: f, problem: p, verifier: verifier}
	if err := a.findExtra(ctx); err != nil || !a.Right() {
		return a.Verdict, err
	}
	err = a.findLost(ctx)
	return a.Verdict, err
}

type audit struct {
	Verdict
	formula  *encode.Formula
	problem  board.Problem
	verifier *verify.Verifier
}

func (a *audit) lit(c board.Cell) encode.Lit { return encode.Lit(c.Row*a.problem.N + c.Col + 1) }

// cell returns the cell of a literal's variable, unless that is auxiliary.
func (a *audit) cell(l encode.Lit) (board.Cell, bool) {
	i, n := int(l.Var())-1, a.problem.N
	return board.Cell{Row: i / n, Col: i % n}, i < n*n
}

func (a *audit) queens(m satsolve.Model) []board.Cell {
	queens := []board.Cell{}
	for _, v := range m {
		if c, ok := a.cell(v); ok {
			queens = append(queens, c)
		}
	}
	return queens
}
