package satsolve

import (
	"fmt"
	"math"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// values tell, by variable, whether it is true.
type values []bool

func (isTrue values) set(m Model) error {
	for i, v := range m {
		if v < 1 || int(v) >= len(isTrue) || i > 0 && v <= m[i-1] {
			return fmt.Errorf("it lists %d, which is out of order or not one of the %d variables", v, len(isTrue)-1)
		}
		isTrue[v] = true
	}
	return nil
}

func (isTrue values) fails(l encode.Lit) bool { return isTrue[l.Var()] != (l > 0) }

func (isTrue values) check(c *encode.Constraint) error {
	var sum int64
	for i, l := range c.Lits {
		switch {
		case isTrue.fails(l):
		case c.Weights == nil:
			sum++
		default:
			sum += c.Weights[i]
		}
	}
	switch {
	case c.Min <= sum && sum <= c.Max || slices.ContainsFunc(c.If, isTrue.fails):
		return nil
	case c.Weights == nil:
		return fmt.Errorf("it makes %d of the literals %v true", sum, c.Lits)
	}
	return fmt.Errorf("it gives the literals %v, of weights %v, the sum %d", c.Lits, c.Weights, sum)
}

// A checker is [Model.Check] for many models of one formula. A clause with the literal
// −v holds unless v is true, so it is read only then.
type checker struct {
	formula *encode.Formula
	isTrue  values  // all false between calls
	first   []int32 // by variable, or at 0 for every model: 1 + the first constraint to read, or 0
	next    []int32 // by constraint: likewise, the one after it
}

func newChecker(f *encode.Formula) *checker {
	k := &checker{f, make(values, f.Vars()+1), make([]int32, f.Vars()+1), make([]int32, f.Len())}
	for i := range k.next {
		c, v := f.At(i), encode.Lit(0)
		if c.Weights == nil && c.Min == 1 && c.Max == math.MaxInt64 && len(c.Lits) > 0 {
			v = max(0, -slices.Min(c.Lits))
		}
		k.next[i], k.first[v] = k.first[v], int32(i+1)
	}
	return k
}

// check leaves the checker unusable if the model is not even a list of variables.
func (k *checker) check(m Model) error {
	if err := k.isTrue.set(m); err != nil {
		return err
	}
	err := k.read(0)
	for i := 0; i < len(m) && err == nil; i++ {
		err = k.read(m[i])
	}
	for _, v := range m {
		k.isTrue[v] = false
	}
	return err
}

func (k *checker) read(v encode.Lit) error {
	for i := k.first[v]; i != 0; i = k.next[i-1] {
		c := k.formula.At(int(i - 1))
		if err := k.isTrue.check(&c); err != nil {
			return err
		}
	}
	return nil
}
