package engine_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/native/symmetry"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/satsolve"
)

func problemOf(tb rapid.TB, spec catalog.Spec, file string) kind.Problem {
	tb.Helper()
	p, err := spec.Alone()
	if file != "" {
		p, err = spec.Read(strings.NewReader(file), nil)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// fourRegions has the solutions of four queens.
const fourRegions = "AABB/AABB/CCDD/CCDD"

// samples has small problems of every kind, with and without solutions.
func samples(tb rapid.TB) map[string]kind.Problem {
	corner := []board.Cell{{}}
	all := map[string]kind.Problem{
		"queens":               problemOf(tb, catalog.Spec{N: 4}, ""),
		"queens, impossible":   problemOf(tb, catalog.Spec{N: 4, Queens: corner}, ""),
		"queens, blocked":      problemOf(tb, catalog.Spec{N: 4, Blocked: []board.Cell{{Col: 1}}}, ""),
		"regions":              problemOf(tb, catalog.Spec{Puzzle: "regions"}, fourRegions),
		"regions, impossible":  problemOf(tb, catalog.Spec{Puzzle: "regions", Queens: corner}, fourRegions),
		"domination":           problemOf(tb, catalog.Spec{Puzzle: "domination", N: 4}, ""),
		"peaceable":            problemOf(tb, catalog.Spec{Puzzle: "peaceable", N: 3}, ""),
		"cnf":                  problemOf(tb, catalog.Spec{}, "p cnf 4 2\n1 2 0\n-1 3 0\n"),
		"cnf, impossible":      problemOf(tb, catalog.Spec{}, "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n"),
		"cnf, projected":       problemOf(tb, catalog.Spec{}, "p cnf 4 2\nc p show 1 3 0\n1 2 0\n-1 3 0\n"),
		"cnf, with assumption": problemOf(tb, catalog.Spec{Assume: []string{"1", "-3"}}, "p cnf 4 2\n1 2 0\n-1 3 0\n"),
		"wcnf":                 problemOf(tb, catalog.Spec{}, "h 1 2 3 0\n2 -1 0\n2 -2 0\n3 -3 4 0\n1 -4 -3 0\n2 -3 0\n"),
		"wcnf, impossible":     problemOf(tb, catalog.Spec{}, "h 1 0\nh -1 0\n2 2 0\n"),
		"opb":                  problemOf(tb, catalog.Spec{}, "max: +2 a +3 b +3 c +1 d ;\n+2 a +3 b +3 c +2 d <= 5 ;\n"),
	}
	for size := range 4 {
		all[fmt.Sprint("domination of ", size)] = problemOf(tb, catalog.Spec{Puzzle: "domination", N: 4, Size: &size}, "")
		all[fmt.Sprint("peaceable of ", size)] = problemOf(tb, catalog.Spec{Puzzle: "peaceable", N: 3, Size: &size}, "")
	}
	return all
}

// bruteForce puts every assignment of the variables to the verifier.
func bruteForce(tb rapid.TB, p kind.Problem) (solutions []kind.Answer) {
	t, verify := p.Traits(), p.Verifier()
	m, err := p.Model(context.Background(), kind.ModelOptions{})
	if err != nil {
		tb.Fatal(err)
	}
	vars := t.CellVars()
	if t.File != nil {
		vars = m.Formula.Vars()
	}
	var model []encode.Lit
	for set := range 1 << vars {
		if t.Form == notation.TwoArmies && set&(set>>(vars/2)) != 0 {
			continue
		}
		model = model[:0]
		for v := range vars {
			if set>>v&1 == 1 {
				model = append(model, encode.Lit(v+1))
			}
		}
		if a := m.Read(model); verify(a) == nil {
			solutions = append(solutions, a)
		}
	}
	return solutions
}

func keysOf(t kind.Traits, answers []kind.Answer, unique bool) map[kind.Key]bool {
	var symmetries symmetry.Group
	if unique {
		symmetries = t.Symmetries()
	}
	keys := map[kind.Key]bool{}
	for _, a := range answers {
		keys[t.Key(a, symmetries)] = true
	}
	return keys
}

// best returns the optimal solutions, and their cost.
func best(o *kind.Objective, solutions []kind.Answer) (optimal []kind.Answer, cost int64) {
	for _, s := range solutions {
		if optimal == nil || o.IsBetter(o.Cost(s), cost) {
			optimal, cost = nil, o.Cost(s)
		}
		if o.Cost(s) == cost {
			optimal = append(optimal, s)
		}
	}
	return optimal, cost
}

// waysToSolve has each complete engine, and SAT with each built-in solver.
func waysToSolve(t kind.Traits) []kind.Options {
	ways := []kind.Options{{}, {NoCheck: true}}
	for _, builtin := range kind.Builtins() {
		ways = append(ways, kind.Options{Solver: kind.SATSolver{Builtin: builtin}})
	}
	for _, e := range t.Engines {
		if e.Can().Lists {
			ways = append(ways, kind.Options{Engine: e})
		}
	}
	return ways
}

func TestEveryGoalOnEveryKind(t *testing.T) {
	for name, p := range samples(t) {
		traits, solutions := p.Traits(), bruteForce(t, p)
		for _, o := range waysToSolve(traits) {
			t.Run(fmt.Sprint(name, "/", o.Engine, o.Solver.Builtin), func(t *testing.T) {
				checkOneAnswer(t, p, o, solutions)
				if o.Certify = true; o.Engine == "" || o.Engine.Can().Proves {
					checkOneAnswer(t, p, o, solutions)
				}
				if o.Certify = false; o.Engine == kind.Native && traits.Form == notation.TwoArmies {
					return // it cannot list
				}
				checkAll(t, p, o, solutions)
				if o.Optimal = true; traits.Objective != nil {
					checkAll(t, p, o, solutions)
				}
				if o.Unique = true; traits.Refuse(kind.OptUnique) == nil {
					checkAll(t, p, o, solutions)
				}
			})
		}
	}
}

func checkOneAnswer(t *testing.T, p kind.Problem, o kind.Options, solutions []kind.Answer) {
	traits := p.Traits()
	r, err := engine.Solve(t.Context(), engine.Request{Problem: p, Options: o})
	if err != nil || r.Status != engine.StatusOf(len(solutions) > 0) || (r.Answer != nil) != (len(solutions) > 0) {
		t.Fatalf("%+v: got %+v, %v, with %d solutions", o, r, err, len(solutions))
	}
	if hasClaim := r.Answer == nil || r.Optimal; o.Certify && hasClaim && !slices.Contains(r.CheckedBy, engine.ProofChecker) {
		t.Errorf("it is not certified: %+v", r)
	} else if o.NoCheck && !o.Certify && hasClaim && r.Sequence == "" && len(r.Unchecked) != 1 {
		t.Errorf("it is not called unchecked: %+v", r)
	}
	if r.Answer == nil {
		return
	}
	if traits.Objective != nil {
		var cost int64
		if solutions, cost = best(traits.Objective, solutions); !r.Optimal || r.Cost.Int64() != cost {
			t.Errorf("got %+v, want the cost %d", r, cost)
		}
	}
	if !keysOf(traits, solutions, false)[traits.Key(*r.Answer, nil)] {
		t.Errorf("%+v is no solution", r.Answer)
	}
}

func checkAll(t *testing.T, p kind.Problem, o kind.Options, solutions []kind.Answer) {
	traits := p.Traits()
	if objective := traits.Objective; objective != nil && (o.Optimal || objective.IsSize) {
		solutions, _ = best(objective, solutions)
	}
	want := keysOf(traits, solutions, o.Unique)
	var listed []kind.Answer
	request := engine.Request{Problem: p, Options: o, List: func(a kind.Answer) error {
		listed = append(listed, a)
		return nil
	}}
	for _, request.Goal = range []kind.Goal{kind.Count, kind.All} {
		r, err := engine.Solve(t.Context(), request)
		if err != nil || r.Count.Int64() != int64(len(want)) || r.Status != engine.StatusOf(len(want) > 0) {
			t.Fatalf("%+v: got %+v, %v; want %d", request.Options, r, err, len(want))
		}
	}
	if len(listed) != len(want) || !maps.Equal(keysOf(traits, listed, o.Unique), want) {
		t.Errorf("%+v: listed %v", o, listed)
	}
	if listed, request.Limit = nil, 1; len(want) > 0 {
		if r, err := engine.Solve(t.Context(), request); err != nil || !r.Partial || len(listed) != 1 {
			t.Errorf("%+v: got %+v, %v", request.Options, r, err)
		}
	}
}

// The count is taken from the file alone, by its projection header, as another counter would.
func TestEveryExportKeepsTheCount(t *testing.T) {
	problems, solutions := samples(t), map[string][]kind.Answer{}
	problems["at most 3 of 8"] = problemOf(t, catalog.Spec{}, "+1 x1 +1 x2 +1 x3 +1 x4 +1 x5 +1 x6 +1 x7 +1 x8 <= 3 ;\n")
	delete(problems, "domination") // whose 60,000 boards take too long
	for name, p := range problems {
		solutions[name] = bruteForce(t, p)
	}
	encodingOf := func(t *rapid.T, list []encode.Encoding) encode.Encoding {
		return rapid.SampledFrom(append(list, "")).Draw(t, "encoding")
	}
	for _, name := range slices.Sorted(maps.Keys(problems)) {
		p := problems[name]
		traits := p.Traits()
		rapid.Check(t, func(t *rapid.T) {
			o := encode.WriteOptions{Format: rapid.SampledFrom([]encode.Format{encode.DIMACS, encode.OPB, encode.KNF, encode.WCNF}).Draw(t, "format")}
			if traits.Objective != nil && o.Format != encode.OPB {
				o.Format = encode.WCNF
			}
			if o.OneToOne = rapid.Bool().Draw(t, "one-to-one"); o.Format == encode.DIMACS || o.Format == encode.WCNF {
				o.Encoding, o.CardEncoding = encodingOf(t, encode.Encodings()), encodingOf(t, encode.CardEncodings())
				o.PBEncoding = encodingOf(t, encode.PBEncodings())
			}
			unique := traits.Refuse(kind.OptUnique) == nil && rapid.Bool().Draw(t, "unique")
			m, err := p.Model(t.Context(), kind.ModelOptions{Exported: true, Unique: unique, OneToOne: o.OneToOne})
			var text bytes.Buffer
			if err := cmp.Or(err, m.Formula.Write(&text, o)); err != nil {
				t.Fatal(err)
			}
			foreign := strings.ReplaceAll(text.String(), " nqsat ", " other ")
			file, err := encode.Read(strings.NewReader(foreign), o.Format)
			if err != nil {
				t.Fatal(err)
			}
			count, err := satsolve.Solver{}.CountModels(t.Context(), file.Formula, file.Projection)
			if want := len(keysOf(traits, solutions[name], unique)); err != nil || count.Int64() != int64(want) {
				t.Fatalf("%s: got %v, %v; want %d", name, count, err, want)
			}
		})
	}
}

func TestEveryEngineThatARefusalNamesTakesTheRequest(t *testing.T) {
	named := 0
	for _, p := range samples(t) {
		for flags := range 1 << 5 {
			r := engine.Request{Problem: p, Options: kind.Options{Certify: flags&1 != 0, Goal: []kind.Goal{kind.First, kind.Count}[flags>>1&1]}}
			r.Trace, r.Solver.Command = []*kind.Trace{nil, {}}[flags>>2&1], [][]string{nil, {"cadical"}}[flags>>3&1]
			r.Checkpoint = []string{"", "saved"}[flags>>4&1]
			for _, r.Engine = range kind.Engines() {
				_, refusal := r.Validated()
				_, others, ok := strings.Cut(fmt.Sprint(refusal), ": use engine ")
				if !ok {
					continue
				}
				for other := range strings.SplitSeq(others, " or ") {
					next := r
					next.Engine = kind.Engine(other)
					if _, err := next.Validated(); err != nil {
						t.Errorf("%q leads to %q", refusal, err)
					}
					named++
				}
			}
		}
	}
	if named == 0 {
		t.Error("no refusal names an engine")
	}
}
