package satsolve

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/nqsat/nqsat/encode"
)

// A search keeps a backend up to date with one formula, and checks its models.
type search struct {
	backend
	call    *call
	formula *encode.Formula

	blank  *encode.Formula // has the variables that the backend knows; nil before the first load
	loaded int             // constraints of the formula

	excluded map[string]bool // the models so far
}

// newSearch loads nothing yet.
func (c *call) newSearch(f *encode.Formula) *search {
	return &search{backend: c.newBackend(), call: c, formula: f, excluded: map[string]bool{}}
}

// update loads what the formula has gained.
func (s *search) update(ctx context.Context) error {
	defer addTime(&s.call.stats.EncodeTime, time.Now())
	if err := cmp.Or(s.call.check(), s.formula.Err(), ctx.Err()); err != nil {
		return err
	}
	gain := s.formula
	if s.blank != nil {
		if s.blank.Vars() == s.formula.Vars() && s.loaded == s.formula.Len() {
			return nil
		}
		gain = s.blank.Clone()
		restate(gain, s.formula, s.loaded)
	}
	if err := s.add(ctx, gain); err != nil {
		return err
	}
	if s.loaded = s.formula.Len(); s.blank == nil {
		s.blank = new(encode.Formula)
	}
	growTo(s.blank, s.formula.Vars())
	return nil
}

// prefer gives literals to try first, to a solver that takes such hints.
func (s *search) prefer(lits []encode.Lit) {
	if b, ok := s.backend.(interface{ prefer([]encode.Lit) }); ok {
		b.prefer(lits)
	}
}

// next returns a model that is not checked yet.
func (s *search) next(ctx context.Context, assumptions []encode.Lit) (Model, bool, error) {
	if err := s.update(ctx); err != nil {
		return nil, false, err
	}
	defer addTime(&s.call.stats.SolveTime, time.Now())
	if ok, err := s.solve(ctx, assumptions); !ok || err != nil {
		return nil, false, err
	}
	return s.model(), true, nil
}

// checked returns a model that is checked against the formula and the assumptions.
func (s *search) checked(ctx context.Context, assumptions ...encode.Lit) (Model, bool, error) {
	m, ok, err := s.next(ctx, assumptions)
	if !ok {
		return nil, false, err
	}
	if fault := m.Check(s.formula, assumptions...); fault != nil {
		return nil, false, s.call.blame(fault)
	}
	return m, true, nil
}

// exclude adds the blocking clause of a model's literals, whose variables ascend.
// If that was done before, the solver has given the model twice.
func (s *search) exclude(ctx context.Context, lits []encode.Lit) error {
	key, clause := make([]byte, 0, 2*len(lits)), make([]encode.Lit, len(lits))
	for i, l := range lits {
		key, clause[i] = binary.AppendVarint(key, int64(l)), -l
	}
	if s.excluded[string(key)] {
		return s.call.blame(errors.New("it repeats an earlier model"))
	}
	s.excluded[string(key)] = true
	blocking := s.blank.Clone()
	blocking.Clause(clause...)
	return s.add(ctx, blocking)
}

// checkOwn refuses a literal that is not over a variable of f.
func checkOwn(f *encode.Formula, purpose string, lits []encode.Lit) error {
	for _, l := range lits {
		if v := int(l.Var()); v < 1 || v > f.Vars() {
			return fmt.Errorf("cannot %s %d: the formula has %d variables", purpose, l, f.Vars())
		}
	}
	return nil
}
