package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
)

// queens names the default puzzle, which is no row of the catalog.
const queens = "queens"

// Puzzles lists the values of [Spec.Puzzle], the default first.
func Puzzles() []string {
	names := []string{queens}
	for _, row := range catalog.All() {
		names = append(names, row.Name)
	}
	return names
}

// IsPuzzle reports whether the spec names a puzzle other than n-queens.
func (s Spec) IsPuzzle() bool { return s.Puzzle != "" && s.Puzzle != queens }

// puzzle returns the problem of a puzzle, from a file unless that is nil.
func (s Spec) puzzle(file io.Reader) (engine.Problem, error) {
	row, err := catalog.Named(s.Puzzle)
	p := puzzle.Description{N: s.N}
	switch {
	case err != nil:
	case s.Diagonals != nil:
		err = row.Refuse("--diagonals", "only files of n-queens exclude diagonals")
	case file != nil && row.Read == nil:
		err = row.Refuse("file", "-n N states its board")
	case file != nil:
		if p, err = row.Read(file); err == nil && s.N > 0 && s.N != p.N {
			err = fmt.Errorf("-n is %d, but the file has n = %d", s.N, p.N)
		}
	case s.N == 0 && row.Read == nil:
		err = errors.New("no problem is given: use -n N")
	}
	if err != nil {
		return nil, err
	}
	if p.Size, p.Queens, p.Blocked = puzzle.AnySize, s.Queens, s.Blocked; s.Size != nil {
		p.Size = *s.Size
	}
	return engine.NewPuzzle(s.Puzzle, p)
}

// withPuzzleHint names the flag for a text that is no problem of n-queens, but one of
// another puzzle. Almost any few words are a tiny board, so those get no hint.
func withPuzzleHint(err error, text []byte) error {
	for _, row := range catalog.All() {
		if row.Read == nil {
			continue
		}
		if p, fault := row.Read(bytes.NewReader(text)); fault == nil && p.N >= 4 {
			return fmt.Errorf("%w; it can be read with --puzzle %s", err, row.Name)
		}
	}
	return err
}
