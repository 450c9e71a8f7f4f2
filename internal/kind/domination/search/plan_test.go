package search

import (
	"context"
	"errors"
	"testing"
)

func TestUnitsMakeUpTheWhole(t *testing.T) {
	for _, n := range []int{1, 2, 3, 4, 6, 7, 9, 12} {
		for k, want := range map[int]uint64{optima[n] - 1: 0, optima[n]: sets[n]} {
			plan, err := NewPlan(n, k)
			if err != nil {
				t.Fatal(err)
			}
			var total uint64
			for unit := range plan.Units() {
				count, countErr := plan.Count(t.Context(), unit)
				queens, found, err := plan.Find(t.Context(), unit, nil)
				if total += count; errors.Join(err, countErr) != nil || found != (count > 0 || unit == 0 && want > 0) {
					t.Fatalf("n = %d, k = %d: unit %d has %d sets, %v, and found is %t, %v",
						n, k, unit, count, countErr, found, err)
				}
				if found {
					checkSet(t, n, k, queens)
				}
			}
			if total != want {
				t.Errorf("n = %d, k = %d: the units have %d sets, want %d", n, k, total, want)
			}
		}
	}
}

func TestAStoppedUnitIsNotRefuted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	plan, _ := NewPlan(MaxN, MaxN/2)
	for unit := range 2 {
		if _, found, err := plan.Find(ctx, unit, nil); found || !errors.Is(err, context.Canceled) {
			t.Errorf("unit %d: found is %t, %v", unit, found, err)
		}
	}
	if _, err := plan.Count(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("counting: %v", err)
	}
}
