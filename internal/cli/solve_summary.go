package cli

import (
	"fmt"
	"strings"

	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/duration"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

// summarize says what was found, by which engine, and what checked it.
func (s *solving) summarize(r engine.Result) {
	if r.Status == engine.Unsat && !s.console.quiet {
		s.showClash()
	}
	f := findings{r, s.request.Problem.Traits(), s.request.Options}
	s.console.summarize(f.tone(), f.sentence(duration.Brief(r.Elapsed), provenance(r)))
	switch {
	case s.proofPath != "" && r.Status == engine.Unsat:
		s.console.summarize(plain, "The proof is in "+s.proofPath+".")
	case s.proofPath != "":
		s.console.summarize(plain, "No proof was written, since there is a solution.")
	}
	if s.output.Stats && s.output.Format != output.JSON {
		s.console.say(plain, statsText(r))
	}
}

// showClash draws the givens that break the rules by themselves, if any do.
func (s *solving) showClash() {
	completion, ok := s.request.Problem.(kind.Completion)
	if !ok {
		return
	}
	if clash := completion.Clash(); clash != nil {
		picture := output.Unsolved(s.request.Problem).AppendText(nil, s.console.colors(s.console.stderr))
		_, _ = s.console.stderr.Write(picture) // as in say
		s.console.say(bad, "The givens break the rules: "+clash.Error()+".")
	}
}

// noteUnproved says what was known when the work on its proof was stopped or refused.
func (s *solving) noteUnproved(r engine.Result) {
	if r.Unproved != "" {
		s.console.say(doubtful, fmt.Sprintf("nqsat: engine %s has found that %s, and only the proof is missing: "+
			"without --certify and --proof, that is the answer", r.Engine, r.Unproved))
	}
}

func provenance(r engine.Result) string {
	who := "engine " + string(r.Engine)
	switch {
	case r.Engine == "":
		return "from the checkpoint"
	case r.Encoding != "":
		who += fmt.Sprintf(": %s, encoding %s", r.Solver, r.Encoding)
	case r.Solver != "":
		who += ": " + r.Solver
	case r.Method != "" && r.Method != string(r.Engine):
		who += ": " + r.Method
	}
	if len(r.Tried) > 0 {
		who += ", after " + listOf(words(r.Tried), "and") + " gave up"
	}
	if r.Prover != "" {
		who += "; proof by " + r.Prover
	}
	return who
}

func statsText(s engine.Result) string {
	var lines []string
	add := func(name, value string) { lines = append(lines, fmt.Sprintf("  %-10s %s", name, value)) }
	if s.Solver != "" {
		if s.Vars+s.Clauses > 0 { // or the problem reached its solver as no formula
			add("variables", fmt.Sprint(s.Vars))
			add("clauses", fmt.Sprint(s.Clauses))
		}
		add("conflicts", fmt.Sprint(s.Conflicts))
		add("encoding", duration.Brief(s.EncodeTime))
	}
	if s.Nodes > 0 {
		add("nodes", fmt.Sprint(s.Nodes))
	}
	add("solving", duration.Brief(s.SolveTime))
	if s.CheckTime > 0 {
		add("checking", duration.Brief(s.CheckTime))
	}
	return strings.Join(lines, "\n")
}
