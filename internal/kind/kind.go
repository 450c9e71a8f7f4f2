// Package kind says what a kind of problem supplies: its solvers, its model with a
// decoder, its verifier and its traits. Each folder below holds one kind, and
// package catalog lists them. Package engine drives them all alike.
package kind

import (
	"context"
	"io"
	"iter"
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/native/checkpoint"
	"github.com/nqsat/nqsat/internal/render"
)

// A Problem is valid, and does not change.
type Problem interface {
	Traits() Traits

	// Attempts lists what engine Auto tries, in order.
	Attempts(Setup) []Attempt
	// Solver returns the solver of the setup's attempt, or a refusal.
	Solver(Setup) (Solver, error)
	// SecondOpinion says who can confirm the setup's answers, if anyone can.
	SecondOpinion(Setup) (Attempt, bool)

	// Model states the problem as a formula.
	Model(context.Context, ModelOptions) (*Model, error)
	// Verifier returns a check for the use of one goroutine. It says what is wrong
	// with an answer, if anything is, and does not ask whether it is optimal.
	Verifier() func(Answer) error
	// Picture draws an answer, or the bare problem for the zero Answer.
	Picture(Answer) render.Picture
}

// A Solver solves one problem. The driver checks whatever it says.
type Solver interface {
	// First returns nil if there is no solution.
	First(context.Context) (*Answer, error)
	// All yields each solution, and at most one error, which comes last.
	All(context.Context) iter.Seq2[Answer, error]
}

// What a solver may offer besides.
type (
	// A Counter counts without listing.
	Counter interface {
		Count(context.Context) (*big.Int, error)
	}

	// A Weigher adds up the weights of the solutions. The sum may be 0 though there are some.
	Weigher interface {
		Weigh(context.Context) (sum *big.Rat, solvable bool, err error)
	}

	// An Optimizer shows better and better answers, and tighter bounds, until the last
	// answer is optimal. The two functions are not called at once.
	Optimizer interface {
		Optimize(ctx context.Context, improved func(Answer), bounded func(int64)) error
	}

	// A Starter cannot optimize, but has a solution to begin with. The driver then
	// asks for a better one until there is none.
	Starter interface {
		Start() (first Answer, bound int64)
	}

	// A Refuter proves, without a SAT solver, that a model's formula has no solution.
	Refuter interface {
		// Refute writes DRAT, which names only cells and fits every encoding.
		Refute(ctx context.Context, m *Model, proof io.Writer) (refuted bool, err error)
		// CanHint reports whether RefuteWithHints takes a presolved model.
		CanHint(m *Model) bool
		// RefuteWithHints writes binary LRAT for the model's pairwise CNF.
		RefuteWithHints(ctx context.Context, m *Model, proof io.Writer) (refuted bool, err error)
	}

	// A CoreFinder returns a minimal part of the problem's assumptions that cannot
	// hold, or nil if nothing was assumed. It is asked only if there is no solution.
	// With an error, the part need not be minimal.
	CoreFinder interface {
		Core(context.Context) ([]encode.Lit, error)
	}
)

// What a problem may offer besides.
type (
	// An Adviser adds a way out to an engine's refusal, if it knows one.
	Adviser interface {
		Advise(Setup, error) error
	}

	// A Completion is a board with givens: queens, blocked cells and excluded diagonals.
	Completion interface {
		Givens() board.Problem
		WithGivens(board.Problem) Problem
		// Clash says why the givens break the rules by themselves, if they do.
		Clash() error
	}

	// A Restater has models of its own for the paradigms other than SAT. Any other
	// problem reaches them as its formula.
	Restater interface {
		Restate(encode.Format) (*Source, error)
	}

	// A Splitter works unit by unit, for shards and checkpoints.
	Splitter interface {
		// RefuseSplit says why the problem does not take the option with these others, if it does not.
		RefuseSplit(Options, Option) error
		CountUnits(context.Context, checkpoint.Options) (checkpoint.Report, error)
		// DecideUnits gives each unit to decide, from several goroutines at once.
		DecideUnits(ctx context.Context, s Setup, decide Decider, o checkpoint.Options) (checkpoint.Report, error)
		// Recorded returns the answer that the solution of a checkpoint stands for.
		Recorded(solution []int) Answer
		// Classes turns the number of solutions into that of their classes under symmetry.
		Classes(ctx context.Context, total *big.Int, threads int) (*big.Int, error)
	}

	// An Auditor can judge a formula for a board with too many solutions to list.
	// In that formula, cell (r, c) is variable r·n + c + 1.
	Auditor interface {
		// FindExtra returns a model that breaks a rule, or nil if there is none.
		FindExtra(context.Context, *encode.Formula) (*Answer, error)
		// Suspects shows try the solutions that the formula is most likely to lose, until
		// it returns false. If the result is true, no other solution can be lost.
		Suspects(ctx context.Context, f *encode.Formula, try func(Answer) bool) (settled bool, err error)
		// Sample shows try at least so many solutions, until it returns false.
		Sample(ctx context.Context, least int, try func(Answer) bool) error
	}
)

// A Decider returns a checked solution of a problem, or nil if there is none.
type Decider func(context.Context, Problem) (*Answer, error)
