// Package engine is the driver, which turns a [Request] into a [Result]. It alone
// knows the goals, the cross-check, certification and shards, and it lets no answer
// out unchecked. Of a problem it knows only what package kind describes.
package engine

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine/grace"
	"github.com/nqsat/nqsat/internal/kind"
)

// A Request asks one question about one problem.
type Request struct {
	Problem kind.Problem
	kind.Options

	// List takes each checked answer of the goal All. Its error ends the run.
	List func(kind.Answer) error
	// Improved, if set, takes each checked answer on an optimizer's way to the optimum. Its error ends the run.
	Improved func(kind.Answer) error
	// Bounds, if set, is told each time the best cost or the bound on it moves. Either may be nil.
	Bounds func(cost, bound *big.Int)
	// Proof, if set, gets a proof when there is no solution.
	Proof io.Writer
	// Progress, if set, is told now and then which part of the work is done.
	Progress func(fraction float64)
	// Trace, if set, is shown how the answer is reached.
	Trace *kind.Trace
	// Warn, if set, is told of what went wrong and was put right.
	Warn func(message string)
}

// wantsProof reports whether "no solution" needs a proof, to keep or to check.
func (r Request) wantsProof() bool { return r.Proof != nil || r.Certify }

// ExtraGrace is how much longer than usual the solver may take to stop.
func (r Request) ExtraGrace() time.Duration {
	if r.Solver.Format == "" || r.Solver.Format == encode.DIMACS {
		return 0
	}
	return grace.ForProgram
}

// Validated returns the request with its defaults filled in, or says why no
// engine can take it.
func (r Request) Validated() (Request, error) {
	t := r.Problem.Traits()
	r.Engine = cmp.Or(r.Engine, kind.Auto)
	switch isSize := t.Objective != nil && t.Objective.IsSize; {
	case r.Goal.NeedsAll():
		r.Optimal = isSize || r.Optimal && t.Objective != nil
	case isSize, t.Objective != nil && r.Goal != kind.First:
		r.Goal = kind.Optimum
	default:
		r.Goal = kind.First
	}
	err := t.Refuse(kind.Chosen(map[kind.Option]bool{
		kind.OptUnique: r.Unique, kind.OptProof: r.Proof != nil,
		kind.OptShard: r.Shard != nil, kind.OptCheckpoint: r.Checkpoint != "",
	})...)
	switch {
	case err != nil:
		return r, err
	case r.Proof != nil && t.Objective != nil && t.Objective.IsSize:
		return r, kind.Refuse("%v is for one verdict, so it needs %v; %v checks an optimum",
			kind.OptProof, kind.OptSize, kind.OptCertify)
	case r.Proof != nil && t.Objective != nil:
		return r, kind.Refuse("%v is for an exported CNF, which has no place for this objective: use %v",
			kind.OptProof, kind.OptCertify)
	case t.File != nil && t.File.OnlyCNF && r.Encoding == encode.PB:
		r.Encoding = encode.Auto // clauses are whole either way, and so they can have a proof
	}
	return r, r.admit(r.Engine, t)
}

// admit says why the problem or the options rule an engine out, if they do, and
// names the usual engines that would take the request as it stands.
func (r Request) admit(e kind.Engine, t kind.Traits) error {
	err := r.lacks(e, t)
	if err == nil {
		return r.admitSplit(e)
	}
	usual := []kind.Engine{kind.Native, kind.SAT}
	if r.Trace != nil {
		usual = []kind.Engine{kind.Backtrack, kind.SAT}
	}
	var others []string
	for _, other := range usual {
		if r.lacks(other, t) == nil && r.admitSplit(other) == nil {
			others = append(others, string(other))
		}
	}
	if len(others) == 0 {
		return err
	}
	return fmt.Errorf("%w: use engine %s", err, strings.Join(others, " or "))
}

// lacks says what the request needs, and the engine does not have.
func (r Request) lacks(e kind.Engine, t kind.Traits) error {
	switch can := e.Can(); {
	case e == kind.Auto:
	case !slices.Contains(t.Engines, e):
		return fmt.Errorf("engine %s does not solve %s", e, t.Name)
	case r.Goal.NeedsAll() && !can.Lists:
		return fmt.Errorf("engine %s finds one solution, and cannot list or count", e)
	case r.Trace != nil && !can.Traces:
		return fmt.Errorf("engine %s has no trace", e)
	case r.wantsProof() && !can.Proves:
		return fmt.Errorf("engine %s has no proof to give", e)
	case r.wantsProof() && !r.Solver.IsChosen(): // an encoding then names the proof's CNF
	case r.WantsSAT() && !can.UsesSAT:
		return kind.Refuse("engine %s uses no SAT solver, so encodings and %v do not apply", e, kind.OptSolver)
	}
	return nil
}
