package kind

import "errors"

// ErrGaveUp is wrapped when an engine that is not complete ends without a verdict.
var ErrGaveUp = errors.New("gave up")

// An Engine is one way to solve.
type Engine string

// The engines.
const (
	Auto      Engine = "auto"
	SAT       Engine = "sat"
	Hybrid    Engine = "hybrid"
	Native    Engine = "native"
	Backtrack Engine = "backtrack"
	Forward   Engine = "forward"
	MRV       Engine = "mrv"
	MAC       Engine = "mac"
	Permute   Engine = "permute"
	Local     Engine = "local"
	Construct Engine = "construct"
)

// Abilities say what an engine can do, for the problems that it solves.
type Abilities struct {
	Lists   bool // it can find all solutions
	UsesSAT bool // it takes an encoding and a SAT solver
	Proves  bool // its "no solution" can get a proof
	Traces  bool // it can show its steps
	Splits  bool // it takes a shard and a checkpoint
}

// The help, the completions and the shared tests follow from these rows.
var engines = []struct {
	name Engine
	Abilities
}{
	{Auto, Abilities{Lists: true, Proves: true, Traces: true, Splits: true}},
	{SAT, Abilities{Lists: true, UsesSAT: true, Proves: true, Traces: true, Splits: true}},
	{Hybrid, Abilities{UsesSAT: true, Traces: true}},
	{Native, Abilities{Lists: true, Proves: true, Splits: true}},
	{Backtrack, Abilities{Lists: true, Traces: true}},
	{Forward, Abilities{Lists: true, Traces: true}},
	{MRV, Abilities{Lists: true, Traces: true}},
	{MAC, Abilities{Lists: true, Traces: true}},
	{Permute, Abilities{Lists: true}},
	{Local, Abilities{Traces: true}},
	{Construct, Abilities{}},
}

// Engines lists the engines, Auto first.
func Engines() (names []Engine) {
	for _, row := range engines {
		names = append(names, row.name)
	}
	return names
}

// Can returns what the engine can do. An unknown one can do nothing.
func (e Engine) Can() Abilities {
	for _, row := range engines {
		if row.name == e {
			return row.Abilities
		}
	}
	return Abilities{}
}

// UsesSAT reports whether the engine takes an encoding and a SAT solver.
func (e Engine) UsesSAT() bool { return e.Can().UsesSAT }

// An Attempt is one engine's turn at a problem.
type Attempt struct {
	Engine Engine

	// A budget counts work and not time, so that the same request always gets the
	// same answer. 0 is no limit.
	MaxConflicts uint64 // for SAT
	MaxRounds    int    // for Hybrid

	Solver SATSolver // for a second opinion; otherwise the options name it
}
