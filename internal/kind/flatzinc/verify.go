package flatzinc

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/internal/kind"
)

// verify reads the file's own constraints, by their meaning in the MiniZinc Handbook. A
// function that is not defined at its arguments, such as 1 div 0, makes its constraint false.
func (p *program) verify(a kind.Answer) error {
	if len(a.Values) != len(p.variables) {
		return errors.New("the answer does not give each variable a value")
	}
	for i, v := range p.variables {
		if !v.domain.has(a.Values[i]) {
			return fmt.Errorf("%s is %d, which is not in its domain", cmp.Or(v.name, "a constant"), a.Values[i])
		}
	}
	for _, c := range p.calls {
		must := c.link == unlinked || a.Values[c.truth] == 1
		if (must || c.link == reified) && c.holds(values{a.Values, c.args}) != must {
			return fmt.Errorf("the answer breaks %s on line %d", c.name, c.line)
		}
	}
	return nil
}

// values are the arguments of a call, in an answer.
type values struct {
	answer []int
	args   []argument
}

func (v values) one(arg int) int { return v.answer[v.args[arg].vars[0]] }

// all returns the values of some arguments, end to end.
func (v values) all(args ...int) (numbers []int) {
	for _, arg := range args {
		for _, i := range v.args[arg].vars {
			numbers = append(numbers, v.answer[i])
		}
	}
	return numbers
}

// every is all for every argument.
func (v values) every() []int { return v.all([]int{0, 1}[:len(v.args)]...) }

// exact returns a number on which arithmetic cannot overflow.
func exact(n int) *big.Int { return big.NewInt(int64(n)) }

func (v values) isResult(of func(z, x, y *big.Int) *big.Int) bool {
	return of(new(big.Int), exact(v.one(0)), exact(v.one(1))).Cmp(exact(v.one(2))) == 0
}

// ordersOf has the results of a comparison with which each relation holds.
var ordersOf = map[csp.Relation][]int{
	csp.Eq: {0}, csp.Ne: {-1, 1}, csp.Le: {-1, 0}, csp.Lt: {-1}, csp.Ge: {0, 1}, csp.Gt: {1},
}

func compares(r csp.Relation) func(values) bool {
	return func(v values) bool { return slices.Contains(ordersOf[r], cmp.Compare(v.one(0), v.one(1))) }
}

func sumCompares(r csp.Relation) func(values) bool {
	return func(v values) bool {
		var sum, weight, term big.Int
		for k, i := range v.args[1].vars {
			weight.SetInt64(int64(v.answer[v.args[0].vars[k]]))
			sum.Add(&sum, term.Mul(&weight, term.SetInt64(int64(v.answer[i]))))
		}
		return slices.Contains(ordersOf[r], sum.Cmp(exact(v.one(2))))
	}
}

func isSum(v values) bool       { return v.isResult((*big.Int).Add) }
func isProduct(v values) bool   { return v.isResult((*big.Int).Mul) }
func isQuotient(v values) bool  { return v.one(1) != 0 && v.isResult((*big.Int).Quo) }
func isRemainder(v values) bool { return v.one(1) != 0 && v.isResult((*big.Int).Rem) }
func isAbs(v values) bool       { return v.one(1) >= 0 && v.one(1) == max(v.one(0), -v.one(0)) }
func isGreater(v values) bool   { return v.one(2) == max(v.one(0), v.one(1)) }
func isLesser(v values) bool    { return v.one(2) == min(v.one(0), v.one(1)) }
func isGreatest(v values) bool  { return v.one(0) == slices.Max(v.all(1)) }
func isLeast(v values) bool     { return v.one(0) == slices.Min(v.all(1)) }
func isMember(v values) bool    { return v.args[1].set.has(v.one(0)) }
func anyIsTrue(v values) bool   { return slices.Contains(v.every(), 1) }
func allAreTrue(v values) bool  { return !slices.Contains(v.every(), 0) }
func isClause(v values) bool    { return slices.Contains(v.all(0), 1) || slices.Contains(v.all(1), 0) }

// isPower takes a negative exponent y for 1 div pow(x, −y).
func isPower(v values) bool {
	switch base, exponent, result := v.one(0), v.one(1), v.one(2); {
	case exponent == 0, base == 1, base == -1 && exponent%2 == 0:
		return result == 1
	case base == -1:
		return result == -1
	case base == 0:
		return exponent > 0 && result == 0
	case exponent < 0:
		return result == 0
	}
	return v.one(1) < 64 && v.isResult(func(z, x, y *big.Int) *big.Int { return z.Exp(x, y, nil) })
}

func isOdd(v values) bool {
	parity := 0
	for _, bit := range v.all(0) {
		parity ^= bit
	}
	return parity == 1
}

func isElement(v values) bool {
	array, index := v.args[1].vars, v.one(0)
	return 1 <= index && index <= len(array) && v.answer[array[index-1]] == v.one(2)
}

func areDifferent(v values) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(v.all(0))))) == len(v.args[0].vars)
}

func isRow(v values) bool {
	tuple := v.all(0)
	for row := range slices.Chunk(v.args[1].vars, len(tuple)) {
		if slices.EqualFunc(row, tuple, func(i, value int) bool { return v.answer[i] == value }) {
			return true
		}
	}
	return false
}

func areDisjoint(v values) bool {
	return staysWithin(v.all(0), v.all(1), slices.Repeat([]int{1}, len(v.args[0].vars)), 1)
}

func fitCapacity(v values) bool { return staysWithin(v.all(0), v.all(1), v.all(2), v.one(3)) }

// staysWithin goes through the starts and ends of tasks in the order of time, ends first.
func staysWithin(starts, durations, demands []int, capacity int) bool {
	var events [][2]int
	for i, start := range starts {
		if durations[i] < 0 || demands[i] < 0 || start+durations[i] < start {
			return false
		} else if durations[i] > 0 {
			events = append(events, [2]int{start, demands[i]}, [2]int{start + durations[i], -demands[i]})
		}
	}
	slices.SortFunc(events, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	for i := 0; i < len(events) && capacity >= 0; i++ {
		capacity -= events[i][1]
	}
	return capacity >= 0
}
