package count

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

// A variable numbers, from 0, only those of the problem's variables that occur in
// a constraint, so the others cost nothing. Its number in the problem is its name.
type variable int32

// A lit is twice its variable, plus 1 if it is negated.
type lit int32

func positive(v variable) lit    { return lit(v << 1) }
func (l lit) variable() variable { return variable(l >> 1) }
func (l lit) not() lit           { return l ^ 1 }

// A formula is a problem in the form that the search reads.
// Its constraints are numbered: the clauses first, and then the sums.
type formula struct {
	declared   int
	projection []encode.Lit // ascending; nil means all
	names      []encode.Lit // by variable, ascending
	projected  []bool       // by variable
	weights    []*weight    // nil, or by variable
	free       int          // how many projected variables occur nowhere

	lits  []lit
	start []int32 // clause i has lits[start[i]:start[i+1]], in ascending order
	sums  []sum

	witnesses []witness // what elimination has removed
}

func (f *formula) litsOf(constraint int32) []lit {
	if constraint >= f.clauses() {
		return f.sums[constraint-f.clauses()].lits
	}
	return f.lits[f.start[constraint]:f.start[constraint+1]]
}

func (f *formula) clauses() int32     { return int32(len(f.start) - 1) }
func (f *formula) constraints() int32 { return f.clauses() + int32(len(f.sums)) }

// compile starts a call of the search.
func (s *Search) compile(ctx context.Context, p *Problem) (*formula, error) {
	s.Conflicts = 0
	switch {
	case p.err != nil:
		return nil, p.err
	case p.Vars < 0:
		return nil, fmt.Errorf("a formula cannot have %d variables", p.Vars)
	case p.Vars > maxVars:
		return nil, fmt.Errorf("the formula is %w to count: the limit is %d variables", board.ErrTooLarge, maxVars)
	}
	f := &formula{declared: p.Vars, start: []int32{0}}
	translate, err := f.number(p)
	if err != nil {
		return nil, err
	}
	if err := f.project(p); err != nil {
		return nil, err
	}
	var clause []lit
	for _, l := range p.clauses {
		if l != 0 {
			clause = append(clause, translate(l))
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.addClause(clause...)
		clause = clause[:0]
	}
	for _, stated := range p.sums {
		if err := cmp.Or(ctx.Err(), f.addSum(stated, translate, s.tuned().pairwiseUpTo)); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// number finds the variables that occur, and returns the map from the problem's literals.
func (f *formula) number(p *Problem) (func(encode.Lit) lit, error) {
	lists := [][]encode.Lit{p.clauses}
	for _, s := range p.sums {
		lists = append(lists, s.lits)
	}
	occurs := make([]uint64, p.Vars/64+1)
	for _, list := range lists {
		for _, l := range list {
			if l == 0 {
				continue
			}
			if err := p.check(l); err != nil {
				return nil, err
			}
			occurs[l.Var()/64] |= 1 << (l.Var() % 64)
		}
	}
	before := make([]variable, len(occurs))
	for i, word := range occurs {
		before[i] = variable(len(f.names))
		for ; word != 0; word &= word - 1 {
			f.names = append(f.names, encode.Lit(64*i+bits.TrailingZeros64(word)))
		}
	}
	return func(l encode.Lit) lit {
		word, bit := l.Var()/64, l.Var()%64
		v := before[word] + variable(bits.OnesCount64(occurs[word]&(1<<bit-1)))
		if l < 0 {
			return positive(v).not()
		}
		return positive(v)
	}, nil
}

func (f *formula) project(p *Problem) error {
	f.free = p.Vars
	if p.Projection != nil {
		f.projection = make([]encode.Lit, len(p.Projection))
		for i, l := range p.Projection {
			if err := p.check(l); err != nil {
				return fmt.Errorf("in the projection: %w", err)
			}
			f.projection[i] = l.Var()
		}
		slices.Sort(f.projection)
		f.projection = slices.Compact(f.projection)
		f.free = len(f.projection)
	}
	f.projected = make([]bool, len(f.names))
	for v, name := range f.names {
		if f.projects(name) {
			f.projected[v] = true
			f.free--
		}
	}
	return nil
}

func (f *formula) projects(name encode.Lit) bool {
	_, listed := slices.BinarySearch(f.projection, name)
	return listed || f.projection == nil
}

// firstFree returns up to n of the projected variables that occur nowhere.
func (f *formula) firstFree(n int) []encode.Lit {
	var free []encode.Lit
	for i := 0; len(free) < min(n, f.free); i++ {
		name := encode.Lit(i + 1)
		if f.projection != nil {
			name = f.projection[i]
		}
		if _, occurs := slices.BinarySearch(f.names, name); !occurs {
			free = append(free, name)
		}
	}
	return free
}

// addClause drops repeated literals, and the whole clause if it always holds.
func (f *formula) addClause(lits ...lit) {
	slices.Sort(lits)
	if lits = slices.Compact(lits); !repeatsVariable(lits) {
		f.lits = append(f.lits, lits...)
		f.start = append(f.start, int32(len(f.lits)))
	}
}

func repeatsVariable(sorted []lit) bool {
	for i := 1; i < len(sorted); i++ {
		if sorted[i].variable() == sorted[i-1].variable() {
			return true
		}
	}
	return false
}
