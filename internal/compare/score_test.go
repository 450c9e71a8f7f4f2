package compare

import (
	"math"
	"testing"
	"time"
)

func TestScoresCountAnUnsolvedRunAsSlowest(t *testing.T) {
	const unsolved = -1
	never := math.Inf(1)
	for _, c := range []struct {
		seconds []time.Duration
		want    [4]float64 // the three quartiles, and PAR-2
	}{
		{[]time.Duration{3}, [4]float64{3, 3, 3, 3}},
		{[]time.Duration{6, 1, 2}, [4]float64{1, 2, 6, 3}},
		{[]time.Duration{7, 1, 5, 3}, [4]float64{2, 4, 6, 4}},
		{[]time.Duration{unsolved, 1, 3}, [4]float64{1, 3, never, 8}},
		{[]time.Duration{unsolved, 2}, [4]float64{2, never, never, 11}},
		{[]time.Duration{unsolved}, [4]float64{never, never, never, 20}},
	} {
		study := Study{Metric: MetricNamed("cpu"), Contestants: []Contestant{{Engine: "sat"}}, Timeout: 10 * time.Second}
		for _, seconds := range c.seconds {
			run := &Run{Contestant: study.Contestants[0], Status: Unsat, CPU: seconds * time.Second}
			if seconds == unsolved {
				run.Status, run.CPU = Failed, time.Millisecond // a quick crash is no win
			}
			study.Runs = append(study.Runs, run)
		}
		score := study.Scores()[0]
		low, high := score.Quartiles()
		if got := [4]float64{low, score.Median(), high, score.PAR2}; got != c.want {
			t.Errorf("%d: got %v, want %v", c.seconds, got, c.want)
		}
	}
}
