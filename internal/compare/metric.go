package compare

import (
	"slices"
	"strings"
	"time"

	"github.com/nqsat/nqsat/satsolve"
)

// A Metric is what the tables and figures show of a run.
type Metric struct {
	Name   string
	Label  string
	IsTime bool // in seconds; any other metric is a count
	of     func(*Run) float64
}

const workMetric = "work"

// learns reports whether the contestant's work is its conflicts. That of DPLL is its nodes, as for any backtracking.
func (r *Run) learns() bool {
	return r.Contestant.Solver != string(satsolve.DPLL) && (r.Contestant.Engine.UsesSAT() || r.Stats.Conflicts > 0)
}

func (r *Run) work() float64 {
	if r.learns() {
		return float64(r.Stats.Conflicts + r.Stats.Nodes)
	}
	return float64(r.Stats.Nodes)
}

// HasOneUnit reports whether the metric measures all contestants alike. Conflicts and nodes are not alike.
func (s *Study) HasOneUnit() bool {
	countsNodes := func(r *Run) bool { return r.Stats.Nodes > 0 }
	return s.Metric.Name != workMetric ||
		!slices.ContainsFunc(s.Runs, (*Run).learns) || !slices.ContainsFunc(s.Runs, countsNodes)
}

// Title is the label at the start of a sentence.
func (m Metric) Title() string { return strings.ToUpper(m.Label[:1]) + m.Label[1:] }

// Metrics lists the metrics, the default first.
func Metrics() []Metric {
	return []Metric{
		{"solve", "time", true, func(r *Run) float64 {
			return max(r.Stats.EncodeTime+r.Stats.SolveTime, time.Microsecond).Seconds()
		}},
		{"cpu", "CPU time", true, func(r *Run) float64 { return r.CPU.Seconds() }},
		{workMetric, "conflicts or nodes", false, (*Run).work},
		{"clauses", "clauses", false, func(r *Run) float64 { return float64(r.Stats.Clauses) }},
	}
}

// MetricNamed returns one of the Metrics, or the default for any other name.
func MetricNamed(name string) Metric {
	all := Metrics()
	return all[max(0, slices.IndexFunc(all, func(m Metric) bool { return m.Name == name }))]
}
