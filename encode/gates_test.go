package encode_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

func TestGatesFollowFromTheirInputsUnderAnyCondition(t *testing.T) {
	bounds := []int64{math.MinInt64, -3, 0, 1, 2, 4, math.MaxInt64}
	for _, least := range bounds {
		for _, most := range bounds {
			var f encode.Formula
			in := f.NewVars(4)
			terms := []encode.Term{{Weight: 3, Lit: in[0]}, {Weight: -2, Lit: -in[1]}, {Weight: 1, Lit: in[2]}}
			var yes, xor, within encode.Lit
			f.If(in[3], func() {
				yes, xor, within = f.True(), f.Xor(in[0], -in[1]), f.Reified(terms, least, most)
				if f.Implies(in[0], in[2]); !slices.Equal(f.Conditions(), in[3:]) {
					t.Errorf("the conditions are %v", f.Conditions())
				}
			})
			models := 0
			for m, err := range (satsolve.Solver{}).Models(t.Context(), &f) {
				var sum int64
				for _, term := range terms {
					if m.Holds(term.Lit) {
						sum += term.Weight
					}
				}
				if models++; err != nil || !m.Holds(yes) || m.Holds(xor) != (m.Holds(in[0]) == m.Holds(in[1])) ||
					m.Holds(within) != (least <= sum && sum <= most) {
					t.Errorf("from %d to %d: got %v, %v", least, most, m, err)
				}
			}
			if models != 14 { // the implication rules out 2 of the 16
				t.Errorf("from %d to %d: %d models", least, most, models)
			}
		}
	}
}

func TestNameOf(t *testing.T) {
	file, err := encode.Read(strings.NewReader("+1 rain +1 sun >= 1 ;\n"), encode.OPB)
	if err != nil {
		t.Fatal(err)
	}
	f := file.Formula
	vars := f.NewVars(2)
	f.Name(vars[0], "early")
	f.Name(-vars[0], "late")
	for l, want := range map[encode.Lit]string{
		1: "rain", -2: "not sun", -3: "late", 3: "not late", 4: "", -4: "", 0: "", 9: "",
	} {
		if got := f.NameOf(l); got != want {
			t.Errorf("%d: got %q, want %q", l, got, want)
		}
	}
}
