package search

import (
	"context"
	"errors"
	"maps"
	"strings"
	"testing"
)

func TestUnitsHaveTheColoringsOfTheWholeSearch(t *testing.T) {
	for _, q := range []query{{n: 2, k: 1}, {n: 9, k: 1}, {n: 12, k: 22}, {n: 15, k: 33}} {
		plan, _ := NewPlan(q.n, q.k)
		add := func(colorings map[[2]uint32]int, each task) {
			for _, cols := range each.cols {
				colorings[[2]uint32{uint32(each.whiteRows), cols}]++
				if rarer := min(cols, below(q.n)^cols); each.lastRows < rarer {
					t.Fatalf("%+v: the columns %b meet only the rows up to %b", q, cols, each.lastRows)
				}
			}
		}
		got, want := map[[2]uint32]int{}, map[[2]uint32]int{}
		for each := range q.tasks() {
			add(want, each)
		}
		for unit := 1; unit < plan.Units(); unit++ {
			for each := range plan.tasksOfUnit(unit) {
				add(got, each)
			}
		}
		if !maps.Equal(got, want) || len(want) == 0 {
			t.Errorf("%+v: the units have %d colourings, want %d", q, len(got), len(want))
		}
	}
}

// verdicts has a digit for each unit: 1 if it has armies.
func verdicts(t *testing.T, n, k int) (digits string) {
	t.Helper()
	plan, _ := NewPlan(n, k)
	for unit := range plan.Units() {
		whites, blacks, found, err := plan.Find(t.Context(), unit, nil)
		if err != nil {
			t.Fatal(err)
		}
		if digits += map[bool]string{false: "0", true: "1"}[found]; found {
			checkArmies(t, n, k, whites, blacks)
		}
	}
	return digits
}

func TestUnitsFindThePublishedOptima(t *testing.T) {
	for n := 3; n <= 11; n++ {
		at, above := verdicts(t, n, optima[n]), verdicts(t, n, optima[n]+1)
		if !strings.Contains(at[1:], "1") || strings.Contains(above, "1") {
			t.Errorf("n = %d: got %s at the optimum, and %s above it", n, at, above)
		}
	}
}

// A checkpoint ends at its first board, so its frozen files show little of the plan.
func TestThePlanNeverChanges(t *testing.T) {
	const want = "1000000000000100100010001100000000001001000000000100100000000010000000001"
	if got := verdicts(t, 10, 14); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAStoppedUnitIsNotRefuted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	plan, _ := NewPlan(MaxN, 150)
	for unit := range 3 {
		if _, _, found, err := plan.Find(ctx, unit, nil); found || !errors.Is(err, context.Canceled) {
			t.Errorf("unit %d: found is %t, %v", unit, found, err)
		}
	}
}
