package compare

import (
	"math"
	"slices"
	"time"
)

// A Score sums up some runs of one contestant. Its values are in the study's metric.
type Score struct {
	Contestant Contestant
	Runs       int
	Values     []float64 // of the solved runs, in rising order
	PAR2       float64   // of a time: the mean, with twice the timeout for an unsolved run
	Setback    Status    // the commonest status among the unsolved runs; empty if there is none
	Methods    []string
	PeakBytes  uint64 // the largest
	Clauses    int    // the largest

	efforts []float64 // of the solved runs, in rising order
}

// Median returns the middle value. An unsolved run counts as +Inf.
func (s Score) Median() float64 { return s.quantile(s.Values, 0.5) }

// Quartiles returns the bounds of the middle half of the values, likewise.
func (s Score) Quartiles() (low, high float64) {
	return s.quantile(s.Values, 0.25), s.quantile(s.Values, 0.75)
}

// MedianEffort returns the middle number of conflicts or nodes, likewise.
func (s Score) MedianEffort() float64 { return s.quantile(s.efforts, 0.5) }

// quantile is the mean of two runs where it falls between them.
func (s Score) quantile(ofSolved []float64, share float64) float64 {
	rank := share * float64(s.Runs)
	below, above := int(math.Ceil(rank))-1, int(rank)
	if above >= len(ofSolved) {
		return math.Inf(1)
	}
	return (ofSolved[below] + ofSolved[above]) / 2
}

func newScore(contestant Contestant, runs []*Run, metric Metric, timeout time.Duration) Score {
	s := Score{Contestant: contestant}
	setbacks := map[Status]int{}
	for _, run := range runs {
		if run.Contestant != contestant {
			continue
		}
		s.Runs++
		s.Methods = addNew(s.Methods, run.Method)
		s.PeakBytes, s.Clauses = max(s.PeakBytes, run.PeakBytes), max(s.Clauses, run.Stats.Clauses)
		if run.Solved() {
			s.Values = append(s.Values, metric.of(run))
			s.efforts = append(s.efforts, run.work())
			s.PAR2 += metric.of(run)
			continue
		}
		s.PAR2 += 2 * timeout.Seconds()
		if setbacks[run.Status]++; setbacks[run.Status] > setbacks[s.Setback] {
			s.Setback = run.Status
		}
	}
	slices.Sort(s.Values)
	slices.Sort(s.efforts)
	s.PAR2 /= float64(max(s.Runs, 1))
	return s
}

// Scores returns the score of each contestant over the whole study.
func (s *Study) Scores() []Score { return s.scores(s.Runs) }

func (s *Study) scores(runs []*Run) (scores []Score) {
	for _, contestant := range s.Contestants {
		scores = append(scores, newScore(contestant, runs, s.Metric, s.Timeout))
	}
	return scores
}
