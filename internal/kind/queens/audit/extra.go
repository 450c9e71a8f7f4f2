package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// A rule is a family of queries, each of which asks for a model that breaks it.
type rule int

const (
	rowsFilled rule = iota // every row has a queen
	colsSingle             // no column has two
	colsFilled
	rowsSingle
	others // no diagonal has two, the givens stand, and the forbidden cells are empty
	rules
)

// conflictsPerQuery keeps a hard query from holding up the others.
const conflictsPerQuery = 200

// A query is refuted if the formula has no model with so many of the literals true.
type query struct {
	least    int
	lits     []encode.Lit
	selector encode.Lit // switches the query on; 0 until it is first asked
}

// findExtra looks for a model that is no solution.
//
// If every row has a queen and no column has two, counting shows that no row has
// two and every column has one. Many encodings rely on that, and a SAT solver
// would need exponential time to see it. So the queries take turns, and it is
// enough to refute those two rules, or the same two with rows and columns swapped.
func (a *audit) findExtra(ctx context.Context) error {
	open, f := a.queries(), a.formula.Clone()
	e := extraSearch{formula: f, session: satsolve.Solver{MaxConflicts: conflictsPerQuery}.NewSession(f)}
	holds := func(r rule) bool { return len(open[r]) == 0 }
	isPermutation := func() bool {
		return holds(rowsFilled) && holds(colsSingle) || holds(colsFilled) && holds(rowsSingle)
	}
	for !holds(others) || !isPermutation() {
		for r := range rules {
			if r != others && isPermutation() {
				continue
			}
			var m satsolve.Model
			var found bool
			var err error
			if open[r], m, found, err = e.ask(ctx, open[r]); err != nil {
				return err
			}
			if found {
				return a.confirmExtra(m)
			}
		}
	}
	return nil
}

func (a *audit) confirmExtra(m satsolve.Model) error {
	a.Extra = a.queens(m)
	if _, a.Fault = a.verifier.Queens(a.Extra); a.Fault == nil {
		return fmt.Errorf("%w: the verifier accepts a board that should break a rule", satsolve.ErrWrongAnswer)
	}
	return nil
}

// queries lists, by rule, each way to break it.
func (a *audit) queries() (queries [rules][]*query) {
	p := a.problem
	rows, cols, diagonals := make([][]encode.Lit, p.N), make([][]encode.Lit, p.N), make([][]encode.Lit, 4*p.N)
	index := func(d board.Diagonal) int {
		if d.Rising {
			return d.Index + 2*p.N
		}
		return d.Index
	}
	for v := range encode.Lit(p.N * p.N) {
		c, _ := a.cell(v + 1)
		rising, falling := p.Diagonals(c)
		for _, line := range []*[]encode.Lit{&rows[c.Row], &cols[c.Col], &diagonals[index(rising)], &diagonals[index(falling)]} {
			*line = append(*line, v+1)
		}
	}
	add := func(r rule, least int, lits []encode.Lit) {
		if len(lits) >= least {
			queries[r] = append(queries[r], &query{least: least, lits: lits})
		}
	}
	for i := range p.N {
		add(rowsFilled, p.N, negated(rows[i]))
		add(colsFilled, p.N, negated(cols[i]))
		add(rowsSingle, 2, rows[i])
		add(colsSingle, 2, cols[i])
	}
	for _, line := range diagonals {
		add(others, 2, line)
	}
	var misplaced []encode.Lit
	for _, c := range p.Queens {
		misplaced = append(misplaced, -a.lit(c))
	}
	for _, c := range p.Blocked {
		misplaced = append(misplaced, a.lit(c))
	}
	for _, d := range p.Excluded {
		misplaced = append(misplaced, diagonals[index(d)]...)
	}
	add(others, 1, misplaced)
	return queries
}

func negated(lits []encode.Lit) []encode.Lit {
	lits = slices.Clone(lits)
	for i := range lits {
		lits[i] = -lits[i]
	}
	return lits
}

// An extraSearch puts all queries to one session, so each gains from what the others learnt.
type extraSearch struct {
	formula   *encode.Formula
	session   *satsolve.Session
	selectors []encode.Lit
}

// ask puts the queries in turn, until one has a model or proves hard. It returns
// those that are not refuted, with the hard one last.
func (e *extraSearch) ask(ctx context.Context, queries []*query) (open []*query, m satsolve.Model, found bool, err error) {
	for i, q := range queries {
		if q.selector == 0 {
			q.selector = e.formula.NewVar()
			e.formula.If(q.selector, func() { e.formula.AtLeast(q.least, q.lits...) })
			e.selectors = append(e.selectors, q.selector)
		}
		assumptions := negated(e.selectors)
		assumptions[slices.Index(e.selectors, q.selector)] = q.selector
		m, found, err = e.session.Solve(ctx, assumptions...)
		if errors.Is(err, satsolve.ErrConflictLimit) {
			return append(queries[i+1:], q), nil, false, nil
		}
		if found || err != nil {
			return nil, m, found, err
		}
	}
	return nil, nil, false, nil
}
