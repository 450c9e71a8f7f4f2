package kind

import (
	"bufio"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

// ModelOptions choose among the formulas of a problem. With none set, the models,
// projected on the cells, are exactly the solutions. A kind passes over an option
// that its traits refuse or call idle.
type ModelOptions struct {
	Presolve bool // only the open cells get variables
	Reduced  bool // only the verdict is kept
	Unique   bool // one solution of each class under symmetry is kept
	OneToOne bool // the encodings will add no models, so no projection is needed for them
	Cubes    int  // how many to split it into, at least
	Exported bool // the formula goes to a file, so it describes the problem in its comments
}

// A Model is a problem's formula, with the way back from its variables.
type Model struct {
	Formula *encode.Formula
	Cubes   [][]encode.Lit
	Decoder
}

// A Source is a problem in the language of another paradigm, with the way back from its solutions.
type Source struct {
	Write func(*bufio.Writer) // leaves errors for Flush

	// Read turns the numbers in a printed solution into an answer that is not checked yet.
	// They are 2 and 5 for MiniZinc's "[2, 5]", for the atom queen(2,5) and for the variable q_2_5.
	Read func(numbers []int) (Answer, error)
}

// A Decoder turns the true variables of a model, in ascending order, into an answer
// that is not checked yet.
type Decoder struct {
	Cells Numbering // nil if there is no board

	// Read returns the answer as the model has it.
	Read func(trueVars []encode.Lit) Answer
	// Repair, if set, adds or takes away queens, as the model of a reduced formula may need.
	Repair func(Answer) Answer
}

// Decode reads and repairs.
func (d Decoder) Decode(trueVars []encode.Lit) Answer {
	if d.Repair == nil {
		return d.Read(trueVars)
	}
	return d.Repair(d.Read(trueVars))
}

// A Numbering ties variables to cells. [encode.Board] is one.
type Numbering interface {
	Var(board.Cell) (encode.Lit, bool)
	Cell(encode.Lit) (board.Cell, bool)
}

// PlainNumbering gives cell (r, c) of a board of that side the variable r·n + c + 1.
type PlainNumbering int

// Var returns the variable of a cell.
func (n PlainNumbering) Var(c board.Cell) (encode.Lit, bool) {
	return encode.Lit(c.Row*int(n) + c.Col + 1), true
}

// Cell returns the cell of a variable, unless it is auxiliary.
func (n PlainNumbering) Cell(v encode.Lit) (board.Cell, bool) {
	row, col := int(v-1)/int(n), int(v-1)%int(n)
	return board.Cell{Row: row, Col: col}, row < int(n)
}

// ReadPlain is [Decoder.Read] for the plain numbering, in which a black queen's variable is n² higher.
func (b Board) ReadPlain(trueVars []encode.Lit) Answer {
	var armies [2][]board.Cell
	for _, v := range trueVars {
		if i := int(v) - 1; i < b.CellVars() {
			army := &armies[i/b.N/b.N]
			*army = append(*army, board.Cell{Row: i / b.N % b.N, Col: i % b.N})
		}
	}
	return b.BoardOf(armies[0], armies[1])
}

// PlainLiterals returns the true literal of each cell's variable in the plain numbering.
func (b Board) PlainLiterals(a Answer) []encode.Lit {
	lits := make([]encode.Lit, b.CellVars())
	for i := range lits {
		lits[i] = -encode.Lit(i + 1)
	}
	for _, i := range a.Position().Numbers(b.N) {
		lits[i] = encode.Lit(i + 1)
	}
	return lits
}

// FirstVars lists the variables from 1 to count.
func FirstVars(count int) []encode.Lit {
	vars := make([]encode.Lit, count)
	for i := range vars {
		vars[i] = encode.Lit(i + 1)
	}
	return vars
}

// An Export is what the comments of one of nqsat's own files say.
type Export struct {
	Problem Problem
	Vars    int  // so many of the first variables stand for queens
	Reduced bool // so the models are not all the solutions
	Decoder
}

// IdleEncoding is [Traits.Idle] for the three options that choose encodings.
func IdleEncoding(f *encode.Formula, o Option) string {
	family, isEncoding := map[Option]struct {
		shape normal.Shape
		name  string
	}{
		OptEncoding:     {normal.AtMostOne, "at-most-one constraint"},
		OptCardEncoding: {normal.Cardinality, "at-most-k constraint"},
		OptPBEncoding:   {normal.Weighted, "weighted sum"},
	}[o]
	if !isEncoding {
		return ""
	}
	isOther := func(p normal.Part[encode.Lit]) bool { return p.Shape != family.shape }
	for c := range f.Stated() {
		if !normal.Parts(normal.Constraint[encode.Lit](c), isOther) {
			return ""
		}
	}
	return "the formula has no " + family.name
}
