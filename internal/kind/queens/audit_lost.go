package queens

import (
	"context"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/native"
)

// A finder shows try solutions of a problem, until that wants no more or a search fails.
type finder struct {
	ctx     context.Context
	problem board.Problem
	try     func(kind.Answer) bool
	solver  native.Solver
	err     error
}

// tryWith tries a solution that has these queens and leaves these cells empty, if there is one.
func (f *finder) tryWith(queens, empty []board.Cell) (s board.Solution, more bool) {
	p := f.problem
	p.Queens, p.Blocked = slices.Concat(p.Queens, queens), slices.Concat(p.Blocked, empty)
	f.solver.Threads, f.solver.Seed = 1, f.solver.Seed+1
	s, found, err := f.solver.First(f.ctx, p)
	if f.err = err; !found {
		return nil, err == nil
	}
	return s, f.try(kind.Answer{Solution: s})
}

// Suspects implements [kind.Auditor]. For each clause and each at-most-one over cells
// alone, it looks for a solution that breaks it. That settles the matter unless there
// are other constraints.
func (p Problem) Suspects(
	ctx context.Context, formula *encode.Formula, try func(kind.Answer) bool,
) (settled bool, err error) {
	f := &finder{ctx: ctx, problem: p.Problem, try: try}
	isAuxiliary := func(l encode.Lit) bool { return int(l.Var()) > p.N*p.N }
	settled = true
	breakPart := func(part normal.Part[encode.Lit]) (more bool) {
		switch {
		case slices.ContainsFunc(part.Lits, isAuxiliary):
		case part.Shape == normal.Clause:
			return f.makeTrue(normal.AppendNegated(nil, part.Lits)...)
		case part.Shape == normal.AtMostOne && len(part.Unless) == 0:
			return f.makeTwoTrue(part.Lits)
		}
		settled = false
		return true
	}
	for c := range formula.Stated() {
		if !normal.Parts(normal.Constraint[encode.Lit](c), breakPart) {
			return false, f.err
		}
	}
	return settled, nil
}

func (f *finder) makeTwoTrue(lits []encode.Lit) (more bool) {
	for i, second := range lits {
		for _, first := range lits[:i] {
			if !f.makeTrue(first, second) {
				return false
			}
		}
	}
	return true
}

// makeTrue takes literals of distinct cells.
func (f *finder) makeTrue(lits ...encode.Lit) (more bool) {
	var queens, empty []board.Cell
	for _, l := range lits {
		if cell, _ := kind.PlainNumbering(f.problem.N).Cell(l.Var()); l > 0 {
			queens = append(queens, cell)
		} else {
			empty = append(empty, cell)
		}
	}
	if len(queens) == 2 && attacks(queens[0], queens[1]) {
		return true
	}
	_, more = f.tryWith(queens, empty)
	return more
}

func attacks(a, b board.Cell) bool {
	down, across := a.Row-b.Row, a.Col-b.Col
	return a != b && (down == 0 || across == 0 || down == across || down == -across)
}

// Sample implements [kind.Auditor]. It goes on until each cell that can hold a queen has held one.
func (p Problem) Sample(ctx context.Context, least int, try func(kind.Answer) bool) error {
	f := &finder{ctx: ctx, problem: p.Problem, try: try}
	covered := make([]bool, p.N*p.N)
	for i := range covered {
		if covered[i] {
			continue
		}
		s, more := f.tryWith([]board.Cell{{Row: i / p.N, Col: i % p.N}}, nil)
		if !more {
			return f.err
		}
		for row, col := range s {
			covered[row*p.N+col] = true
		}
	}
	for range least {
		if _, more := f.tryWith(nil, nil); !more {
			break
		}
	}
	return f.err
}
