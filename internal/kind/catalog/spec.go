package catalog

import (
	"bytes"
	"cmp"
	"io"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/flatzinc"
	"github.com/nqsat/nqsat/internal/kind/formula"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/sat/varmap"
	"github.com/nqsat/nqsat/internal/textio"
)

// A Spec states a problem, alone or on top of a file. It is plain data.
type Spec struct {
	N               int // 0 if not given
	Queens, Blocked []board.Cell
	Diagonals       *int // how many of the file's diagonals are excluded; nil for all

	Puzzle string // one of [Puzzles]; empty for the default
	Size   *int   // the number of queens; nil for the optimum

	InputFormat encode.Format // of a formula's file; empty to tell by its content
	Assume      []string      // literals that must hold in a formula
	IntEncoding csp.Encoding  // of a FlatZinc file's integers; empty means csp.Auto
}

// IsDefault reports whether the spec names no puzzle but the default one.
func (s Spec) IsDefault() bool { return s.Puzzle == "" || s.Puzzle == Default }

// refuse returns an error if the spec has one of the options.
func (s Spec) refuse(name, reason string, options ...kind.Option) error {
	t := kind.Traits{Name: name, Refuses: map[kind.Option]string{}}
	for _, o := range options {
		t.Refuses[o] = reason
	}
	return t.Refuse(kind.Chosen(map[kind.Option]bool{
		kind.OptSide: s.N > 0, kind.OptGivens: len(s.Queens)+len(s.Blocked) > 0, kind.OptDiagonals: s.Diagonals != nil,
		kind.OptPuzzle: !s.IsDefault(), kind.OptSize: s.Size != nil,
		kind.OptInputFormat: s.InputFormat != "", kind.OptAssume: len(s.Assume) > 0,
		kind.OptIntEncoding: s.IntEncoding != "" && s.IntEncoding != csp.Auto,
	})...)
}

// Alone returns the problem without a file.
func (s Spec) Alone() (kind.Problem, error) { return s.board(nil, nil) }

// AnySide returns the traits that do not depend on the side, and refuses what no side would mend.
func (s Spec) AnySide() (kind.Traits, error) {
	s.N = puzzle.MaxN
	if s.IsDefault() {
		s.Queens, s.Blocked = nil, nil
	}
	p, err := s.Alone()
	if err != nil {
		return kind.Traits{}, err
	}
	return p.Traits(), nil
}

// detect returns the likely format of a file if it is a formula, the start of its text,
// and a reader of the whole file. A file that has a Name is also judged by that.
func detect(file io.Reader) (likely encode.Format, head []byte, whole io.Reader) {
	var seen bytes.Buffer
	if text, err := textio.Text(io.TeeReader(file, &seen)); err == nil {
		head, _ = text.Peek(dimacs.HeadSize) // the next reader meets any error again
	}
	return encode.Format(dimacs.Detect(nameOf(file), head)), head, io.MultiReader(&seen, file)
}

func nameOf(file io.Reader) string {
	if named, ok := file.(interface{ Name() string }); ok {
		return named.Name()
	}
	return ""
}

// ReadFormula reads a file that must be a formula.
func ReadFormula(file io.Reader) (kind.Problem, error) {
	likely, _, file := detect(file)
	return Spec{}.formula(file, likely)
}

// Read returns the problem on top of a file.
func (s Spec) Read(file io.Reader, notes textio.Notes) (kind.Problem, error) {
	if !s.IsDefault() {
		return s.board(file, notes)
	}
	name := nameOf(file)
	likely, head, file := detect(file)
	switch isFlatZinc, err := flatzinc.Detect(name, head); {
	case s.InputFormat != "", likely != "" && !isFlatZinc && err == nil:
		return s.formula(file, likely)
	case err != nil:
		return nil, err
	case isFlatZinc:
		return s.ReadFlatZinc(file)
	}
	p, err := notation.ReadProblem(file, notes)
	if err != nil {
		return nil, withPuzzleHint(err, head)
	}
	return s.queens(p)
}

// Exported returns what a formula in the plain numbering describes, if it is not reduced.
func (s Spec) Exported() (*kind.Export, error) {
	if _, err := s.Alone(); err != nil {
		return nil, err
	}
	m := &varmap.Map{Problem: board.Problem{N: s.N}}
	if !s.IsDefault() {
		m.Puzzle = &varmap.Puzzle{Name: s.Puzzle, Size: s.Size}
	}
	return Exported(m)
}

const asItStands, noIntegers = "it is taken as it stands", "it has no integer variables"

// ReadFlatZinc reads a file that must be FlatZinc.
func (s Spec) ReadFlatZinc(in io.Reader) (kind.Problem, error) {
	err := s.refuse(flatzinc.Name, asItStands,
		kind.OptSide, kind.OptGivens, kind.OptDiagonals, kind.OptSize, kind.OptAssume)
	if err != nil {
		return nil, err
	}
	return flatzinc.Read(in, s.IntEncoding)
}

func (s Spec) formula(in io.Reader, likely encode.Format) (kind.Problem, error) {
	err := cmp.Or(
		s.refuse(formula.Name, asItStands, kind.OptSide, kind.OptGivens, kind.OptDiagonals, kind.OptSize),
		s.refuse(formula.Name, noIntegers, kind.OptIntEncoding))
	if err != nil {
		return nil, err
	}
	var file *encode.File
	if s.InputFormat != "" {
		file, err = encode.ReadAs(in, s.InputFormat)
	} else {
		file, err = encode.Read(in, likely)
	}
	if err != nil {
		return nil, err
	}
	export, err := exportOf(file)
	if err != nil {
		return nil, err
	}
	return formula.New(file, export, s.Assume)
}

// checkBoard is for any puzzle, once its side is known.
func (s Spec) checkBoard(n int) error {
	switch {
	case n == 0 && s.IsDefault():
		return kind.Refuse("no problem is given: use %v N, or name a file", kind.OptSide)
	case s.N > 0 && s.N != n:
		return kind.Refuse("%v is %d, but the file has n = %d", kind.OptSide, s.N, n)
	case len(s.Assume) > 0:
		return kind.Refuse("%v is for a formula's file: on a board, use %v", kind.OptAssume, kind.OptGivens)
	}
	return cmp.Or(
		s.refuse("a board", "it is for a formula's file", kind.OptInputFormat),
		s.refuse("a board", noIntegers, kind.OptIntEncoding))
}

func (s Spec) queens(p board.Problem) (kind.Problem, error) {
	if err := s.refuse("n-queens", "it always has n queens, unlike the other puzzles", kind.OptSize); err != nil {
		return nil, err
	}
	switch d := s.Diagonals; {
	case d == nil:
	case *d > 0 && len(p.Excluded) == 0:
		return nil, kind.Refuse("%v goes with a file that lists excluded diagonals", kind.OptDiagonals)
	case *d > len(p.Excluded):
		return nil, kind.Refuse("%v %d is beyond the file, which lists %d", kind.OptDiagonals, *d, len(p.Excluded))
	default:
		p.Excluded = p.Excluded[:*d]
	}
	if err := s.checkBoard(p.N); err != nil {
		return nil, err
	}
	p.Queens, p.Blocked = append(p.Queens, s.Queens...), append(p.Blocked, s.Blocked...)
	return OfBoard(p), p.Validate()
}

// board returns the problem of the spec's puzzle, from a file unless that is nil.
func (s Spec) board(file io.Reader, notes textio.Notes) (kind.Problem, error) {
	if s.IsDefault() {
		return s.queens(board.Problem{N: s.N})
	}
	z, err := rulesOf(s.Puzzle)
	d := puzzle.Description{N: s.N}
	switch {
	case err != nil:
	case s.Diagonals != nil:
		err = s.refuse("puzzle "+z.Name, "only files of n-queens exclude diagonals", kind.OptDiagonals)
	case file != nil && z.Read == nil:
		err = kind.Refuse("puzzle %s takes no file: %v N states its board, and its exported formula needs no %v",
			z.Name, kind.OptSide, kind.OptPuzzle)
	case file != nil:
		d, err = z.Read(file, notes)
	case s.N == 0 && z.Read == nil:
		err = kind.Refuse("no problem is given: use %v N", kind.OptSide)
	}
	if err == nil {
		err = s.checkBoard(d.N)
	}
	if err != nil {
		return nil, err
	}
	d.Size, d.Queens, d.Blocked = puzzle.AnySize, append(d.Queens, s.Queens...), append(d.Blocked, s.Blocked...)
	if s.Size != nil {
		d.Size = *s.Size
	}
	return z.New(d)
}

// withPuzzleHint names the puzzle for a text that is no problem of n-queens, but one
// of that puzzle. Almost any few words are a tiny board, so those get no hint.
func withPuzzleHint(err error, text []byte) error {
	for _, z := range Rules() {
		if z.Read == nil {
			continue
		}
		if d, fault := z.Read(bytes.NewReader(text), nil); fault == nil && d.N >= 4 {
			return kind.Refuse("%v; it can be read with %v %s", err, kind.OptPuzzle, z.Name)
		}
	}
	return err
}
