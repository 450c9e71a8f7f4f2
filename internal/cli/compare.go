package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/compare/report"
	"github.com/nqsat/nqsat/internal/duration"
	"github.com/nqsat/nqsat/internal/kind"
)

func compareCommand() command {
	return command{
		name:    "compare",
		usage:   "[-n SIZES | FILE... | FOLDER... | --generate KIND -n N --sizes SERIES] [--count] [flags]",
		summary: "time engines, encodings and solvers against each other",
		examples: []string{
			"nqsat compare -n 6..9 --count",
			"nqsat compare -n 10..30:10 --encodings all --plot encodings.svg",
			"nqsat compare -n 20 --solvers cdcl,cadical --seeds 3 -o runs.csv",
			"nqsat compare --generate blocked -n 8 --sizes 10..30:10 --metric work",
			"nqsat generate diagonals -n 10 | nqsat compare - --diagonals 1..8",
		},
		define: defineCompare,
	}
}

func compareRunCommand() command {
	serve := func(ctx context.Context, c *console, args []string) error {
		return compare.Serve(ctx, strings.Join(args, " "), c.stdin, c.stdout)
	}
	return command{name: compare.ChildCommand, define: noFlags(serve)}
}

func (f *compareFlags) run(ctx context.Context, c *console, args []string) error {
	start := time.Now()
	if err := f.prepare(ctx, c, args); err != nil {
		return err
	}
	printers, closeOutput, err := f.openPrinters(ctx, c)
	if err != nil {
		return err
	}
	err = f.runStudy(ctx, c, printers)
	for _, p := range printers { // even a study that was cut short has results
		err = cmp.Or(err, p.Finish(&f.study))
	}
	if err = cmp.Or(err, closeOutput()); err == nil {
		err = f.writePictures(ctx, c, start)
	}
	return f.conclude(c, err, time.Since(start))
}

// prepare finds whatever fault it can before the first run.
func (f *compareFlags) prepare(ctx context.Context, c *console, args []string) error {
	files, err := listFiles(args)
	if err != nil {
		return err
	}
	if err := f.validate(files); err != nil {
		return err
	}
	if files, err = f.withoutOutputs(ctx, c, files); err != nil {
		return err
	}
	if err := f.loadInstances(ctx, c, files); err != nil {
		return err
	}
	if err := f.study.Choose(ctx, f.choices); err != nil {
		return err
	}
	if f.study.Program, err = os.Executable(); err != nil {
		return fmt.Errorf("finding the nqsat executable for the runs: %w", err)
	}
	if err := f.checkOutputs(ctx, c, append(files, f.programs()...)); err != nil {
		return err
	}
	return f.noteIdle(ctx, c)
}

// programs returns the files of the external solvers.
func (f *compareFlags) programs() (paths []string) {
	for _, name := range f.choices.Solvers {
		if solver, _ := kind.ParseSolver(name); solver.IsProgram() { // the study has checked it
			path, _ := exec.LookPath(solver.Name()) // a .jar is no executable
			paths = append(paths, cmp.Or(path, solver.Name()))
		}
	}
	return paths
}

func (f *compareFlags) runStudy(ctx context.Context, c *console, printers []report.Printer) error {
	// A bar would tear rows that go to the same screen.
	if f.rowsOnStdout() && isTerminal(c.stdout) {
		return f.study.Run(ctx, printers[0].Add)
	}
	bar := c.startProgress()
	defer bar.stop()
	return f.study.Run(ctx, func(run *compare.Run) error {
		bar.set(float64(len(f.study.Runs)) / float64(f.study.Planned()))
		return printers[0].Add(run)
	})
}

// conclude lets no other outcome hide a disagreement.
func (f *compareFlags) conclude(c *console, err error, elapsed time.Duration) error {
	if disagreements := f.study.Disagreements; len(disagreements) > 0 {
		if err != nil {
			_ = c.exit(err) // printed, but its code gives way
		}
		if !f.rowsOnStdout() {
			disagreements = disagreements[:1] // the tables begin with them all
		}
		for _, sentence := range disagreements {
			c.say(bad, "nqsat: disagreement: "+sentence)
		}
		return exitWrong
	}
	if err != nil {
		return err
	}
	solved := 0
	for _, score := range f.study.Scores() {
		solved += len(score.Values)
	}
	t, agreement := good, "no disagreement"
	if f.study.Unconfirmed > 0 {
		agreement += "; " + plural(f.study.Unconfirmed, "answer") + " unconfirmed"
	}
	if count := f.study.Unchecked(); count > 0 {
		agreement += "; " + plural(count, "older row") + " could not be checked"
	}
	if count := len(f.study.Doubted); count > 0 {
		agreement += "; " + plural(count, "problem") + " may have changed"
	}
	if f.study.Unconfirmed+f.study.Unchecked() > 0 || solved == 0 {
		t = doubtful
	}
	c.summarize(t, fmt.Sprintf("Solved %d of %s (%s; %s).",
		solved, plural(len(f.study.Runs), "run"), duration.Brief(elapsed), agreement))
	return nil
}
