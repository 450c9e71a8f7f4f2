package compare

import (
	"time"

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

	Status Status
	Count  string // in decimal, if it counted
	Cost   string // in decimal, if it proved an optimum
	Note   string // why it has no answer, or a wrong one

	CPU, Wall time.Duration

	// What the process told of itself.
	Stats     kind.Stats
	Method    string // what it chose
	PeakBytes uint64
}

// Solved reports whether the run gave an answer that nothing has refuted.
func (r *Run) Solved() bool { return r.Status == Sat || r.Status == Unsat }

// Answer is the count or the optimum of a solved run, or else its status.
func (r *Run) Answer() string {
	switch {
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
	if result.Optimal {
		r.Cost = result.Cost.String()
	}
}
