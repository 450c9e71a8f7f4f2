package compare

import (
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
)

// All stands for every engine or encoding that fits the study.
const All = "all"

// A Contestant is one way to solve.
type Contestant struct {
	Engine   kind.Engine
	Encoding encode.Encoding // empty without SAT
	Solver   string          // as kind.ParseSolver reads it; empty for the problem's own, and without SAT

	CardEncoding, PBEncoding encode.Encoding // empty unless they are compared
}

// String leaves out the choices that are the default: "sat", "sat ladder cadical".
func (c Contestant) String() string {
	name := string(c.Engine)
	if c.Encoding != "" && c.Encoding != encode.Auto {
		name += " " + string(c.Encoding)
	}
	if c.CardEncoding != "" {
		name += " card=" + string(c.CardEncoding)
	}
	if c.PBEncoding != "" {
		name += " pb=" + string(c.PBEncoding)
	}
	if c.Solver != "" {
		name += " " + c.Solver
	}
	return name
}

// IsExternal reports whether a program other than nqsat solves.
func (c Contestant) IsExternal() bool { return c.satSolver().IsProgram() }

func (c Contestant) satSolver() (solver kind.SATSolver) {
	if c.Solver != "" {
		solver, _ = kind.ParseSolver(c.Solver) // it was checked when it was chosen
	}
	return solver
}

// takesWhole reports whether no constraint is turned into clauses for the contestant.
func (c Contestant) takesWhole() bool {
	return c.Encoding == encode.PB || c.IsExternal() && !c.satSolver().NeedsCNF()
}
