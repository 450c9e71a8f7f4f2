package engine

import (
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
)

// A Result holds the verdict, the answer, who gave it, what checked it and what
// it cost. Like [kind.Options], it is plain data.
type Result struct {
	Status Status
	Answer *kind.Answer // for First and Optimum
	Count  *big.Int     // for Count, and the number listed for All; nil if undecided
	Weight *big.Rat     // stands in for Count where the solutions have weights
	// Partial means that All stopped before the end, so there may be more.
	Partial bool
	// Cost is the objective's value for the answer, and Optimal says that it is
	// proved best. Until then Bound, if set, is the best that is not ruled out.
	Cost, Bound *big.Int
	Optimal     bool
	// Subtotal stands in for Count after a finished shard, whose Status is Unknown.
	Subtotal *big.Int
	// Core is a minimal part of the assumptions that cannot hold. It is nil unless there were some.
	Core []encode.Lit
	// Reason is from Explain: the givens that rule out a solution.
	Reason *board.Problem

	Engine kind.Engine   // never Auto; empty if the answer comes from checkpoints, which do not tell
	Tried  []kind.Engine // the engines that Auto gave up on before it
	Solver string        // empty without SAT
	Prover string        // the SAT solver that wrote the proof for an engine without SAT

	CheckedBy   []Checker
	Unchecked   []Claim // what rests on the engine's word alone
	Unconfirmed Checker // a check that was begun, and ran out of time
	Unproved    Claim   // what the engine had found when the work on its proof was stopped
	Sequence    string  // of the OEIS, if that is among the checkers

	kind.Work
	Units Units // of split work, even if it was stopped
}

// A Status is the verdict on a problem.
type Status string

// The verdicts.
const (
	Sat     Status = "sat"
	Unsat   Status = "unsat"
	Unknown Status = "unknown"
)

// StatusOf returns Sat or Unsat.
func StatusOf(solvable bool) Status {
	if solvable {
		return Sat
	}
	return Unsat
}

// A Claim is a part of a result that no verifier can judge.
type Claim string

// The claims.
const (
	NoSolution  Claim = "there is no solution"
	NoOthers    Claim = "there are no others"
	NoneBetter  Claim = "none is better"
	MinimalCore Claim = "the core is minimal"
)

// A Checker is something that has confirmed an answer.
type Checker string

// The checkers.
const (
	Verifier     Checker = "verifier"
	Backtracker  Checker = "backtracker" // the native engine, as a second opinion on SAT
	SATSolver    Checker = "sat"         // a built-in solver, as a second opinion on the native engine or another solver
	ProofChecker Checker = "proof"       // it accepted a proof that there is no solution
	OEIS         Checker = "oeis"        // the value is the published one
)

// Units tell how far split work has come.
type Units struct {
	Total   int // of the shard
	Resumed int // that the checkpoint held at the start
	Saved   int // that it holds now
}

func (r *Result) checked(by Checker) {
	if !slices.Contains(r.CheckedBy, by) {
		r.CheckedBy = append(r.CheckedBy, by)
	}
}

// confirmed notes that a checker has borne out a claim.
func (r *Result) confirmed(claim Claim, by Checker) {
	r.checked(by)
	r.Unchecked = slices.DeleteFunc(r.Unchecked, func(c Claim) bool { return c == claim })
}

func (r *Result) addEarlier(earlier kind.Stats) {
	r.Conflicts += earlier.Conflicts
	r.Nodes += earlier.Nodes
	r.EncodeTime += earlier.EncodeTime
	r.SolveTime += earlier.SolveTime
}

// Void returns what still holds of a result after an error: who worked, at what
// cost, and the best answer so far of the goal Optimum.
func (r Result) Void() Result {
	void := Result{
		Status: Unknown, Engine: r.Engine, Tried: r.Tried, Solver: r.Solver,
		Unconfirmed: r.Unconfirmed, Unproved: r.Unproved, Work: r.Work, Units: r.Units,
	}
	if r.Cost != nil && r.Answer != nil {
		void.Status, void.Answer, void.Cost, void.Bound, void.CheckedBy = Sat, r.Answer, r.Cost, r.Bound, []Checker{Verifier}
	}
	return void
}
