// Package catalog is the table of the kinds of problem. It makes a problem from what
// a command line says, from a file, or from the comments of an export.
package catalog

import (
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/domination"
	"github.com/nqsat/nqsat/internal/kind/flatzinc"
	"github.com/nqsat/nqsat/internal/kind/peaceable"
	"github.com/nqsat/nqsat/internal/kind/puzzle/rules"
	"github.com/nqsat/nqsat/internal/kind/queens"
	"github.com/nqsat/nqsat/internal/kind/regions"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// Default names N-queens among the [Puzzles].
const Default = "queens"

// Rules lists the puzzles other than N-queens. The flags and the shared tests follow from it.
func Rules() []rules.Puzzle {
	return []rules.Puzzle{domination.Rules(), peaceable.Rules(), regions.Rules()}
}

// Puzzles lists the values of [Spec.Puzzle].
func Puzzles() []string {
	names := []string{Default}
	for _, z := range Rules() {
		names = append(names, z.Name)
	}
	return names
}

func rulesOf(name string) (rules.Puzzle, error) {
	for _, z := range Rules() {
		if z.Name == name {
			return z, nil
		}
	}
	return rules.Puzzle{}, fmt.Errorf("unknown puzzle %q", name)
}

// OfBoard returns the problem of a valid board, as a checkpoint or a generator has it.
func OfBoard(p board.Problem) kind.Problem { return queens.Problem{Problem: p} }

// MiniZincFiles returns the files that make a program a solver of MiniZinc.
func MiniZincFiles(program, version string) ([]flatzinc.File, error) {
	return flatzinc.Library(program, version)
}

// Exported returns what the variable map of an exported file describes.
func Exported(m *varmap.Map) (*kind.Export, error) {
	if m.Puzzle == nil {
		return queens.Exported(m)
	}
	z, err := rulesOf(m.Puzzle.Name)
	if err != nil {
		return nil, err
	}
	return z.Exported(m)
}

// exportOf returns nil for a file that describes no board.
func exportOf(file *encode.File) (*kind.Export, error) {
	var comments varmap.Parser
	for _, text := range file.Comments {
		if err := comments.Add(text); err != nil {
			return nil, err
		}
	}
	m, err := comments.Map()
	if m == nil {
		return nil, err
	}
	return Exported(m)
}
