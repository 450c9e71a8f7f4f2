package pool

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestAloneTellsItsOwnStopFromTheContexts(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var nodes uint64
	err := Alone(ctx, &nodes, func(m *Meter) {
		for m.Step(1) {
			m.Stop()
		}
	})
	if err != nil || nodes != 2 {
		t.Errorf("got %d nodes, %v", nodes, err)
	}
	err = Alone(ctx, nil, func(m *Meter) {
		for m.Step(1) {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestScatterIsAPermutation(t *testing.T) {
	for _, count := range []int{1, 2, 3, 4, 5, 31, 32, 33, 1000, 59136} {
		met := make([]bool, count)
		for i := range count {
			met[Scatter(i, count)] = true
		}
		if slices.Contains(met, false) {
			t.Errorf("of %d numbers, %d is not met", count, slices.Index(met, false))
		}
	}
}
