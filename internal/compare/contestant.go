package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/sat/external"
	"github.com/nqsat/nqsat/satsolve"
)

// All stands for every engine or encoding that fits the study.
const All = "all"

// A Contestant is one way to solve.
type Contestant struct {
	Engine   kind.Engine
	Encoding encode.Encoding // empty without SAT
	Solver   string          // empty without SAT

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
	if c.IsExternal() {
		name += " " + c.Solver
	}
	return name
}

// IsExternal reports whether a program other than nqsat solves.
func (c Contestant) IsExternal() bool {
	return c.Solver != "" && !slices.Contains(kind.Builtins(), satsolve.Builtin(c.Solver))
}

// Choices are the lists that the user gave. Any may be empty.
type Choices struct {
	Engines                               []kind.Engine
	Encodings, CardEncodings, PBEncodings []encode.Encoding
	Solvers                               []string
}

// Choose sets the contestants, and the goal if there is none, to suit the first instance.
func (s *Study) Choose(ctx context.Context, c Choices) error {
	problem, _, err := s.Instances[0].load(ctx)
	if err != nil {
		return err
	}
	request, err := engine.Request{Problem: problem, Options: kind.Options{Goal: s.Goal}}.Validated()
	if err != nil {
		return err
	}
	for _, option := range kind.Chosen(map[kind.Option]bool{
		kind.OptCardEncoding: len(c.CardEncodings) > 0, kind.OptPBEncoding: len(c.PBEncodings) > 0,
	}) {
		if reason := problem.Traits().Idle(option); reason != "" && s.Axis != Files {
			return fmt.Errorf("comparing %s changes nothing: %s", strings.Replace(string(option), "an encoding", "the encodings", 1), reason)
		}
	}
	s.Goal = request.Goal
	s.Contestants, err = c.contestants(request)
	return err
}

// contestants returns each engine, and each that uses SAT with every encoding
// and solver. It refuses a choice that cannot run or would have no effect.
func (c Choices) contestants(request engine.Request) ([]Contestant, error) {
	engines, err := c.engines(request)
	if err != nil {
		return nil, err
	}
	variants, err := c.satVariants()
	if err != nil {
		return nil, err
	}
	var contestants []Contestant
	for _, name := range engines {
		if !name.UsesSAT() {
			contestants = append(contestants, Contestant{Engine: name})
			continue
		}
		for _, variant := range variants {
			variant.Engine = name
			contestants = append(contestants, variant)
		}
	}
	return contestants, nil
}

func (c Choices) engines(request engine.Request) ([]kind.Engine, error) {
	wantsSAT := len(c.Encodings)+len(c.CardEncodings)+len(c.PBEncodings)+len(c.Solvers) > 0
	defaults := []kind.Engine{kind.SAT, kind.Backtrack, kind.Native}
	if wantsSAT {
		defaults = defaults[:1]
	}
	refusal := func(name kind.Engine) error {
		request.Engine = name
		_, err := request.Validated()
		return err
	}
	unfit := func(name kind.Engine) bool { return name == kind.Auto || refusal(name) != nil }
	engines := expand(c.Engines, slices.DeleteFunc(defaults, unfit), slices.DeleteFunc(kind.Engines(), unfit))
	for _, name := range engines {
		if err := refusal(name); err != nil {
			return nil, err
		}
	}
	if wantsSAT && !slices.ContainsFunc(engines, kind.Engine.UsesSAT) {
		return nil, errors.New("encodings and --solvers are for an engine that uses SAT: add sat to --engines")
	}
	return engines, nil
}

// satVariants pairs the solvers with the encodings, but PB with gophersat alone.
func (c Choices) satVariants() (variants []Contestant, err error) {
	solvers := expand(c.Solvers, []string{string(satsolve.Gophersat)}, []string{All})
	encodings := expand(c.Encodings, []encode.Encoding{encode.Auto}, append(encode.Encodings(), encode.PB))
	errPB := errors.New("encoding pb is gophersat's own, and an external solver needs CNF: list gophersat for it, and another encoding for the others")
	if slices.Contains(c.Encodings, encode.PB) && !slices.Contains(solvers, string(satsolve.Gophersat)) {
		return nil, errPB
	}
	for _, solver := range solvers {
		fitting := encodings
		if solver != string(satsolve.Gophersat) {
			if err := (external.Solver{Program: solver}).Check(false); err != nil {
				return nil, err
			}
			fitting = slices.DeleteFunc(slices.Clone(encodings), func(e encode.Encoding) bool { return e == encode.PB })
		}
		if len(fitting) == 0 {
			return nil, errPB
		}
		for _, encoding := range fitting {
			variants = append(variants, c.withSums(Contestant{Encoding: encoding, Solver: solver})...)
		}
	}
	return variants, nil
}

// withSums gives a contestant each pair of encodings for sums. PB expands none.
func (c Choices) withSums(base Contestant) (variants []Contestant) {
	if base.Encoding == encode.PB {
		return []Contestant{base}
	}
	unset := []encode.Encoding{""}
	for _, base.CardEncoding = range expand(c.CardEncodings, unset, encode.CardEncodings()) {
		for _, base.PBEncoding = range expand(c.PBEncodings, unset, encode.PBEncodings()) {
			variants = append(variants, base)
		}
	}
	return variants
}

// expand spells out All, and drops repeats.
func expand[T ~string](chosen, defaults, all []T) (list []T) {
	if len(chosen) == 0 {
		return defaults
	}
	for _, choice := range chosen {
		meant := []T{choice}
		if choice == All {
			meant = all
		}
		for _, item := range meant {
			if !slices.Contains(list, item) {
				list = append(list, item)
			}
		}
	}
	return list
}
