package report

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/kind"
)

// A summary is what people read of a study, before it is given any markup.
type summary struct {
	disagreements []string
	detail, total table
	notes         []string
}

const disagreementTitle = "DISAGREEMENT"

func summarize(s *compare.Study) summary {
	return summary{s.Disagreements, detailTable(s), totalTable(s), notes(s)}
}

func (s summary) tables() []table {
	if len(s.detail.rows) == 0 {
		return nil
	}
	return []table{s.detail, s.total}
}

func detailTable(s *compare.Study) table {
	place, answer := column{"n", true}, column{"answer", true}
	folder := ""
	if s.Goal == kind.Count {
		answer.name = "count"
	}
	switch s.Axis {
	case compare.Files:
		place, folder = column{"file", false}, commonFolder(s.Instances)
	case compare.Sweep:
		if place.name, answer.name = "diagonals", "solvable"; s.Instances[0].Size != nil {
			place.name = "size"
		}
	}
	t := table{title: s.Metric.Title() + " to " + s.Task(), columns: []column{
		place, answer, {"contestant", false}, {"method", false}, {"solved", true},
		{"median", true}, {"spread", true}, {"ratio", true}, {"memory", true}, {"clauses", true},
	}}
	if folder != "" {
		t.title += ", for the files in " + folder
	}
	for _, g := range s.Groups() {
		lead, best := []string{strings.TrimPrefix(g.Name, folder), answerOf(s, g)}, bestMedian(g.Scores)
		for _, score := range g.Scores {
			if score.Runs > 0 {
				t.add(append(lead, score.Contestant.String(), strings.Join(score.Methods, ", "), solved(score),
					median(s, score), spread(s, score), ratio(score.Median(), best),
					megabytes(score.PeakBytes), known(score.Clauses))...)
				lead = []string{"", ""}
			}
		}
	}
	return tidied(s, t)
}

// tidied gives no ratio of conflicts to nodes.
func tidied(s *compare.Study, t table) table {
	if !s.HasOneUnit() {
		t = t.without("ratio")
	}
	return t.withoutEmptyColumns()
}

func totalTable(s *compare.Study) table {
	t := table{title: "Overall", columns: []column{{"contestant", false},
		{"solved", true}, {"median", true}, {"spread", true}, {"PAR-2", true}, {"ratio", true}, {"memory", true}}}
	scores := slices.DeleteFunc(s.Scores(), func(score compare.Score) bool { return score.Runs == 0 })
	rank := func(score compare.Score) float64 {
		if s.Metric.IsTime {
			return score.PAR2
		}
		return cmp.Or(score.Median(), math.Inf(1)) // without a formula or a search there is nothing to rank
	}
	if s.HasOneUnit() {
		t.title += ", best first"
		slices.SortStableFunc(scores, func(a, b compare.Score) int { return cmp.Compare(rank(a), rank(b)) })
	}
	for _, score := range scores {
		par2 := ""
		if s.Metric.IsTime {
			par2 = brief(score.PAR2)
		}
		t.add(score.Contestant.String(), solved(score), median(s, score), spread(s, score),
			par2, ratio(rank(score), rank(scores[0])), megabytes(score.PeakBytes))
	}
	return tidied(s, t)
}

// commonFolder returns the start that all the names share, up to a separator.
func commonFolder(instances []*compare.Instance) string {
	folder, _ := filepath.Split(instances[0].Name)
	for _, instance := range instances {
		for !strings.HasPrefix(instance.Name, folder) {
			folder, _ = filepath.Split(folder[:len(folder)-1])
		}
	}
	return folder
}

func bestMedian(scores []compare.Score) float64 {
	best := math.Inf(1)
	for _, score := range scores {
		best = min(best, cmp.Or(score.Median(), best))
	}
	return best
}

func answerOf(s *compare.Study, g compare.Group) string {
	switch undecided := g.Instances - g.Solvable - g.Unsolvable; {
	case s.Axis == compare.Sweep && undecided > 0:
		return fmt.Sprintf("%d–%d/%d", g.Solvable, g.Solvable+undecided, g.Instances)
	case s.Axis == compare.Sweep:
		return fmt.Sprintf("%d/%d", g.Solvable, g.Instances)
	case len(g.Answers) == 0:
		return "unknown"
	}
	return strings.Join(g.Answers, " or ")
}

func solved(s compare.Score) string { return fmt.Sprintf("%d/%d", len(s.Values), s.Runs) }

func median(s *compare.Study, score compare.Score) string { return value(s, score, score.Median()) }

func spread(s *compare.Study, score compare.Score) string {
	low, high := score.Quartiles()
	if score.Runs < 2 || math.IsInf(low, 1) {
		return ""
	}
	return value(s, score, low) + " – " + value(s, score, high)
}

// value gives a figure of the study's metric, or why there is none.
func value(s *compare.Study, score compare.Score, figure float64) string {
	switch {
	case math.IsInf(figure, 1):
		return string(score.Setback)
	case s.Metric.IsTime:
		return brief(figure)
	}
	return strconv.FormatFloat(figure, 'f', -1, 64)
}
