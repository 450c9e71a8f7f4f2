package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/compare/report"
	"github.com/nqsat/nqsat/internal/generate"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
)

type compareFlags struct {
	spec             catalog.Spec
	sides, diagonals []int
	count            bool
	choices          compare.Choices
	study            compare.Study

	kind      string // of the generated problems
	sizes     []int
	instances int // 0 if not given

	metric               string
	resume, force        bool
	format               report.Format // empty if not given
	outputPath, pagePath string
	plotPaths            []string
}

// mostSteps bounds a series and the seeds, and stops a slip from filling the memory.
const mostSteps = 10_000

const mostInstances = 1_000_000

func defineCompare(flags *pflag.FlagSet) action {
	f := &compareFlags{study: compare.Study{Seeds: 1, Threads: 1, Timeout: 5 * time.Second}}
	f.defineProblems(flags)
	group(flags, "Problems")
	f.defineContestants(flags)
	group(flags, "Contestants")
	flags.BoolVar(&f.count, "count", false, "count the solutions instead of finding one")
	decimalFlag(flags, &f.study.Seeds, "seeds", 1, "repeat each run with `K` seeds, counting from 0")
	durationFlag(flags, &f.study.Timeout, "timeout", "stop each run after this `TIME`; a bare number is seconds")
	threadsFlag(flags, &f.study.Threads, "let each run use `T` cores, or all for 0; one by default")
	group(flags, "Runs")
	f.defineOutputs(flags)
	group(flags, "Output")
	return f.run
}

func (f *compareFlags) defineProblems(flags *pflag.FlagSet) {
	f.spec.Puzzle = catalog.Default
	seriesFlag(flags, &f.sides, "n", 1, "empty boards of these `SIZES`, such as 8..14, 20..100:20 or 8,16,32")
	choiceFlag(flags, &f.spec.Puzzle, "puzzle", catalog.Puzzles(), "the `PUZZLE`, where regions is LinkedIn's Queens")
	defineInputFormat(flags, &f.spec)
	seriesFlag(flags, &f.diagonals, "diagonals", 0,
		"exclude only each file's first D diagonals, for each D in a `SERIES` such as 1..12")
	choiceFlag(flags, &f.kind, "generate", generate.KindNames(), "random problems of side -n, of this `KIND`")
	seriesFlag(flags, &f.sizes, "sizes", 0,
		"with --generate, a `SERIES` of numbers of queens, blocked cells or diagonals")
	decimalFlag(flags, &f.instances, "instances", 1, "with --generate, `K` problems of each size; 10 by default")
}

func (f *compareFlags) defineContestants(flags *pflag.FlagSet) {
	c, autoOrAll := &f.choices, []encode.Encoding{encode.Auto, compare.All}
	listFlag(flags, &c.Engines, "engines", append(kind.Engines(), compare.All),
		"a `LIST` with commas, in place of sat,backtrack,native")
	listFlag(flags, &c.Solvers, "solvers", nil,
		"a `LIST` of SAT solvers: cdcl, gophersat, programs by name or path, or FORMAT=PROGRAM as in opb=clasp")
	listFlag(flags, &c.Encodings, "encodings", append(encodingChoices(), compare.All),
		"a `LIST` of encodings for the SAT engines")
	listFlag(flags, &c.CardEncodings, "card-encodings", append(encode.CardEncodings(), autoOrAll...),
		"a `LIST` of encodings of at-most-k")
	listFlag(flags, &c.PBEncodings, "pb-encodings", append(encode.PBEncodings(), autoOrAll...),
		"a `LIST` of encodings of weighted sums")
	listFlag(flags, &c.IntEncodings, "int-encodings", append(csp.Encodings(), compare.All),
		"a `LIST` of encodings of a FlatZinc file's integers")
}

func (f *compareFlags) defineOutputs(flags *pflag.FlagSet) {
	var metrics []string
	for _, m := range compare.Metrics() {
		metrics = append(metrics, m.Name)
	}
	f.metric = metrics[0]
	choiceFlag(flags, &f.metric, "metric", metrics, "the `METRIC` that tables and figures show")
	choiceFlag(flags, &f.format, "format", report.Formats(), "tables, or a row for each run, in this `FORMAT`")
	nameFlag(flags, &f.outputPath, "output", "o",
		"write the rows to `FILE` as they finish; its ending picks the format, and .gz or .xz the compression")
	flags.BoolVar(&f.resume, "resume", false, "keep the rows that the file of -o has, and run only what is missing")
	flags.BoolVar(&f.force, "force", false, "replace what the file of -o holds")
	defineValue(flags, "plot", "draw the figure in `FILE`, ending in .svg, .png or .pdf; may be repeated", value{
		set: func(path string) error {
			f.plotPaths = append(f.plotPaths, path)
			return nil
		},
	})
	nameFlag(flags, &f.pagePath, "report", "", "write the figure, the tables and the setting to one HTML `FILE`")
}

// validate refuses flags that conflict, and derives the study's settings from the others.
func (f *compareFlags) validate(files []string) error {
	f.study.Metric = compare.MetricNamed(f.metric)
	if f.count {
		f.study.Goal = kind.Count
	}
	generates := f.kind != ""
	return firstConflict(
		conflict{generates && (len(f.sides) != 1 || len(f.sizes) == 0), "--generate needs one side, -n N, and --sizes"},
		conflict{!f.spec.IsDefault() && (generates || len(f.diagonals) > 0),
			"--generate and --diagonals are for n-queens, not for another --puzzle"},
		conflict{!generates && len(f.sizes)+f.instances > 0, "--sizes and --instances go with --generate"},
		conflict{generates && f.instances > mostInstances/max(1, len(f.sizes)),
			fmt.Sprintf("--generate makes at most %d problems in all", mostInstances)},
		conflict{f.resume && !f.toFile(), resumeNeedsRows},
		conflict{f.resume && f.force, "--resume keeps the rows and --force replaces them: give one of the two"},
		conflict{len(f.sides) > 0 && len(files) > 0,
			"give -n or files, not both: write a list of sizes with commas and no spaces"},
		conflict{len(f.diagonals) > 0 && len(files) == 0, "--diagonals goes with files that list excluded diagonals"},
		conflict{f.spec.InputFormat != "" && len(files) == 0, "--input-format goes with files that hold formulas"},
		conflict{f.study.Timeout == 0, "--timeout must be above 0: it is the price of an unsolved run"},
		conflict{f.study.Seeds > mostSteps, fmt.Sprintf("--seeds must be at most %d", mostSteps)},
		conflict{f.pagePath == "-", "--report needs a file: standard output holds the results"},
	)
}

// noteIdle names the flags that change nothing in this study.
func (f *compareFlags) noteIdle(ctx context.Context, c *console) error {
	idle, err := f.study.Idle(ctx, f.choices)
	for _, option := range slices.Sorted(maps.Keys(idle)) {
		c.noteIdle(flagOfOption[option]+"s", idle[option])
	}
	if f.force && !f.toFile() {
		c.noteIdle("--force", "it is for the file of -o")
	}
	if f.metric != compare.Metrics()[0].Name && f.rowsOnStdout() && f.pagePath == "" && len(f.plotPaths) == 0 {
		c.noteIdle("--metric", "the rows have every metric, and there is no table or figure")
	}
	return err
}

// listFlag may be repeated, and takes words with commas between them. Without
// choices, any word will do.
func listFlag[T ~string](flags *pflag.FlagSet, target *[]T, name string, choices []T, usage string) {
	defineValue(flags, name, usage, value{choices: words(choices), set: func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			item := T(strings.TrimSpace(word))
			switch {
			case item == "":
				return errors.New("a name is empty")
			case choices != nil && !slices.Contains(choices, item):
				return fmt.Errorf("%q is unknown: choose from %s", item, listOf(words(choices), "and"))
			}
			*target = append(*target, item)
		}
		return nil
	}})
}

// seriesFlag may be repeated, and takes numbers and ranges with commas between
// them. It keeps them in rising order, without repeats.
func seriesFlag(flags *pflag.FlagSet, target *[]int, name string, least int, usage string) {
	defineValue(flags, name, usage, value{set: func(text string) error {
		for part := range strings.SplitSeq(text, ",") {
			first, last, step, err := parseRange(part, least)
			if err != nil {
				return fmt.Errorf("%w: write N, FROM..TO or FROM..TO:STEP, with commas between several", err)
			}
			steps := (last - first) / step
			if steps >= mostSteps-len(*target) {
				return fmt.Errorf("more than %d values: give a step, as in 1000..100000:1000", mostSteps)
			}
			for i := range steps + 1 {
				*target = append(*target, first+i*step)
			}
		}
		slices.Sort(*target)
		*target = slices.Compact(*target)
		return nil
	}})
}

func parseRange(text string, least int) (first, last, step int, err error) {
	firstText, rest, isRange := strings.Cut(text, "..")
	if first, err = parseDecimal(firstText, least); err != nil || !isRange {
		return first, first, 1, err
	}
	lastText, stepText, hasStep := strings.Cut(rest, ":")
	if last, err = parseDecimal(lastText, first); err != nil {
		return 0, 0, 0, fmt.Errorf("its end: %w", err)
	}
	if !hasStep {
		return first, last, 1, nil
	}
	if step, err = parseDecimal(stepText, 1); err != nil {
		return 0, 0, 0, fmt.Errorf("its step: %w", err)
	}
	return first, last, step, nil
}
