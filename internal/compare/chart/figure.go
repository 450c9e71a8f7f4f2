package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/kind"
)

// A figure is some panels, one above the other, and their legend.
type figure struct {
	study  *compare.Study
	curves []curve
	panels []panel
	legend legend
}

// A curve stands for a contestant's runs, or for those by some of its methods.
type curve struct {
	look
	contestant int
	methods    []string // nil for all
}

// addCurves gives each method of the native engine a curve of its own on empty
// boards, where a closed formula must not pass for a search.
func (f *figure) addCurves(contestant int, score compare.Score) {
	name, whole := score.Contestant.String(), lookOf(score.Contestant)
	add := func(label string, l look, methods ...string) {
		f.curves, f.legend = append(f.curves, curve{l, contestant, methods}), append(f.legend, entry{label, l.sample})
	}
	switch methods := slices.Sorted(slices.Values(score.Methods)); {
	case score.Contestant.Engine != kind.Native || len(methods) == 0:
		add(name, whole)
	case f.study.Axis != compare.Sides || len(methods) == 1:
		add(name+": "+strings.Join(methods, ", "), whole)
	default:
		for i, method := range slices.Backward(methods) {
			shown := []string{method}
			if i == len(methods)-1 {
				shown = append(shown, "") // a run that was killed tells no method
			}
			add(name+": "+method, whole.variant(len(methods)-1-i), shown...)
		}
	}
}

// newFigure picks the panels that suit the study's axis.
func newFigure(s *compare.Study) *figure {
	f := &figure{study: s}
	for i, score := range s.Scores() {
		f.addCurves(i, score)
	}
	title := s.Metric.Title() + " to " + s.Task()
	switch groups := s.Groups(); s.Axis {
	case compare.Sides:
		f.addMedians(groups, title+" on an empty board", groupAxis("n, the side of the board", groups))
	case compare.Sweep:
		along := groupAxis(s.Swept, groups)
		f.addSolvable(groups, along)
		f.addMedians(groups, title, along)
		if s.Metric.IsTime {
			f.addEfforts(groups, along)
		}
	case compare.Files:
		f.addCactus()
	}
	return f
}

// addMedians draws the metric along the study's axis. A bar spans the quartiles.
func (f *figure) addMedians(groups []compare.Group, title string, along axis) {
	p := panel{title: title, x: along}
	anyTimeout := false
	for _, c := range f.curves {
		s := &series{look: c.look}
		for _, g := range groups {
			score := g.Scores[c.contestant]
			if c.methods != nil {
				if score = f.study.ScoreWith(g, score.Contestant, c.methods...); score.Runs == 0 {
					continue
				}
			}
			point := point{x: float64(g.At), y: score.Median()}
			point.low, point.high = score.Quartiles()
			if math.IsInf(point.y, 1) && score.Setback == compare.Timeout && f.study.Metric.IsTime {
				point.y, point.timedOut, anyTimeout = f.study.Timeout.Seconds(), true, true
			}
			s.points = append(s.points, point)
		}
		p.series = append(p.series, s)
	}
	spreadCrosses(p.series)
	f.addValues(p, "median "+f.study.Metric.Label, anyTimeout)
	if anyTimeout {
		f.legend = append(f.legend, entry{"timed out", crossSample})
	}
}

// addCactus draws, for each contestant, how many runs it solved within each cost.
func (f *figure) addCactus() {
	p := panel{title: "Runs solved, the cheapest first: lower and longer is better"}
	runs, anyUnsolved := 1, false
	for i, score := range f.study.Scores() {
		s := &series{look: lookOf(score.Contestant)}
		for solved, value := range score.Values {
			s.points = append(s.points, point{x: float64(solved + 1), y: value, low: value, high: value})
		}
		p.series, runs = append(p.series, s), max(runs, score.Runs)
		if len(score.Values) < score.Runs {
			anyUnsolved = true
			f.legend[i].label += fmt.Sprintf(" (%d unsolved)", score.Runs-len(score.Values))
		}
	}
	p.x = wholeAxis(fmt.Sprintf("runs solved, of %d", runs), 0, runs)
	f.addValues(p, f.study.Metric.Label, anyUnsolved && f.study.Metric.IsTime)
}

// addSolvable draws the share of the instances that have a solution. Where some
// are undecided, a bar reaches up to what the share may be.
func (f *figure) addSolvable(groups []compare.Group, along axis) {
	s := &series{look: plainLook()}
	for _, g := range groups {
		all := float64(g.Instances)
		least, most := float64(g.Solvable)/all, float64(g.Instances-g.Unsolvable)/all
		s.points = append(s.points, point{x: float64(g.At), y: least, low: least, high: most})
	}
	p := panel{title: "Instances that have a solution", x: along, y: shareAxis(), series: []*series{s}}
	f.panels = append(f.panels, p)
}

// addEfforts draws the work of the searches. It shows the hard region even on
// boards so small that setting up hides it in the times.
func (f *figure) addEfforts(groups []compare.Group, along axis) {
	p := panel{title: "Search effort: conflicts with learning, nodes without", x: along}
	most := 10.0
	for i, contestant := range f.study.Contestants {
		s, isKnown := &series{look: lookOf(contestant)}, false
		for _, g := range groups {
			effort := g.Scores[i].MedianEffort()
			if effort > 0 && !math.IsInf(effort, 1) {
				most, isKnown = max(most, effort), true
			}
			s.points = append(s.points, point{x: float64(g.At), y: max(effort, 1)})
		}
		if isKnown {
			p.series = append(p.series, s)
		}
	}
	if len(p.series) > 0 {
		p.y = logAxis("median, or 1 if less", 1/headroom, most*headroom, countLabel)
		f.panels = append(f.panels, p)
	}
}

// addValues gives a panel the axis of the metric, and a line for the timeout if asked.
func (f *figure) addValues(p panel, title string, showTimeout bool) {
	if showTimeout {
		p.timeout = f.study.Timeout.Seconds()
		f.legend = append(f.legend, entry{"timeout, " + timeLabel(p.timeout), timeoutSample})
	}
	values, label := []float64{p.timeout}, countLabel
	if f.study.Metric.IsTime {
		label = timeLabel
	}
	for _, s := range p.series {
		for _, point := range s.points {
			values = append(values, point.y, point.low, point.high)
		}
	}
	p.y = valueAxis(title, values, label) // a count of 0 lies on its lower edge
	f.panels = append(f.panels, p)
}
