package symmetry_test

import (
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/sat/symmetry"
	"github.com/nqsat/nqsat/internal/testkit"
)

func TestOneSolutionOfEachClassSortsFirst(t *testing.T) {
	for n := 1; n <= 9; n++ {
		p, classes := board.Problem{N: n}, int64(0)
		for _, s := range testkit.Solutions(p) {
			if symmetry.SortsFirst(s, symmetry.Keeping(p)) {
				classes++
			}
		}
		if published, _ := oeis.Count(n, true); classes != published.Int64() {
			t.Errorf("n = %d: %d classes, want %v", n, classes, published)
		}
	}
}
