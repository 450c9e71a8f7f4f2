package native

import (
	"context"
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/textbook"
)

// A Method is a way to solve problems.
type Method string

const (
	// Best picks the fastest method for the problem and the goal. It reports no
	// solution only when there is none. The empty string also means Best.
	Best Method = "best"

	// Backtrack places queens row by row on plain bitmasks, up to n = 64.
	Backtrack Method = "backtrack"

	// Forward is Backtrack with forward checking: each queen rules out the cells
	// that it attacks, and a row with none left is a dead end.
	Forward Method = "forward"

	// MRV is Forward on the row with the fewest cells left, the topmost of equals.
	MRV Method = "mrv"

	// MAC is MRV with arc consistency, by AC-3 at the root and after each queen.
	MAC Method = "mac"

	// Permute tries every permutation of the columns, up to n = 14.
	Permute Method = "permute"

	// Local is min-conflicts search, for First only. It reports no solution only
	// when that is certain, and otherwise ends with [ErrGaveUp].
	Local Method = "local"

	// Construct is a closed formula, for First on an empty board only.
	Construct Method = "construct"
)

// A method is what a Method can do. An incomplete one has neither all nor count.
type method struct {
	maxN  int // 0 for no limit of its own
	first func(context.Context, *call) (board.Solution, error)
	all   func(context.Context, *call, visitor) error
	count func(context.Context, *call) (*big.Int, error)
}

// lookUp has a row for each method.
func (s Solver) lookUp() (method, bool) {
	switch s.Method {
	case Best, "":
		return method{first: firstBest, all: allBest, count: countBest}, true
	case Backtrack:
		return enumerator(s.backtrack).method(textbook.MaxN), true
	case Forward:
		return enumerator(textbook.Forward).method(textbook.MaxN), true
	case MRV:
		return enumerator(textbook.MRV).method(textbook.MaxN), true
	case MAC:
		return enumerator(textbook.MAC).method(textbook.MaxN), true
	case Permute:
		return enumerator(textbook.Permute).method(textbook.MaxPermuteN), true
	case Local:
		return method{first: firstLocal}, true
	case Construct:
		return method{first: firstConstruct}, true
	}
	return method{}, false
}
