package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/step"
)

func opening(p board.Problem) string {
	const notation = " The cell 1,2 is in row 1 and column 2."
	if p.IsPlain() {
		return "The board starts empty." + notation
	}
	return "The board starts as the problem has it." + notation
}

func closing(end End, steps int, solution []board.Cell) string {
	after := fmt.Sprintf("after %d steps", steps)
	if steps == 1 {
		after = "after one step"
	}
	switch end {
	case Refuted:
		return "No solution exists: " + after + ", nothing is left to try."
	case GaveUp:
		return "The search gave up " + after + ". There may still be a solution."
	case CutShort:
		return "The search was cut short " + after + ", to keep this page small. It has no verdict."
	}
	var columns []string
	for _, c := range solution {
		columns = append(columns, fmt.Sprint(c.Col+1))
	}
	return "Solved " + after + ", with queens in the columns " + strings.Join(columns, " ") + "."
}

// sentence says in plain words what a step does, and why.
func (r *recorder) sentence(s step.Step) string {
	switch s.Kind {
	case step.Place:
		return r.placing(s)
	case step.TakeBack:
		return fmt.Sprintf("Take back the queen on %v, since it leads to no solution.", s.Cell)
	case step.Revise:
		return fmt.Sprintf("Rule out %s, which would attack all that is left of row %d%s.",
			name(s.Cells, "and"), s.Row+1, deadEnd(s))
	case step.Fill:
		return fmt.Sprintf("Start with a queen in each row and column, which leaves %d in conflict.", len(s.Conflicts))
	case step.Swap:
		return fmt.Sprintf("Swap the columns of the queens in rows %d and %d, which leaves %d in conflict.",
			s.Cells[0].Row+1, s.Cells[1].Row+1, len(s.Conflicts))
	case step.Decide:
		return fmt.Sprintf("Nothing is forced, so decide that %s (level %d).", claim(s.Lits[0]), s.Depth+1)
	case step.Imply:
		return r.implying(s)
	case step.Conflict:
		return "Conflict: " + r.conflict(s.Clause) + "."
	case step.Learn:
		return "Learn from the conflict that " + lesson(s.Clause) + "."
	case step.Jump:
		return fmt.Sprintf("Jump back from level %d to level %d, where the learnt clause has just one way to hold.",
			r.last.Depth, s.Depth)
	case step.Flip:
		return fmt.Sprintf("The decision at level %d has failed, so take it back: %s.", s.Depth+1, claim(s.Lits[0]))
	case step.Restart:
		return "Restart: take back the decisions, but keep the learnt clauses."
	case step.Model:
		return "Every constraint holds."
	}
	return "Start again with a fresh solver."
}

func (r *recorder) placing(s step.Step) string {
	var text string
	switch row := s.Cell.Row + 1; {
	case r.start[r.number(s.Cell)] == given:
		text = fmt.Sprintf("Place the given queen on %v", s.Cell)
	case s.Choices == 0:
		text = fmt.Sprintf("Place a queen on %v, the next safe cell of row %d", s.Cell, row)
	case s.Choices == 1:
		text = fmt.Sprintf("Place a queen on %v, the only cell left in row %d", s.Cell, row)
	default:
		text = fmt.Sprintf("Place a queen on %v, one of %d cells left in row %d", s.Cell, s.Choices, row)
	}
	switch {
	case s.IsDeadEnd:
	case len(s.Cells) == 1:
		text += ", and rule out a cell that it attacks"
	case len(s.Cells) > 1:
		text += fmt.Sprintf(", and rule out %d cells that it attacks", len(s.Cells))
	}
	return text + deadEnd(s) + "."
}

func deadEnd(s step.Step) string {
	if !s.IsDeadEnd {
		return ""
	}
	return fmt.Sprintf(": now row %d has no safe cell", s.EmptyRow+1)
}

// implying tells the board's rules by their shape: a line needs a queen, and two queens must not attack.
func (r *recorder) implying(s step.Step) string {
	isLearnt := func(l step.Lit) bool { return r.clauses.has(append([]step.Lit{l}, s.Clause...)) }
	first := s.Lits[0]
	switch {
	case len(s.Lits) == 1 && r.last.Kind == step.Jump:
		return "By the clause just learnt, " + claim(first) + "."
	case len(s.Lits) == 1 && isLearnt(first):
		return "By a clause learnt earlier, " + claim(first) + "."
	case !first.Not:
		return fmt.Sprintf("A queen is forced on %v, the only cell left in %s.",
			first.Cell, lineOf(append(cellsOf(s.Clause), first.Cell)))
	case slices.ContainsFunc(s.Lits, isLearnt):
		return fmt.Sprintf("With the help of a learnt clause, rule out %s.", name(cellsOf(s.Lits), "and"))
	}
	return fmt.Sprintf("Rule out %s, which the queen on %s attacks.",
		name(cellsOf(s.Lits), "and"), name(cellsOf(s.Clause), "and"))
}

func (r *recorder) conflict(clause []step.Lit) string {
	switch {
	case len(clause) == 0:
		return "the problem breaks the rules before any choice is made"
	case r.clauses.has(clause):
		return "the board breaks a clause that was learnt earlier"
	case clause[0].Not:
		return "the queens on " + name(cellsOf(clause), "and") + " attack each other"
	}
	return lineOf(cellsOf(clause)) + " has no cell left for its queen"
}

// lesson reads a clause as an implication.
func lesson(clause []step.Lit) string {
	without := func(not bool) []board.Cell {
		return cellsOf(slices.DeleteFunc(slices.Clone(clause), func(l step.Lit) bool { return l.Not == not }))
	}
	queens, needed := without(false), without(true)
	those, choice := "queens on "+name(queens, "and"), name(needed, "or")
	if len(queens) > maxNamed {
		those = fmt.Sprintf("the %d marked queens", len(queens))
	}
	if len(needed) > maxNamed {
		choice = "one of " + choice
	}
	switch {
	case len(clause) == 0:
		return "nothing can work"
	case len(clause) == 1:
		return claim(clause[0])
	case len(needed) == 0:
		return those + " do not go together"
	case len(queens) == 0:
		return "there must be a queen on " + choice
	case len(queens) == 1:
		return fmt.Sprintf("a queen on %v needs another on %s", queens[0], choice)
	}
	return those + " need another on " + choice
}

func claim(l step.Lit) string {
	if l.Not {
		return l.Negated().String() + " stays empty"
	}
	return l.String() + " has a queen"
}

// lineOf names the row or the column that some cells share.
func lineOf(cells []board.Cell) string {
	switch first, last := cells[0], cells[len(cells)-1]; {
	case first == last:
		return "a row or a column"
	case first.Row == last.Row:
		return fmt.Sprint("row ", first.Row+1)
	default:
		return fmt.Sprint("column ", first.Col+1)
	}
}

// maxNamed is the most cells that a sentence lists. The board shows them all.
const maxNamed = 3

func name(cells []board.Cell, conjunction string) string {
	if len(cells) > maxNamed {
		return fmt.Sprintf("the %d marked cells", len(cells))
	}
	var names []string
	for _, c := range cells {
		names = append(names, c.String())
	}
	return strings.Join(names, " "+conjunction+" ")
}

// A clauseSet takes no heed of the order of a clause's literals.
type clauseSet map[string]bool

func (s clauseSet) add(clause []step.Lit)      { s[keyOf(clause)] = true }
func (s clauseSet) has(clause []step.Lit) bool { return s[keyOf(clause)] }

func keyOf(clause []step.Lit) string {
	return fmt.Sprint(slices.SortedFunc(slices.Values(clause), func(x, y step.Lit) int { return x.Var - y.Var }))
}
