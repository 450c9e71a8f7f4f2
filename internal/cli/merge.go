package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/native/checkpoint"
	"github.com/nqsat/nqsat/internal/textio"
)

func mergeCommand() command {
	return command{
		name:    "merge",
		usage:   "(CHECKPOINT | FOLDER)... [flags]",
		summary: "join the shards of a count or a decision, or name those that are missing",
		examples: []string{
			"nqsat -n 16 --count --shard 1/2 --checkpoint 1.ckpt",
			"nqsat -n 16 --count --shard 2/2 --checkpoint 2.ckpt",
			"nqsat merge 1.ckpt 2.ckpt",
		},
		define: defineMerge,
	}
}

type mergeFlags struct {
	options kind.Options
	output  output.Options
}

func defineMerge(flags *pflag.FlagSet) action {
	f := &mergeFlags{options: kind.Options{Goal: kind.Count}, output: output.Options{Format: output.Text}}
	flags.BoolVar(&f.options.Unique, "unique", false,
		"count only one of the solutions that are rotations or reflections of each other")
	threadsFlag(flags, &f.options.Threads, "for --unique, use at most `T` cores; all by default")
	choiceFlag(flags, &f.output.Format, "format", output.Formats(), "the output `FORMAT`")
	return f.run
}

func (f *mergeFlags) run(ctx context.Context, c *console, paths []string) error {
	if len(paths) == 0 {
		return errors.New("no checkpoint is given: name the file of each shard")
	}
	start := time.Now()
	paths, err := expandFolders(paths)
	if err != nil {
		return err
	}
	merged, err := mergeFiles(ctx, c, paths)
	if merged.IsDecision && f.options.Unique {
		return errors.New("--unique goes with a count, and these checkpoints are of a decision")
	}
	if merged.IsDecision || merged.Problem.N == 0 && f.output.Format == output.SVG {
		f.options.Goal = kind.First
	}
	if f.options.Threads > 0 && !f.options.Unique {
		c.noteIdle("--threads", "only --unique has more to count")
	}
	problem, _, problemErr := catalog.Checkpointed(merged.Problem, merged.Puzzle)
	if problemErr != nil {
		return problemErr
	}
	var r engine.Result
	request := engine.Request{Problem: problem, Options: f.options}
	if err == nil {
		r, err = engine.Merge(ctx, request, merged)
	}
	r.Elapsed = time.Since(start)
	printer, printerErr := c.newPrinter(request, f.output)
	if printerErr != nil {
		return printerErr
	}
	return c.conclude(printer, r, err,
		func() { summarizeMerge(c, findings{r, request.Problem.Traits(), f.options}, merged, len(paths)) })
}

// expandFolders puts in place of each folder its files that end in .ckpt. No
// command line has room for the names of 500,000 shards.
func expandFolders(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() || path == "-" {
			files = append(files, path) // whose reader reports what is wrong with it
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		before := len(files)
		for _, entry := range entries {
			if name, _ := textio.TrimCompression(entry.Name()); strings.EqualFold(filepath.Ext(name), ".ckpt") {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s has no file that ends in .ckpt", path)
		}
	}
	return files, nil
}

// mergeFiles gives the problem even with an error, if that is known by then.
func mergeFiles(ctx context.Context, c *console, paths []string) (checkpoint.Merged, error) {
	merger := checkpoint.Merger{PlanOf: func(n int, z checkpoint.Puzzle) (*checkpoint.PuzzlePlan, error) {
		_, plan, err := catalog.Checkpointed(board.Problem{N: n}, z)
		return plan, err
	}}
	for _, path := range paths {
		_, err := readFile(ctx, c, path,
			func(in io.Reader) (struct{}, error) { return struct{}{}, merger.Add(path, in) })
		if err != nil {
			soFar, _ := merger.Result()
			return checkpoint.Merged{Problem: soFar.Problem, Puzzle: soFar.Puzzle, IsDecision: soFar.IsDecision}, err
		}
	}
	return merger.Result()
}

func summarizeMerge(c *console, f findings, merged checkpoint.Merged, files int) {
	facts := []string{fmt.Sprintf("n = %d", merged.Problem.N),
		plural(merged.Units, "unit") + " from " + plural(files, "file")}
	if merged.Repeats > 0 {
		facts = append(facts, plural(merged.Repeats, "repeated record")+" in agreement")
	}
	c.summarize(f.tone(), f.sentence(facts...))
}
