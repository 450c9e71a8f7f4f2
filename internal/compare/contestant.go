package compare

import (
	"context"
	"errors"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/sat/external"
)

// All stands for every engine or encoding that fits the study.
const All = "all"

// A Contestant is one way to solve.
type Contestant struct {
	Engine   engine.Name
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
func (c Contestant) IsExternal() bool { return c.Solver != "" && c.Solver != engine.Gophersat }

// Choices are the lists that the user gave. Any may be empty.
type Choices struct {
	Engines                               []engine.Name
	Encodings, CardEncodings, PBEncodings []encode.Encoding
	Solvers                               []string
}

// Choose sets the contestants, and the goal if there is none, to suit the first instance.
func (s *Study) Choose(ctx context.Context, c Choices) error {
	problem, _, err := s.Instances[0].load(ctx)
	if err != nil {
		return err
	}
	request, err := engine.Request{Problem: problem, Options: engine.Options{Goal: s.Goal}}.Validated()
	if err != nil {
		return err
	}
	if _, isQueens := problem.(engine.Queens); isQueens && s.Axis != Files && len(c.CardEncodings)+len(c.PBEncodings) > 0 {
		return errors.New("--card-encodings and --pb-encodings change nothing in the formula of n-queens: its at-most-one constraints take --encodings")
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

func (c Choices) engines(request engine.Request) ([]engine.Name, error) {
	wantsSAT := len(c.Encodings)+len(c.CardEncodings)+len(c.PBEncodings)+len(c.Solvers) > 0
	defaults := []engine.Name{engine.SAT, engine.Backtrack, engine.Native}
	if wantsSAT {
		defaults = defaults[:1]
	}
	refusal := func(name engine.Name) error {
		request.Engine = name
		_, err := request.Validated()
		return err
	}
	unfit := func(name engine.Name) bool { return name == engine.Auto || refusal(name) != nil }
	engines := expand(c.Engines, slices.DeleteFunc(defaults, unfit), slices.DeleteFunc(engine.Names(), unfit))
	for _, name := range engines {
		if err := refusal(name); err != nil {
			return nil, err
		}
	}
	if wantsSAT && !slices.ContainsFunc(engines, engine.Name.UsesSAT) {
		return nil, errors.New("encodings and --solvers are for an engine that uses SAT: add sat to --engines")
	}
	return engines, nil
}

// satVariants pairs the solvers with the encodings, but PB with gophersat alone.
func (c Choices) satVariants() (variants []Contestant, err error) {
	solvers := expand(c.Solvers, []string{engine.Gophersat}, []string{All})
	encodings := expand(c.Encodings, []encode.Encoding{encode.Auto}, append(encode.Encodings(), encode.PB))
	errPB := errors.New("encoding pb is gophersat's own, and an external solver needs CNF: list gophersat for it, and another encoding for the others")
	if slices.Contains(c.Encodings, encode.PB) && !slices.Contains(solvers, engine.Gophersat) {
		return nil, errPB
	}
	for _, solver := range solvers {
		fitting := encodings
		if solver != engine.Gophersat {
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
