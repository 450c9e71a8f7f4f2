package tally

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"
)

// A fakePlan gives unit u the cost u+1, and leaves counting to a function.
type fakePlan struct {
	Plan
	count func(ctx context.Context, unit int) (*big.Int, error)
}

func (p fakePlan) Cost(unit int) uint64 { return uint64(unit) + 1 }
func (p fakePlan) NewCounter() Counter  { return p }

func (p fakePlan) Count(ctx context.Context, unit int) (*big.Int, error) { return p.count(ctx, unit) }

// powersOfTwo counts 2^u for unit u, so that a sum shows which units are in it.
func powersOfTwo(_ context.Context, unit int) (*big.Int, error) {
	return new(big.Int).Lsh(big.NewInt(1), uint(unit)), nil
}

func unitsBelow(n int) []int {
	units := make([]int, n)
	for i := range units {
		units[i] = i
	}
	return units
}

func TestSumCountsEachUnitOnce(t *testing.T) {
	for _, units := range []int{0, 1, 5, 5000} {
		for _, threads := range []int{0, 1, 7} {
			want := new(big.Int).Lsh(big.NewInt(1), uint(units))
			want.Sub(want, big.NewInt(1))
			if got, err := Sum(t.Context(), fakePlan{count: powersOfTwo}, unitsBelow(units), threads, nil); err != nil || got.Cmp(want) != 0 {
				t.Errorf("%d units on %d threads give %b, %v", units, threads, got, err)
			}
		}
	}
}

func TestProgressGoesByCost(t *testing.T) {
	var got []float64
	_, err := Sum(t.Context(), fakePlan{count: powersOfTwo}, []int{3, 0, 2}, 1, func(f float64) { got = append(got, f) })
	if want := []float64{4.0 / 8, 5.0 / 8, 1}; err != nil || !slices.Equal(got, want) {
		t.Errorf("progress %v, %v; want %v", got, err, want)
	}
}

var errBroken = errors.New("broken")

func TestACountersErrorStopsTheOthers(t *testing.T) {
	plan := fakePlan{count: func(ctx context.Context, unit int) (*big.Int, error) {
		if unit == 1 {
			return nil, errBroken
		}
		<-ctx.Done()
		return nil, ctx.Err()
	}}
	if sum, err := Sum(t.Context(), plan, unitsBelow(10), 2, nil); sum != nil || !errors.Is(err, errBroken) {
		t.Errorf("Sum = %v, %v", sum, err)
	}
}

func TestDoneIsNotCalledAfterItFails(t *testing.T) {
	calls := 0
	err := Run(t.Context(), fakePlan{count: powersOfTwo}, unitsBelow(1000), 4, func(int, *big.Int) error {
		if calls++; calls == 3 {
			return errBroken
		}
		return nil
	})
	if calls != 3 || !errors.Is(err, errBroken) {
		t.Errorf("%d calls, %v", calls, err)
	}
}

func TestCancellationIsAnErrorEvenIfCountersIgnoreIt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if sum, err := Sum(ctx, fakePlan{count: powersOfTwo}, unitsBelow(10), 1, func(float64) { cancel() }); sum != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("Sum = %v, %v", sum, err)
	}
}
