package engine

import (
	"errors"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/queens/hybrid"
	"github.com/nqsat/nqsat/internal/native/count"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// useEngine adds another engine's name to a refusal.
func useEngine(refusal error, instead Name) error {
	return fmt.Errorf("%w; use engine %s", refusal, instead)
}

// advise adds a way out to an engine's refusal, if there is one.
func (r queensRun) advise(err error) error {
	if !errors.Is(err, board.ErrTooLarge) && !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, hybrid.ErrGaveUp) {
		return err
	}
	if r.wantsProof() && r.problem.N > varmap.MaxRows {
		return fmt.Errorf("%w; leave out --proof and --certify", err)
	}
	switch instead := r.wayOut(); {
	case r.Trace != nil && instead != Hybrid && (instead != "" || openRows(r.problem) > varmap.MaxRows && r.Goal != Count):
		return fmt.Errorf("%w; leave out --trace, and let auto choose the engine", err)
	case instead != "":
		return useEngine(err, instead)
	}
	return err
}

// wayOut never goes in a circle. Within a formula's limit it leads to SAT, which
// names an encoding if anything. Past that limit it leads to Native, and ends.
func (r queensRun) wayOut() Name {
	fitsFormula := openRows(r.problem) <= varmap.MaxRows
	switch name := r.engine.name; {
	case r.Engine == Auto && !r.wantsSAT(): // it has tried what is worth trying
	case name == Native:
		if fitsFormula && r.Goal != Count {
			return SAT
		}
	case r.engine.usesSAT && fitsFormula:
	case name == SAT && r.Goal == First:
		return Hybrid
	case r.Goal != Count:
		return Native
	default:
		if _, err := count.Choose(r.problem); err == nil {
			return Native
		}
	}
	return ""
}
