package compare

import (
	"slices"
	"strings"
	"time"
)

// A Metric is what the tables and figures show of a run.
type Metric struct {
	Name   string
	Label  string
	IsTime bool // in seconds; any other metric is a count
	of     func(*Run) float64
}

const workMetric = "work"

func (r *Run) work() float64 { return float64(r.Stats.Conflicts + r.Stats.Nodes) }

// HasOneUnit reports whether the metric measures all contestants alike. Conflicts and nodes are not alike.
func (s *Study) HasOneUnit() bool {
	countsConflicts := func(r *Run) bool { return r.Contestant.Engine.UsesSAT() || r.Stats.Conflicts > 0 }
	countsNodes := func(r *Run) bool { return r.Stats.Nodes > 0 }
	return s.Metric.Name != workMetric ||
		!slices.ContainsFunc(s.Runs, countsConflicts) || !slices.ContainsFunc(s.Runs, countsNodes)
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
