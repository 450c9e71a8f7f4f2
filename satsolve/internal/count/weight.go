package count

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A weight holds a variable's two weights, times a common denominator. Every
// model has one of the two as a factor, so the search needs only integers, and
// one division at the end.
type weight struct {
	of     [2]big.Int // by a literal's lowest bit
	either big.Int
}

type scaled struct {
	ofVar       []*weight // nil where both literals weigh 1
	free        *big.Int  // the factor of the variables that occur nowhere
	denominator *big.Int
}

func (f *formula) scale(ctx context.Context, weights map[encode.Lit]*big.Rat) (*scaled, error) {
	var names []encode.Lit
	for l, w := range weights {
		if err := (&Problem{Vars: f.declared}).check(l); err != nil {
			return nil, fmt.Errorf("in the weights: %w", err)
		}
		if w != nil && f.projects(l.Var()) {
			names = append(names, l.Var())
		}
	}
	slices.Sort(names)
	weightOf := func(l encode.Lit) *big.Rat {
		if w := weights[l]; w != nil {
			return w
		}
		return big.NewRat(1, 1)
	}
	s := &scaled{ofVar: make([]*weight, len(f.names))}
	var free, denominators []*big.Int
	for _, name := range slices.Compact(names) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		a, b, w := weightOf(name), weightOf(-name), new(weight)
		common := new(big.Int).GCD(nil, nil, a.Denom(), b.Denom())
		common.Mul(common.Quo(a.Denom(), common), b.Denom())
		for i, r := range []*big.Rat{a, b} {
			w.of[i].Mul(w.of[i].Quo(common, r.Denom()), r.Num())
		}
		w.either.Add(&w.of[0], &w.of[1])
		denominators = append(denominators, common)
		if v, occurs := slices.BinarySearch(f.names, name); occurs {
			s.ofVar[v] = w
		} else {
			free = append(free, &w.either)
		}
	}
	s.free = new(big.Int).Lsh(product(free), uint(f.free-len(free)))
	s.denominator = product(denominators)
	return s, nil
}

func (e *engine) weightOfModel() *big.Int {
	var factors []*big.Int
	for _, l := range e.trail {
		if w := e.weights[l.variable()]; w != nil {
			factors = append(factors, &w.of[l&1])
		}
	}
	return product(factors)
}

// product multiplies by halves, which for many factors is far quicker than one by one.
// The result may be one of the factors.
func product(factors []*big.Int) *big.Int {
	switch n := len(factors); n {
	case 0:
		return big.NewInt(1)
	case 1:
		return factors[0]
	default:
		return new(big.Int).Mul(product(factors[:n/2]), product(factors[n/2:]))
	}
}
