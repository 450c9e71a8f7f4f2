package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/kind"
)

// notes say what a reader of the tables must know.
func notes(s *compare.Study) []string {
	return slices.Concat(setbacks(s), doubts(s), choices(s), rules(s))
}

// setbacks give the first reason why each contestant refused or failed.
func setbacks(s *compare.Study) (list []string) {
	if len(s.Runs) < s.Planned() {
		list = append(list, fmt.Sprintf("The study was stopped after %d of its %d runs.", len(s.Runs), s.Planned()))
	}
	told := map[string]bool{}
	for _, run := range s.Runs {
		what := fmt.Sprintf("%v %s", run.Contestant, run.Status)
		if (run.Status == compare.Refused || run.Status == compare.Failed) && !told[what] {
			told[what] = true
			list = append(list, fmt.Sprintf("%s, first at %v: %s", what, run.Instance, run.Note))
		}
	}
	return list
}

func doubts(s *compare.Study) (list []string) {
	if s.Unconfirmed > 0 {
		list = append(list, fmt.Sprintf("Unconfirmed: for %d of the instances, the answer is one contestant's word.",
			s.Unconfirmed))
	}
	if count := s.Unchecked(); count > 0 {
		list = append(list, fmt.Sprintf("%d of the rows could not be checked: "+
			"they are too old to record the problem's digest and the threads.", count))
	}
	for _, instance := range s.Doubted {
		list = append(list, fmt.Sprintf("%v may have changed: its older rows have another answer than the new runs.",
			instance))
	}
	return list
}

// choices tell what nqsat chose, where the names of the contestants do not.
func choices(s *compare.Study) (list []string) {
	var solvers []string
	constructs := false
	for _, run := range s.Runs {
		if solver := run.Solver(); solver != run.Contestant.Solver && !slices.Contains(solvers, solver) {
			solvers = append(solvers, solver)
		}
		constructs = constructs || run.Contestant.Engine == kind.Native && run.Method == string(kind.Construct)
	}
	if len(solvers) > 0 {
		list = append(list, "The SAT solver is each problem's default: "+strings.Join(solvers, " or ")+".")
	}
	if constructs {
		list = append(list, "On an empty board with seed 0, native uses a closed formula, not a search.")
	}
	return list
}

func rules(s *compare.Study) (list []string) {
	if !s.HasOneUnit() {
		list = append(list, "Solvers that learn count conflicts, the others nodes, so there are no ratios.")
	}
	if s.Metric.IsTime && s.Metric.Name != "cpu" {
		list = append(list, "Times are for encoding and solving, without the start of nqsat.")
	}
	list = append(list, "Spread is between the quartiles.")
	if s.Metric.IsTime {
		list = append(list, fmt.Sprintf("PAR-2 is the mean, with 2 × %v for an unsolved run.", s.Timeout))
	}
	return list
}
