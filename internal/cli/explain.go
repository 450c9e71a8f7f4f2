package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

func explainCommand() command {
	return command{
		name:     "explain",
		usage:    "(-n N | FILE) [flags]",
		summary:  "show a minimal reason why a problem has no solution",
		examples: []string{"nqsat explain -n 8 --queen 1,1 --queen 2,3 --queen 5,8"},
		define:   defineExplain,
	}
}

func defineExplain(flags *pflag.FlagSet) action {
	spec := defineProblem(flags)
	definePuzzle(flags, spec)
	request := engine.Request{Options: kind.Options{Goal: kind.First, Engine: kind.Native}}
	options := output.Options{Format: output.Text}
	threadsFlag(flags, &request.Threads, "use at most `T` cores; all by default")
	choiceFlag(flags, &options.Format, "format", output.ExplainingFormats(), "the output `FORMAT`")

	return func(ctx context.Context, c *console, args []string) (err error) {
		if request.Problem, err = c.readProblem(ctx, *spec, args); err != nil {
			return err
		}
		printer, err := c.newPrinter(request, options)
		if err != nil {
			return err
		}
		bar := c.startProgress()
		request.Progress = bar.set
		r, err := engine.Explain(ctx, request)
		bar.stop()
		// Here "no solution" is the success.
		switch err := c.conclude(printer, r, err, func() { c.summarize(explanation(r)) }); {
		case errors.Is(err, exitOK):
			return exitNo
		case errors.Is(err, exitNo):
			return nil
		default:
			return err
		}
	}
}

func explanation(r engine.Result) (tone, string) {
	if r.Status == engine.Sat {
		return bad, "The problem is solvable, so there is nothing to explain."
	}
	var parts []string
	for i, count := range []int{len(r.Reason.Queens), len(r.Reason.Blocked), len(r.Reason.Excluded)} {
		if count > 0 {
			parts = append(parts, plural(count, [...]string{"given queen", "blocked cell", "excluded diagonal"}[i]))
		}
	}
	if len(parts) == 0 {
		return good, fmt.Sprintf("No solution exists on this %d×%[1]d board, even with no givens (unchecked: "+
			"it is the solver's word).", r.Reason.N)
	}
	return good, fmt.Sprintf("No solution exists with just %s (unchecked: it is the solver's word). "+
		"Take any one away, and there is a solution.", listOf(parts, "and"))
}
