package explain_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/engine/explain"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/native"
)

func noProgress(float64) {}

// checkList checks that one list of the core comes from the problem's, and that
// each of its items is needed.
func checkList[T comparable](t *rapid.T, core *board.Problem, list *[]T, original []T) {
	whole := *list
	for i, item := range whole {
		*list = slices.Delete(slices.Clone(whole), i, i+1)
		if !slices.Contains(original, item) || len(testkit.Solutions(*core)) == 0 {
			t.Fatalf("%v is foreign or needless beside %+v", item, *core)
		}
	}
	*list = whole
}

func TestTheCoreIsImpossibleAndMinimal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(7).Draw(t, "problem")
		if len(testkit.Solutions(p)) > 0 {
			return
		}
		core, err := explain.Core(context.Background(), p, func(ctx context.Context, p board.Problem) (bool, error) {
			_, solvable, err := native.Solver{}.First(ctx, p)
			return solvable, err
		}, noProgress)
		if err != nil {
			t.Fatal(err)
		}
		if len(testkit.Solutions(core)) > 0 {
			t.Fatalf("%+v is solvable", core)
		}
		checkList(t, &core, &core.Queens, p.Queens)
		checkList(t, &core, &core.Blocked, p.Blocked)
		checkList(t, &core, &core.Excluded, p.Excluded)
	})
}

func TestAnUndecidedTrialGivesNoCore(t *testing.T) {
	decide := func(context.Context, board.Problem) (bool, error) { return false, context.DeadlineExceeded }
	_, err := explain.Core(t.Context(), board.Problem{N: 4, Queens: []board.Cell{{}}}, decide, noProgress)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
