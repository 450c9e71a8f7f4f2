package queens

import (
	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
)

const (
	// Past these numbers of queens to place, SAT gives way to Hybrid, on an empty
	// board and on any other. A formula of the first size takes about a tenth of a
	// second to solve, and one of the second as long to use up its budget.
	largestEmptyFormula, largestBudgetedFormula = 300, 120

	// roomyConflicts is gophersat's budget. A roomy board of any size takes it a
	// few dozen conflicts, and a hard one many thousands.
	roomyConflicts = 300

	// smallestHardBoard is in queens to place. Below it, the budget costs less
	// than the start of the process.
	smallestHardBoard = 16
)

// Attempts implements [kind.Problem].
func (p Problem) Attempts(s kind.Setup) []kind.Attempt {
	sat, native := kind.Attempt{Engine: kind.SAT}, kind.Attempt{Engine: kind.Native}
	switch open := p.openRows(); {
	case s.Goal != kind.First || s.IsSplit() || s.Proves:
		return []kind.Attempt{native}
	case open > largestEmptyFormula:
		// A board that fails its first rounds is tight. With nothing forbidden, one
		// failure may be bad luck. Past the native engine's limit, Hybrid goes on.
		rounds := 3
		if len(p.Blocked)+len(p.Excluded) > 0 {
			rounds = 1
		}
		return []kind.Attempt{{Engine: kind.Hybrid, MaxRounds: rounds}, native, {Engine: kind.Hybrid}}
	case p.IsPlain():
		return []kind.Attempt{sat}
	case open >= smallestHardBoard && isTight(p.Problem):
		return []kind.Attempt{native}
	case open > largestBudgetedFormula:
		return []kind.Attempt{{Engine: kind.Hybrid, MaxRounds: 1}, native}
	}
	sat.MaxConflicts = roomyConflicts
	return []kind.Attempt{sat, native}
}

// isTight reports whether about a quarter of the cells or more are forbidden.
// Random queens, which are gophersat's way to a solution, then seldom fit.
func isTight(p board.Problem) bool {
	forbidden := int64(len(p.Blocked))
	for _, d := range p.Excluded {
		forbidden += int64(min(d.Index+1, 2*p.N-1-d.Index))
	}
	return 4*forbidden >= int64(p.N)*int64(p.N)
}
