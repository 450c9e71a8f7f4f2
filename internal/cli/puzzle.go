package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/cli/source"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
)

func definePuzzle(flags *pflag.FlagSet, spec *source.Spec) {
	spec.Puzzle = source.Puzzles()[0]
	choiceFlag(flags, &spec.Puzzle, "puzzle", source.Puzzles(), "the `PUZZLE`")
	optionalFlag(flags, &spec.Size, "size", 0, "`K` queens (in each army), in place of the puzzle's optimum")
}

// sizeText words the size of a puzzle's board.
func sizeText(z engine.Puzzle, size int) string {
	if z.Form == puzzle.TwoArmies {
		return plural(size, "queen") + " in each army"
	}
	return plural(size, "queen")
}

// puzzleFindings adds what is particular to an optimum to the usual findings.
func puzzleFindings(z engine.Puzzle, r engine.Result, t tone, headline string, facts []string) (tone, string, []string) {
	switch {
	case r.Cost != nil && !r.Optimal:
		t = doubtful
	case r.Optimal && !r.Unconfirmed && slices.Equal(r.CheckedBy, []engine.Checker{engine.Verifier}):
		facts = append(facts, "that none is better is not cross-checked")
	}
	if found, cut := strings.CutSuffix(headline, atTheLimit); cut && z.Objective != nil {
		return t, puzzleHeadline(z, r, found) + "," + atTheLimit, facts
	}
	return t, puzzleHeadline(z, r, headline), facts
}

// puzzleHeadline adds the size to the usual headline, where the rules leave it open.
func puzzleHeadline(z engine.Puzzle, r engine.Result, usual string) string {
	switch {
	case z.Objective == nil:
		return usual
	case r.Cost == nil:
		return usual + " with " + sizeText(z, z.Problem.Size)
	}
	size, bound := int(r.Cost.Int64()), z.Objective.Bound(z.Problem.N)
	switch {
	case !r.Optimal:
		return fmt.Sprintf("The best board so far has %s: the optimum is from %d to %d", sizeText(z, size), min(size, bound), max(size, bound))
	case r.Count != nil:
		return fmt.Sprintf("%s with %s, the optimum", usual, sizeText(z, size))
	}
	return fmt.Sprintf("The optimum is %s, since there is no solution with %d", sizeText(z, size), size+z.Objective.Step)
}
