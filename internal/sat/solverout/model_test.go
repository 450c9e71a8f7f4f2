package solverout

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A style is one way to print the value of a variable.
type style struct {
	name    string
	word    func(v int, isTrue bool) string
	between string
	closing []string
}

func signed(format string) func(int, bool) string {
	return func(v int, isTrue bool) string {
		if isTrue {
			return fmt.Sprintf(format, v)
		}
		return "-" + fmt.Sprintf(format, v)
	}
}

func bit(_ int, isTrue bool) string { return map[bool]string{false: "0", true: "1"}[isTrue] }

var styles = []style{
	{"literals", signed("%d"), " ", []string{"0"}},
	{"literals with no 0", signed("%d"), " ", nil},
	{"OPB", signed("x%d"), " ", nil},
	{"names", signed("cup[%d]" + strings.Repeat("_", 70)), " ", nil},
	{"bits", bit, "", nil},
	{"spaced bits", bit, " ", nil},
}

func TestAnyLayoutIsReadAndNoCutIs(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		values := rapid.SliceOfN(rapid.Bool(), 1, 14).Draw(r, "values")
		width := rapid.IntRange(1, 15).Draw(r, "width")
		before := rapid.SampledFrom([]string{"s SATISFIABLE\n", "o 3\ns OPTIMUM FOUND\n", "s TIMELIMIT\n", ""}).Draw(r, "before")
		for _, s := range styles {
			formula, text := Formula{Vars: len(values)}, before
			var words []string
			var want []int
			for i, isTrue := range values {
				if words = append(words, s.word(i+1, isTrue)); isTrue {
					want = append(want, i+1)
				}
				if s.name == "names" {
					formula.Names = append(formula.Names, s.word(i+1, true))
				}
			}
			for line := range slices.Chunk(append(words, s.closing...), width) {
				text += "v " + strings.Join(line, s.between) + "\n"
			}
			for _, after := range []string{"", "c done\n", "s SATISFIABLE\n"} {
				if _, got, err := readFor(formula, strings.NewReader(text+after)); err != nil || !reflect.DeepEqual(got, [][]int{want}) {
					r.Fatalf("got %v, %v from\n%s", got, err, text+after)
				}
			}
			// Without a false literal, or with a 0 at its end, the start of a model is a legal one.
			cut := text[:rapid.IntRange(0, len(text)).Draw(r, "cut")]
			_, got, _ := readFor(formula, strings.NewReader(cut))
			if strings.Contains(cut, "-") && len(got) > 0 && !reflect.DeepEqual(got, [][]int{want}) {
				r.Fatalf("got %v from\n%s", got, cut)
			}
		}
	})
}

func TestTheFormulaTellsWhatIsWhole(t *testing.T) {
	four, some := Formula{Vars: 4}, Formula{Vars: 4, OrMore: true}
	for _, c := range []struct {
		formula Formula
		text    string
		want    [][]int // nil if the model is cut off
	}{
		{four, "s SATISFIABLE\nv -x1 x2 -x3\n", nil},
		{four, "s SATISFIABLE\nv -x1 x2 -x3\nc Total time\n", [][]int{{2}}},
		{four, "s SATISFIABLE\nv -x1 x2 x4\n", [][]int{{2, 4}}},
		{four, "s SATISFIABLE\nv x2 x3\n", [][]int{{2, 3}}},
		{four, "s SATISFIABLE\nv x2 x3", nil},
		{four, "s SATISFIABLE\nv -1 2 -3\n", nil},
		{four, "s SATISFIABLE\nv 1 0\n", [][]int{{1}}},
		{four, "o 1\ns SATISFIABLE\nv 010\n", nil},
		{four, "o 2\nv 1010\no 1\nv 01\nv 00\n", [][]int{{1, 3}, {2}}},
		{four, "v x1 x2 -x3 -x4\nv -x1 -x2 x3 x4\n", [][]int{{1, 2}, {3, 4}}},
		{some, "s SATISFIABLE\nv -1 2 -3 -4 5\n", [][]int{{2, 5}}},
		{some, "s SATISFIABLE\nv -1 2 -3\n", nil},
		{some, "o 1\nv 0100\nv 10\n", [][]int{{2, 5}}},
		{Formula{Vars: 2, Names: []string{"x2", "y"}}, "v x2 ~y\n", [][]int{{1}}},
		{Formula{Vars: 2, Names: []string{"tea", "milk"}}, "v -x1 x2\n", [][]int{{2}}},
		{Formula{Vars: 2, Names: []string{"tea", "milk"}}, "s SATISFIABLE\nv tea mi", nil},
	} {
		_, got, err := readFor(c.formula, strings.NewReader(c.text))
		if !reflect.DeepEqual(got, c.want) || (err == nil) != (c.want != nil) || err != nil && !errors.Is(err, ErrCutOff) {
			t.Errorf("%q: got %v, %v", c.text, got, err)
		}
	}
}
