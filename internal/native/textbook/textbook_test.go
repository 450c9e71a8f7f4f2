package textbook

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/step"
	"github.com/nqsat/nqsat/internal/testkit"
)

type method func(context.Context, board.Problem, Visitor) (uint64, error)

var ladder = []method{Backtrack, Forward, MRV, MAC}

func list(ctx context.Context, m method, p board.Problem) (all []board.Solution, nodes uint64) {
	nodes, _ = m(ctx, p, func(s board.Solution) bool { all = append(all, slices.Clone(s)); return true })
	return all, nodes
}

func TestSolutionsComeInAscendingOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(8).Draw(t, "problem")
		want := testkit.Solutions(p)
		for name, m := range map[string]method{"Backtrack": Backtrack, "Permute": Permute, "Forward": Forward} {
			if got, _ := list(t.Context(), m, p); !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("%s listed %v, want %v", name, got, want)
			}
		}
	})
}

func TestNodesAreTheTextbookOnes(t *testing.T) {
	for i, want := range []uint64{2056, 1724, 1360, 738} {
		if all, nodes := list(t.Context(), ladder[i], board.Problem{N: 8}); nodes != want || len(all) != 92 {
			t.Errorf("method %d found %d solutions with %d queens, want 92 with %d", i, len(all), nodes, want)
		}
	}
	if _, tried := list(t.Context(), Permute, board.Problem{N: 8}); tried != 40320 {
		t.Errorf("tried %d permutations, want 8!", tried)
	}
}

func TestTheTraceOfFourQueens(t *testing.T) {
	var steps []string
	ctx := step.WithTracer(t.Context(), func(s step.Step) bool {
		sign := map[step.Kind]string{step.Place: "+", step.TakeBack: "-"}[s.Kind]
		steps = append(steps, fmt.Sprint(sign, 10*(s.Cell.Row+1)+s.Cell.Col+1))
		return len(steps) < 12
	})
	all, _ := list(ctx, Backtrack, board.Problem{N: 4})
	if got := strings.Join(steps, " "); got != "+11 +23 -23 +24 +32 -32 -24 -11 +12 +24 +31 +43" || len(all) != 2 {
		t.Errorf("%d solutions, by %s", len(all), got)
	}
}

func TestTheLadderUsesEveryBit(t *testing.T) {
	want := Construct(MaxN)
	p := board.Problem{N: MaxN}
	for row, col := range want {
		if col != 0 && col != MaxN-1 {
			p.Queens = append(p.Queens, board.Cell{Row: row, Col: col})
		}
	}
	for i, m := range ladder {
		if got, _ := list(t.Context(), m, p); len(got) != 1 || !slices.Equal(got[0], want) {
			t.Errorf("method %d listed %v, want %v", i, got, want)
		}
	}
}

// No solution that extends the queens so far may use a cell that a step rules out, or follow a dead end.
func TestStepsRuleOutNoSolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(7).Draw(t, "problem")
		solutions := testkit.Solutions(p)
		for i, m := range ladder {
			possible, placed := [][]board.Solution{solutions}, uint64(0) // by depth
			ctx := step.WithTracer(t.Context(), func(s step.Step) bool {
				if possible = possible[:s.Depth+1]; s.Kind == step.Place {
					placed++
					possible = append(possible, using(possible[s.Depth], s.Cell))
				}
				left := possible[len(possible)-1]
				isLost := func(c board.Cell) bool { return len(using(left, c)) > 0 }
				if s.IsDeadEnd && len(left) > 0 || slices.ContainsFunc(s.Cells, isLost) {
					t.Fatalf("method %d: %q loses one of %v", i, s, left)
				}
				return true
			})
			if got, nodes := list(ctx, m, p); !testkit.SameSolutions(got, solutions) || nodes != placed {
				t.Fatalf("method %d listed %v with %d nodes, want %v with %d", i, got, nodes, solutions, placed)
			}
		}
	})
}

func using(solutions []board.Solution, c board.Cell) []board.Solution {
	return slices.DeleteFunc(slices.Clone(solutions), func(s board.Solution) bool { return s[c.Row] != c.Col })
}
