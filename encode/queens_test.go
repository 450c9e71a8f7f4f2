package encode_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
)

var builders = []func(board.Problem) (*encode.Board, error){encode.Queens, encode.Presolve}

func TestVarUndoesCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(7).Draw(t, "problem")
		for _, build := range builders {
			b, _ := build(p)
			found := 0
			for i := range (p.N + 2) * (p.N + 2) { // a rim of cells is off the board
				c := board.Cell{Row: i/(p.N+2) - 1, Col: i%(p.N+2) - 1}
				if v, ok := b.Var(c); ok {
					if back, _ := b.Cell(v); back != c {
						t.Fatalf("%v has variable %d, which is %v", c, v, back)
					}
					found++
				}
			}
			if found != b.Vars() {
				t.Fatalf("%d cells have a variable, want %d", found, b.Vars())
			}
		}
	})
}

func TestABoardSharesNothingThatChanges(t *testing.T) {
	text := func(b *encode.Board) string {
		var out strings.Builder
		if err := b.Write(&out, encode.WriteOptions{}); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	for _, build := range builders {
		p := board.Problem{N: 6, Queens: []board.Cell{{Col: 1}}, Blocked: []board.Cell{{Row: 5}}}
		base, _ := build(p)
		one, other := base.Clone(), base.Clone()
		one.Clause(2)
		want := []string{text(base), text(one)}
		other.Clause(3)
		p.Queens[0].Col, p.Blocked[0].Col = 2, 2
		clear(base.Decode(nil))
		if got := []string{text(base), text(one)}; !slices.Equal(got, want) || want[0] == want[1] {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
