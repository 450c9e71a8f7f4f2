package csp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

// maxClauses keeps a formula, and a solver that holds it, within about 3 GB.
const maxClauses = 30_000_000

// An encoder turns a model into a formula, once. Its variables are the model's, and
// then auxiliary ones.
type encoder struct {
	store
	plan
	ctx         context.Context
	model       *Model
	constraints []stated
	objective   []Int
	unfolded    []definition

	formula   *encode.Formula
	yes       encode.Lit   // always true
	unless    []encode.Lit // what is required need not hold if one of these does
	codes     []code       // by variable
	gates     map[[2]encode.Lit]encode.Lit
	buffer    []encode.Lit
	wholeLits int           // of the sums that stay whole
	took      time.Duration // to build, and not yet reported
	err       error
}

// A code is the literals that stand for a variable. Each is made when a constraint
// first asks for it, and finish ties them together.
type code struct {
	eq, le []encode.Lit // by the value's place in the domain; 0 where none is made yet
	bits   []encode.Lit // of the value less the least one, lowest first
}

// prepare narrows the domains, and refuses what cannot be encoded.
func (m *Model) prepare(ctx context.Context) (*encoder, error) {
	if m.Encoding != "" && !slices.Contains(Encodings(), m.Encoding) {
		return nil, fmt.Errorf("unknown encoding %q for integers: choose from %v", m.Encoding, Encodings())
	}
	if err := cmp.Or(m.err, m.Formula.Err()); err != nil {
		return nil, err
	}
	e := &encoder{ctx: ctx, model: m, constraints: m.constraints, objective: m.objective}
	for _, v := range m.variables {
		d := domain{span: between(v.lo, v.hi)}
		if v.values != nil {
			d = domainOf(v.values)
		}
		e.domains, e.refuted = append(e.domains, d), e.refuted || v.lo > v.hi
	}
	if e.narrow(); e.err != nil || e.refuted {
		return e, e.err
	}
	return e, e.checkBounds()
}

// build makes the formula, without the objective. The budget is as in [encoder.choose].
func (e *encoder) build(budget int) error {
	defer func(start time.Time) { e.took = time.Since(start) }(time.Now())
	e.formula, e.gates = e.model.Formula.Clone(), map[[2]encode.Lit]encode.Lit{}
	e.yes, e.codes = e.formula.True(), make([]code, len(e.domains))
	if e.refuted {
		e.formula.Clause()
		return nil
	}
	if err := e.choose(budget); err != nil {
		return err
	}
	for _, a := range e.model.atoms {
		e.adopt(a)
	}
	for _, c := range e.constraints {
		if e.unless = e.unless[:0]; e.isStopped() {
			break
		}
		for _, l := range c.conditions {
			e.unless = append(e.unless, -l)
		}
		c.encode(e)
	}
	e.unless = nil
	for _, x := range e.objective {
		if e.size(x) > 1 && !e.isWide(x) {
			e.ladder(x.id)
		}
	}
	for id := 0; id < len(e.codes) && !e.isStopped(); id++ {
		e.finish(id)
	}
	return cmp.Or(e.err, e.formula.Err())
}

// finish gives a variable at least one whole encoding, and joins those that it has.
func (e *encoder) finish(id int) {
	c, size := &e.codes[id], e.domains[id].size()
	switch hasAny := c.eq != nil || c.le != nil; {
	case size == 1:
	case !hasAny && (size > e.widest || e.encoding == Auto && (c.bits != nil || size > longestLadder)):
		e.finishLog(id)
	case size > 2 && c.le == nil && c.bits == nil && e.encoding != Order:
		e.finishDirect(id)
	default:
		if e.encoding == Direct && size > 2 {
			e.finishDirect(id)
		}
		e.finishOrder(id)
		e.joinDirect(id)
		e.joinLog(id)
	}
}

func (e *encoder) isStopped() bool {
	e.fail(e.ctx.Err())
	return e.err != nil
}

func (e *encoder) fail(err error) { e.err = cmp.Or(e.err, err) }

func (e *encoder) tooManyClauses() error {
	err := fmt.Errorf("the model is %w for the %s encoding: the limit is %d clauses",
		board.ErrTooLarge, e.encoding, maxClauses)
	if e.encoding == Direct || e.encoding == Order {
		return fmt.Errorf("%w; use auto or log", err)
	}
	return err
}

// newInt returns an auxiliary integer. An empty domain makes the constraint at hand fail.
func (e *encoder) newInt(d domain) Int {
	switch {
	case d.lo > d.hi:
		e.require()
		return Int{}
	case !d.isBounded():
		e.fail(tooLarge("a value within a constraint"))
		return Int{}
	case d.size() > e.widest && e.encoding != Auto && e.encoding != Log:
		e.fail(e.tooManyClauses())
		return Int{}
	}
	e.domains, e.codes = append(e.domains, d), append(e.codes, code{})
	return Int{id: len(e.domains) - 1, scale: 1}
}

// indicator returns an integer that is 1 if the literal is true, and otherwise 0.
func (e *encoder) indicator(l encode.Lit) Int {
	switch l {
	case e.yes:
		return Int{offset: 1}
	case -e.yes:
		return Int{}
	}
	x := e.newInt(domain{span: span{0, 1}})
	e.codes[x.id].le = []encode.Lit{-l}
	return x
}

func (e *encoder) eq(x Int, v int) encode.Lit { return e.compare(x, true, v) }
func (e *encoder) le(x Int, v int) encode.Lit { return e.compare(x, false, v) }

func (e *encoder) compare(x Int, equals bool, v int) encode.Lit {
	c, sign, holds := x.compare(equals, v)
	if sign == 0 {
		return e.constant(holds)
	}
	slot, slotSign, holds := e.slot(c)
	switch {
	case slotSign == 0:
		return sign * e.constant(holds)
	case slot == nil:
		return sign * e.compareBits(c)
	case *slot == 0:
		*slot = e.formula.NewVar()
	}
	return sign * slotSign * *slot
}

// slot returns where the literal of a condition is kept, with the sign that it has there.
// A wide variable has no slots. If the domain decides the condition, sign is 0, and holds tells.
func (e *encoder) slot(c condition) (slot *encode.Lit, sign encode.Lit, holds bool) {
	d := &e.domains[c.id]
	place, found := d.find(c.value)
	switch size := d.size(); {
	case place < 0, c.equals && !found:
		return nil, 0, false
	case size == 1, !c.equals && place == size-1:
		return nil, 0, true
	case size > e.widest:
		return nil, 1, false
	case size == 2:
		return &e.ladder(c.id)[0], encode.Lit(1 - 2*place), false
	case c.equals:
		return &e.choices(c.id)[place], 1, false
	}
	return &e.ladder(c.id)[place], 1, false
}

// adopt makes an atom's literal that of the encoding, or else equivalent to it.
func (e *encoder) adopt(a atom) {
	if slot, sign, _ := e.slot(a.condition); slot != nil && *slot == 0 {
		*slot = sign * a.lit
		return
	}
	own := e.compare(Int{id: a.id, scale: 1}, a.equals, a.value)
	e.clause(-a.lit, own)
	e.clause(a.lit, -own)
}

// fill makes the literals that are still missing.
func (e *encoder) fill(lits []encode.Lit) []encode.Lit {
	for i, l := range lits {
		if l == 0 {
			lits[i] = e.formula.NewVar()
		}
	}
	return lits
}

func (e *encoder) constant(value bool) encode.Lit {
	if value {
		return e.yes
	}
	return -e.yes
}

// clause adds one that holds under any condition, as a definition does.
func (e *encoder) clause(lits ...encode.Lit) { e.emit(nil, lits) }

// require adds a clause of the constraint at hand.
func (e *encoder) require(lits ...encode.Lit) { e.emit(e.unless, lits) }

func (e *encoder) emit(unless, lits []encode.Lit) {
	e.buffer = append(e.buffer[:0], unless...)
	for _, l := range lits {
		if l == e.yes {
			return
		} else if l != -e.yes {
			e.buffer = append(e.buffer, l)
		}
	}
	if e.hasRoomFor(1) {
		e.formula.Clause(e.buffer...)
	}
}

// requireWhole is require for what add states in the formula itself.
func (e *encoder) requireWhole(add func()) {
	condition := e.yes
	for _, l := range e.unless {
		condition = e.and(condition, -l)
	}
	if condition == e.yes {
		add()
	} else {
		e.formula.If(condition, add)
	}
}

// when makes what add requires hold only if the condition does.
func (e *encoder) when(condition encode.Lit, add func()) {
	switch condition {
	case -e.yes:
	case e.yes:
		add()
	default:
		e.unless = append(e.unless, -condition)
		add()
		e.unless = e.unless[:len(e.unless)-1]
	}
}

// and returns the same literal for the same inputs.
func (e *encoder) and(a, b encode.Lit) encode.Lit {
	switch {
	case a == -e.yes || b == -e.yes || a == -b:
		return -e.yes
	case a == e.yes || a == b:
		return b
	case b == e.yes:
		return a
	}
	inputs := [2]encode.Lit{min(a, b), max(a, b)}
	gate, exists := e.gates[inputs]
	if !exists {
		gate = e.formula.And(a, b)
		e.gates[inputs] = gate
	}
	return gate
}
