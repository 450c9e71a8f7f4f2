package compare

import (
	"cmp"
	"slices"
	"strconv"
)

// A Group is the runs at one place on the study's axis.
type Group struct {
	Name    string
	At      int      // the side, or the size in a sweep
	Scores  []Score  // in the order of the contestants
	Answers []string // the different answers of the solved runs

	Instances, Solvable, Unsolvable int // any other instance is undecided

	runs []*Run
}

// Groups splits the runs along the study's axis, in rising order or in that of the files.
func (s *Study) Groups() []Group {
	var groups []Group
	runs := map[string][]*Run{}
	for _, run := range s.Runs {
		g := s.placeOf(run.Instance)
		if runs[g.Name] == nil {
			groups = append(groups, g)
		}
		runs[g.Name] = append(runs[g.Name], run)
	}
	for i, g := range groups {
		groups[i].runs, groups[i].Scores = runs[g.Name], s.scores(runs[g.Name])
		groups[i].addAnswers(runs[g.Name])
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return a.At - b.At })
	return groups
}

// ScoreWith returns a contestant's score in a group, over the runs that used one of the methods.
func (s *Study) ScoreWith(g Group, c Contestant, methods ...string) Score {
	runs := slices.DeleteFunc(slices.Clone(g.runs), func(r *Run) bool { return !slices.Contains(methods, r.Method) })
	return newScore(c, runs, s.Metric, s.Timeout)
}

func (s *Study) placeOf(instance *Instance) Group {
	at := instance.N
	switch s.Axis {
	case Files:
		return Group{Name: instance.Name}
	case Sweep:
		at = *cmp.Or(instance.Size, instance.Diagonals)
	}
	return Group{Name: strconv.Itoa(at), At: at}
}

func (g *Group) addAnswers(runs []*Run) {
	verdicts := map[*Instance]Status{}
	for _, run := range runs {
		if run.Solved() {
			g.Answers = addNew(g.Answers, run.Answer())
		}
		if _, seen := verdicts[run.Instance]; !seen || run.Solved() {
			verdicts[run.Instance] = run.Status
		}
	}
	g.Instances = len(verdicts)
	for _, status := range verdicts {
		switch status {
		case Sat:
			g.Solvable++
		case Unsat:
			g.Unsolvable++
		}
	}
}
