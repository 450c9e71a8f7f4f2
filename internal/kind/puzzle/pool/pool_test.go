package pool

import (
	"context"
	"errors"
	"iter"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

func numbers(count int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for i := range count {
			if !yield(i, 1/float64(count)) {
				return
			}
		}
	}
}

// counting makes each task emit so many numbers, at one node each.
func counting(each int) func(*Meter) Worker[int, int] {
	return func(m *Meter) Worker[int, int] {
		return func(task int, emit func(int)) {
			for i := 0; i < each && m.Step(1); i++ {
				emit(task*each + i)
			}
		}
	}
}

func TestResultsComeInOrder(t *testing.T) {
	testkit.Cores(t, 7)
	for _, size := range []struct{ tasks, each int }{{0, 1}, {2 * tasksAhead, 1}, {20, 3 * resultsAhead}} {
		for _, threads := range []int{0, 1, 7} {
			var nodes uint64
			progress, next := []float64{0}, 0
			o := Options{Threads: threads, Nodes: &nodes, Progress: func(f float64) { progress = append(progress, f) }}
			err := Run(t.Context(), o, numbers(size.tasks), counting(size.each), func(got int) bool {
				next++
				return got == next-1
			})
			if want := size.tasks * size.each; err != nil || next != want || nodes != uint64(want) {
				t.Errorf("%+v on %d threads: %d results in order, %d nodes, %v", size, threads, next, nodes, err)
			}
			if last := progress[len(progress)-1]; !slices.IsSorted(progress) || last > 1 || size.tasks > 0 && last < 0.999 {
				t.Errorf("%+v on %d threads: progress ends at %v", size, threads, last)
			}
		}
	}
}

func TestStoppingCountsTheNodesOfOneThread(t *testing.T) {
	testkit.Cores(t, 7)
	var nodes uint64
	err := Run(t.Context(), Options{Threads: 7, Nodes: &nodes}, numbers(1<<30), counting(100), func(got int) bool { return got < 250 })
	if err != nil || nodes != 251 {
		t.Errorf("got %d nodes, %v", nodes, err)
	}
}

// A task that was cut short must not pass for one that found nothing.
func TestCancellationIsAnError(t *testing.T) {
	for _, tasks := range []int{1, 1 << 30} {
		ctx, cancel := context.WithCancel(t.Context())
		var nodes uint64
		endless := func(m *Meter) Worker[int, int] {
			return func(int, func(int)) {
				for m.Step(1) {
					cancel()
				}
			}
		}
		if err := Run(ctx, Options{Nodes: &nodes}, numbers(tasks), endless, nil); !errors.Is(err, context.Canceled) || nodes == 0 {
			t.Errorf("%d tasks: got %d nodes, %v", tasks, nodes, err)
		}
		cancel()
	}
}
