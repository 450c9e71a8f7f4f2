package flatzinc

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/testkit"
)

var smallVariables = map[string]string{
	"x": "-3..3", "y": "{-2,0,1,3}", "z": "-4..9", "i": "0..1", "d": "0..2",
	"a": "bool", "b": "bool", "c": "bool", "r": "bool",
}

// Those with a star are also tried as NAME_reif and NAME_imp.
var smallCalls = []string{
	"*int_eq(x,y)", "*int_ne(x,y)", "*int_le(x,y)", "*int_lt(x,y)", "*int_ge(x,1)", "*int_gt(2,y)", "*int_eq(x,x)",
	"*int_lin_eq([2,-3,1],[x,y,z],4)", "*int_lin_ne([1,1,-1],[x,y,x],1)", "*int_lin_le([2,-3,1,5],[x,y,z,i],-1)",
	"*bool_lin_eq([2,-3,1],[a,b,c],x)", "*bool_lin_le([2,-3,1],[a,b,true],0)",
	"int_le_reif(x,y,false)", "int_le_reif(x,y,true)",
	"int_plus(x,y,z)", "int_abs(x,y)", "int_times(x,y,z)", "int_times(x,x,z)", "int_div(z,y,x)", "int_mod(z,y,x)",
	"int_div(z,-2,x)", "int_mod(z,0,x)", "int_pow(x,y,z)", "int_pow_fixed(x,2,z)", "int_max(x,y,z)", "int_min(x,y,z)",
	"array_int_maximum(x,[y,z,i])", "array_int_minimum(x,[y,z,1])",
	"array_int_element(x,[3,-2],y)", "array_var_int_element(x,[y,z,x,1],y)",
	"array_bool_element(x,[true,false],a)", "array_var_bool_element(x,[a,b,true],c)",
	"*set_in(x,{-3,0,2,7})", "*set_in(y,-1..1)", "*set_in(y,{})", "bool2int(a,i)", "bool2int(a,x)", "bool2int(a,1)",
	"*bool_eq(a,b)", "*bool_le(a,b)", "*bool_lt(a,b)",
	"bool_not(a,b)", "bool_xor(a,b)", "bool_xor(a,b,c)", "bool_xor(a,b,a)",
	"bool_and(a,b,c)", "bool_or(a,b,c)", "bool_or(a,b,false)", "*bool_clause([a,b],[c])", "bool_clause([],[])",
	"array_bool_and([a,b,c],r)", "array_bool_or([a,b,c],r)", "array_bool_and([],r)", "array_bool_or([a,b],true)",
	"array_bool_or_imp([a,b],r)", "array_bool_and_imp([a,b],r)", "array_bool_xor([a,b,c,true])", "array_bool_xor([])",
	"fzn_all_different_int([x,y,i,1])", "fzn_disjunctive([x,y,1],[d,2,i])", "fzn_cumulative([x,y,1],[d,2,2],[2,i,1],z)",
	"nqsat_table([x,y],[1,0,2,2,-3,3,1,0])",
}

// smallFiles returns a file for each call, which shows just the call's variables.
func smallFiles() map[string]string {
	files := map[string]string{}
	for _, call := range smallCalls {
		call, isStarred := strings.CutPrefix(call, "*")
		forms := []string{call}
		if name, args, _ := strings.Cut(strings.TrimSuffix(call, ")"), "("); isStarred {
			forms = append(forms, name+"_reif("+args+",r)", name+"_imp("+args+",r)")
		}
		for _, form := range forms {
			names := regexp.MustCompile(`\b[a-z]\b`).FindAllString(form, -1)
			slices.Sort(names)
			var text strings.Builder
			for _, name := range slices.Compact(names) {
				fmt.Fprintf(&text, "var %s: %s :: output_var;\n", smallVariables[name], name)
			}
			files[form] = text.String() + "constraint " + form + ";\nsolve satisfy;\n"
		}
	}
	return files
}

func read(t *testing.T, text string, encoding csp.Encoding) problem {
	t.Helper()
	p, err := Read(strings.NewReader(text), encoding)
	if err != nil {
		t.Fatalf("%v, in\n%s", err, text)
	}
	return p.(problem)
}

func listed(t *testing.T, p problem) (count int) {
	t.Helper()
	s, _ := p.Solver(kind.Setup{Work: new(kind.Work)})
	for answer, err := range s.All(t.Context()) {
		if err == nil {
			err = p.Verifier()(answer)
		}
		if count++; err != nil {
			t.Fatal(err)
		}
	}
	return count
}

// accepted counts the assignments that the verifier takes.
func accepted(p *program, values []int) (count int) {
	if len(values) == len(p.variables) {
		if p.verify(kind.Answer{Values: values}) == nil {
			count++
		}
		return count
	}
	domain := p.variables[len(values)].domain
	for v := domain.lo; v <= domain.hi; v++ {
		count += accepted(p, append(values, v))
	}
	return count
}

func TestEveryBuiltinAgreesWithTheVerifierInEveryEncoding(t *testing.T) {
	tried := map[*builtin]bool{}
	for call, text := range smallFiles() {
		for _, encoding := range csp.Encodings() {
			p := read(t, text, encoding)
			tried[p.program.calls[0].builtin] = true
			if got, want := listed(t, p), accepted(p.program, nil); got != want {
				t.Errorf("%s, %s: %d solutions, want %d", call, encoding, got, want)
			}
		}
	}
	for name, b := range builtins {
		if !tried[b] {
			t.Errorf("%s is not tried", name)
		}
	}
}

// Gecode 6.2 lacks these, and gets them through MiniZinc in the tests of package cli. It
// takes bool_clause_imp for bool_clause_reif.
var notInGecode = regexp.MustCompile(`^(fzn_|nqsat_|int_pow|bool_xor\(a,b\)|bool_clause_imp)`)

func TestEveryBuiltinHasAsManySolutionsAsInGecode(t *testing.T) {
	gecode, path := testkit.Program(t, "fzn-gecode"), filepath.Join(t.TempDir(), "call.fzn")
	testkit.Slow(t)
	for call, text := range smallFiles() {
		if notInGecode.MatchString(call) {
			continue
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		out, err := exec.Command(gecode, "-a", path).CombinedOutput()
		got, want := listed(t, read(t, text, csp.Auto)), bytes.Count(out, []byte("----------"))
		if err != nil || got != want {
			t.Errorf("%s: %d solutions, and Gecode has %d, %v: %.100s", call, got, want, err, out)
		}
	}
}
