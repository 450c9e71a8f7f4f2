package kind

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/native/checkpoint"
	"github.com/nqsat/nqsat/satsolve"
)

// A Goal is what is asked for. The empty one leaves that to the problem.
type Goal string

// The goals.
const (
	First Goal = "first"
	All   Goal = "all"
	Count Goal = "count"
	// Optimum asks for a best answer, and for the proof that it is best.
	Optimum Goal = "optimum"
)

// NeedsAll reports whether the goal is about every solution.
func (g Goal) NeedsAll() bool { return g == All || g == Count }

// Options are the plain data of a request, which can be sent to another process.
type Options struct {
	Goal    Goal
	Limit   int  // All stops after so many answers; 0 for no limit
	Unique  bool // All and Count take one solution of each class under symmetry
	Optimal bool // All and Count take only the best solutions

	Engine  Engine // empty means Auto
	Seed    uint64
	Threads int  // 0 means all cores
	NoCheck bool // skips the second opinion and any proof's check that was not asked for, but not the verifier
	Certify bool // "no solution" stands only once the checker has accepted a proof
	Reduced bool // a proof that is kept is for the reduced formula
	LRAT    bool // a proof that is kept is LRAT, not DRAT

	// These are for the engines that use SAT, and make Auto choose one.
	Encoding, CardEncoding, PBEncoding encode.Encoding
	Solver                             SATSolver

	// These make the work go unit by unit.
	Shard      *checkpoint.Shard // nil for all of it
	Checkpoint string            // the path of a file of finished units
}

// WantsSAT reports whether an encoding or a SAT solver is chosen.
func (o Options) WantsSAT() bool {
	return o.Encoding != "" || o.CardEncoding != "" || o.PBEncoding != "" || o.Solver.IsChosen()
}

// IsSplit reports whether the work goes unit by unit.
func (o Options) IsSplit() bool { return o.Shard != nil || o.Checkpoint != "" }

// CNFOptions returns the encodings.
func (o Options) CNFOptions() encode.CNFOptions {
	return encode.CNFOptions{Encoding: o.Encoding, CardEncoding: o.CardEncoding, PBEncoding: o.PBEncoding}
}

// A SATSolver is a built-in solver or a program. The zero value leaves the choice to the problem.
type SATSolver struct {
	Builtin satsolve.Builtin
	Command []string      // a program and its arguments
	Format  encode.Format // in which the program gets the problem; empty for DIMACS
}

// Builtins lists the built-in SAT solvers.
func Builtins() []satsolve.Builtin {
	return []satsolve.Builtin{satsolve.CDCL, satsolve.DPLL, satsolve.Gophersat}
}

// The formats of the paradigms other than SAT.
const (
	MiniZinc encode.Format = "mzn"
	ASP      encode.Format = "asp"   // answer set programming, in clingo's language
	LP       encode.Format = "lp"    // integer programming, in CPLEX's format
	Grid     encode.Format = "board" // a drawing of the problem, for a program with a method of its own
)

var (
	otherParadigms = []encode.Format{MiniZinc, ASP, LP, Grid}
	programFormats = append([]encode.Format{encode.DIMACS, encode.OPB, encode.OPB24, encode.WCNF}, otherParadigms...)

	// formatOfFamily has the programs that are known to read something other than DIMACS.
	formatOfFamily = map[string]encode.Format{"minizinc": MiniZinc, "clingo": ASP, "cbc": LP, "glpsol": LP}
)

// ParseSolver reads the name of a built-in solver, a program, or FORMAT=PROGRAM. A
// program whose name would be taken for one of the others needs a path.
func ParseSolver(text string) (SATSolver, error) {
	format, program, hasFormat := strings.Cut(text, "=")
	switch {
	case slices.Contains(Builtins(), satsolve.Builtin(text)):
		return SATSolver{Builtin: satsolve.Builtin(text)}, nil
	case !hasFormat || strings.ContainsAny(format, `/\`):
		solver := SATSolver{Command: []string{text}}
		solver.Format = formatOfFamily[solver.Family()]
		return solver, nil
	case !slices.Contains(programFormats, encode.Format(format)):
		return SATSolver{}, fmt.Errorf("a program cannot be given the format %q: choose from %v",
			format, programFormats)
	case program == "":
		return SATSolver{}, fmt.Errorf("no program follows %s", text)
	}
	return SATSolver{Command: []string{program}, Format: encode.Format(format)}, nil
}

// IsChosen reports whether a solver is named.
func (s SATSolver) IsChosen() bool { return s.Builtin != "" || s.IsProgram() }

// IsProgram reports whether the solver is another program.
func (s SATSolver) IsProgram() bool { return len(s.Command) > 0 }

// IsOtherParadigm reports whether the solver is a program that takes no formula of package encode.
func (s SATSolver) IsOtherParadigm() bool { return slices.Contains(otherParadigms, s.Format) }

// Family returns the solver's name without its folder, version and extension: "cbc" for "bin/CBC-2.10.exe".
func (s SATSolver) Family() string {
	name := strings.ToLower(filepath.Base(s.Name()))
	return strings.TrimSuffix(name, strings.TrimLeftFunc(name, unicode.IsLetter))
}

// NeedsCNF reports whether the solver cannot take constraints whole.
func (s SATSolver) NeedsCNF() bool {
	return s.IsProgram() && s.Format != encode.OPB && s.Format != encode.OPB24 && !s.IsOtherParadigm()
}

// Name returns the built-in solver or the program.
func (s SATSolver) Name() string {
	if s.IsProgram() {
		return s.Command[0]
	}
	return string(s.Builtin)
}
