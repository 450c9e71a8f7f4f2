package count

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

func span(from, to int) (lits []encode.Lit) {
	for v := from; v <= to; v++ {
		lits = append(lits, encode.Lit(v))
	}
	return lits
}

func negated(lits []encode.Lit) (not []encode.Lit) {
	for _, l := range lits {
		not = append(not, -l)
	}
	return not
}

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

func wantCount(t *testing.T, search *Search, p *Problem, want *big.Int) {
	t.Helper()
	if n, err := search.Count(t.Context(), p); err != nil || n.Cmp(want) != 0 {
		t.Errorf("got %.60s, %v; want %.60s", n.String(), err, want.String())
	}
}

// rooks has exactly one true cell in each row and column. With diagonals, they are queens.
func rooks(n int, diagonals bool) *Problem {
	p := &Problem{Vars: n * n}
	lines := make([][]encode.Lit, 6*n)
	for cell := range n * n {
		r, c := cell/n, cell%n
		for _, line := range []int{r, n + c, 2*n + r + c, 5*n + r - c} {
			lines[line] = append(lines[line], encode.Lit(cell+1))
		}
	}
	for i, line := range lines {
		if i < 2*n {
			p.AddClause(line...)
		}
		if i < 2*n || diagonals {
			p.AddAtLeast(negated(line), nil, int64(len(line)-1))
		}
	}
	return p
}

func TestClosedForms(t *testing.T) {
	build := func(vars int, add func(p *Problem)) *Problem {
		p := &Problem{Vars: vars}
		add(p)
		return p
	}
	for name, c := range map[string]struct {
		problem *Problem
		want    *big.Int
	}{
		"nothing":         {&Problem{}, big.NewInt(1)},
		"an empty clause": {build(3, func(p *Problem) { p.AddClause() }), big.NewInt(0)},
		"an empty sum":    {build(3, func(p *Problem) { p.AddAtLeast(nil, nil, 2) }), big.NewInt(0)},
		"one clause":      {build(30, func(p *Problem) { p.AddClause(span(1, 30)...) }), big.NewInt(1<<30 - 1)},
		"at most one": {
			build(1000, func(p *Problem) { p.AddAtLeast(negated(span(1, 1000)), nil, 999) }), big.NewInt(1001),
		},
		"exactly half": {build(100, func(p *Problem) {
			p.AddAtLeast(span(1, 100), nil, 50)
			p.AddAtLeast(negated(span(1, 100)), nil, 50)
		}), new(big.Int).Binomial(100, 50)},
		"15 of 60, with gaps of two": {build(60, func(p *Problem) {
			p.AddAtLeast(span(1, 60), nil, 15)
			p.AddAtLeast(negated(span(1, 60)), nil, 45)
			for v := 1; v <= 58; v++ {
				p.AddAtLeast(negated(span(v, v+2)), nil, 2)
			}
		}), new(big.Int).Binomial(60-2*14, 15)},
		"a binary number of at least 1e18": {build(62, func(p *Problem) {
			var weights []int64
			for i := range 62 {
				weights = append(weights, 1<<i)
			}
			p.AddAtLeast(span(1, 62), weights, 1e18)
		}), big.NewInt(1<<62 - 1e18)},
		"many components": {build(40_000, func(p *Problem) {
			for v := 1; v < p.Vars; v += 2 {
				p.AddClause(span(v, v+1)...)
			}
		}), power(3, 20_000)},
		"permutations": {rooks(11, false), new(big.Int).MulRange(1, 11)},
		"10 queens":    {rooks(10, true), big.NewInt(724)},
	} {
		t.Run(name, func(t *testing.T) { wantCount(t, new(Search), c.problem, c.want) })
	}
}

func allocated(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestFreeVariablesCostNothing(t *testing.T) {
	const vars = 10_000_000
	p := &Problem{Vars: vars}
	p.AddClause(2, -5_000_000, vars)
	want := new(big.Int).Lsh(big.NewInt(7), vars-3)
	bytes := allocated(func() {
		if n, err := new(Search).Count(t.Context(), p); err != nil || n.Cmp(want) != 0 {
			t.Errorf("the count is wrong, or %v", err)
		}
		sum, _, err := new(Search).Weigh(t.Context(), p, map[encode.Lit]*big.Rat{7: big.NewRat(3, 1)})
		if err != nil || sum.Num().Cmp(new(big.Int).Lsh(want, 1)) != 0 {
			t.Errorf("the weight is wrong, or %v", err)
		}
		seen := map[string]bool{}
		err = new(Search).List(t.Context(), p, func(model []encode.Lit) bool {
			seen[fmt.Sprint(model)] = true
			return len(seen) < 100
		})
		if err != nil || len(seen) != 100 {
			t.Errorf("listed %d models: %v", len(seen), err)
		}
	})
	if bytes > 3*vars {
		t.Errorf("allocated %d bytes", bytes)
	}
}

func TestDeepFormulasNeedLittleStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	long := &Problem{Vars: 3000} // its variables must not all be equal
	long.AddClause(span(1, long.Vars)...)
	long.AddClause(negated(span(1, long.Vars))...)
	want := power(2, 3000)
	wantCount(t, &Search{CacheBytes: 100_000}, long, want.Sub(want, big.NewInt(2)))

	chain := &Problem{Vars: 20_000}
	for _, v := range span(2, chain.Vars) {
		chain.AddClause(1-v, v)
	}
	wantCount(t, new(Search), chain, big.NewInt(20_001))
}

func TestCacheKeepsItsBound(t *testing.T) {
	const bound = 100_000
	var used usage
	c, found := newCache(bound, &used), new(big.Int)
	key, count := make([]byte, 0, 20), big.NewInt(-1<<62)
	bytes := allocated(func() {
		for i := range 50_000 {
			c.store(append(key, byte(i), byte(i>>8))[:2+i%18], count, true)
			if _, ok := c.find(append(key, 0, 0), found); !ok || found.Cmp(count) != 0 {
				t.Fatalf("after %d more, an entry in steady use is lost: %v", i, found)
			}
		}
	})
	if bytes > 3*bound/2 || used.evictions == 0 {
		t.Errorf("allocated %d bytes, with %d evictions", bytes, used.evictions)
	}
}

// calls returns the three ways to search, each to its end.
func calls(p *Problem) map[string]func(context.Context, *Search) error {
	return map[string]func(context.Context, *Search) error{
		"Count": func(ctx context.Context, s *Search) error {
			_, err := s.Count(ctx, p)
			return err
		},
		"Weigh": func(ctx context.Context, s *Search) error {
			_, _, err := s.Weigh(ctx, p, map[encode.Lit]*big.Rat{1: big.NewRat(1, 3)})
			return err
		},
		"List": func(ctx context.Context, s *Search) error {
			return s.List(ctx, p, func([]encode.Lit) bool { return true })
		},
	}
}

func TestBudget(t *testing.T) {
	for name, call := range calls(rooks(20, true)) {
		for _, budget := range []int64{1, 2000} {
			s := &Search{MaxConflicts: budget}
			if err := call(t.Context(), s); !errors.Is(err, ErrBudget) || s.Conflicts != budget {
				t.Errorf("%s: %v after %d of %d conflicts", name, err, s.Conflicts, budget)
			}
		}
	}
}

// A countdown is a context that is cancelled once it has been asked so often.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

// Work that is cut short, in whatever phase, must never pass for an answer.
func TestCancellationAtEveryStep(t *testing.T) {
	s := newSource(3).sample(12, 1.5)
	s.projection = span(1, 9)
	for name, call := range calls(s.problem()) {
		search := new(Search)
		tuning := search.tuned()
		tuning.listUpTo, search.tuning = 0, &tuning
		for steps := 0; ; steps++ {
			ctx := &countdown{t.Context(), steps}
			err := call(ctx, search)
			if ctx.left >= 0 && err == nil {
				break
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, cancelled after %d steps: %v", name, steps, err)
			}
		}
	}
}

func TestProgressGrows(t *testing.T) {
	for name, call := range calls(rooks(10, true)) {
		var shares []float64
		search := &Search{Progress: func(done float64) { shares = append(shares, done) }}
		if err := call(t.Context(), search); err != nil {
			t.Fatal(err)
		}
		if len(shares) == 0 || !slices.IsSorted(shares) || slices.Max(shares) == 0 || slices.Max(shares) > 1 {
			t.Errorf("%s: %v", name, shares)
		}
	}
}

func TestSearchesShareOnlyTheProblem(t *testing.T) {
	p, searches := rooks(9, true), make([]Search, 3)
	var group sync.WaitGroup
	for i := range searches {
		group.Go(func() { wantCount(t, &searches[i], p, big.NewInt(352)) })
	}
	group.Wait()
	for _, s := range searches {
		if s.Conflicts != searches[0].Conflicts || s.used != searches[0].used {
			t.Errorf("one search took %+v, and another %+v", s, searches[0])
		}
	}
}

func TestBadProblems(t *testing.T) {
	const huge = 1 << 62
	for want, spoil := range map[string]func(p *Problem){
		"literal 0":                func(p *Problem) { p.AddClause(1, 0) },
		"literal -4":               func(p *Problem) { p.AddClause(-4) },
		"literal 5":                func(p *Problem) { p.AddAtLeast([]encode.Lit{1, 2, 5}, nil, 2) },
		"projection: literal 9":    func(p *Problem) { p.Projection = []encode.Lit{9} },
		"2 literals but 1 weights": func(p *Problem) { p.AddAtLeast(span(1, 2), []int64{1}, 2) },
		"must be positive":         func(p *Problem) { p.AddAtLeast(span(1, 2), []int64{1, 0}, 1) },
		"add up to at most":        func(p *Problem) { p.AddAtLeast(span(1, 2), []int64{huge, huge}, huge) },
		"names a variable twice":   func(p *Problem) { p.AddAtLeast([]encode.Lit{1, 2, -1}, nil, 2) },
		"cannot have -1":           func(p *Problem) { p.Vars = -1 },
		board.ErrTooLarge.Error():  func(p *Problem) { p.Vars = maxVars + 1 },
	} {
		p := &Problem{Vars: 3}
		spoil(p)
		for name, call := range calls(p) {
			if err := call(t.Context(), new(Search)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", name, err, want)
			}
		}
	}
	_, _, err := new(Search).Weigh(t.Context(), &Problem{Vars: 3}, map[encode.Lit]*big.Rat{4: new(big.Rat)})
	if err == nil || !strings.Contains(err.Error(), "weights: literal 4") {
		t.Errorf("a weight of no variable: %v", err)
	}
}

func BenchmarkQueens(b *testing.B) { benchmarkCount(b, rooks(12, true)) }
