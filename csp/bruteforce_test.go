package csp_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// A trial is a random model, beside a plain statement of the same thing.
type trial struct {
	*rand.Rand
	m       csp.Model
	vars    []csp.Int
	domains [][]int
	values  []int // the assignment at hand
}

// An operand is an integer of the model, and its value in the assignment at hand.
type operand struct {
	csp.Int
	value func() int
}

// newVar has few values, with holes. If slack is not 0, only a clause says so, and
// the encoding has to deal with a domain that is so much wider.
func (t *trial) newVar(slack int) {
	var values []int
	for range 2 + t.IntN(4) {
		values = append(values, t.IntN(9)-3)
	}
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	var x csp.Int
	switch lo, hi := values[0], values[len(values)-1]; {
	case slack > 0 && t.IntN(3) > 0:
		x = t.m.Int(lo-t.IntN(slack), hi+slack)
		var oneOf []encode.Lit
		for _, v := range values {
			oneOf = append(oneOf, x.Eq(v))
		}
		t.m.Formula.Clause(oneOf...)
	case t.IntN(5) == 0:
		x, values = t.m.Bool(-t.m.Formula.NewVar()), []int{0, 1}
	case t.IntN(2) == 0:
		x, values = t.m.Int(lo, lo+3), []int{lo, lo + 1, lo + 2, lo + 3}
	default:
		x = t.m.IntOf(values...)
	}
	t.vars, t.domains = append(t.vars, x), append(t.domains, values)
}

// operand is a constant, or a variable that may have been used before, often scaled and shifted.
func (t *trial) operand() operand {
	i, scale, offset := t.IntN(len(t.vars)), 1, 0
	switch t.IntN(8) {
	case 0:
		offset = t.IntN(5) - 1
		return operand{t.m.Const(offset), func() int { return offset }}
	case 1, 2:
		scale, offset = t.IntN(7)-3, t.IntN(5)-2
	}
	return operand{t.vars[i].Times(scale).Plus(offset), func() int { return scale*t.values[i] + offset }}
}

func (t *trial) operands(n int) (xs []csp.Int, values func() []int) {
	var operands []operand
	for i := range n {
		operands = append(operands, t.operand())
		xs = append(xs, operands[i].Int)
	}
	return xs, func() (numbers []int) {
		for _, o := range operands {
			numbers = append(numbers, o.value())
		}
		return numbers
	}
}

// each goes through the assignments.
func (t *trial) each(visit func()) {
	if i := len(t.values); i < len(t.domains) {
		for _, v := range t.domains[i] {
			t.values = append(t.values[:i], v)
			t.each(visit)
		}
		t.values = t.values[:i]
	} else {
		visit()
	}
}

func total(numbers []int) (sum int) {
	for _, n := range numbers {
		sum += n
	}
	return sum
}

func (t *trial) comparison() (sum []csp.Int, r csp.Relation, right csp.Int, holds func() bool) {
	sum, values := t.operands(t.IntN(8))
	other := t.operand()
	r = []csp.Relation{csp.Eq, csp.Ne, csp.Le, csp.Lt, csp.Ge, csp.Gt}[t.IntN(6)]
	return sum, r, other.Int, func() bool {
		a, b := total(values()), other.value()
		return map[csp.Relation]bool{"=": a == b, "!=": a != b, "<=": a <= b, "<": a < b, ">=": a >= b, ">": a > b}[r]
	}
}

func operation(state func(*csp.Model, csp.Int, csp.Int, csp.Int), is func(z, x, y int) bool) func(*trial) func() bool {
	return func(t *trial) func() bool {
		z, x, y := t.operand(), t.operand(), t.operand()
		state(&t.m, z.Int, x.Int, y.Int)
		return func() bool { return is(z.value(), x.value(), y.value()) }
	}
}

func schedule(t *trial, sharesResource bool) func() bool {
	n := 1 + t.IntN(3)
	starts, start := t.operands(n)
	durations, duration := t.operands(n)
	var tasks []csp.Task
	for i := range n {
		tasks = append(tasks, csp.Task{Start: starts[i], Duration: durations[i].Plus(2)})
	}
	demand, capacity := func() []int { return []int{1, 1, 1} }, func() int { return 1 }
	if sharesResource {
		var demands []csp.Int
		demands, demand = t.operands(n)
		most := t.operand()
		capacity = func() int { return most.value() + 2 }
		t.m.Cumulative(tasks, demands, most.Plus(2))
	} else {
		t.m.NoOverlap(tasks...)
	}
	return func() bool {
		load := map[int]int{math.MinInt: 0}
		for i, s := range start() {
			for time := range duration()[i] + 2 {
				load[s+time] += demand()[i]
			}
		}
		return slices.Min(duration()) >= -2 && slices.Min(demand()) >= 0 &&
			slices.Max(slices.Collect(maps.Values(load))) <= capacity()
	}
}

// Each of these states a random constraint, and returns what it means.
var constraints = map[string]func(*trial) func() bool{
	"linear": func(t *trial) func() bool {
		sum, r, right, holds := t.comparison()
		t.m.Linear(sum, r, right)
		return holds
	},
	"reified": func(t *trial) func() bool {
		sum, r, right, holds := t.comparison()
		x, v := t.operand(), t.IntN(7)-2
		t.m.Formula.Clause(t.m.Formula.Xor(t.m.Reified(sum, r, right), x.Le(v)))
		return func() bool { return holds() != (x.value() <= v) }
	},
	"literals": func(t *trial) func() bool {
		x, y, v, w := t.operand(), t.operand(), t.IntN(9)-4, t.IntN(9)-4
		t.m.Formula.Clause(t.m.Formula.Xor(x.Eq(v), y.Le(w)))
		return func() bool { return (x.value() == v) != (y.value() <= w) }
	},
	"all-different": func(t *trial) func() bool {
		xs, values := t.operands(t.IntN(5))
		t.m.AllDifferent(xs...)
		return func() bool { return len(slices.Compact(slices.Sorted(slices.Values(values())))) == len(xs) }
	},
	"table": func(t *trial) func() bool {
		xs, values := t.operands(t.IntN(4))
		rows := make([][]int, t.IntN(40))
		for i := range rows {
			for range xs {
				rows[i] = append(rows[i], t.IntN(6)-2)
			}
		}
		t.m.Table(xs, rows)
		return func() bool {
			return slices.ContainsFunc(rows, func(row []int) bool { return slices.Equal(row, values()) })
		}
	},
	"element": func(t *trial) func() bool {
		array, values := t.operands(t.IntN(5))
		if t.IntN(3) == 0 {
			array = []csp.Int{t.m.Const(2), t.m.Const(-1), t.m.Const(2)}
			values = func() []int { return []int{2, -1, 2} }
		}
		result, index := t.operand(), t.operand()
		t.m.Element(result.Int, array, index.Int)
		return func() bool { i := index.value(); return i >= 0 && i < len(array) && values()[i] == result.value() }
	},
	"max": func(t *trial) func() bool {
		xs, values := t.operands(2 + t.IntN(3))
		t.m.Max(xs[0], xs[1:]...)
		return func() bool { return values()[0] == slices.Max(values()[1:]) }
	},
	"min": func(t *trial) func() bool {
		xs, values := t.operands(2 + t.IntN(3))
		t.m.Min(xs[0], xs[1:]...)
		return func() bool { return values()[0] == slices.Min(values()[1:]) }
	},
	"abs": operation(func(m *csp.Model, z, x, _ csp.Int) { m.Abs(z, x) },
		func(z, x, _ int) bool { return z == max(x, -x) }),
	"product": operation((*csp.Model).Product, func(z, x, y int) bool { return z == x*y }),
	"div":     operation((*csp.Model).Div, func(z, x, y int) bool { return y != 0 && z == x/y }),
	"mod":     operation((*csp.Model).Mod, func(z, x, y int) bool { return y != 0 && z == x%y }),
	"pow": func(t *trial) func() bool {
		z, x, y := t.operand(), t.operand(), t.operand()
		exponent := t.m.Int(-20, 20) // since an exponent must not be wide
		t.m.Linear([]csp.Int{exponent}, csp.Eq, y.Int)
		t.m.Pow(z.Int, x.Int, exponent)
		return func() bool { return math.Trunc(math.Pow(float64(x.value()), float64(y.value()))) == float64(z.value()) }
	},
	"no-overlap": func(t *trial) func() bool { return schedule(t, false) },
	"cumulative": func(t *trial) func() bool { return schedule(t, true) },
}

// run compares the list, the count and the optimum with those of brute force.
func (t *trial) run(test *testing.T, state func(*trial) func() bool, slack int) {
	for range 2 + t.IntN(3) {
		t.newVar(slack)
	}
	var holds func() bool
	if guard := t.operand(); t.IntN(3) == 0 {
		var inner func() bool
		t.m.Formula.If(guard.Le(1), func() { inner = state(t) })
		holds = func() bool { return guard.value() > 1 || inner() }
	} else {
		holds = state(t)
	}
	objective, costs := t.operands(1 + t.IntN(3))
	want, least := map[string]bool{}, math.MaxInt
	t.each(func() {
		if holds() {
			want[fmt.Sprint(t.values)], least = true, min(least, total(costs()))
		}
	})

	ctx, solver, listed := test.Context(), satsolve.Solver{}, 0
	if slack == 0 {
		if count, err := t.m.Count(ctx, solver, t.vars...); err != nil || count.Int64() != int64(len(want)) {
			test.Fatalf("counted %v, %v, want %d", count, err, len(want))
		}
	}
	count := len(want)
	for s, err := range t.m.All(ctx, solver, t.vars...) {
		if err != nil {
			test.Fatal(err)
		}
		var values []int
		for _, x := range t.vars {
			values = append(values, s.Value(x))
		}
		if listed++; !want[fmt.Sprint(values)] {
			test.Fatalf("%v is wrong or repeated", values)
		}
		delete(want, fmt.Sprint(values))
	}
	if listed != count {
		test.Fatalf("lost %v", want)
	}

	if t.IntN(2) == 0 { // as FlatZinc has it, by a variable that names the sum
		cost := t.m.Int(math.MinInt, math.MaxInt)
		t.m.Linear(objective, csp.Eq, cost)
		objective = []csp.Int{cost}
	}
	t.m.Minimize(objective...)
	best, ok, err := t.m.Optimize(ctx, solver, nil)
	if err != nil || ok != (count > 0) || ok && best.Cost != int64(least) {
		test.Fatalf("the optimum is %d, %v, %v, want %d", best.Cost, ok, err, least)
	}
}

func TestEveryConstraintInEveryEncodingAgainstBruteForce(t *testing.T) {
	rounds := 14
	if os.Getenv("NQSAT_SLOW_TESTS") != "" {
		rounds = 50
	}
	// The slacks reach long multiplication, whole sums over joined encodings, and wide variables among narrow ones.
	const widest = min(20_000, limit>>18) // so that products fit where an int has 32 bits
	slacks := map[csp.Encoding][]int{csp.Auto: {0, 0, 0, 0, 40, 1000, widest}, csp.Log: {0, 0, 1000}}
	for name, state := range constraints {
		for _, encoding := range csp.Encodings() {
			for seed := range rounds {
				slack := 0
				if some := slacks[encoding]; some != nil {
					slack = some[seed%len(some)]
				} else if seed%10 == 9 {
					slack = map[bool]int{false: 3, true: 50}[name == "product" || name == "div" || name == "mod"]
				}
				t.Run(fmt.Sprint(name, "/", encoding, "/", seed), func(t *testing.T) {
					trial := &trial{Rand: rand.New(rand.NewPCG(uint64(seed), uint64(len(name)+len(encoding))))}
					trial.m.Encoding = encoding
					trial.run(t, state, slack)
				})
			}
		}
	}
}
