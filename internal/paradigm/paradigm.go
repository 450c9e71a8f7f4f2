// Package paradigm hands a problem of any kind to constraint programming (MiniZinc),
// answer set programming, integer programming, or somebody's own program. It writes
// the problem in their language, and makes a [kind.Solver] of a program that reads it.
//
// A [kind.Restater] brings its own models. Any other problem is written from its formula.
package paradigm

import (
	"bufio"
	"io"
	"math"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
)

// A language is how a formula is written for a paradigm, and how its programs are called and read.
type language struct {
	comment         string // starts one
	variable        string // the format of a variable's name
	write           func(*bufio.Writer, text)
	written, solved limit // on the numbers that the language holds, and that its solvers get exactly right

	lists    bool // one run can print every solution
	projects bool // and then print them whole, though only the projection tells them apart

	invoke func(question) invocation
	read   func(io.Reader, *statement) error
	exits  []int // the codes that go with a verdict
}

// A limit bounds the absolute weights of a constraint or of the objective.
type limit struct{ each, sum int64 }

var (
	anyWeights = limit{math.MaxInt64, math.MaxInt64}
	in32Bits   = limit{math.MaxInt32 - 1, math.MaxInt32 - 1}
)

var languages = map[encode.Format]language{kind.MiniZinc: miniZinc, kind.ASP: asp, kind.LP: lp}

// Formats lists the languages that [Export] writes.
func Formats() []encode.Format { return []encode.Format{kind.MiniZinc, kind.ASP, kind.LP} }

// A question is what one run of a program is asked.
type question struct {
	goal   kind.Goal // First, All or Optimum
	solver kind.SATSolver
	seed   uint64
}

// userArgs are those that the user has for the program.
func (q question) userArgs() []string { return q.solver.Command[1:] }

// An invocation is how a program is asked. See [external.Call].
type invocation struct {
	args       func(input, result string) []string
	resultFile bool
	seeded     bool
}
