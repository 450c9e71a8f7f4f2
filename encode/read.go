package encode

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/sat/varmap"
	"github.com/nqsat/nqsat/internal/textio"
)

// The limits of a formula that is read. At them it takes a few GB.
const (
	maxReadVars        = 100_000_000
	maxReadConstraints = 100_000_000
	maxReadLiterals    = 250_000_000
)

// A File is what [Read] finds in a formula's file.
type File struct {
	Formula *Formula
	Format  Format

	// Vars is the number of the file's variables, which keep their numbers. The
	// formula has more if it needs gates, for the soft clauses of WCNF or the products
	// of OPB, or for a constant in the objective. Those follow from the others.
	Vars int

	// Names has the name of each variable v of an OPB file, at index v − 1. It is nil
	// if they are x1, x2 and so on. Named variables are numbered as they first appear,
	// except that any such as x7 before the first other name keep their order.
	Names []string

	// Maximizes says that the objective is "max:". The Formula minimizes its negation.
	Maximizes bool

	// Projection lists, in ascending order, the variables that "c p show" or
	// "c ind" headers name. Without a header it is nil, unless nqsat's comments
	// say that only the first variables stand for cells.
	Projection []Lit

	// Board is nil unless the file was written from a [Board]. It shares Formula,
	// which has the constraints of the file, and maps its variables to cells.
	Board *Board

	// Comments are the lines that open the file, without their "c" or "*": the
	// first 1,000, and all of nqsat's own. Projection headers and weights are left out.
	Comments []string
}

// InputFormats lists the formats that [ReadAs] knows.
func InputFormats() []Format { return []Format{DIMACS, OPB, KNF, WCNF, MaxSAT} }

// Read reads a formula in DIMACS CNF, OPB, KNF or WCNF, which may be compressed
// by gzip, xz, lzma or bzip2. An error names the line and the cause. For a format
// that is known but not read, such as QDIMACS, it is an [errors.ErrUnsupported].
//
// The content tells the format. The one exception is WCNF with no header and no
// hard clause, which looks like DIMACS that has lost its header: it is read only
// if hint is WCNF. The hint is the format that the file's name suggests, or empty.
//
// The limits are 100,000,000 variables, as many constraints, and 250,000,000
// literals in all.
func Read(r io.Reader, hint Format) (*File, error) { return read(r, hint, "") }

// ReadAs is like [Read], but the file must be in the given one of [InputFormats].
// DIMACS and KNF then need no header, if each clause has its own line.
func ReadAs(r io.Reader, format Format) (*File, error) {
	if !slices.Contains(InputFormats(), format) {
		return nil, refusal.Unsupported("the format %q is not read: choose from %v", format, InputFormats())
	}
	return read(r, format, format)
}

func read(r io.Reader, hint, required Format) (*File, error) {
	if err := dimacs.Refusal(string(hint)); err != nil {
		return nil, err
	}
	text, err := textio.Text(r)
	if err != nil {
		return nil, err
	}
	head, err := text.Peek(dimacs.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	likely := Format(dimacs.Detect("."+string(hint), head))
	if err := dimacs.Refusal(string(likely)); err != nil && (likely != "lp" || hint != OPB) {
		return nil, err
	} else if err != nil {
		likely = OPB
	}
	in := &reader{
		words: dimacs.NewScanner(text), required: required,
		statedConstraints: -1, statedVars: -1, weights: map[Lit]statedWeight{},
	}
	in.Formula = &in.board.Formula
	if err := in.readBody(likely); err != nil {
		return nil, err
	}
	return in.finish()
}

// A reader builds a File.
type reader struct {
	File
	board Board // holds the formula
	words *dimacs.Scanner
	cells varmap.Parser

	required Format // empty if the content tells it

	statedVars, statedConstraints int   // by a header; −1 without one
	constraints, literals         int   // read so far
	described                     int   // the bytes of nqsat's own comments
	offset                        int64 // the constant of the objective

	weights     map[Lit]statedWeight
	weightLines int
	commentTop  Lit // the highest variable that a projection header or a weight names
	commentLine int // where it does
}

func (r *reader) readBody(likely Format) error {
	first, starred, err := r.words.ReadOpeningComments(likely == OPB, r.openingComment)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if _, err := r.cells.Map(); err != nil {
		return r.at(err)
	}
	if dimacs.Is(first, "p") && likely != OPB {
		return r.readAfterP()
	}
	// WCNF needs no header, so it may be empty, unless it is the start of an export.
	if err != nil && r.Format == "" && (likely != WCNF || r.described > 0) {
		return errors.New("the file holds no formula: it is empty, or cut off in its comments")
	}
	r.words.Unread(first)
	if r.Format == "" && (likely == OPB || starred && likely != WCNF) {
		r.Format = OPB
	} else if r.Format == "" && likely == WCNF {
		r.Format = WCNF
	}
	if err := r.settleFormat(cmp.Or(r.Format, r.required)); err != nil {
		return err
	}
	if r.Format == OPB {
		return r.readOPB()
	}
	return r.readHeaderless()
}

// settleFormat takes the format that the file shows, and holds it against the required one.
func (r *reader) settleFormat(shown Format) error {
	switch r.Format = shown; {
	case r.required == "", r.required == shown && shown != MaxSAT:
	case r.required == MaxSAT && (shown == DIMACS || shown == WCNF):
	case shown == MaxSAT:
		return r.errorf(`a CNF whose clauses are all soft needs the header "p cnf VARIABLES CLAUSES"`)
	case r.required == WCNF && shown == DIMACS:
		return r.errorf("the file is in the dimacs format, not wcnf: the format %s makes all its clauses soft", MaxSAT)
	default:
		return r.errorf("the file is in the %s format, not %s", shown, r.required)
	}
	return nil
}

// state takes the counts of a header.
func (r *reader) state(vars, constraints int64) error {
	switch {
	case vars > maxReadVars:
		return tooLarge(maxReadVars, "variables")
	case constraints > maxReadConstraints:
		return tooLarge(maxReadConstraints, "constraints")
	}
	r.statedVars, r.statedConstraints, r.Formula.vars = int(vars), int(constraints), int(vars)
	return nil
}

// count notes that a constraint with so many literals has been read.
func (r *reader) count(literals int) error {
	r.constraints, r.literals = r.constraints+1, r.literals+literals
	switch {
	case r.constraints > maxReadConstraints:
		return r.at(tooLarge(maxReadConstraints, "constraints"))
	case r.literals > maxReadLiterals:
		return r.at(tooLarge(maxReadLiterals, "literals"))
	}
	return r.at(r.Formula.err)
}

// use makes sure that the formula has a variable.
func (r *reader) use(v int64) error {
	if v > maxReadVars {
		return r.at(tooLarge(maxReadVars, "variables"))
	}
	r.Formula.vars = max(r.Formula.vars, int(v))
	r.Vars = r.Formula.vars
	return nil
}

// checkNothingIsMissing is for the end of the text.
func (r *reader) checkNothingIsMissing() error {
	if r.constraints < r.statedConstraints {
		return r.errorf("the file ends after %d of the %d constraints that its header states: is it cut off?",
			r.constraints, r.statedConstraints)
	}
	return nil
}

func (r *reader) finish() (*File, error) {
	r.Vars = max(r.Vars, r.statedVars)
	if int(r.commentTop) > r.Vars {
		return nil, textio.Errorf(r.commentLine, "the comment names variable %d, but the formula has %d",
			r.commentTop, r.Vars)
	}
	if r.offset != 0 && r.Formula.objective.stated {
		if r.Formula.Minimize(Term{r.offset, r.Formula.And()}); r.Formula.err != nil {
			return nil, r.Formula.err
		}
	}
	if cells, _ := r.cells.Map(); cells != nil {
		if cells.Vars() > r.Vars {
			return nil, r.errorf("the file has %d variables, but its nqsat comments describe %d", r.Vars, cells.Vars())
		}
		r.Formula.description.header = cells
		if cells.Puzzle == nil {
			r.Formula.description, r.Board = describeBoard(cells), &r.board
		}
		if r.Projection == nil && cells.Vars() < r.Vars {
			r.Projection = slices.AppendSeq([]Lit{}, firstVars(cells.Vars()))
		}
	}
	if r.Projection != nil {
		r.Formula.Project(r.Projection...)
		r.Projection = slices.Clone(r.Formula.description.projection)
	}
	if err := r.addWeights(); err != nil {
		return nil, err
	}
	return &r.File, nil
}

// at puts the current line before an error, if there is one.
func (r *reader) at(err error) error {
	if err == nil {
		return nil
	}
	return &textio.LineError{Line: r.words.Line(), Err: err}
}

func (r *reader) errorf(format string, args ...any) error {
	return textio.Errorf(r.words.Line(), format, args...)
}
