package flatzinc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
)

// A builtin is a predicate that a file may call. With one more argument, a Boolean, it
// may also be called as NAME_imp, and as NAME_reif if it has a literal.
type builtin struct {
	// signature has a letter for each argument: i for an integer, b for a Boolean,
	// k for a constant integer, s for a set, and a capital for an array.
	signature string
	holds     func(values) bool

	require func(terms)            // nil to require the literal
	literal func(terms) encode.Lit // true exactly if it holds; may be nil
}

// The standard's built-ins, and the global constraints of mznlib.
var builtins = map[string]*builtin{
	"int_eq": comparison(csp.Eq), "int_ne": comparison(csp.Ne),
	"int_le": comparison(csp.Le), "int_lt": comparison(csp.Lt),
	"int_ge": comparison(csp.Ge), "int_gt": comparison(csp.Gt),
	"int_lin_eq": linear("KIk", csp.Eq), "int_lin_ne": linear("KIk", csp.Ne), "int_lin_le": linear("KIk", csp.Le),
	"bool_lin_eq": linear("KBi", csp.Eq), "bool_lin_le": linear("KBi", csp.Le),

	"int_plus": {"iii", isSum, func(t terms) { t.Linear([]csp.Int{t.one(0), t.one(1)}, csp.Eq, t.one(2)) }, nil},
	"int_abs":  {"ii", isAbs, func(t terms) { t.Abs(t.one(1), t.one(0)) }, nil},

	"int_times": operation((*csp.Model).Product, isProduct),
	"int_div":   operation((*csp.Model).Div, isQuotient),
	"int_mod":   operation((*csp.Model).Mod, isRemainder),
	"int_pow":   operation((*csp.Model).Pow, isPower), "int_pow_fixed": operation((*csp.Model).Pow, isPower),
	"int_max": operation(func(m *csp.Model, result, x, y csp.Int) { m.Max(result, x, y) }, isGreater),
	"int_min": operation(func(m *csp.Model, result, x, y csp.Int) { m.Min(result, x, y) }, isLesser),

	"array_int_maximum": {"iI", isGreatest, func(t terms) { t.Max(t.one(0), t.all(1)...) }, nil},
	"array_int_minimum": {"iI", isLeast, func(t terms) { t.Min(t.one(0), t.all(1)...) }, nil},

	"array_int_element": element("iKi"), "array_var_int_element": element("iIi"),
	"array_bool_element": element("iBb"), "array_var_bool_element": element("iBb"),

	"set_in":   {"is", isMember, requireMember, memberLiteral},
	"bool2int": {"bi", compares(csp.Eq), requireIndicator, nil},

	"bool_eq": parity("bb", false, compares(csp.Eq)), "bool_not": parity("bb", true, compares(csp.Ne)),
	"bool_xor": parity("bb", true, compares(csp.Ne)), "array_bool_xor": parity("B", true, isOdd),

	"bool_or":        disjunction("bb", anyIsTrue, +1, +1),
	"array_bool_or":  disjunction("B", anyIsTrue, +1),
	"bool_clause":    disjunction("BB", isClause, +1, -1),
	"bool_le":        disjunction("bb", compares(csp.Le), -1, +1),
	"bool_and":       conjunction("bb", allAreTrue, +1, +1),
	"array_bool_and": conjunction("B", allAreTrue, +1),
	"bool_lt":        conjunction("bb", compares(csp.Lt), -1, +1),

	"fzn_all_different_int": {"I", areDifferent, func(t terms) { t.AllDifferent(t.all(0)...) }, nil},
	"fzn_disjunctive":       {"II", areDisjoint, func(t terms) { t.NoOverlap(t.tasks()...) }, nil},
	"fzn_cumulative":        {"IIIi", fitCapacity, func(t terms) { t.Cumulative(t.tasks(), t.all(2), t.one(3)) }, nil},
	"nqsat_table":           {"IK", isRow, requireRow, nil},
}

// gates are reified by one more argument, with no ending to their name.
var gates = []string{"bool_and", "bool_or", "bool_xor", "array_bool_and", "array_bool_or"}

// resolve finds the built-in of a call, and checks its arguments.
func (p *program) resolve(c *call) error {
	name := c.name
	if base, found := strings.CutSuffix(name, "_reif"); found {
		name, c.link = base, reified
	} else if base, found := strings.CutSuffix(name, "_imp"); found {
		name, c.link = base, implied
	}
	if c.builtin = builtins[name]; c.builtin == nil || c.link == reified && c.literal == nil {
		return fmt.Errorf("the constraint %s is not one that nqsat knows: %s", c.name, compileAgain)
	}
	if c.link == unlinked && len(c.args) > len(c.signature) && slices.Contains(gates, name) {
		c.link = reified
	}
	signature := c.signature
	if c.link != unlinked {
		signature += "b"
	}
	if len(c.args) != len(signature) {
		return fmt.Errorf("%s takes %d arguments, not %d", c.name, len(signature), len(c.args))
	}
	for i, letter := range signature {
		t := argumentTypes[letter]
		if a := c.args[i]; a.shape != t.shape || !p.areAll(a.vars, t.isBool, t.isConstant) {
			return fmt.Errorf("argument %d of %s must be %s", i+1, c.name, t.words)
		}
	}
	if last := len(c.args) - 1; c.link != unlinked {
		c.truth, c.args = c.args[last].vars[0], c.args[:last]
	}
	if !lengthsFit(c.signature, c.args) {
		return fmt.Errorf("the lengths of the arrays of %s do not fit", c.name)
	}
	return nil
}

var argumentTypes = map[rune]struct {
	shape              shape
	isBool, isConstant bool
	words              string
}{
	'i': {isScalar, false, false, "an integer"}, 'I': {isArray, false, false, "an array of integers"},
	'b': {isScalar, true, false, "a Boolean"}, 'B': {isArray, true, false, "an array of Booleans"},
	'k': {isScalar, false, true, "a constant integer"}, 'K': {isArray, false, true, "an array of constant integers"},
	's': {isSet, false, true, "a constant set"},
}

func (p *program) areAll(vars []int, isBool, mustBeConstant bool) bool {
	return !slices.ContainsFunc(vars, func(i int) bool {
		return p.variables[i].isBool != isBool || mustBeConstant && !p.variables[i].isConstant
	})
}

func lengthsFit(signature string, args []argument) bool {
	length := func(i int) int { return len(args[i].vars) }
	switch signature {
	case "KIk", "KBi", "II":
		return length(0) == length(1)
	case "IIIi":
		return length(0) == length(1) && length(0) == length(2)
	case "IK":
		return length(0) > 0 && length(1)%length(0) == 0
	case "iI":
		return length(1) > 0
	}
	return true
}

func comparison(r csp.Relation) *builtin {
	return &builtin{
		"ii", compares(r),
		func(t terms) { t.Linear(t.all(0), r, t.one(1)) },
		func(t terms) encode.Lit { return t.Reified(t.all(0), r, t.one(1)) },
	}
}

func linear(signature string, r csp.Relation) *builtin {
	sum := func(t terms) []csp.Int {
		xs := t.all(1)
		for i, weight := range t.constants(0) {
			xs[i] = xs[i].Times(weight)
		}
		return xs
	}
	return &builtin{
		signature, sumCompares(r),
		func(t terms) { t.Linear(sum(t), r, t.one(2)) },
		func(t terms) encode.Lit { return t.Reified(sum(t), r, t.one(2)) },
	}
}

func operation(state func(m *csp.Model, result, x, y csp.Int), holds func(values) bool) *builtin {
	return &builtin{"iii", holds, func(t terms) { state(t.Model, t.one(2), t.one(0), t.one(1)) }, nil}
}

func element(signature string) *builtin {
	return &builtin{signature, isElement, func(t terms) { t.Element(t.one(2), t.all(1), t.one(0).Plus(-1)) }, nil}
}

// disjunction is the OR of the arguments' literals, each argument with a sign.
func disjunction(signature string, holds func(values) bool, signs ...encode.Lit) *builtin {
	return &builtin{
		signature, holds,
		func(t terms) { t.Formula.Clause(t.signed(signs...)...) },
		func(t terms) encode.Lit { return t.Formula.Or(t.signed(signs...)...) },
	}
}

func conjunction(signature string, holds func(values) bool, signs ...encode.Lit) *builtin {
	require := func(t terms) {
		for _, l := range t.signed(signs...) {
			t.Formula.Clause(l)
		}
	}
	return &builtin{signature, holds, require, func(t terms) encode.Lit { return t.Formula.And(t.signed(signs...)...) }}
}

// parity says whether an odd number of the arguments' literals are true.
func parity(signature string, isOdd bool, holds func(values) bool) *builtin {
	return &builtin{signature, holds, nil, func(t terms) encode.Lit {
		lits := t.signed(slices.Repeat([]encode.Lit{1}, len(signature))...)
		if len(lits) == 0 {
			return -t.truth
		}
		odd := lits[0]
		for _, l := range lits[1:] {
			odd = t.Formula.Xor(odd, l)
		}
		if isOdd {
			return odd
		}
		return -odd
	}}
}

func requireMember(t terms) {
	x, s := t.all(0), t.args[1].set
	if s.values == nil {
		t.Linear(x, csp.Ge, t.Const(s.lo))
		t.Linear(x, csp.Le, t.Const(s.hi))
		return
	}
	t.Table(x, slices.Collect(slices.Chunk(s.values, 1)))
}

func memberLiteral(t terms) encode.Lit {
	x, s := t.one(0), t.args[1].set
	if s.values == nil {
		return t.Formula.And(x.Le(s.hi), -x.Plus(1).Le(s.lo))
	}
	equals := make([]encode.Lit, len(s.values))
	for i, v := range s.values {
		equals[i] = x.Eq(v)
	}
	return t.Formula.Or(equals...)
}

func requireIndicator(t terms) { t.Linear(t.all(0), csp.Eq, t.one(1)) }

func requireRow(t terms) {
	xs := t.all(0)
	t.Table(xs, t.rows(1, len(xs)))
}
