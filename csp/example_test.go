package csp_test

import (
	"context"
	"fmt"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// N-queens has a column for each row. The columns differ, and so do both kinds of diagonal.
func Example_queens() {
	const n = 8
	var m csp.Model
	columns := m.Ints(n, 1, n)
	var rising, falling []csp.Int
	for row, column := range columns {
		rising, falling = append(rising, column.Plus(row)), append(falling, column.Plus(-row))
	}
	m.AllDifferent(columns...)
	m.AllDifferent(rising...)
	m.AllDifferent(falling...)
	fmt.Println(m.Count(context.Background(), satsolve.Solver{}))
	// Output: 92 <nil>
}

// In a job shop, each job visits the machines in its own order, and a machine does one step at a time.
func Example_jobShop() {
	type step struct{ machine, duration int }
	jobs := [][]step{{{0, 3}, {1, 2}, {2, 2}}, {{0, 2}, {2, 1}, {1, 4}}, {{1, 4}, {2, 3}}}

	var m csp.Model
	makespan := m.Int(0, 100)
	onMachine := make([][]csp.Task, 3)
	for _, job := range jobs {
		end := m.Const(0)
		for _, s := range job {
			start := m.Int(0, 100)
			m.Linear([]csp.Int{start}, csp.Ge, end)
			end = start.Plus(s.duration)
			onMachine[s.machine] = append(onMachine[s.machine], csp.Task{Start: start, Duration: m.Const(s.duration)})
		}
		m.Linear([]csp.Int{end}, csp.Le, makespan)
	}
	for _, tasks := range onMachine {
		m.NoOverlap(tasks...)
	}
	m.Minimize(makespan)

	best, ok, err := m.Optimize(context.Background(), satsolve.Solver{}, nil)
	if ok {
		fmt.Println("makespan", best.Value(makespan), err)
	}
	// Output: makespan 11 <nil>
}

// A constraint within If holds only if its condition does, so a core names the rules that clash.
func ExampleModel_Core() {
	var m csp.Model
	x, y := m.Int(0, 9), m.Int(0, 9)
	var rules []encode.Lit
	rule := func(name string, state func()) {
		l := m.Formula.NewVar()
		m.Formula.Name(l, name)
		m.Formula.If(l, state)
		rules = append(rules, l)
	}
	rule("x + y = 18", func() { m.Linear([]csp.Int{x, y}, csp.Eq, m.Const(18)) })
	rule("x > 2", func() { m.Linear([]csp.Int{x}, csp.Gt, m.Const(2)) })
	rule("x and y differ", func() { m.AllDifferent(x, y) })

	core, err := m.Core(context.Background(), satsolve.Solver{}, rules...)
	for _, l := range core {
		fmt.Println(m.Formula.NameOf(l))
	}
	fmt.Println(err)
	// Output:
	// x + y = 18
	// x and y differ
	// <nil>
}
