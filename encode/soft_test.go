package encode_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/encode"
)

// costsOf returns the cost of each model of a formula of clauses and sums, in ascending order.
func costsOf(f *encode.Formula) (costs []int64) {
	objective, _ := f.Objective()
	for bits := range 1 << f.Vars() {
		value := func(l encode.Lit) int64 { return int64(bits>>(l.Var()-1)&1 ^ int(uint32(l)>>31)) }
		isModel, cost := true, int64(0)
		for c := range f.Stated() {
			var sum int64
			for i, l := range c.Lits {
				if c.Weights == nil {
					sum += value(l)
				} else {
					sum += value(l) * c.Weights[i]
				}
			}
			isModel = isModel && c.Min <= sum && sum <= c.Max
		}
		for _, t := range objective {
			cost += t.Weight * value(t.Lit)
		}
		if isModel {
			costs = append(costs, cost)
		}
	}
	slices.Sort(costs)
	return costs
}

func TestSoftClausesKeepTheModelsAndTheirCostsInAnExport(t *testing.T) {
	var f encode.Formula
	a, b := f.NewVar(), f.NewVar()
	f.Minimize(encode.Term{Weight: 1, Lit: a})
	f.Soft(2, -b)
	f.Soft(4, a, b, a)
	f.Soft(8, a, -a)
	f.Soft(16)
	f.If(a, func() { f.Soft(32, b) })
	want := []int64{16 + 2, 16 + 1 + 2, 16 + 4, 16 + 1 + 32} // b, both, neither, a
	if got := costsOf(&f); !slices.Equal(got, want) || len(f.Clone().SoftClauses()) != 5 {
		t.Errorf("the costs are %v, want %v; the soft clauses are %v", got, want, f.Clone().SoftClauses())
	}
	for _, format := range []encode.Format{encode.WCNF, encode.OPB} {
		var text bytes.Buffer
		if err := f.Write(&text, encode.WriteOptions{Format: format}); err != nil {
			t.Fatal(err)
		}
		file, err := encode.Read(&text, format)
		if err != nil {
			t.Fatal(err)
		}
		if got := costsOf(file.Formula); !slices.Equal(got, want) {
			t.Errorf("%s: the costs are %v, want %v", format, got, want)
		}
	}
	if f.Soft(1, 99); f.Err() == nil || len(f.SoftClauses()) != 5 {
		t.Error("a variable that does not exist was accepted")
	}
}
