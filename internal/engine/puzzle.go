package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/big"

	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/sat/external"
	"github.com/nqsat/nqsat/satsolve"
)

// Puzzle is a problem of one of the puzzles in package catalog.
type Puzzle struct {
	catalog.Puzzle
	Problem puzzle.Description
}

// NewPuzzle returns a valid problem of the named puzzle.
func NewPuzzle(name string, p puzzle.Description) (Puzzle, error) {
	row, err := catalog.Named(name)
	if err != nil {
		return Puzzle{}, err
	}
	return Puzzle{row, p}, row.Validate(p)
}

// Side returns the side of the board.
func (z Puzzle) Side() int { return z.Problem.N }

// Verify returns nil if the answer solves the problem, optimal or not.
func (z Puzzle) Verify(a Answer) error {
	if a.Board == nil {
		return errors.New("there is no board")
	}
	return z.Puzzle.Verify(z.Problem, *a.Board)
}

func (z Puzzle) validate(r *Request) error {
	open := z.IsOpen(z.Problem)
	switch {
	case r.Goal.needsAll():
	case open:
		r.Goal = Optimum
	default:
		r.Goal = First
	}
	switch {
	case r.Goal.needsAll() && z.NoList != "":
		return z.Refuse("--all or --count", z.NoList)
	case r.Unique && z.NoClasses != "":
		return z.Refuse("--unique", z.NoClasses)
	case r.IsSplit():
		return z.Refuse("--shard or --checkpoint", "only n-queens is split into units")
	case r.Proof != nil && open:
		return errors.New("--proof is for one formula, so it needs the --size to rule out; --certify checks an optimum")
	}
	return z.Validate(z.Problem)
}

func (z Puzzle) attempts(r Request) []attempt {
	if r.wantsSAT() || z.Problem.N > z.Native.MaxN {
		return []attempt{{engine: SAT}}
	}
	return []attempt{{engine: Native}}
}

type puzzleRun struct {
	*run
	row  catalog.Puzzle
	side puzzleSide
}

func (z Puzzle) solve(ctx context.Context, r *run) error {
	side, err := z.sideOf(r)
	if err != nil {
		return err
	}
	if len(r.Command) > 0 { // or a first board would be credited to a solver that cannot start
		if err := (external.Solver{Program: r.Command[0], Args: r.Command[1:]}).Check(r.wantsProof()); err != nil {
			return err
		}
	}
	p, zr := z.Problem, puzzleRun{r, z.Puzzle, side}
	if !z.IsOpen(p) {
		return zr.meetGoal(ctx, p)
	}
	size, err := zr.optimize(ctx, p)
	if err == nil && r.Goal != Optimum {
		err = zr.meetGoal(ctx, p.OfSize(size))
	}
	if err == nil {
		r.result.Cost, r.result.Bound, r.result.Optimal = big.NewInt(int64(size)), nil, true
	}
	return err
}

// meetGoal answers a problem that has nothing to optimize.
func (r puzzleRun) meetGoal(ctx context.Context, p puzzle.Description) error {
	if r.Goal.needsAll() {
		return r.listOrCount(ctx, p)
	}
	b, err := r.decide(ctx, p)
	r.result.Status, r.result.Board = StatusOf(b != nil), b
	return err
}

// optimize asks for a better board until there is none, and returns the size of
// the last. Only that last question is hard.
func (r puzzleRun) optimize(ctx context.Context, p puzzle.Description) (int, error) {
	objective := r.row.Objective
	r.result.Bound = big.NewInt(int64(objective.Bound(p.N)))
	start := r.row.Native.Good
	if r.engine.usesSAT {
		start = objective.Trivial
	}
	best := start(p.N)
	err := r.check(p, best)
	for better := &best; err == nil && better != nil; {
		if best = *better; r.Goal == Optimum {
			r.improve(Answer{Board: better}, int64(best.Size()))
		}
		better, err = r.decide(ctx, p.OfSize(best.Size()+objective.Step))
	}
	if err != nil {
		return 0, err
	}
	return best.Size(), r.label(objective.Optima, p.N, uint64(best.Size()))
}

// decide returns a verified board, or nil once "no solution" has passed its checks.
func (r puzzleRun) decide(ctx context.Context, p puzzle.Description) (*puzzle.Position, error) {
	b, found, err := r.findOrProve(ctx, p)
	switch {
	case err != nil:
		return nil, err
	case found:
		return &b, r.check(p, b)
	}
	return nil, r.askOtherSide(ctx, p, func(ctx context.Context, other puzzleSide) error {
		_, found, err := other.find(ctx, p)
		if found {
			return r.wrong("it found no solution, but the other side found one")
		}
		return err
	})
}

// findOrProve gives the proof that the request asks for, if there is no solution. The
// proof always comes from SAT.
func (r puzzleRun) findOrProve(ctx context.Context, p puzzle.Description) (b puzzle.Position, found bool, err error) {
	solver := r.puzzleSolver(p.N)
	if !r.engine.usesSAT || !r.wantsProof() {
		if b, found, err = r.side.find(ctx, p); found || err != nil || !r.wantsProof() {
			return b, found, err
		}
		solver.Report = nil // the result tells of the native engine
	}
	f, err := r.row.Formula(p, puzzle.KeepAny)
	if err != nil {
		return b, false, err
	}
	var model satsolve.Model
	err = r.certify(ctx, r.cnfOf(f), func(proof io.Writer) (refuted bool, err error) {
		solver.Proof = proof
		model, found, err = solver.Solve(ctx, f)
		return !found, err
	})
	if found && !r.engine.usesSAT {
		err = r.wrong("it found no solution, but the search for a proof found one")
	}
	return catalog.Decode(r.row, p, model), found, err
}

func (r puzzleRun) check(p puzzle.Description, b puzzle.Position) error {
	if err := r.row.Verify(p, b); err != nil {
		return r.wrong("%w", err)
	}
	r.result.checked(Verifier)
	return nil
}

func (r puzzleRun) listOrCount(ctx context.Context, p puzzle.Description) error {
	keep := puzzle.KeepAll
	if r.Unique {
		keep = puzzle.KeepOne
	}
	// What has confirmed the size has not yet confirmed the list.
	size := r.result
	r.result.CheckedBy, r.result.Sequence, r.result.Count = nil, "", new(big.Int)
	var count uint64
	var err error
	if r.Goal == All || r.engine.usesSAT { // SAT counts by listing, so each board can be checked
		err = r.listChecked(ctx, p, keep)
		count = r.result.Count.Uint64()
	} else {
		count, err = r.side.count(ctx, p, keep)
	}
	r.result.Status, r.result.Count = StatusOf(count > 0), new(big.Int).SetUint64(count)
	if r.result.Partial && size.CheckedBy != nil { // nothing is claimed but the size and the boards
		r.result.CheckedBy, r.result.Sequence = size.CheckedBy, size.Sequence
	}
	if err != nil || r.result.Partial {
		return err
	}
	if r.engine.usesSAT || count <= quickCount {
		err = r.askOtherSide(ctx, p, func(ctx context.Context, other puzzleSide) error {
			want, err := other.count(ctx, p, keep)
			if err == nil && want != count {
				return r.wrong("its count is %d, but the other side's is %d", count, want)
			}
			return err
		})
	}
	return cmp.Or(err, r.labelCount(p, count))
}

func (r puzzleRun) listChecked(ctx context.Context, p puzzle.Description, keep puzzle.Keep) (fault error) {
	seen := map[string]bool{}
	err := r.side.all(ctx, p, keep, func(b puzzle.Position) (more bool) {
		if fault = r.check(p, b); fault != nil {
			return false
		}
		// Valid boards without repeats are the right ones if their count is. The
		// native side's lists can be too long to keep.
		if r.engine.usesSAT || len(seen) < quickCount {
			key := classKey(p.N, b, keep)
			if seen[key] {
				fault = r.wrong("it repeats a board")
				return false
			}
			seen[key] = true
		}
		more, fault = r.list(Answer{Board: &b})
		return more
	})
	return cmp.Or(fault, err)
}

// labelCount knows published counts only of optimal boards.
func (r puzzleRun) labelCount(p puzzle.Description, count uint64) error {
	objective := r.row.Objective
	if objective == nil {
		return nil
	}
	if optimum, ok := objective.Optima.At(p.N); !ok || optimum != uint64(p.Size) {
		return nil
	}
	if r.Unique {
		return r.label(objective.Classes, p.N, count)
	}
	return r.label(objective.Counts, p.N, count)
}

// label notes that a computed value is the published one. One that differs is an ErrWrongAnswer.
func (r puzzleRun) label(sequence oeis.Sequence, n int, value uint64) error {
	published, ok := sequence.At(n)
	switch {
	case !ok:
		return nil
	case published != value:
		return r.wrong("it found %d, but OEIS %s has %d", value, sequence.Name, published)
	}
	r.result.Sequence = sequence.Name
	r.result.checked(OEIS)
	return nil
}
