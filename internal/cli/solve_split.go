package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/native/checkpoint"
	"github.com/nqsat/nqsat/internal/textio"
)

func defineSplit(flags *pflag.FlagSet, o *kind.Options) {
	nameFlag(flags, &o.Checkpoint, "checkpoint", "",
		"with --first or --count, record finished work in `FILE`, and resume from it")
	defineValue(flags, "shard", "with --first or --count, do only part `I/K` of the work, for nqsat merge to join",
		value{set: func(text string) error {
			indexText, partsText, _ := strings.Cut(text, "/")
			index, indexErr := parseDecimal(indexText, 0)
			parts, partsErr := parseDecimal(partsText, 0)
			if indexErr != nil || partsErr != nil {
				return errors.New("not a shard: write I/K for part I of K, counting from 1, such as 3/16")
			}
			o.Shard = &checkpoint.Shard{Index: index, Parts: parts}
			return o.Shard.Validate()
		}})
}

// validateSplit refuses a checkpoint that is not a file of its own.
func validateSplit(c *console, o kind.Options) error {
	if o.Checkpoint == "" {
		return nil
	}
	if _, err := os.Stat(o.Checkpoint); err != nil { // one that is there opens under any name
		if _, compression := textio.TrimCompression(o.Checkpoint); compression != "" {
			return fmt.Errorf("cannot write %s: a checkpoint is added to in place, so it is not compressed",
				o.Checkpoint)
		}
		if _, err := chooseFormat(o.Checkpoint, "", "checkpoint"); err != nil {
			return err
		}
	}
	return firstConflict(
		conflict{o.Checkpoint == "-", "--checkpoint needs a file that it can read and add to"},
		conflict{c.writesTo(o.Checkpoint),
			o.Checkpoint + " is both the checkpoint and the output: choose another name for one"},
	)
}

// summarizeCheckpoint says what the checkpoint gave, and what it holds of work that stopped.
func (s *solving) summarizeCheckpoint(units engine.Units, stopped bool) {
	total, path := plural(units.Total, "unit"), s.request.Checkpoint
	if units.Resumed > 0 {
		s.console.summarize(plain, fmt.Sprintf("Resumed with %d of %s from %s.", units.Resumed, total, path))
	}
	if stopped && units.Saved > 0 {
		s.console.summarize(plain,
			fmt.Sprintf("Saved %d of %s in %s: the same command goes on from there.", units.Saved, total, path))
	}
}

// shardHeadline is for a shard that is finished, and leaves the answer open.
func shardHeadline(o kind.Options) string {
	done, next := fmt.Sprintf("Finished shard %v, one part of the count", o.Shard), "adds up the parts"
	if o.Goal != kind.Count {
		done, next = fmt.Sprintf("Refuted shard %v, which leaves the problem undecided", o.Shard), "joins the shards"
	}
	if o.Checkpoint == "" {
		next = "would need a --checkpoint of it"
	}
	return done + "; `nqsat merge` " + next
}
