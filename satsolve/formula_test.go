package satsolve_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/internal/testkit/formulas"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

func TestModelsOfRandomFormulas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, models := formulas.Draw(t)
		kept := encode.Lit(rapid.IntRange(1, f.Vars()).Draw(t, "projected variables"))
		var project []encode.Lit
		for v := range kept {
			project = append(project, v+1)
		}
		projected := func(models [][]encode.Lit) (short [][]encode.Lit) {
			for _, m := range models {
				short = append(short, slices.DeleteFunc(slices.Clone(m), func(v encode.Lit) bool { return v > kept }))
			}
			slices.SortFunc(short, slices.Compare)
			return short
		}
		want := slices.CompactFunc(projected(models), slices.Equal)
		for _, encoding := range everyEncoding() {
			s := satsolve.Solver{Encoding: encoding, Builtin: rapid.SampledFrom(builtins).Draw(t, "solver")}
			var got [][]encode.Lit
			for m, err := range s.Projected(context.Background(), f, project) {
				if err != nil {
					t.Fatalf("%s: %v", encoding, err)
				}
				got = append(got, m)
			}
			if got = projected(got); !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("%s: got %v, want %v", encoding, got, want)
			}
			if _, ok, err := s.Solve(context.Background(), f); err != nil || ok != (len(want) > 0) {
				t.Fatalf("%s: Solve gives %v, %v", encoding, ok, err)
			}
		}
	})
}

func TestTheEmptyFormulaHasOneModel(t *testing.T) {
	models := 0
	for m, err := range (satsolve.Solver{}).Models(t.Context(), new(encode.Formula)) {
		if models++; err != nil || len(m) > 0 {
			t.Fatal(m, err)
		}
	}
	if models != 1 {
		t.Errorf("%d models", models)
	}
}

func TestProjectingOnNothingGivesOneModel(t *testing.T) {
	var f encode.Formula
	f.Clause(f.NewVar(), f.NewVar())
	models := 0
	for _, err := range (satsolve.Solver{}).Projected(t.Context(), &f, nil) {
		if models++; err != nil {
			t.Fatal(err)
		}
	}
	if models != 1 {
		t.Errorf("%d models", models)
	}
}

func TestAddingToAFormulaLeavesItsEnumerationAlone(t *testing.T) {
	var f encode.Formula
	f.Clause(f.NewVar(), f.NewVar())
	models := 0
	for _, err := range (satsolve.Solver{}).Models(t.Context(), &f) {
		if models++; err != nil {
			t.Fatal(err)
		}
		f.Clause()
	}
	if models != 3 {
		t.Errorf("%d models", models)
	}
}

// gophersat panics if its first 2,000 conflicts all teach it unit clauses.
func TestThousandsOfLearntUnits(t *testing.T) {
	testkit.Slow(t)
	var f encode.Formula
	var all []encode.Lit
	for range 4200 {
		x, y := f.NewVar(), f.NewVar()
		f.Clause(-x, y)
		f.Clause(-x, -y)
		all = append(all, x)
	}
	if _, ok, err := (satsolve.Solver{Builtin: satsolve.Gophersat}).Solve(t.Context(), &f); !ok {
		t.Errorf("no model: %v", err)
	}
	f.Clause(all...)
	var cnf, proof bytes.Buffer
	s := satsolve.Solver{Builtin: satsolve.Gophersat, Proof: &proof}
	if _, ok, err := s.Solve(t.Context(), &f); ok || err != nil {
		t.Fatalf("got %v, %v; want no model", ok, err)
	}
	if err := cmp.Or(f.Write(&cnf, encode.WriteOptions{}), verify.Proof(t.Context(), &cnf, &proof)); err != nil {
		t.Error(err)
	}
}

func TestALongListLosesAndRepeatsNothing(t *testing.T) {
	var f encode.Formula
	var vars []encode.Lit
	for range 16 {
		vars = append(vars, f.NewVar())
	}
	f.Exactly(5, vars...)
	seen := map[string]bool{}
	models := 0
	for m, err := range (satsolve.Solver{}).Models(t.Context(), &f) {
		if err != nil {
			t.Fatal(err)
		}
		seen[fmt.Sprint(m)] = true
		models++
	}
	if models != 4368 || len(seen) != 4368 {
		t.Errorf("%d models, %d of them distinct; want 16 choose 5", models, len(seen))
	}
}

func TestCheckAcceptsExactlyTheModels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := newTruthTable(t)
		assumptions := table.drawLits(t, 1)
		for bits := range 1 << table.Vars() {
			var m satsolve.Model
			for i := range table.Vars() {
				if bits>>i&1 == 1 {
					m = append(m, encode.Lit(i+1))
				}
			}
			if err := m.Check(&table.Formula, assumptions...); (err == nil) != (table.has(m) && holdsAll(m, assumptions)) {
				t.Fatalf("%v, assuming %v: %v", m, assumptions, err)
			}
		}
		if (satsolve.Model{99}).Check(&table.Formula) == nil {
			t.Fatal("a variable that does not exist was accepted")
		}
	})
}
