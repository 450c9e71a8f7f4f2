// Package checkpoint keeps the finished units of a long count or decision in a
// file, so that the work can stop and go on, or be run in shards and merged.
//
// A file is a header and then one record for each unit. It only ever grows at
// its end, so a crash can tear nothing but its last line. docs/methods/shards.md
// describes the format, which every later release must read.
package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/nqsat/nqsat/board"
)

const magic = "nqsat checkpoint"

// A goal is what a file's records say of a unit. Each has its version of the format.
type goal int

const (
	counting goal = 1 // how many solutions it has
	deciding goal = 2 // whether it has one
)

func (g goal) String() string { return [...]string{counting: "count", deciding: "decision"}[g] }

// MaxParts is the most shards that a problem can have.
const MaxParts = 10_000_000

// A Shard is part Index, from 1, of the work in so many Parts.
type Shard struct{ Index, Parts int }

// Whole is the shard that holds every unit.
var Whole = Shard{1, 1}

// String writes the shard as --shard takes it.
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Parts) }

// Validate returns an error unless there is such a shard.
func (s Shard) Validate() error {
	switch {
	case s.Parts > MaxParts:
		return fmt.Errorf("the work can have at most %d shards", MaxParts)
	case s.Index < 1 || s.Index > s.Parts:
		return errors.New("shard I/K needs an I from 1 to K")
	}
	return nil
}

// has reports whether a unit of a decision is in the shard.
func (s Shard) has(unit int) bool { return unit%s.Parts == s.Index-1 }

// A header says which work the records of a file belong to.
type header struct {
	goal       goal
	problem    board.Problem // canonical
	planID     string
	planUnits  int
	shard      Shard
	shardUnits int
}

// text returns the lines of the header, and the checksum that the last one holds.
func (h *header) text() (text []byte, sum uint32) {
	text = fmt.Appendf(nil, "%s %d\nn %d\n", magic, h.goal, h.problem.N)
	for _, c := range h.problem.Queens {
		text = fmt.Appendln(text, "queen", c.Row+1, c.Col+1)
	}
	for _, c := range h.problem.Blocked {
		text = fmt.Appendln(text, "blocked", c.Row+1, c.Col+1)
	}
	for _, d := range h.problem.Excluded {
		text = fmt.Appendln(text, direction(d), d.Index)
	}
	text = fmt.Appendln(text, "plan", h.planID, h.planUnits)
	text = fmt.Appendln(text, "shard", h.shard.Index, h.shard.Parts, h.shardUnits)
	sum = crc32.ChecksumIEEE(text)
	return fmt.Appendf(text, "checksum %08x\n", sum), sum
}

func direction(d board.Diagonal) string {
	if d.Rising {
		return "rising"
	}
	return "falling"
}

// describe names a shard of the header's work.
func (h *header) describe(s Shard) string {
	if s == Whole {
		return "the whole " + h.goal.String()
	}
	return "shard " + s.String()
}

// canonical sorts the lists of p and drops their repeats, which change no answer.
func canonical(p board.Problem) board.Problem {
	p.Queens = slices.Compact(slices.SortedFunc(slices.Values(p.Queens), compareCells))
	p.Blocked = slices.Compact(slices.SortedFunc(slices.Values(p.Blocked), compareCells))
	p.Excluded = slices.Compact(slices.SortedFunc(slices.Values(p.Excluded), compareDiagonals))
	return p
}

func compareCells(a, b board.Cell) int {
	return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
}

func compareDiagonals(a, b board.Diagonal) int {
	return cmp.Or(cmp.Compare(direction(a), direction(b)), cmp.Compare(a.Index, b.Index))
}

// difference says how the canonical problem p differs from want, if it does.
func difference(p, want board.Problem) string {
	switch {
	case p.N != want.N:
		return fmt.Sprintf("n = %d, not %d", p.N, want.N)
	case !slices.Equal(p.Queens, want.Queens):
		return "other given queens"
	case !slices.Equal(p.Blocked, want.Blocked):
		return "other blocked cells"
	case !slices.Equal(p.Excluded, want.Excluded):
		return "other excluded diagonals"
	}
	return ""
}
