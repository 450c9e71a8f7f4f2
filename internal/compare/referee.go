package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

// A referee judges the answers to one instance, outside the timed part.
type referee struct {
	study    *Study
	instance *Instance
	problem  kind.Problem
	runs     []*Run

	truth    string // the right answer, as Run.Answer puts it; empty while unknown
	evidence string // how that is known, to follow "but"
	searched bool   // the native engine has had its try
}

func newReferee(s *Study, instance *Instance, problem kind.Problem) *referee {
	r := &referee{study: s, instance: instance, problem: problem}
	if published := problem.Traits().Published.Count; published.Number != nil {
		count, sequence := published.Number, published.Sequence
		r.truth, r.evidence = string(engine.StatusOf(count.Sign() > 0)), fmt.Sprintf("OEIS %s has %v", sequence, count)
		if s.Goal == kind.Count {
			r.truth = count.String()
		}
	}
	return r
}

// verify marks a run as wrong if its answer is none.
func (r *referee) verify(run *Run, answer *kind.Answer) {
	if run.Status != Sat || r.study.Goal == kind.Count {
		return
	}
	if err := r.problem.Verifier()(*cmp.Or(answer, new(kind.Answer))); err != nil {
		run.Status, run.Note = Wrong, "the verifier rejects its solution: "+err.Error()
	}
}

// judge marks a verified run as wrong if what is known so far refutes it.
func (r *referee) judge(ctx context.Context, run *Run) {
	r.runs = append(r.runs, run)
	switch {
	case !run.Solved():
	case run.Answer() == string(Sat):
		r.truth, r.evidence = string(Sat), "the verifier accepts a solution from "+run.Contestant.String()
	case run.Contestant.Engine.UsesSAT() && r.truth == "" && !r.searched:
		r.search(ctx)
	}
	r.compareWithTruth(run)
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
	if run.Solved() && r.truth != "" && run.Answer() != r.truth {
		run.Note = fmt.Sprintf("it %s, but %s", claim(run.Answer()), r.evidence)
		run.Status = Wrong
	}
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
	var answers, claims []string
	for _, run := range r.runs {
		r.compareWithTruth(run)
		if run.Status == Wrong {
			r.disagree(fmt.Sprintf("%v is wrong with seed %d: %s", run.Contestant, run.Seed, run.Note))
		} else if run.Solved() {
			answers = addNew(answers, run.Answer())
			claims = addNew(claims, run.Contestant.String()+" "+claim(run.Answer()))
		}
	}
	switch {
	case len(answers) > 1:
		r.disagree(strings.Join(claims, ", "))
	case len(claims) == 1 && r.truth == "":
		r.study.Unconfirmed++
	}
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
