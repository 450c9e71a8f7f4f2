package flatzinc

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/satsolve"
)

// everyForm has x = y = 2 or 3, and b true or false. Its hidden variable does not count.
const everyForm = "% a comment\r\n" + `predicate own(array [int] of var int: xs, var 1..3: y);
int: two = 0x2; bool: yes = true; set of int: some = {3, 1, 3, 2,};
array [1..2] of int: weights = [1, -0o1];
array [1..2] of set of int: unused = [1..2, {}];
array [1..0] of var int: none :: output_array([1..0]) = [];
var 0..9: x :: output_var :: mzn_path("a \") ; b"); /* another
comment */
var 2..7: y :: output_var = x;
var bool: b :: output_var :: var_is_introduced;
var 1..5: hidden;
var int: derived :: is_defined_var;
array [1..4] of var int: grid :: output_array([1..2, 0..1]) = [x, y, two, derived];
constraint set_in(grid[1], some) :: "a name";
constraint int_lin_eq(weights, [x, derived], +1) :: defines_var(derived);
constraint bool_le(b, yes);
solve :: restart_geometric(1.5e0, 10) :: seq_search([int_search([x], input_order, indomain_min, complete)]) satisfy;
`

func TestEveryFormOfTheGrammar(t *testing.T) {
	if got := listed(t, read(t, everyForm, csp.Auto)); got != 4 {
		t.Errorf("got %d solutions", got)
	}
}

var faults = map[string]string{
	"var float: f;":                                         "line 2: f is a float",
	"var -1.5..2.0: f;":                                     "line 2: f is a float",
	"array [1..1] of float: f = [1.0];":                     "line 2: f is a float",
	"constraint int_le(x, 1e3);":                            `"1e3" is a float`,
	"var set of 1..3: s;":                                   "s is a set variable: compile",
	"var int: open;":                                        "open has no lower bound",
	"var 0..4611686018427387904: huge;":                     "too large",
	"var 0..99999999999999999999: y;":                       "too large",
	"var bool: x;":                                          "x is declared twice",
	"var bool: b = x;":                                      "the value of b is not of its type",
	"array [1..2] of int: a = [1];":                         "a has 1 items, not 2",
	"array [0..1] of int: a = [1, 2];":                      "must start at 1",
	"array [1..1] of var int: a;":                           `where FlatZinc has "="`,
	"var int: y :: output_array([1..1]);":                   "the output annotation of y",
	"constraint circuit([x]);":                              "line 2: the constraint circuit is not one",
	"constraint int_times_reif(x, x, x, true);":             "int_times_reif is not one",
	"constraint int_le(x, y);":                              `"y" is not declared`,
	"constraint int_le(x);":                                 "int_le takes 2 arguments, not 1",
	"constraint int_le(x, true);":                           "argument 2 of int_le must be an integer",
	"constraint int_lin_le([x], [x], 1);":                   "argument 1 of int_lin_le must be an array of constant",
	"constraint int_lin_le([1, 2], [x], 1);":                "the lengths of the arrays",
	"constraint int_le(x[1], 1);":                           "x has no item 1",
	"constraint x < 2;":                                     `found "<"`,
	"/* open":                                               "never closed",
	"solve minimize [x];":                                   "the objective must be",
	"solve satisfy; constraint int_le(x, 1);":               "nothing, after the solve item",
	"constraint int_lin_le([9223372036854775807], [x], 1);": "too large",
}

func solve(ctx context.Context, text string) error {
	p, err := Read(strings.NewReader(text), csp.Auto)
	if err != nil {
		return err
	}
	s, _ := p.Solver(kind.Setup{Work: new(kind.Work)})
	answer, err := s.First(ctx)
	if answer == nil {
		return err
	} else if err := p.Verifier()(*answer); err != nil {
		return errors.Join(satsolve.ErrWrongAnswer, err)
	}
	return nil
}

func withFault(fault string) string { return "var 1..3: x;\n" + fault + "\nsolve satisfy;" }

func TestFaultsAreNamed(t *testing.T) {
	for fault, want := range faults {
		if err := solve(t.Context(), withFault(fault)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", fault, err, want)
		}
	}
}

func TestAFileThatIsCutShortIsRefused(t *testing.T) {
	for length := range strings.LastIndex(everyForm, ";") {
		if _, err := parse(everyForm[:length]); err == nil {
			t.Errorf("took %q", everyForm[:length])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(everyForm)
	for fault := range faults {
		f.Add(withFault(fault))
	}
	for _, text := range smallFiles() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if err := solve(ctx, text); errors.Is(err, satsolve.ErrWrongAnswer) {
			t.Error(err)
		}
	})
}
