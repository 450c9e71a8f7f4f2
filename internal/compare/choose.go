package compare

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/sat/external"
	"github.com/nqsat/nqsat/satsolve"
)

// Choices are the lists that the user gave. Any may be empty.
type Choices struct {
	Engines                               []kind.Engine
	Encodings, CardEncodings, PBEncodings []encode.Encoding
	IntEncodings                          []csp.Encoding
	Solvers                               []string
}

// Choose sets the contestants, and the goal if there is none, to suit the instances.
// An engine fits if it takes any of them.
func (s *Study) Choose(ctx context.Context, c Choices) (err error) {
	var requests []engine.Request
	seen := map[family]bool{}
	for _, instance := range s.Instances {
		if seen[instance.family] {
			continue
		}
		seen[instance.family] = true
		problem, _, err := instance.load(ctx)
		if err != nil {
			return err
		}
		request, err := engine.Request{Problem: problem, Options: kind.Options{Goal: s.askedGoal()}}.Validated()
		if err != nil {
			return err
		}
		requests = append(requests, request)
	}
	s.Goal = requests[0].Goal
	if slices.ContainsFunc(requests, func(r engine.Request) bool { return r.Goal != s.Goal }) {
		s.Goal = ""
	}
	s.Contestants, err = c.contestants(requests...)
	return err
}

// Prefer gives a built-in solver to the contestants that name none, and reports whether that changes any run.
func (s *Study) Prefer(solver satsolve.Builtin) (changed bool) {
	if !slices.ContainsFunc(s.Instances, func(i *Instance) bool { return i.family.builtin != solver }) {
		return false
	}
	for i, c := range s.Contestants {
		if c.Engine.UsesSAT() && c.Solver == "" {
			s.Contestants[i].Solver, changed = string(solver), true
		}
	}
	return changed
}

// Idle returns the lists of encodings that change no run, each with the reason.
func (s *Study) Idle(ctx context.Context, c Choices) (map[kind.Option]string, error) {
	idle, undecided := map[kind.Option]string{}, map[kind.Option]string{}
	encodes := slices.ContainsFunc(s.Contestants, func(c Contestant) bool {
		return c.Engine.UsesSAT() && !c.takesWhole()
	})
	isChoice := func(e encode.Encoding) bool { return e != encode.Auto && e != encode.PB }
	for option, list := range map[kind.Option][]encode.Encoding{
		kind.OptEncoding: c.Encodings, kind.OptCardEncoding: c.CardEncodings, kind.OptPBEncoding: c.PBEncodings,
	} {
		switch {
		case !slices.ContainsFunc(list, isChoice):
		case encodes:
			undecided[option] = ""
		default:
			idle[option] = "every contestant takes the constraints whole"
		}
	}
	hasIntegers := func(i *Instance) bool { return i.family.hasIntegers }
	if len(c.IntEncodings) > 0 && !slices.ContainsFunc(s.Instances, hasIntegers) {
		idle[kind.OptIntEncoding] = "no problem has integer variables"
	}
	instances := s.Instances
	if s.Axis != Files { // the largest has every sort of constraint that the others have
		instances = instances[len(instances)-1:]
	}
	for i := 0; i < len(instances) && len(undecided) > 0; i++ {
		problem, _, err := instances[i].load(ctx)
		if err != nil {
			return nil, err
		}
		for option := range undecided {
			if undecided[option] = problem.Traits().Idle(option); undecided[option] == "" {
				delete(undecided, option)
			}
		}
	}
	maps.Copy(idle, undecided)
	return idle, nil
}

// contestants returns each engine, and each that uses SAT with every encoding
// and solver. It refuses a choice that cannot run.
func (c Choices) contestants(requests ...engine.Request) ([]Contestant, error) {
	engines, err := c.engines(requests)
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

func (c Choices) engines(requests []engine.Request) ([]kind.Engine, error) {
	wantsSAT := len(c.Encodings)+len(c.CardEncodings)+len(c.PBEncodings)+len(c.IntEncodings)+len(c.Solvers) > 0
	defaults := []kind.Engine{kind.SAT, kind.Backtrack, kind.Native}
	if wantsSAT {
		defaults = defaults[:1]
	}
	refusal := func(name kind.Engine) (err error) {
		for _, request := range requests {
			request.Engine = name
			if _, err = request.Validated(); err == nil {
				break
			}
		}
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
		return nil, errors.New("encodings and solvers are for an engine that uses SAT: add sat to the engines")
	}
	return engines, nil
}

// satVariants pairs each solver with the encodings that it can take.
func (c Choices) satVariants() (variants []Contestant, err error) {
	encodings := expand(c.Encodings, []encode.Encoding{encode.Auto}, append(encode.Encodings(), encode.PB))
	for _, solver := range expand(c.Solvers, []string{""}, []string{All}) {
		fitting, err := fittingEncodings(solver, encodings)
		if err != nil {
			return nil, err
		}
		for _, encoding := range fitting {
			for _, integers := range expand(c.IntEncodings, []csp.Encoding{""}, csp.Encodings()[1:]) {
				base := Contestant{Encoding: encoding, IntEncoding: integers, Solver: solver}
				variants = append(variants, c.withSums(base)...)
			}
		}
	}
	for _, e := range c.Encodings {
		switch {
		case e == All || slices.ContainsFunc(variants, func(v Contestant) bool { return v.Encoding == e }):
		case e == encode.PB && !slices.ContainsFunc(variants, Contestant.takesWhole):
			return nil, errors.New("no listed solver takes encoding pb: add cdcl, gophersat or opb=PROGRAM")
		case e != encode.PB && e != encode.Auto:
			return nil, fmt.Errorf("no listed solver takes encoding %s: add one that reads clauses, such as cdcl", e)
		}
	}
	return variants, nil
}

// fittingEncodings gives a built-in solver all the encodings, a program that reads clauses
// all but PB, and one that reads OPB a single one, since it gets the constraints whole anyway.
func fittingEncodings(name string, encodings []encode.Encoding) ([]encode.Encoding, error) {
	if name == "" {
		return encodings, nil
	}
	solver, err := kind.ParseSolver(name)
	if err != nil || !solver.IsProgram() {
		return encodings, err
	}
	if err := (external.Solver{Program: solver.Name()}).Check(false); err != nil {
		return nil, err
	}
	if !solver.NeedsCNF() {
		if slices.Contains(encodings, encode.PB) {
			return []encode.Encoding{encode.PB}, nil
		}
		return []encode.Encoding{encode.Auto}, nil
	}
	fitting := slices.DeleteFunc(slices.Clone(encodings), func(e encode.Encoding) bool { return e == encode.PB })
	if len(fitting) == 0 {
		return nil, fmt.Errorf("%s reads clauses, and encoding pb makes none: list another encoding for it", name)
	}
	return fitting, nil
}

// withSums gives a contestant each pair of encodings for sums, unless it takes them whole.
func (c Choices) withSums(base Contestant) (variants []Contestant) {
	if base.takesWhole() {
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
