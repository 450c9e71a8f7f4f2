package satsolve

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit/formulas"
)

func TestTheCheckerOfAListAcceptsExactlyTheModels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, models := formulas.Draw(t)
		checker := newChecker(f)
		for bits := range 1 << f.Vars() {
			m := slices.DeleteFunc(variables(f), func(v encode.Lit) bool { return bits>>(v-1)&1 == 0 })
			isModel := slices.ContainsFunc(models, func(other []encode.Lit) bool { return slices.Equal(m, other) })
			if err := checker.check(m); (err == nil) != isModel {
				t.Fatalf("%v: %v", m, err)
			}
		}
	})
}
