package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

// A referee judges the answers to one instance, outside the timed part.
type referee struct {
	study     *Study
	instance  *Instance
	problem   kind.Problem
	objective *kind.Objective // nil if there is none

	runs  []*Run
	older []*Run // may be for another text of the file, so they refute nothing, and nothing refutes them

	truth    string // the right answer, as Run.Answer puts it; empty while unknown
	evidence string // how that is known, to follow "but"
	searched bool   // the native engine has had its try
	best     *Run   // has the best cost that the verifier or a checked row vouches for
}

func newReferee(s *Study, instance *Instance, problem kind.Problem) *referee {
	r := &referee{study: s, instance: instance, problem: problem, objective: problem.Traits().Objective}
	published := problem.Traits().Published
	value := published.Count
	if r.seeksOptimum() {
		value = published.Optimum
	}
	switch {
	case value.Number == nil:
		return r
	case s.Goal == kind.Count:
		r.truth = value.Number.String()
	case r.seeksOptimum():
		r.truth = optimum + value.Number.String()
	default:
		r.truth = string(engine.StatusOf(value.Number.Sign() > 0))
	}
	r.evidence = fmt.Sprintf("OEIS %s has %v", value.Sequence, value.Number)
	return r
}

func (r *referee) seeksOptimum() bool { return r.objective != nil && r.study.Goal != kind.Count }

// verify marks a run as wrong if its answer is none, or has another cost than it says.
func (r *referee) verify(run *Run, answer *kind.Answer) {
	if run.Status != Sat || r.study.Goal == kind.Count {
		return
	}
	answer = cmp.Or(answer, new(kind.Answer))
	if err := r.problem.Verifier()(*answer); err != nil {
		run.Status, run.Note = Wrong, "the verifier rejects its solution: "+err.Error()
	} else if r.seeksOptimum() && strconv.FormatInt(r.objective.Cost(*answer), 10) != run.Cost {
		run.Note = fmt.Sprintf("it %s, but its solution costs %d", claim(run.Answer()), r.objective.Cost(*answer))
		run.Status = Wrong
	}
}

// judge marks a verified run as wrong if what is known so far refutes it.
func (r *referee) judge(ctx context.Context, run *Run) {
	if run.IsUnchecked() && r.instance.isFile() {
		r.older = append(r.older, run)
		return
	}
	r.runs = append(r.runs, run)
	switch {
	case !run.Solved():
	case run.Answer() == string(Sat):
		r.truth, r.evidence = string(Sat), "the verifier accepts a solution from "+run.Contestant.String()
	case run.Contestant.Engine.UsesSAT() && r.truth == "" && !r.searched:
		r.search(ctx)
	}
	r.compareWithTruth(run)
	if r.seeksOptimum() && run.Status == Sat && r.isBetter(run, r.best) {
		r.best = run
	}
}

// isBetter reports whether a run has a cost, and the other has none or a worse one.
func (r *referee) isBetter(run, other *Run) bool {
	cost, err := strconv.ParseInt(run.Cost, 10, 64)
	if err != nil || other == nil {
		return err == nil
	}
	otherCost, err := strconv.ParseInt(other.Cost, 10, 64)
	return err != nil || r.objective.IsBetter(cost, otherCost)
}

// search gives the native engine one run's time to find the truth, if it takes the problem.
func (r *referee) search(ctx context.Context) {
	r.searched = true
	ctx, cancel := context.WithTimeout(ctx, r.study.Timeout)
	defer cancel()
	options := kind.Options{Goal: r.study.askedGoal(), Engine: kind.Native, Threads: r.study.Threads, NoCheck: true}
	if result, err := engine.Solve(ctx, engine.Request{Problem: r.problem, Options: options}); err == nil {
		var run Run
		run.setAnswer(result)
		r.truth = run.Answer()
	}
	r.evidence = "the native engine " + claim(r.truth)
}

func (r *referee) compareWithTruth(run *Run) {
	var evidence string
	switch {
	case !run.Solved():
		return
	case r.truth != "" && run.Answer() != r.truth:
		evidence = r.evidence
	case r.best != nil && r.isBetter(r.best, run):
		evidence = fmt.Sprintf("the verifier accepts a solution of cost %s from %v", r.best.Cost, r.best.Contestant)
	default:
		return
	}
	run.Note = fmt.Sprintf("it %s, but %s", claim(run.Answer()), evidence)
	run.Status = Wrong
}

func claim(answer string) string {
	switch Status(answer) {
	case Sat:
		return "finds a solution"
	case Unsat:
		return "finds no solution"
	}
	if strings.HasPrefix(answer, optimum) {
		return "finds the " + answer
	}
	return "counts " + answer
}

// conclude judges every run again by all that is now known, compares the
// answers that are left, and tells the study.
func (r *referee) conclude() {
	for _, run := range r.runs {
		r.compareWithTruth(run)
	}
	answers, claims := r.compare(r.runs)
	if len(claims) == 1 && r.truth == "" {
		r.study.Unconfirmed++
	}
	if older, _ := r.compare(r.older); len(older) > 0 && len(answers) > 0 && !slices.Equal(older, answers) {
		r.study.Doubted = append(r.study.Doubted, r.instance)
	}
}

// compare tells the study of wrong runs and of contradictions. It returns the
// different answers that stand, and who gives which.
func (r *referee) compare(runs []*Run) (answers, claims []string) {
	for _, run := range runs {
		if run.Status == Wrong {
			r.disagree(fmt.Sprintf("%v is wrong with seed %d: %s", run.Contestant, run.Seed, run.Note))
		} else if run.Solved() {
			answers = addNew(answers, run.Answer())
			claims = addNew(claims, run.Contestant.String()+" "+claim(run.Answer()))
		}
	}
	if len(answers) > 1 {
		r.disagree(strings.Join(claims, ", "))
	}
	return answers, claims
}

func (r *referee) disagree(sentence string) {
	r.study.Disagreements = append(r.study.Disagreements, fmt.Sprintf("%v: %s", r.instance, sentence))
}

func addNew(list []string, item string) []string {
	if item == "" || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
