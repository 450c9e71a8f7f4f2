package step

import (
	"fmt"
	"strings"
)

// maxListed is the most cells or literals that a line names in one list.
const maxListed = 24

// String returns the step's line in a trace.
func (s Step) String() string {
	switch s.Kind {
	case Place:
		return s.placeLine()
	case TakeBack:
		return fmt.Sprintf("take back %v", s.Cell)
	case Revise:
		return fmt.Sprintf("rule out %s, which would attack all that is left of row %d%s",
			list(s.Cells, " "), s.Row+1, s.deadEnd())
	case Fill:
		return "start with " + list(s.Cells, " ") + s.inConflict()
	case Swap:
		return fmt.Sprintf("swap %s to %s%s", list(s.From, " and "), list(s.Cells, " and "), s.inConflict())
	case Decide:
		return fmt.Sprint("decide ", s.Lits[0])
	case Imply:
		return s.implyLine()
	case Conflict:
		return "conflict with " + clause(s.Clause)
	case Learn:
		return "learn " + clause(s.Clause)
	case Jump:
		return fmt.Sprint("jump back to level ", s.Depth)
	case Flip:
		return fmt.Sprintf("take back %v, and try %v", s.Lits[0].Negated(), s.Lits[0])
	case Restart:
		return "restart"
	case Model:
		return "all constraints hold"
	}
	if len(s.Cells) == 0 {
		return "start a fresh solver"
	}
	return "start a fresh solver, with queens on " + list(s.Cells, " ")
}

func (s Step) placeLine() string {
	line := fmt.Sprint("place ", s.Cell)
	if s.Choices == 1 {
		line += " (the only cell)"
	} else if s.Choices > 1 {
		line += fmt.Sprintf(" (one of %d cells)", s.Choices)
	}
	if len(s.Cells) > 0 {
		line += ", which rules out " + list(s.Cells, " ") + s.deadEnd()
	}
	return line
}

func (s Step) deadEnd() string {
	if !s.IsDeadEnd {
		return ""
	}
	return fmt.Sprintf(": row %d has no cell left", s.EmptyRow+1)
}

func (s Step) inConflict() string {
	if len(s.Conflicts) == 0 {
		return "; no queen is in conflict"
	}
	return "; in conflict: " + list(s.Conflicts, " ")
}

func (s Step) implyLine() string {
	line := "force " + list(s.Lits, " ")
	if s.Lits[0].Not {
		line = "rule out " + list(negated(s.Lits), " ")
	}
	if len(s.Clause) == 0 {
		return line + ", by a unit clause"
	}
	return line + ", since " + list(negated(s.Clause), " and ")
}

func negated(lits []Lit) []Lit {
	opposite := make([]Lit, len(lits))
	for i, l := range lits {
		opposite[i] = l.Negated()
	}
	return opposite
}

func clause(lits []Lit) string {
	if len(lits) == 0 {
		return "the empty clause"
	}
	return list(lits, " or ")
}

func list[T fmt.Stringer](items []T, between string) string {
	var names []string
	for _, item := range items[:min(len(items), maxListed)] {
		names = append(names, item.String())
	}
	if more := len(items) - len(names); more > 0 && between == " " {
		names = append(names, fmt.Sprintf("and %d more", more))
	} else if more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	return strings.Join(names, between)
}
