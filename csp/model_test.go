package csp_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
)

const limit = math.MaxInt >> 3

func named(m *csp.Model, lo, hi int) csp.Int {
	x := m.Int(lo, hi)
	m.Name(x, "x")
	return x
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for _, test := range []struct {
		want     string
		tooLarge bool
		state    func(*csp.Model)
	}{
		{"x has no upper bound", false, func(m *csp.Model) { named(m, 0, math.MaxInt) }},
		{"x has no lower bound", false, func(m *csp.Model) { named(m, math.MinInt, 0) }},
		{"the domain of x is too large", true, func(m *csp.Model) { named(m, 0, limit+1) }},
		{"the domain of integer number 1 is", true, func(m *csp.Model) { m.IntOf(0, math.MinInt) }},
		{"an integer from", true, func(m *csp.Model) { m.Int(limit+1, limit+2) }},
		{"a multiple of x", true, func(m *csp.Model) { m.AllDifferent(named(m, 0, limit).Times(2)) }},
		{"a constant with x", true, func(m *csp.Model) { m.AllDifferent(named(m, 0, 1).Times(limit).Times(limit)) }},
		{"a constant", true, func(m *csp.Model) { m.AllDifferent(m.Const(math.MaxInt).Plus(math.MinInt)) }},
		{"the value", true, func(m *csp.Model) { named(m, 0, 1).Le(math.MaxInt) }},
		{"a sum with", true, func(m *csp.Model) { m.Linear(m.Ints(20, 0, limit), csp.Ge, m.Const(5)) }},
		{"a product with", true, func(m *csp.Model) { m.Product(m.Int(0, 9), m.Int(0, limit), m.Int(0, limit)) }},
		{"an exponent, x,", true, func(m *csp.Model) { m.Pow(m.Int(0, 9), m.Int(0, 9), named(m, 0, 5000)) }},
		{"x, with 2000001 values", true, func(m *csp.Model) { m.Encoding = csp.Order; named(m, 0, 2_000_000) }},
		{"for the direct encoding", true, func(m *csp.Model) {
			m.Encoding = csp.Direct
			m.Linear(m.Ints(3, 0, 50_000), csp.Eq, m.Const(70_000))
		}},
		{"for the order encoding", true, func(m *csp.Model) {
			m.Encoding = csp.Order
			for range 100 {
				m.Linear(m.Ints(3, 0, 1000), csp.Le, m.Const(1500))
			}
		}},
		{"for the auto encoding", true, func(m *csp.Model) { m.AllDifferent(m.Ints(5000, 0, 1_000_000)...) }},
		{"unknown encoding", false, func(m *csp.Model) { m.Encoding = "unary" }},
		{"unknown relation", false, func(m *csp.Model) { m.Linear(nil, "<>", m.Const(0)) }},
		{"not one of the model's", false, func(m *csp.Model) { m.AllDifferent(new(csp.Model).Int(0, 1)) }},
		{"not one of the model's", false, func(m *csp.Model) { m.Minimize(csp.Int{}) }},
		{"literal 7", false, func(m *csp.Model) { m.Bool(7) }},
		{"row 2 of a table", false, func(m *csp.Model) { m.Table(m.Ints(1, 0, 1), [][]int{{0}, {0, 1}}) }},
		{"1 tasks have 0 demands", false, func(m *csp.Model) { m.Cumulative(make([]csp.Task, 1), nil, m.Const(1)) }},
		{"no greatest", false, func(m *csp.Model) { m.Max(m.Const(1)) }},
	} {
		var m csp.Model
		test.state(&m)
		_, ok, err := m.Solve(t.Context(), satsolve.Solver{})
		if ok || !strings.Contains(fmt.Sprint(err), test.want) || errors.Is(err, board.ErrTooLarge) != test.tooLarge {
			t.Errorf("got %v, %v, want %q", ok, err, test.want)
		}
	}
}

func TestValuesNearTheLimitAreExact(t *testing.T) {
	var m csp.Model
	x, half, rest := m.Int(math.MinInt, math.MaxInt), m.Int(math.MinInt, math.MaxInt), m.Int(math.MinInt, math.MaxInt)
	m.Linear([]csp.Int{x}, csp.Le, m.Const(limit/4))
	m.Linear([]csp.Int{x}, csp.Ge, m.Const(-limit/4))
	m.Div(half, x, m.Const(2))
	m.Mod(rest, x, m.Const(2))
	m.Minimize(x)
	s, ok, err := m.Optimize(t.Context(), satsolve.Solver{}, nil)
	if err != nil || !ok || s.Value(x) != -limit/4 || s.Value(half) != -limit/4/2 || s.Value(rest) != -1 {
		t.Errorf("got %+v, %v, %v", s, ok, err)
	}
}

// Narrowing alone would take a step for each value.
func TestACycleOverAHugeDomainIsRefuted(t *testing.T) {
	var m csp.Model
	xs := m.Ints(2, 0, limit/4)
	m.Linear(xs[:1], csp.Lt, xs[1])
	m.Linear(xs[1:], csp.Lt, xs[0])
	if _, ok, err := m.Solve(t.Context(), satsolve.Solver{}); ok || err != nil {
		t.Errorf("got %v, %v", ok, err)
	}
}

func TestALongSumStaysSmall(t *testing.T) {
	for _, encoding := range csp.Encodings() {
		m := csp.Model{Encoding: encoding}
		m.Linear(m.Ints(40, 0, 3), csp.Eq, m.Const(60))
		f, _, err := m.Encode(t.Context())
		if err != nil || f.Len() > 30_000 {
			t.Errorf("%s: too many constraints, or %v", encoding, err)
		}
	}
}

// ruler has the marks of a Golomb ruler. With 5 marks the shortest has length 11.
func ruler(marks, length int) *csp.Model {
	m := new(csp.Model)
	xs := m.Ints(marks, 0, length)
	var distances []csp.Int
	for j, x := range xs {
		m.Name(x, fmt.Sprint("mark", j))
		for _, earlier := range xs[:j] {
			d := m.Int(1, math.MaxInt)
			m.Linear([]csp.Int{earlier, d}, csp.Eq, x)
			distances = append(distances, d)
		}
	}
	m.AllDifferent(distances...)
	m.Minimize(xs[marks-1])
	return m
}

func TestOptimizeWithEverySortOfSolver(t *testing.T) {
	for name, length := range map[string]int{"cdcl": 1_000_000, "gophersat": 25, "cadical": 25} {
		t.Run(name, func(t *testing.T) {
			solver := satsolve.Solver{Builtin: satsolve.Builtin(name)}
			if name == "cadical" {
				solver = satsolve.Solver{Command: []string{testkit.Program(t, name)}}
			}
			cost, bound := int64(math.MaxInt64), int64(math.MinInt64)
			solver.Bounded = func(higher int64) { bound = higher }
			best, ok, err := ruler(5, length).Optimize(t.Context(), solver, func(s csp.Solution) {
				if s.Cost >= cost {
					t.Errorf("the cost went from %d to %d", cost, s.Cost)
				}
				cost = s.Cost
			})
			if err != nil || !ok || best.Cost != 11 || cost != 11 || bound != 11 {
				t.Errorf("got %d, %v, %v, after the cost %d and the bound %d", best.Cost, ok, err, cost, bound)
			}
		})
	}
}

func TestAStopKeepsTheBestAndIsNeverAVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m := ruler(7, 60)
	best, ok, err := m.Optimize(ctx, satsolve.Solver{}, func(csp.Solution) { cancel() })
	if !ok || best.Cost < 25 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d, %v, %v", best.Cost, ok, err)
	}
	if _, ok, err := m.Solve(ctx, satsolve.Solver{}); ok || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", ok, err)
	}
	_, _, err = m.Optimize(t.Context(), satsolve.Solver{MaxConflicts: 5}, nil)
	if !errors.Is(err, satsolve.ErrConflictLimit) {
		t.Errorf("got %v", err)
	}
}

func TestSoftClausesCountInTheCost(t *testing.T) {
	var m csp.Model
	x := m.Int(-5, 5)
	m.Minimize(x)
	m.Formula.Soft(10, -x.Le(0))
	s, ok, err := m.Optimize(t.Context(), satsolve.Solver{}, nil)
	if !ok || err != nil || s.Cost != 1 || s.Holds(x.Le(0)) {
		t.Errorf("got %+v, %v, %v", s, ok, err)
	}
}

func TestAnExportKeepsTheCountAndTheOptimum(t *testing.T) {
	for _, encoding := range csp.Encodings() {
		m := ruler(4, 6)
		m.Encoding = encoding
		var texts [2]bytes.Buffer
		for i := range texts {
			f, _, err := m.Encode(t.Context())
			if err == nil {
				err = f.Write(&texts[i], encode.WriteOptions{Format: encode.OPB, Annotate: true})
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if texts[0].String() != texts[1].String() || !strings.Contains(texts[0].String(), "mark2") {
			t.Errorf("%s: the files differ, or lack the names", encoding)
		}
		file, err := encode.Read(&texts[0], "")
		if err != nil {
			t.Fatal(err)
		}
		count, err := satsolve.Solver{}.CountModels(t.Context(), file.Formula, file.Projection)
		best, _, _ := satsolve.Solver{}.Optimize(t.Context(), file.Formula)
		if err != nil || count.Int64() != 2 || best.Cost != 6 { // 0 1 4 6, and its mirror image
			t.Errorf("%s: %v models, %v, of cost %d", encoding, count, err, best.Cost)
		}
	}
}

func TestAWrongModelIsCaughtOnTheIntegers(t *testing.T) {
	var m csp.Model
	m.AllDifferent(m.Ints(2, 1, 3)...)
	_, decode, err := m.Encode(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := decode(nil); !errors.Is(err, satsolve.ErrWrongAnswer) || !strings.Contains(err.Error(), "[3 3]") {
		t.Errorf("got %v", err)
	}
}

func TestASquareOfAWideBase(t *testing.T) {
	var m csp.Model
	x, square := m.Int(-3050, 3050), m.Int(0, 9_000_000)
	m.Pow(square, x, m.Const(2))
	m.Minimize(x)
	if s, _, err := m.Optimize(t.Context(), satsolve.Solver{}, nil); err != nil || s.Value(x) != -3000 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestSolveUnderAssumptionsLeavesTheModelAsItWas(t *testing.T) {
	var m csp.Model
	x, y := m.Int(0, 9), m.Int(0, 9)
	m.Linear([]csp.Int{x, y}, csp.Eq, m.Const(9))
	for v := range 11 {
		s, ok, err := m.Solve(t.Context(), satsolve.Solver{}, x.Eq(v))
		if err != nil || ok != (v < 10) || ok && s.Value(y) != 9-v {
			t.Errorf("x = %d: got %+v, %v, %v", v, s, ok, err)
		}
	}
	foreign := encode.Lit(m.Formula.Vars() + 1) // which the encoding has
	if _, _, err := m.Solve(t.Context(), satsolve.Solver{}, foreign); err == nil {
		t.Error("a literal that is not the model's was assumed")
	}
}
