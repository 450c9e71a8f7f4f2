package satsolve

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/varmap"
	"github.com/nqsat/nqsat/satsolve/internal/gophersat"
)

// Each of these limits is about 2 GB inside gophersat.
const maxGophersatClauses, maxGophersatVars = 15_000_000, 10_000_000

// A gopher is gophersat, which keeps what it has learnt from one model to the next.
type gopher struct {
	call      *call
	solver    *gophersat.Solver
	preferred []encode.Lit
	proof     *bufio.Writer

	assumptions, trueVars []encode.Lit // of the last solve
}

func (c *call) newGophersat() *gopher {
	g := &gopher{call: c, solver: gophersat.New(c.Seed)}
	if c.Proof != nil {
		g.proof = bufio.NewWriter(c.Proof)
	}
	if c.Proof != nil || c.traces() {
		g.solver.Learnt = g.learnt
	}
	return g
}

func (g *gopher) add(ctx context.Context, f *encode.Formula) error {
	if f.Vars() > maxGophersatVars {
		return fmt.Errorf("%d variables is %w for gophersat, whose limit is %d: use another solver",
			f.Vars(), board.ErrTooLarge, maxGophersatVars)
	}
	l, err := g.call.loadFor(f, g.call.gophersatEncoding)
	if err != nil {
		return err
	}
	if l.clauses > maxGophersatClauses {
		return g.call.tooManyClauses()
	}
	g.solver.Declare(literalsOf(f), f.Vars(), l.vars, g.preferred)
	g.solver.Expect(l.clauses)
	var tooLarge error
	err = g.call.feed(ctx, l, g.solver.AddClause, func(lits []encode.Lit, weights []int64, degree int64) {
		if gophersat.Fits(weights, degree) {
			g.solver.AddAtLeast(lits, weights, int(degree))
		} else {
			tooLarge = fmt.Errorf("a sum with the bound %d is %w for encoding pb with gophersat: use encoding auto",
				degree, board.ErrTooLarge)
		}
	})
	return cmp.Or(tooLarge, err)
}

// prefer has an effect only on variables that are not loaded yet.
func (g *gopher) prefer(lits []encode.Lit) { g.preferred = append(g.preferred, lits...) }

func (c *call) tooManyClauses() error {
	advice := "use encoding pb"
	if c.Proof != nil {
		advice = "for a proof, use encoding product and an external solver"
	}
	return fmt.Errorf("the CNF is %w for gophersat, whose limit is %d clauses: %s", board.ErrTooLarge,
		maxGophersatClauses, advice)
}

// refuseEarly spares the building of a formula that is sure to be too large.
// In every encoding, an open cell costs two clauses in its row and two in its column.
func (c *call) refuseEarly(p board.Problem) error {
	isCNF := c.Proof != nil || slices.Contains(encode.Encodings(), c.Encoding)
	rows := int64(p.N - len(p.Queens))
	open := rows*(rows-int64(2*len(p.Queens)+len(p.Excluded))) - int64(len(p.Blocked))
	if c.uses(Gophersat) && isCNF && 0 < rows && rows <= varmap.MaxRows && 4*open > maxGophersatClauses {
		return c.tooManyClauses()
	}
	return nil
}

func (g *gopher) solve(ctx context.Context, assumptions []encode.Lit) (ok bool, err error) {
	before := g.solver.Conflicts()
	g.assumptions, g.preferred = append(g.assumptions[:0], assumptions...), nil
	g.trueVars, ok, err = g.solver.Solve(ctx, assumptions, g.call.conflictsLeft())
	g.call.stats.Conflicts += g.solver.Conflicts() - before
	if !ok && err == nil && g.proof != nil {
		writeLemma(g.proof, nil)
		if err := g.proof.Flush(); err != nil {
			return false, fmt.Errorf("writing the proof: %w", err)
		}
	}
	return ok, err
}

func (g *gopher) model() Model { return g.trueVars }

// failed can leave nothing out, since gophersat does not give its final conflict.
func (g *gopher) failed() []encode.Lit { return slices.Clone(g.assumptions) }

// learnt passes a clause to the trace and the proof, and reports whether either wants more.
func (g *gopher) learnt(clause []encode.Lit) bool {
	c := g.call
	if g.proof != nil {
		writeLemma(g.proof, clause)
	}
	c.trace(Step{Kind: Learnt, Clause: clause})
	return g.proof != nil || c.traces()
}

// writeLemma adds a clause to a DRAT proof.
func writeLemma(proof *bufio.Writer, clause []encode.Lit) {
	line := proof.AvailableBuffer()
	for _, l := range clause {
		line = append(strconv.AppendInt(line, int64(l), 10), ' ')
	}
	proof.Write(append(line, "0\n"...))
}
