package engine

import (
	"slices"
	"time"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/native"
	"github.com/nqsat/nqsat/satsolve"
)

// A Checker is something that has confirmed an answer.
type Checker string

// The checkers.
const (
	Verifier    Checker = "verifier"
	Backtracker Checker = "backtracker"
	OEIS        Checker = "oeis" // the count is the published one
)

// A Summary tells who gave an answer, what checked it and what it cost.
type Summary struct {
	Engine   Name            // never Auto
	Method   string          // what a native engine ran
	Encoding encode.Encoding // empty without SAT

	CheckedBy   []Checker
	Unconfirmed bool   // the cross-check was begun, and not finished
	Sequence    string // of the OEIS, if that is among the checkers

	Vars, Clauses    int
	Conflicts, Nodes uint64

	EncodeTime, SolveTime, CheckTime time.Duration
}

func (s *Summary) checked(by Checker) {
	if !slices.Contains(s.CheckedBy, by) {
		s.CheckedBy = append(s.CheckedBy, by)
	}
}

// addSAT adds one call of the SAT solver. The size is that of the last formula.
func (s *Summary) addSAT(stats satsolve.Stats) {
	s.Encoding, s.Vars, s.Clauses = stats.Encoding, stats.Vars, stats.Clauses
	s.Conflicts += stats.Conflicts
	s.EncodeTime += stats.EncodeTime
}

func (s *Summary) addNative(stats native.Stats) {
	s.Method = stats.Method
	s.Nodes += stats.Nodes
}
