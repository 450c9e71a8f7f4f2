//go:build unix

package satsolve_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// teaOrMilk needs one of its two variables. They cost 3 and 2, less a constant of 10.
func teaOrMilk() *encode.Formula {
	var f encode.Formula
	tea, milk := f.NewVar(), f.NewVar()
	f.Clause(tea, milk)
	f.Minimize(encode.Term{Weight: -3, Lit: -tea}, encode.Term{Weight: -7, Lit: tea}, encode.Term{Weight: -7, Lit: -tea})
	f.Minimize(encode.Term{Weight: 2, Lit: milk})
	return &f
}

func script(format encode.Format, text string) satsolve.Solver {
	return satsolve.Solver{Command: []string{"sh", "-c", text, "solver"}, Format: format}
}

func TestWhatAnOptimizerSaysIsChecked(t *testing.T) {
	for _, c := range []struct {
		output   string
		improved []int64
		want     error
		message  string
	}{
		{`o 5\nv 11\no 3\nv 10\no 2\ns OPTIMUM FOUND\nv 01\n`, []int64{-5, -7, -8}, nil, ""},
		{`v 1 -2 0\no 3\nv 1 -2 0\nv -1 2 0\no 2\ns OPTIMUM FOUND\n`, []int64{-7, -8}, nil, ""},
		{`o 1\ns OPTIMUM FOUND\nv 01\n`, []int64{-8}, satsolve.ErrWrongAnswer, "it costs -8, but the solver says -9"},
		{`o 4\ns OPTIMUM FOUND\nv 10\n`, []int64{-7}, satsolve.ErrWrongAnswer, "it costs -7, but the solver says -6"},
		{`o 2\nv 01\no 3\nv 10\ns OPTIMUM FOUND\n`, []int64{-8}, satsolve.ErrWrongAnswer, "another costs -8"},
		{`o 0\ns OPTIMUM FOUND\nv 00\n`, nil, satsolve.ErrWrongAnswer, "makes 0 of the literals"},
		{`o 3\ns SATISFIABLE\nv 10\n`, []int64{-7}, satsolve.ErrNoVerdict, "without saying that its model is optimal"},
		{`o 3\nv 10\ns TIMELIMIT\n`, []int64{-7}, satsolve.ErrNoVerdict, "saying neither"},
		{`o 3\ns OPTIMUM FOUND\n`, nil, satsolve.ErrNoVerdict, "gives no model"},
		{`s UNSATISFIABLE\n`, nil, nil, ""},
	} {
		var improved []int64
		s := script(encode.WCNF, `grep -q '^h 1 2 0$' "$1" && printf '`+c.output+`'`)
		s.Improved = func(_ satsolve.Model, cost int64) { improved = append(improved, cost) }
		best, ok, err := s.Optimize(t.Context(), teaOrMilk())
		if !errors.Is(err, c.want) || err != nil && !strings.Contains(err.Error(), c.message) ||
			!slices.Equal(improved, c.improved) || ok != (improved != nil) || best.Optimal != (ok && err == nil) {
			t.Errorf("%s: got %+v, %v, %v after the costs %v", c.output, best, ok, err, improved)
		}
	}
}

func TestAStoppedOptimizerHasAMomentToAnswer(t *testing.T) {
	for last, want := range map[string]error{"v 01": context.Canceled, "v 00": satsolve.ErrWrongAnswer} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		s := script(encode.WCNF, `trap 'printf "s SATISFIABLE\n`+last+`\n"; exit 10' TERM; printf 'o 5\nv 11\n'; while :; do sleep 0.05; done`)
		s.Improved = func(satsolve.Model, int64) { cancel() }
		best, ok, err := s.Optimize(ctx, teaOrMilk())
		if !errors.Is(err, want) || !ok || best.Optimal || (best.Cost == -8) != (last == "v 01") {
			t.Errorf("%s: got %+v, %v, %v", last, best, ok, err)
		}
	}
}

func TestFormatsThatDoNotApplyAreRefused(t *testing.T) {
	program := []string{"sh"}
	for _, s := range []satsolve.Solver{
		{Format: encode.OPB},
		{Format: encode.KNF, Command: program},
		{Format: encode.WCNF, Command: program, Proof: io.Discard},
		{Format: encode.OPB, Command: program, Encoding: encode.Sequential},
	} {
		if _, _, err := s.Solve(t.Context(), teaOrMilk()); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%+v: got %v", s, err)
		}
	}
}
