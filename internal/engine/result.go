package engine

import (
	"math/big"
	"slices"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/satsolve"
)

// A Result holds the verdict, the answer, who gave it, what checked it and what
// it cost. Like [Options], it is plain data.
type Result struct {
	Status Status
	Answer          // for First and Optimum
	Count  *big.Int // for Count, and the number listed for All; nil if undecided
	// Partial means that All stopped before the end, so there may be more.
	Partial bool
	// Cost is the objective's value for the answer of Optimum, and Optimal says
	// that it is proved best. Until then Bound, if set, is the best that is not ruled out.
	Cost, Bound *big.Int
	Optimal     bool
	// Subtotal stands in for Count after a finished shard, whose Status is Unknown.
	Subtotal *big.Int
	// Core is a minimal part of the assumptions that cannot hold. It is nil unless there were some.
	Core []encode.Lit
	// Reason is from Explain: the constraints that rule out a solution.
	Reason *board.Problem

	Engine   Name            // never Auto
	Tried    []Name          // the engines that Auto gave up on before it
	Method   string          // what a native engine ran
	Solver   string          // empty without SAT
	Encoding encode.Encoding // empty without SAT

	CheckedBy   []Checker
	Unconfirmed bool   // the cross-check was begun, and not finished
	Sequence    string // of the OEIS, if that is among the checkers

	Stats
	Units Units // of split work, even if it was stopped
}

// An Answer is one solution. Each kind of problem has its own field.
type Answer struct {
	Solution board.Solution
	Board    *puzzle.Position
	Model    satsolve.Model // of a formula; that of an export also has its board
}

// HasAnswer reports whether the result holds a solution.
func (r Result) HasAnswer() bool { return r.Solution != nil || r.Board != nil || r.Model != nil }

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

// A Checker is something that has confirmed an answer.
type Checker string

// The checkers.
const (
	Verifier     Checker = "verifier"
	Backtracker  Checker = "backtracker" // the native engine, as a second opinion on SAT
	SATSolver    Checker = "sat"         // gophersat, as a second opinion on the native solver of a puzzle
	ProofChecker Checker = "proof"       // it accepted a proof that there is no solution
	OEIS         Checker = "oeis"        // the count is the published one
)

// Stats tell what a result cost, with the attempts that Auto gave up.
type Stats struct {
	Vars, Clauses    int // of the last formula
	Conflicts, Nodes uint64

	EncodeTime, SolveTime, CheckTime time.Duration
	Elapsed                          time.Duration
}

func (s *Stats) addEarlier(earlier Stats) {
	s.Conflicts += earlier.Conflicts
	s.Nodes += earlier.Nodes
	s.EncodeTime += earlier.EncodeTime
	s.SolveTime += earlier.SolveTime
}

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

// Void returns what still holds of a result after an error: who worked, at what
// cost, and the best answer so far of the goal Optimum.
func (r Result) Void() Result {
	void := Result{
		Status: Unknown, Engine: r.Engine, Tried: r.Tried, Method: r.Method, Solver: r.Solver, Encoding: r.Encoding,
		Unconfirmed: r.Unconfirmed, Stats: r.Stats, Units: r.Units,
	}
	if r.Cost != nil {
		void.Status, void.Answer, void.Cost, void.Bound, void.CheckedBy = Sat, r.Answer, r.Cost, r.Bound, []Checker{Verifier}
	}
	return void
}
