package compare

import (
	"cmp"
	"time"

	"github.com/nqsat/nqsat/internal/decimal"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

// A Status is how a run ended.
type Status string

// The statuses are promised. docs/comparing.md lists them.
const (
	Sat     Status = "sat"
	Unsat   Status = "unsat"
	Timeout Status = "timeout"
	Skipped Status = "skipped" // after a timeout on a smaller empty board
	Refused Status = "refused" // the contestant does not take the problem
	Failed  Status = "failed"  // it crashed, or gave up
	Wrong   Status = "wrong"
)

// Statuses lists the statuses.
func Statuses() []Status { return []Status{Sat, Unsat, Timeout, Skipped, Refused, Failed, Wrong} }

// A Run is one contestant's try at one instance.
type Run struct {
	Instance   *Instance
	Contestant Contestant
	Seed       int

	// Both are unknown in a row that is older than their columns.
	Threads int
	Digest  string // of the problem

	Status Status
	Count  string // in decimal, if it counted; with weights, their sum, which may be a fraction
	Cost   string // in decimal, if it proved an optimum
	Note   string // why it has no answer, or a wrong one

	CPU, Wall time.Duration

	// What the process told of itself.
	Stats     kind.Stats
	Method    string // what it chose
	PeakBytes uint64
}

// Solver names the SAT solver: the contestant's, or else the problem's own. It is empty without SAT.
func (r *Run) Solver() string {
	if !r.Contestant.Engine.UsesSAT() {
		return ""
	}
	return cmp.Or(r.Contestant.Solver, string(r.Instance.family.builtin))
}

// IsUnchecked reports whether the run comes from a row that does not show which problem and threads it had.
func (r *Run) IsUnchecked() bool { return r.Digest == "" }

// Solved reports whether the run gave an answer that nothing has refuted.
func (r *Run) Solved() bool { return r.Status == Sat || r.Status == Unsat }

// Answer is the count or the optimum of a solved run, or else its status.
func (r *Run) Answer() string {
	switch {
	case r.Status == Sat && r.Count == "0": // weights can cancel out
		return "0 (sat)"
	case r.Solved() && r.Count != "":
		return r.Count
	case r.Solved() && r.Cost != "":
		return optimum + r.Cost
	}
	return string(r.Status)
}

const optimum = "optimum "

func (r *Run) setAnswer(result engine.Result) {
	if r.Status = Status(result.Status); result.Count != nil {
		r.Count = result.Count.String()
	}
	if result.Weight != nil {
		r.Count = decimal.String(result.Weight)
	}
	if result.Optimal {
		r.Cost = result.Cost.String()
	}
}
