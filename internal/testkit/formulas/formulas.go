// Package formulas draws random formulas for tests. It stands apart from
// testkit, which the packages below encode use too.
package formulas

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/encode"
)

// Draw returns a small formula, in which literals may repeat or oppose each
// other. It also gives the true variables of each model, found by trying
// every assignment.
func Draw(t *rapid.T) (*encode.Formula, [][]encode.Lit) {
	f := new(encode.Formula)
	var pool []encode.Lit
	for range 8 - rapid.IntRange(0, 7).Draw(t, "below 8 variables") {
		v := f.NewVar()
		pool = append(pool, v, -v)
	}
	models := [][]encode.Lit{nil}
	for v := range encode.Lit(f.Vars()) {
		for _, m := range models {
			models = append(models, append(slices.Clip(m), v+1))
		}
	}
	kinds := []struct {
		add         func(...encode.Lit)
		least, most int
	}{{f.Clause, 1, 99}, {f.AtMostOne, 0, 1}, {f.ExactlyOne, 1, 1}}
	for range rapid.IntRange(0, 6).Draw(t, "constraints") {
		kind := kinds[rapid.IntRange(0, len(kinds)-1).Draw(t, "kind")]
		lits := rapid.SliceOfN(rapid.SampledFrom(pool), 0, 8).Draw(t, "literals")
		kind.add(lits...)
		models = slices.DeleteFunc(models, func(m []encode.Lit) bool {
			holding := 0
			for _, l := range lits {
				if slices.Contains(m, l.Var()) == (l > 0) {
					holding++
				}
			}
			return holding < kind.least || holding > kind.most
		})
	}
	return f, models
}
