package queens

import (
	"errors"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/queens/hybrid"
	"github.com/nqsat/nqsat/internal/native/count"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// Advise implements [kind.Adviser].
func (p Problem) Advise(s kind.Setup, err error) error {
	isRefusal := errors.Is(err, board.ErrTooLarge) || errors.Is(err, errors.ErrUnsupported) ||
		errors.Is(err, hybrid.ErrGaveUp)
	if !isRefusal || s.IsSplit() { // no other engine would split it either
		return err
	}
	if s.Proves && p.N > varmap.MaxRows {
		return kind.Refuse("%v; leave out %v and %v", err, kind.OptProof, kind.OptCertify)
	}
	instead := p.wayOut(s)
	autoWould := instead != "" || p.openRows() > varmap.MaxRows && s.Goal != kind.Count
	switch {
	case s.Trace != nil && instead != kind.Hybrid && autoWould:
		return kind.Refuse("%v; leave out %v, and let auto choose the engine", err, kind.OptTrace)
	case instead != "":
		return fmt.Errorf("%w; use engine %s", err, instead)
	}
	return err
}

// wayOut never goes in a circle. Within a formula's limit it leads to SAT, which
// names an encoding if anything. Past that limit it leads to Native, and ends.
func (p Problem) wayOut(s kind.Setup) kind.Engine {
	fitsFormula := p.openRows() <= varmap.MaxRows
	switch engine := s.Attempt.Engine; {
	case s.Engine == kind.Auto && !s.WantsSAT(): // it has tried what is worth trying
	case engine == kind.Native:
		if fitsFormula && s.Goal != kind.Count {
			return kind.SAT
		}
	case engine.UsesSAT() && fitsFormula:
	case engine == kind.SAT && s.Goal == kind.First:
		return kind.Hybrid
	case s.Goal != kind.Count:
		return kind.Native
	default:
		if _, err := count.Choose(p.Problem); err == nil {
			return kind.Native
		}
	}
	return ""
}
