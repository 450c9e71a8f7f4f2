package compare

import (
	"github.com/nqsat/nqsat/csp"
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
	IntEncoding              csp.Encoding    // likewise
}

// Encodings is what a row has in its column for the encoding: "auto", "auto int=order".
func (c Contestant) Encodings() string { return string(c.Encoding) + c.integers() }

func (c Contestant) integers() string {
	if c.IntEncoding == "" {
		return ""
	}
	return " int=" + string(c.IntEncoding)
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
	if name += c.integers(); c.Solver != "" {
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
