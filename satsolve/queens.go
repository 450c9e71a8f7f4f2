package satsolve

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/symmetry"
	"github.com/nqsat/nqsat/verify"
)

// First returns a solution of p. If there is none, ok is false and err is nil.
// Only the open cells are encoded, unless a proof is wanted.
func (s Solver) First(ctx context.Context, p board.Problem) (solution board.Solution, ok bool, err error) {
	c := s.callForQueens()
	defer c.report()
	q, err := c.openQueens(p)
	if err != nil {
		return nil, false, err
	}
	return q.nextSolution(ctx)
}

// callForQueens starts a call whose solver, unless one is named, is gophersat.
func (s Solver) callForQueens() *call {
	if s.Builtin == "" && len(s.Command) == 0 {
		s.Builtin = Gophersat
	}
	return &call{Solver: s}
}

// All yields each solution of p once. The caller owns the solutions. An error
// ends the sequence.
func (s Solver) All(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		c := s.callForQueens()
		defer c.report()
		if s.Unique {
			yield = c.oneOfEachClass(p, yield)
		}
		err := c.checkForMany()
		switch {
		case err != nil:
		case c.listsDirectly():
			err = c.listSolutions(ctx, p, yield)
		default:
			_, err = c.enumerate(ctx, p, nil, yield)
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// largestBrokenBoard is the largest side whose symmetry is broken in the formula.
// Those clauses pay only in a search to the end. On a larger board, where people
// list a few solutions, they would take several times the memory of the rules.
const largestBrokenBoard = 32

// oneOfEachClass returns the yield that the enumeration of p is to use.
func (c *call) oneOfEachClass(
	p board.Problem, yield func(board.Solution, error) bool,
) func(board.Solution, error) bool {
	if p.N <= largestBrokenBoard || p.Validate() != nil {
		c.whole = &p
		return yield
	}
	symmetries := symmetry.Keeping(p)
	return func(s board.Solution, err error) bool {
		return err == nil && !symmetry.SortsFirst(s, symmetries) || yield(s, err)
	}
}

// Count returns the number of solutions of p, by finding each one.
func (s Solver) Count(ctx context.Context, p board.Problem) (*big.Int, error) {
	var count int64
	for _, err := range s.All(ctx, p) {
		if err != nil {
			return nil, err
		}
		count++
	}
	return big.NewInt(count), nil
}

// queens is a search on the formula of a board.
type queens struct {
	*search
	board    *encode.Board
	verifier *verify.Verifier
}

// openQueens loads nothing yet.
func (c *call) openQueens(p board.Problem) (q queens, err error) {
	if q.board, err = c.encode(p); err != nil {
		return q, err
	}
	if q.verifier, err = verify.New(p); err != nil {
		return q, err
	}
	c.board, q.search = q.board, c.newSearch(&q.board.Formula)
	return q, nil
}

func (c *call) encode(p board.Problem) (*encode.Board, error) {
	defer addTime(&c.stats.EncodeTime, time.Now())
	if err := cmp.Or(p.Validate(), c.refuseEarly(p)); err != nil {
		return nil, err
	}
	if c.Proof != nil {
		return encode.Queens(p)
	}
	b, err := encode.Presolve(p)
	if err == nil && c.whole != nil {
		b.BreakSymmetry(*c.whole)
	}
	return b, err
}

// nextSolution returns a verified solution that is not excluded.
func (q queens) nextSolution(ctx context.Context) (board.Solution, bool, error) {
	m, ok, err := q.next(ctx, nil)
	if !ok {
		return nil, false, err
	}
	solution, err := q.verified(m)
	return solution, err == nil, err
}

func (q queens) verified(m Model) (board.Solution, error) {
	solution, err := q.verifier.Queens(q.board.Decode(m))
	if err != nil {
		return nil, q.call.blame(err)
	}
	return solution, nil
}
