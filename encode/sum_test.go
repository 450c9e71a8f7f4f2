package encode_test

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

// everyOptions names each encoding of each family at least once, in both forms.
func everyOptions() (all []encode.CNFOptions) {
	card, pb := append(encode.CardEncodings(), encode.Auto), append(encode.PBEncodings(), encode.Auto)
	for i, encoding := range encode.Encodings() {
		for _, oneToOne := range []bool{false, true} {
			all = append(all, encode.CNFOptions{Encoding: encoding, CardEncoding: card[i%len(card)], PBEncoding: pb[i%len(pb)], OneToOne: oneToOne})
		}
	}
	return all
}

func forEachCardEncoding(t *testing.T, check func(*testing.T, encode.CNFOptions)) {
	for _, encoding := range encode.CardEncodings() {
		for _, oneToOne := range []bool{false, true} {
			t.Run(fmt.Sprint(encoding, " ", oneToOne), func(t *testing.T) {
				check(t, encode.CNFOptions{CardEncoding: encoding, OneToOne: oneToOne})
			})
		}
	}
}

func TestTruthTablesOfAtMostK(t *testing.T) {
	forEachCardEncoding(t, func(t *testing.T, o encode.CNFOptions) {
		for n := range 10 {
			for k := -1; k <= n+1; k++ {
				f, lits := newVars(n)
				f.AtMost(k, lits...)
				cnf := expand(t, f, o)
				for row := range uint64(1) << n {
					checkRow(t, cnf, lits, o, row, bits.OnesCount64(row) <= k)
				}
			}
		}
	})
}

// The modulo totalizer reaches four digits within these sizes. The rows that are
// tried lie at the bound, where a fault shows.
func TestLongAtMostKAtItsBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	forEachCardEncoding(t, func(t *testing.T, o encode.CNFOptions) {
		for _, n := range []int{10, 11, 13, 16, 17, 23, 33, 64} {
			for k := 2; k < n-1; k += 1 + random.IntN(1+n/12) {
				f, lits := newVars(n)
				f.AtMost(k, lits...)
				cnf := expand(t, f, o)
				for _, count := range []int{random.IntN(k), k, k + 1, k + 1 + random.IntN(n-k)} {
					var row uint64
					for _, i := range random.Perm(n)[:count] {
						row |= 1 << i
					}
					if o.OneToOne || o.CardEncoding != encode.Modulo {
						checkRow(t, cnf, lits, o, row, count <= k)
					} else if cnf.isSatisfiable(t, rowOf(lits, row)) != (count <= k) {
						t.Fatalf("at most %d of %d, row %b", k, n, row)
					}
				}
			}
		}
	})
}

// Sums this long have diagrams and trees in which nodes merge. The helper expand
// checks each CNF's size too.
func TestLongSumsAtTheirBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 16 {
		f, vars := newVars(12 + random.IntN(5))
		terms, heaviest := make([]encode.Term, len(vars)), 2+random.Int64N(100)
		for i, v := range vars {
			terms[i] = encode.Term{Weight: 1 + random.Int64N(heaviest), Lit: v}
		}
		atBound := random.Uint64()
		bound := weigh(terms, rowOf(vars, atBound))
		f.Linear(terms, 0, bound)
		for _, encoding := range encode.PBEncodings() {
			for _, oneToOne := range []bool{false, true} {
				o := encode.CNFOptions{PBEncoding: encoding, CardEncoding: encode.Totalizer, OneToOne: oneToOne}
				cnf := expand(t, f, o)
				for i := range len(vars) + 1 {
					row := atBound ^ 1<<i ^ 1<<random.IntN(2*len(vars))
					checkRow(t, cnf, vars, o, row, weigh(terms, rowOf(vars, row)) <= bound)
				}
			}
		}
	}
}

// A drawn formula comes with a plain evaluation of what was asked of it.
type drawn struct {
	*encode.Formula
	vars  []encode.Lit
	holds func(row []encode.Lit) bool
}

func weigh(terms []encode.Term, row []encode.Lit) (sum int64) {
	for _, term := range terms {
		if slices.Contains(row, term.Lit) {
			sum += term.Weight
		}
	}
	return sum
}

func drawLit(r *rapid.T, vars int) encode.Lit {
	return encode.Lit(rapid.IntRange(1, vars).Draw(r, "variable") * rapid.SampledFrom([]int{1, -1}).Draw(r, "sign"))
}

// drawTerms has repeated and opposite literals, and zero and negative weights.
func drawTerms(r *rapid.T, vars int, heaviest int64) []encode.Term {
	terms := make([]encode.Term, 9-rapid.IntRange(0, 9).Draw(r, "below 9 terms"))
	distinct := rapid.Bool().Draw(r, "distinct")
	for i := range terms {
		terms[i] = encode.Term{Weight: 1, Lit: drawLit(r, vars)}
		if distinct {
			terms[i].Lit = terms[i].Lit / terms[i].Lit.Var() * encode.Lit(i%vars+1)
		}
		if heaviest > 1 {
			terms[i].Weight = rapid.Int64Range(-heaviest, heaviest).Draw(r, "weight")
		}
	}
	return terms
}

// drawSums returns conditional and plain sums, whose bounds lie where the sums can.
func drawSums(r *rapid.T, heaviest ...int64) drawn {
	f, vars := newVars(7 - rapid.IntRange(0, 6).Draw(r, "below 7 variables"))
	var checks []func([]encode.Lit) bool
	for range rapid.IntRange(1, 2).Draw(r, "constraints") {
		terms := drawTerms(r, len(vars), rapid.SampledFrom(heaviest).Draw(r, "heaviest"))
		bound := func(open int64) int64 {
			if rapid.IntRange(0, 2).Draw(r, "open") == 2 {
				return open
			}
			return weigh(terms, rowOf(vars, rapid.Uint64().Draw(r, "row")*0x9e3779b97f4a7c15>>32)) + rapid.Int64Range(-1, 1).Draw(r, "off")
		}
		least, most := bound(math.MinInt64), bound(math.MaxInt64)
		add := func() { f.Linear(terms, least, most) }
		var conditions []encode.Term
		for range rapid.IntRange(0, 2).Draw(r, "conditions") {
			condition, inner := drawLit(r, len(vars)), add
			add, conditions = func() { f.If(condition, inner) }, append(conditions, encode.Term{Weight: 1, Lit: condition})
		}
		add()
		checks = append(checks, func(row []encode.Lit) bool {
			return weigh(conditions, row) < int64(len(conditions)) || least <= weigh(terms, row) && weigh(terms, row) <= most
		})
	}
	return drawn{f, vars, func(row []encode.Lit) bool {
		return !slices.ContainsFunc(checks, func(check func([]encode.Lit) bool) bool { return !check(row) })
	}}
}

func drawAnySums(r *rapid.T) drawn { return drawSums(r, 1, 9, 100, 1<<57) }

func TestTruthTablesOfRandomSums(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		d := drawAnySums(r)
		for _, o := range everyOptions() {
			cnf := expand(t, d.Formula, o)
			for bits := range uint64(1) << len(d.vars) {
				row := rowOf(d.vars, bits)
				if models := cnf.models(cnf.assume(row...), 2); (models > 0) != d.holds(row) || o.OneToOne && models > 1 {
					r.Fatalf("%+v: row %v has %d models", o, row, models)
				}
			}
		}
	})
}

func satisfies(row []encode.Lit, c encode.Constraint) bool {
	var sum int64
	for i, l := range c.Lits {
		if slices.Contains(row, l) && c.Weights == nil {
			sum++
		} else if slices.Contains(row, l) {
			sum += c.Weights[i]
		}
	}
	return c.Min <= sum && sum <= c.Max || slices.ContainsFunc(c.If, func(l encode.Lit) bool { return slices.Contains(row, -l) })
}

func statedHolds(f *encode.Formula, row []encode.Lit) bool {
	for c := range f.Stated() {
		if !satisfies(row, c) {
			return false
		}
	}
	return true
}

func namesAVariableTwice(lits []encode.Lit) bool {
	seen := map[encode.Lit]bool{}
	for _, l := range lits {
		seen[l.Var()] = true
	}
	return len(seen) < len(lits)
}

func TestTheNormalFormSaysWhatWasStated(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		d := drawAnySums(r)
		for bits := range uint64(1) << len(d.vars) {
			row, holds := rowOf(d.vars, bits), true
			for stated := range d.Stated() {
				normal.Parts(normal.Constraint[encode.Lit](stated), func(p normal.Part[encode.Lit]) bool {
					c := encode.Constraint{Max: math.MaxInt64}
					c.Lits, c.Weights, c.Min = p.AtLeast(new([]encode.Lit))
					if c.Min < 1 || namesAVariableTwice(c.Lits) || slices.ContainsFunc(c.Weights, func(w int64) bool { return w < 1 }) {
						r.Fatalf("%+v is not normal", c)
					}
					holds = holds && satisfies(row, c)
					return true
				})
			}
			if want := d.holds(row); statedHolds(d.Formula, row) != want || holds != want {
				r.Fatalf("row %v: the normal form gives %v, want %v", row, holds, want)
			}
		}
	})
}

// Full propagation: whatever the true literals leave no room for becomes false.
func TestPropagationStrength(t *testing.T) {
	full := []encode.CNFOptions{
		{CardEncoding: encode.Sequential, PBEncoding: encode.BDD},
		{CardEncoding: encode.Totalizer, PBEncoding: encode.Totalizer},
		{CardEncoding: encode.Network, PBEncoding: encode.BDD},
	}
	weaker := encode.CNFOptions{CardEncoding: encode.Modulo, PBEncoding: encode.Adder}
	for name, weights := range map[string][]int64{"at most k": slices.Repeat([]int64{1}, 9), "weighted": {3, 1, 4, 1, 5, 9, 2, 6}} {
		weakerMisses := false
		for bound := range int64(20) {
			f, vars := newVars(len(weights))
			var terms []encode.Term
			for i, v := range vars {
				terms = append(terms, encode.Term{Weight: weights[i], Lit: v})
			}
			f.Linear(terms, 0, bound)
			for _, o := range full {
				for _, o.OneToOne = range []bool{false, true} {
					if missed := missedPropagation(expand(t, f, o), terms, bound); missed != nil {
						t.Errorf("%s, bound %d, %+v: propagation misses something after %v", name, bound, o, missed)
					}
				}
			}
			weakerMisses = weakerMisses || missedPropagation(expand(t, f, weaker), terms, bound) != nil
		}
		if !weakerMisses {
			t.Errorf("%s: the docs say that %+v does not propagate fully", name, weaker)
		}
	}
}

// missedPropagation returns true literals after which a consequence is missed.
func missedPropagation(cnf plainCNF, terms []encode.Term, bound int64) []encode.Lit {
	for bits := range 1 << len(terms) {
		chosen := []encode.Lit{}
		for i, term := range terms {
			if bits>>i&1 == 1 {
				chosen = append(chosen, term.Lit)
			}
		}
		a, room := cnf.assume(chosen...), bound-weigh(terms, chosen)
		isMissed := func(t encode.Term) bool { return t.Weight > room && a[t.Lit] == 0 }
		if consistent := cnf.propagate(a); consistent != (room >= 0) || consistent && slices.ContainsFunc(terms, isMissed) {
			return chosen
		}
	}
	return nil
}

func termsOf(vars []encode.Lit, weights ...int64) (terms []encode.Term) {
	for i, w := range weights {
		terms = append(terms, encode.Term{Weight: w, Lit: vars[i]})
	}
	return terms
}

// Users of other toolkits have reported each of these.
func TestKnownTroubles(t *testing.T) {
	type lits = []encode.Lit
	for name, c := range map[string]struct {
		vars, models int
		add          func(*encode.Formula, lits)
	}{
		"exactly 10 of 3":            {3, 0, func(f *encode.Formula, x lits) { f.Exactly(10, x...) }},
		"at most 10 of 3":            {3, 8, func(f *encode.Formula, x lits) { f.AtMost(10, x...) }},
		"at most -1 of 3":            {3, 0, func(f *encode.Formula, x lits) { f.AtMost(-1, x...) }},
		"at least 0 of none":         {0, 1, func(f *encode.Formula, _ lits) { f.AtLeast(0) }},
		"exactly 2 of 4":             {4, 6, func(f *encode.Formula, x lits) { f.Exactly(2, x...) }},
		"a literal twice":            {3, 2, func(f *encode.Formula, x lits) { f.Exactly(2, x[0], x[1], x[0], x[2]) }},
		"a literal and its negation": {3, 4, func(f *encode.Formula, x lits) { f.Exactly(2, x[0], x[1], -x[0], x[2]) }},
		"-2b <= -1": {1, 1, func(f *encode.Formula, x lits) {
			f.Linear(termsOf(x, -2), math.MinInt64, -1)
			f.If(-x[0], func() { f.Clause() })
		}},
		"4 <= 3(a+b+c+d) <= 5": {4, 0, func(f *encode.Formula, x lits) { f.Linear(termsOf(x, 3, 3, 3, 3), 4, 5) }},
		"a+2b+0c+d >= 3":       {4, 6, func(f *encode.Formula, x lits) { f.Linear(termsOf(x, 1, 2, 0, 1), 3, math.MaxInt64) }},
		"weights at the limit": {3, 3, func(f *encode.Formula, x lits) {
			f.Linear(termsOf(x, 1<<62, -(1<<61), 1<<61-1), 1<<61, math.MaxInt64-1<<61-1)
		}},
		"two constraints with auxiliaries, and a later variable": {7, 2 * (20 + 15), func(f *encode.Formula, x lits) {
			f.AtMost(4, x[:6]...)
			f.AtLeast(3, x[:6]...)
			f.Clause(f.NewVar())
		}},
		"gates": {3, 3, func(f *encode.Formula, x lits) {
			f.If(x[0], func() { f.And(x[1], -x[1]) })
			f.Clause(f.And(x[0], f.Or(x[1], x[2]), f.And(), -f.Or()))
		}},
	} {
		f, vars := newVars(c.vars)
		c.add(f, vars)
		for _, o := range everyOptions() {
			o.OneToOne = true
			if cnf := expand(t, f, o); cnf.models(cnf.assume(), math.MaxInt) != c.models {
				t.Errorf("%s, %+v: %d models, want %d", name, o, cnf.models(cnf.assume(), math.MaxInt), c.models)
			}
		}
	}
}

func TestOverflowIsRefused(t *testing.T) {
	for name, add := range map[string]func(*encode.Formula, []encode.Lit){
		"constraint":   func(f *encode.Formula, x []encode.Lit) { f.Linear(termsOf(x, 1<<62, 1<<62), 1, math.MaxInt64) },
		"least weight": func(f *encode.Formula, x []encode.Lit) { f.Linear(termsOf(x, math.MinInt64), 0, 0) },
		"condition":    func(f *encode.Formula, x []encode.Lit) { f.If(x[1], func() { f.Linear(termsOf(x, 1<<62), 1, 1<<62) }) },
		"objective": func(f *encode.Formula, x []encode.Lit) {
			f.Minimize(termsOf(x, 1<<62)...)
			f.Minimize(termsOf(x, -1<<62)...)
		},
	} {
		f, vars := newVars(2)
		if add(f, vars); !errors.Is(f.Err(), board.ErrTooLarge) || !strings.Contains(f.Err().Error(), "overflow") {
			t.Errorf("%s: got %v", name, f.Err())
		}
	}
}

// The bounds are the sizes of PySAT's k-modulo totalizer, the smallest of its encodings.
func TestModuloIsNoLargerThanThePeers(t *testing.T) {
	for _, c := range [][3]int{{100, 5, 828}, {100, 50, 1498}, {1000, 10, 9674}} {
		f, lits := newVars(c[0])
		f.AtMost(c[1], lits...)
		got := len(expand(t, f, encode.CNFOptions{CardEncoding: encode.Modulo}).clauses)
		if got > c[2] {
			t.Errorf("at most %d of %d: %d clauses, want at most %d", c[1], c[0], got, c[2])
		}
	}
}

// The lightest literal is by itself the three lowest bits of the sum.
func TestAdderNamesNoLiteralTwiceInAClause(t *testing.T) {
	f, x := newVars(4)
	f.Linear(termsOf(x, 7, 8, 16, 24), 0, 30)
	if cnf := expand(t, f, encode.CNFOptions{PBEncoding: encode.Adder}); cnf.models(cnf.assume(), math.MaxInt) != 8 {
		t.Error("want 8 models")
	}
}
