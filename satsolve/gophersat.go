package satsolve

import (
	"bufio"
	"context"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/gopher"
)

// maxGophersatClauses is about 2 GB inside gophersat.
const maxGophersatClauses = 15_000_000

// gophersat keeps what it has learnt from one model to the next.
type gophersat struct {
	solver *gopher.Solver
	added  int // how many of the added clauses it has
}

func (c *call) loadGophersat(ctx context.Context, f *encode.Formula) (backend, error) {
	encoding := c.Encoding
	if (encoding == "" || encoding == encode.Auto) && c.Proof == nil {
		encoding = fastestEncoding(f)
	}
	if encoding == encode.PB && c.Proof == nil {
		return c.loadGroups(f), nil
	}
	cnf, err := f.CNF(encode.Options{Encoding: encoding})
	if err != nil {
		return nil, err
	}
	vars, clauses := cnf.Size()
	if clauses > maxGophersatClauses {
		return nil, fmt.Errorf("%w: encoding %s needs %d clauses and the limit for gophersat is %d: use encoding pb",
			board.ErrTooLarge, cnf.Encoding(), clauses, maxGophersatClauses)
	}
	c.noteSize(cnf.Encoding(), vars, clauses)
	solver := gopher.New(f.Vars(), vars, c.Seed)
	if c.Proof != nil {
		solver.Proof = bufio.NewWriter(c.Proof)
	}
	loaded := 0
	for clause := range cnf.Clauses() {
		if loaded++; loaded%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		solver.AddClause(clause)
	}
	return &gophersat{solver: solver}, nil
}

// loadGroups gives the groups to gophersat as they are.
func (c *call) loadGroups(f *encode.Formula) backend {
	solver := gopher.New(f.Vars(), f.Vars(), c.Seed)
	constraints := 0
	for kind, lits := range f.Constraints() {
		if kind != encode.AtMostOne {
			solver.AddClause(lits)
			constraints++
		}
		if kind != encode.AtLeastOne {
			solver.AddAtMostOne(lits)
			constraints++
		}
	}
	c.noteSize(encode.PB, f.Vars(), constraints)
	return &gophersat{solver: solver}
}

// fastestEncoding is Auto for gophersat: pure CNF while the groups are short.
func fastestEncoding(f *encode.Formula) encode.Encoding {
	const longestPairwise, longestCNF = 16, 32
	longest := 0
	for kind, lits := range f.Constraints() {
		if kind != encode.AtLeastOne {
			longest = max(longest, len(lits))
		}
	}
	switch {
	case longest <= longestPairwise:
		return encode.Pairwise
	case longest <= longestCNF:
		return encode.Product
	}
	return encode.PB
}

func (g *gophersat) solve(ctx context.Context, added [][]encode.Lit) (Model, bool, error) {
	for ; g.added < len(added); g.added++ {
		g.solver.AddClause(added[g.added])
	}
	trueVars, ok, err := g.solver.Solve(ctx)
	if err == nil && g.solver.Proof != nil {
		if err := g.solver.Proof.Flush(); err != nil {
			return nil, false, fmt.Errorf("writing the proof: %w", err)
		}
	}
	return trueVars, ok, err
}

func (g *gophersat) conflicts() uint64 { return g.solver.Conflicts() }

func (g *gophersat) blame(fault error) error {
	return fmt.Errorf("%w: gophersat's model fails: %w", ErrWrongAnswer, fault)
}
